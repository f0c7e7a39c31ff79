#include "rules/brain/values.hpp"

#include <cmath>

#include "core/text.hpp"

namespace wits::rules {
namespace {

using asp::TermKind;

// An id is 1 + the index, under the low bits of how often that index was used before. So an answer
// that names an entity which is gone does not reach the next one in its place.
constexpr std::uint32_t id_index_bits = 24;
constexpr std::uint32_t id_lives = 128;

std::optional<Value> read_number(asp::Term term, Kind kind, double scale) {
  std::optional<double> number;
  if (term.kind() == TermKind::number) number = term.number() / (scale == 0 ? 1 : scale);
  if (term.kind() == TermKind::string) number = parse_number(term.text());
  const bool overflows =
      number && kind == Kind::float32 && std::abs(*number) > std::numeric_limits<float>::max();
  return number && !overflows ? number_as(kind, *number) : std::nullopt;
}

std::optional<Value> read_truth(asp::Term term) {
  const std::string_view word = word_of(term).value_or("");
  if (word == "true" || word == "True") return Value(true);
  if (word == "false" || word == "False") return Value(false);
  return std::nullopt;
}

/// `(X,Y,Z)`, or `(X,Z)` on the ground.
std::optional<Value> read_point(asp::Term term) {
  if (!term.is("", 2) && !term.is("", 3)) return std::nullopt;
  std::array<float, 3> parts{};
  for (std::uint32_t i = 0; i < term.arity(); ++i) {
    const std::optional<Value> part = read_number(term.argument(i), Kind::float32, 0);
    if (!part) return std::nullopt;
    parts[i + 1 == term.arity() ? 2 : i] = static_cast<float>(part->number());
  }
  return Value(Vec3{parts[0], parts[1], parts[2]});
}

}  // namespace

std::optional<std::int32_t> scaled(double number, double scale) {
  const double whole = std::round(number * scale);
  if (whole >= -0x1p31 && whole < 0x1p31) return static_cast<std::int32_t>(whole);
  return std::nullopt;
}

std::optional<std::string_view> word_of(asp::Term term) {
  const bool is_constant = term.kind() == TermKind::function && term.arity() == 0;
  if (is_constant || term.kind() == TermKind::string) return term.text();
  return std::nullopt;
}

std::string mismatch(asp::Term term, Type type) {
  const bool is_numeral = term.kind() == TermKind::string && parse_number(term.text());
  return join(quote(to_string(term)),
              is_numeral && type.is_number() ? " does not fit the type " : " is not of type ",
              to_string(type));
}

std::int32_t Spelling::id_of(Agent agent) const {
  if (alone_) return 1;
  return static_cast<std::int32_t>((agent.generation / 2 % id_lives) << id_index_bits |
                                   (agent.index + 1) % (1U << id_index_bits));
}

const std::string* Spelling::name_of(Symbol symbol) const {
  for (const detail::Population& population : worker_.world->populations) {
    const auto& names = population.program().symbol_names;
    if (const auto found = names.find(symbol.id); found != names.end()) return &found->second;
  }
  return nullptr;
}

bool Spelling::write(const Value& value, double scale, asp::Terms& to, detail::Spot spot) const {
  const auto refuse = [&](std::string cause, std::string hint) {
    worker_.fault(spot, std::move(cause), std::move(hint));
    return false;
  };
  switch (value.type().is_collection() ? Kind::none : value.type().kind) {
    case Kind::boolean: to.constant(value.number() != 0 ? "true" : "false"); return true;
    case Kind::int32: to.number(static_cast<std::int32_t>(value.number())); return true;
    case Kind::entity: to.number(id_of(value.entity())); return true;
    case Kind::string: to.string(value.text()); return true;
    case Kind::symbol: {
      const std::string* const name = name_of(value.symbol());
      if (name == nullptr && value.symbol() != Symbol()) {
        return refuse("no brain knows the text of this symbol", "list it in the sensor's 'range'");
      }
      to.string(name == nullptr ? std::string_view() : *name);
      return true;
    }
    case Kind::float32:
    case Kind::float64:
      if (scale == 0) break;
      if (const std::optional<std::int32_t> whole = scaled(value.number(), scale)) {
        to.number(*whole);
        return true;
      }
      return refuse(join(value.number(), " times ", scale,
                         " does not fit the 32 bits of an integer in a fact"),
                    "lower the sensor's 'scale'");
    default: break;
  }
  return refuse(join("this sensor cannot make a fact of a ", to_string(value.type())),
                "give its key a type, and a float a 'scale'");
}

std::optional<Value> Spelling::read_entity(asp::Term term) const {
  if (term.is("objectIndex", 1)) term = term.argument(0);
  if (term.kind() != TermKind::number || term.number() < 0) return std::nullopt;
  if (alone_) return Value(term.number() == 1 ? worker_.agent() : Agent{});
  const std::uint32_t index = static_cast<std::uint32_t>(term.number()) % (1U << id_index_bits) - 1;
  if (worker_.world->block_at({index, 1}) == nullptr) return Value(Agent{});
  const Agent there = worker_.world->agent_at(index);
  return Value(there.generation % 2 != 0 && id_of(there) == term.number() ? there : Agent{});
}

std::optional<Value> Spelling::read_untyped(asp::Term term) const {
  if (term.kind() == TermKind::number) return Value(term.number());
  if (term.is("objectIndex", 1)) return read_entity(term);
  if (term.is("true", 0) || term.is("false", 0)) return read_truth(term);
  if (const std::optional<std::string_view> word = word_of(term)) return Value(*word);
  return read_point(term);
}

std::optional<Value> Spelling::read(asp::Term term, Type type, double scale) const {
  if (type.is_collection()) return std::nullopt;
  const std::optional<std::string_view> word = word_of(term);
  switch (type.kind) {
    case Kind::boolean: return read_truth(term);
    case Kind::vec3: return read_point(term);
    case Kind::entity: return read_entity(term);
    case Kind::any: return read_untyped(term);
    case Kind::string: return word ? std::optional(Value(*word)) : std::nullopt;
    case Kind::symbol: return word ? std::optional(Value(Symbol(*word))) : std::nullopt;
    default: return read_number(term, type.kind, scale);
  }
}

}  // namespace wits::rules
