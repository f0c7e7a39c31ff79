#include <fmt/core.h>

#include <utility>

#include "stage/play/cast.hpp"
#include "stage/play/orders.hpp"
#include "stage/scene/fields.hpp"

namespace wits::stage {
namespace {

/// How far from an agent's outline a point still means it.
constexpr float pointing_slack = 1;

/// Each gives an unset value for an argument that does not fit.
class ArgumentMatcher {
 public:
  ArgumentMatcher(World& world, const CommandParameter& parameter)
      : world_(world), parameter_(parameter) {}

  [[nodiscard]] Value match(const Value& given) const {
    switch (parameter_.form) {
      case Form::boolean: return given.type() == Kind::boolean ? given : Value();
      case Form::whole:
      case Form::number: return number(given);
      case Form::point: return point(given);
      case Form::kind: return allows(kind_named(given)) ? symbol_of(given) : Value();
      case Form::agent: break;
    }
    const Body* const body = member(given);
    return body != nullptr && allows(body->archetype) ? body->agent : Value();
  }

  [[nodiscard]] std::string wanted() const {
    std::string kinds = yaml::one_of(world_.scene.kind_names(parameter_.kinds));
    switch (parameter_.form) {
      case Form::boolean: return "true or false";
      case Form::point: return "a point";
      case Form::kind: return kinds;
      case Form::agent: return fmt::format("a {} that is on the map", kinds);
      default:
        return fmt::format("a {}number from {:g} to {:g}", is_whole() ? "whole " : "", least(),
                           most());
    }
  }

 private:
  using Form = CommandParameter::Form;

  [[nodiscard]] bool is_whole() const { return parameter_.form == Form::whole; }
  [[nodiscard]] double least() const {
    return is_whole() ? std::max<double>(parameter_.least, INT32_MIN) : parameter_.least;
  }
  [[nodiscard]] double most() const {
    return is_whole() ? std::min<double>(parameter_.most, INT32_MAX) : parameter_.most;
  }

  [[nodiscard]] Value number(const Value& given) const {
    const double value = given.number();
    const bool fits = given.type().is_number() && value >= least() && value <= most();
    return fits && (!is_whole() || value == std::trunc(value)) ? value : Value();
  }

  static Value point(const Value& given) {
    const Vec3 flat{given.vec3().x, 0, given.vec3().z};
    return given.type() == Kind::vec3 && std::isfinite(length(flat)) ? flat : Value();
  }

  static Symbol symbol_of(const Value& given) {
    return given.type() == Kind::string ? Symbol(given.text()) : given.symbol();
  }
  [[nodiscard]] std::uint32_t kind_named(const Value& given) const {
    return world_.scene.find_archetype(symbol_of(given));
  }
  [[nodiscard]] bool allows(std::uint32_t kind) const {
    return std::ranges::find(parameter_.kinds, kind) != parameter_.kinds.end();
  }

  [[nodiscard]] const Body* member(const Value& given) const {
    if (given.type() == Kind::entity) return world_.find(given.entity());
    const Value at = point(given);
    const std::uint32_t kind = kind_named(given);
    const Body* nearest = nullptr;
    float least_gap = pointing_slack;
    for (const Body& body : world_.state.bodies) {
      if (!body.agent || !allows(body.archetype)) continue;
      if (body.archetype == kind) return &body;
      const float gap = footprint_of(world_, body).distance_to(at.vec3());
      if (!at.is_set() || gap >= least_gap) continue;
      least_gap = gap;
      nearest = &body;
    }
    return nearest;
  }

  World& world_;
  const CommandParameter& parameter_;
};

Diagnostics mismatch(std::string message, std::string hint = {}) {
  Diagnostics problems;
  problems.error({}, std::move(message), std::move(hint));
  return problems;
}

}  // namespace

Result<std::vector<Value>> match_arguments(World& world, const SceneCommand& command,
                                           const Order& order) {
  std::vector<Value> values;
  yaml::Names names;
  for (const CommandParameter& parameter : command.parameters) {
    values.push_back(parameter.fallback);
    names.emplace_back(parameter.name.text);
  }
  for (const Given& given : order.arguments) {
    const std::optional<std::size_t> position = command.find_parameter(given.name);
    if (!position) {
      return mismatch("there is no parameter " + in_quotes(given.name),
                      hint_among(given.name, names));
    }
    values[*position] = given.value;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const CommandParameter& parameter = command.parameters[i];
    if (!values[i].is_set() && parameter.optional) continue;
    if (!values[i].is_set()) return mismatch(in_quotes(names[i]) + " is missing");
    const ArgumentMatcher matcher(world, parameter);
    const Value given = std::exchange(values[i], matcher.match(values[i]));
    if (values[i].is_set()) continue;
    return mismatch(fmt::format("{} must be {}, not {}", in_quotes(names[i]), matcher.wanted(),
                                in_quotes(to_string(given))));
  }
  return values;
}

}  // namespace wits::stage
