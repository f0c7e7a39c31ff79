#include "utility/kinds.hpp"
#include "wits/utility.hpp"

namespace wits::utility {

using detail::make_decorator;
using detail::make_node;

namespace {

Node declaring(Text name, Node node) {
  node.where = name.where;
  node.target = std::move(name);
  return node;
}

}  // namespace

std::span<const detail::NodeKind> curve_kinds() {
  constexpr Kind number = Kind::float32;
  static const detail::NodeKind kinds[] = {
      {"linear", 0, 0, {{"slope", number, "1"}, {"offset", number, "0"}}},
      {"power", 0, 0, {{"exponent", number, "2"}}},
      {"logistic", 0, 0, {{"steepness", number, "10"}, {"midpoint", number, "0.5"}}},
      {"logit", 0, 0, {{"steepness", number, "10"}, {"midpoint", number, "0.5"}}},
      {"bell", 0, 0, {{"center", number, "0.5"}, {"width", number, "0.15"}}},
      {"points", 0, 0, {{"points", Type(number, Shape::grid)}}},
  };
  return kinds;
}

Node linear(Text slope, Text offset) { return make_node(curve_kinds()[0], {slope, offset}); }
Node power(Text exponent) { return make_node(curve_kinds()[1], {exponent}); }
Node logistic(Text steepness, Text midpoint) {
  return make_node(curve_kinds()[2], {steepness, midpoint});
}
Node logit(Text steepness, Text midpoint) {
  return make_node(curve_kinds()[3], {steepness, midpoint});
}
Node bell(Text center, Text width) { return make_node(curve_kinds()[4], {center, width}); }
Node points(Text list) { return make_node(curve_kinds()[5], {list}); }

Node choose(std::vector<Node> options) { return make_node(utility_kind(), {}, std::move(options)); }

Node option(Text name, Node behavior, std::vector<Node> considerations) {
  considerations.push_back(std::move(behavior));
  Node node = make_node(option_kind(), {}, std::move(considerations)).named(name.text);
  node.where = name.where;
  return node;
}

Node consideration(Text input, Text from, Text to, Node curve) {
  return make_decorator(consideration_kind(), {input, from, to}, std::move(curve));
}

Node trait(Text name, Text initial) { return declaring(name, make_node(trait_kind(), {initial})); }

Node motive(Text name, Text decay, Node curve) {
  return declaring(name, make_decorator(motive_kind(), {decay}, std::move(curve)));
}

Node advertises(std::vector<Argument> gains) {
  std::vector<Node> parts;
  parts.reserve(gains.size());
  for (Argument& gain : gains) {
    parts.push_back(declaring(gain.name, make_node(gain_kind(), {std::move(gain.value)})));
  }
  return make_node(advertises_kind(), {}, std::move(parts));
}

Node influence(Text name, Text of, Text radius) {
  return declaring(name, make_node(influence_kind(), {of, radius}));
}

std::string option_name(const Node& option) {
  if (!option.name.empty() || option.children.empty()) return option.name;
  return option.children.back().target.text;
}

}  // namespace wits::utility
