#include "rules/brain/mapping.hpp"

#include "core/text.hpp"
#include "runtime/samples/window.hpp"

namespace wits::rules {
namespace {

using detail::Bound;
using detail::Compiler;

bool has_argument_named(const Node& node, std::string_view name) {
  return std::ranges::any_of(node.arguments,
                             [&](const Argument& one) { return one.name.text == name; });
}

void inherit(Node& part, const Bound& outer, const std::string& name) {
  const Text* const given = outer.find(name);
  if (given != nullptr && !has_argument_named(part, name)) {
    part.arguments.push_back({{name, given->where}, *given});
  }
}

void expand_family(Compiler& compiler, Node& part) {
  const auto value = std::ranges::find_if(part.arguments, [&](const Argument& one) {
    return one.name.text.empty() || one.name.text == part.kind->parameters.front().name;
  });
  if (value == part.arguments.end() || !part.children.empty()) return;
  const Text family = value->value;
  if (compiler.names.find(family.text) != detail::no_key) return;
  if (compiler.names.parameter(family.text) != nullptr) return;
  for (const KeyInfo& key : compiler.program.keys) {
    if (key.internal || !key.name.starts_with(family.text + ".")) continue;
    Node field = detail::make_node(*part.kind, {{key_reference(key.name), family.where}});
    field.target = {key.name.substr(family.text.size() + 1), family.where};
    field.where = family.where;
    part.children.push_back(std::move(field));
  }
  if (!part.children.empty()) part.arguments.erase(value);
}

/// To drop accents and other scripts in silence would make facts that no rule matches.
bool check_name(Compiler& compiler, const std::string& name, const Location& where,
                const char* hint) {
  const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 128; });
  if (is_ascii && asp::is_name(name_in_facts(name))) return true;
  compiler.error(where, quote(name) + " cannot be a name in facts", hint);
  return false;
}

bool is_nested(Compiler& compiler, const Text* shape) {
  if (shape != nullptr && shape->text != "flat" && shape->text != "nested") {
    compiler.error(shape->where, "there is no shape " + quote(shape->text), "use flat or nested");
  }
  return shape != nullptr && shape->text == "nested";
}

}  // namespace

FactPath FactPath::into(std::string_view name) const {
  FactPath longer = *this;
  for (std::size_t dot = 0; !levels_.empty() && (dot = name.find('.')) != std::string_view::npos;) {
    longer.levels_.push_back({std::string(name.substr(0, dot))});
    name.remove_prefix(dot + 1);
  }
  longer.levels_.push_back({std::string(name)});
  return longer;
}

void FactPath::add_positions(std::uint32_t count) { levels_.back().positions += count; }

std::uint32_t FactPath::positions() const {
  std::uint32_t count = 0;
  for (const Level& level : levels_) count += level.positions;
  return count;
}

std::string FactPath::spell(std::string_view object, bool nested) const {
  std::string alias;
  std::string inner;
  std::uint32_t position = 0;
  for (const Level& level : levels_) {
    const bool is_field = &level != levels_.data();
    if (nested && is_field) {
      inner += name_in_facts(level.name) + "(";
    } else {
      alias += join(is_field ? "_" : "", level.name);
    }
    for (std::uint32_t i = 0; i < level.positions; ++i) inner += join("Index", ++position, ",");
  }
  return join(name_in_facts(alias), "(", object, ",objectIndex(Index),", inner, "Value",
              std::string(nested ? levels_.size() : 1, ')'));
}

std::optional<FactShape> FactPath::shape(Compiler& compiler, const Bound& field,
                                         std::optional<std::uint32_t> axis) const {
  const std::string_view part = axis ? std::string_view("xyz").substr(*axis, 1) : "";
  const Location& where = field.node.where;
  if (positions() > max_positions) {
    compiler.error(where, join("a fact has more than the limit of ", max_positions, " positions"));
    return std::nullopt;
  }
  if (const Text* const given = field.find("fact")) {
    Text fact = *given;
    const std::size_t value = fact.text.rfind("Value");
    if (axis && value != std::string::npos) fact.text.replace(value, 5, join(part, "(Value)"));
    return FactShape::parse(fact, positions(), compiler.diagnostics);
  }
  const Text* const object = field.find("object");
  std::string owner = object != nullptr ? object->text : compiler.program.name();
  if (owner.empty()) owner = "agent";
  bool is_spelt = check_name(compiler, owner, where, "give an 'object' in the letters a to z");
  for (const Level& level : levels_) {
    is_spelt = is_spelt && check_name(compiler, level.name, where, "use the letters a to z");
  }
  if (!is_spelt) return std::nullopt;
  owner = name_in_facts(owner);
  const bool nested = is_nested(compiler, field.find("shape"));
  return FactShape::parse({(axis ? into(part) : *this).spell(owner, nested), where}, positions(),
                          compiler.diagnostics);
}

Node completed(Compiler& compiler, const Node& part, const Bound& outer) {
  Node whole = part;
  expand_family(compiler, whole);
  const auto tag = std::ranges::find_if(part.arguments,
                                        [](const Argument& one) { return one.name.text == "of"; });
  if (tag != part.arguments.end() && !has_argument_named(part, "object")) {
    whole.arguments.push_back({{"object", tag->value.where}, tag->value});
  }
  for (const char* const name : {"object", "shape", "scale", "if"}) inherit(whole, outer, name);
  const std::vector<Parameter> window = detail::Window::with_parameters({});
  if (std::ranges::none_of(
          window, [&](const Parameter& one) { return has_argument_named(part, one.name); })) {
    for (const Parameter& setting : window) inherit(whole, outer, setting.name);
  }
  return whole;
}

double scale_of(Compiler& compiler, const Bound& field, Kind kind) {
  const bool is_fractional = kind >= Kind::float32 && kind <= Kind::vec3;
  const Text* const given = field.find("scale");
  if (given == nullptr && is_fractional) {
    compiler.error(
        field.node.where,
        join(quote(field.node.target.text), " holds fractions, but ASP has only integers"),
        "give it a 'scale', such as {scale: 100} for hundredths");
  }
  if (given == nullptr || (!is_fractional && kind != Kind::any)) return 0;
  const OwnedValue scale = compiler.expressions.constant(*given, Kind::float64);
  if (scale.view().is_set() && !(scale.view().number() > 0)) {
    compiler.error(given->where, "a scale must be above 0");
  }
  return scale.view().number();
}

detail::Expr map_keys_of(Compiler& compiler, const Bound& field, Type items) {
  const Text* const given = field.find("keys");
  if (given == nullptr) return nullptr;
  const detail::Expr keys = compiler.expressions.any(*given);
  const Kind kind = keys->type.kind;
  const bool fits = items.shape == Shape::list && keys->type.shape == Shape::list &&
                    (kind < Kind::float32 || kind > Kind::vec3);
  if (!fits && !keys->is_invalid) {
    compiler.error(given->where, "a map is a list of values and a list of 'keys'",
                   "keys are ints, strings, symbols or entities");
  }
  return keys;
}

std::vector<std::optional<std::uint32_t>> axes_of(Kind kind) {
  if (kind == Kind::vec3) return {0U, 1U, 2U};
  return {std::nullopt};
}

float& part_of(Vec3& point, std::uint32_t axis) {
  return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

}  // namespace wits::rules
