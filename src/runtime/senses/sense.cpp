#include "runtime/senses/sense.hpp"

#include "core/text.hpp"

namespace wits::detail {
namespace {

constexpr std::array<std::pair<const char*, Kind>, 5> sense_keys = {{{".sensed", Kind::boolean},
                                                                     {".strength", Kind::float32},
                                                                     {".target", Kind::entity},
                                                                     {".position", Kind::vec3},
                                                                     {".count", Kind::int32}}};

std::vector<Symbol> symbols_of(const Text* words) {
  std::vector<Symbol> symbols;
  for (std::string_view rest = words == nullptr ? "" : std::string_view(words->text);
       !rest.empty();) {
    const std::size_t end = std::min(rest.find(','), rest.size());
    const Symbol word(trim(rest.substr(0, end)));
    if (word != Symbol() && std::ranges::count(symbols, word) == 0) symbols.push_back(word);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return symbols;
}

}  // namespace

void Sense::declare(Compiler& compiler, const Node& node) {
  compiler.keys.embody(node.where);
  if (compiler.program.find_key(node.target.text + ".sensed") != no_key) {
    compiler.error(node.target.where, join("the name ", quote(node.target.text), " is taken"),
                   "rename this sense");
  }
  for (const auto& [suffix, kind] : sense_keys) {
    const std::uint32_t key = compiler.keys.declare(node.target.text + suffix, kind, node.where);
    if (key != no_key) compiler.program.slots[key].is_sensory = true;
  }
}

Sense::Sense(Compiler& compiler, const Bound& bound)
    : service_(compiler.service<Perception>()),
      of_(symbols_of(bound.find("of"))),
      range_(setting(compiler, bound["range"], &usual_range_)),
      fade_(setting(compiler, bound["fade"])),
      number_(compiler.program.passes.size()) {
  for (std::size_t i = 0; i < sense_keys.size(); ++i) {
    const std::uint32_t key =
        compiler.program.find_key(bound.node.target.text + sense_keys[i].first);
    if (key != no_key) keys_[i] = compiler.program.slots[key];
  }
}

NumberInput Sense::setting(Compiler& compiler, const Text& text, float* usual) {
  ExpressionFactory& factory = compiler.expressions.factory;
  const Expr number = compiler.expressions.number(text);
  if (number->has_effects)
    compiler.error(text.where, "a sense's setting cannot assign or draw",
                   "keep the value in a key");
  const Value known = number->is_constant     ? factory.value_of(number)
                      : number->key != no_key ? compiler.program.keys[number->key].initial.view()
                                              : Value();
  if (number->is_constant && !(known.number() >= 0))
    compiler.error(text.where, "a sense's setting cannot be negative");
  if (usual != nullptr && known.number() > 0) *usual = static_cast<float>(known.number());
  return factory.input(number);
}

AgentBits Sense::in_range(const Worker& worker, const AgentBits& agents,
                          const Perception::Field& field, float scale) const {
  if (field.points.empty()) return {};
  const std::optional<double> range = range_.constant();
  if (!range || !field.has_near || !field.near.covers(static_cast<float>(*range) * scale))
    return agents;
  return within(field.near, *worker.world, *worker.block, agents);
}

Node sense_node(const NodeKind& kind, Text name, std::vector<Text> settings) {
  Node node = make_node(kind, std::move(settings));
  node.where = name.where;
  node.target = std::move(name);
  return node;
}

}  // namespace wits::detail
