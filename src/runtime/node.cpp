#include "wits/node.hpp"

#include <set>

#include "core/syntax.hpp"
#include "core/text.hpp"
#include "runtime/node_kind.hpp"

namespace wits {
namespace {

std::string enclose(std::string_view text, char mark) {
  std::string enclosed(1, mark);
  for (const char letter : text) enclosed.append(letter == mark ? 2 : 1, letter);
  return enclosed + mark;
}

std::string real_literal(double value) {
  const std::string text = number_text(value);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

}  // namespace

Text::Text(std::string written, detail::Here here)
    : text(std::move(written)), where(in_file(here.file)) {
  where.line = here.line;
}

Text::Text(double value, detail::Here here) : Text(real_literal(value), here) {}

std::string string_literal(std::string_view text) { return enclose(text, '\''); }

std::string key_reference(std::string_view name) {
  const bool plain = is_plain_name(name.substr(name.starts_with('@') ? 1 : 0));
  return plain ? std::string(name) : enclose(name, '`');
}

Node Node::with(Text parameter, Text value) && {
  arguments.push_back({std::move(parameter), std::move(value)});
  return std::move(*this);
}

Node Node::named(std::string label) && {
  name = std::move(label);
  return std::move(*this);
}

Node action(Text name, std::vector<Text> arguments, std::vector<Node> children) {
  Node node{.kind = &detail::action_kind(), .children = std::move(children), .where = name.where};
  node.target = std::move(name);
  for (Text& value : arguments) node.arguments.push_back({{}, std::move(value)});
  return node;
}

Node use(Text behavior) {
  Node node{.kind = &detail::use_kind(), .where = behavior.where};
  node.target = std::move(behavior);
  return node;
}

namespace detail {

Node make_node(const NodeKind& kind, std::vector<Text> arguments, std::vector<Node> children) {
  Node node{.kind = &kind, .children = std::move(children)};
  if (!node.children.empty()) node.where = node.children.front().where;
  if (!arguments.empty()) node.where = arguments.front().where;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Text name(kind.parameters[i].name, arguments[i].where);
    node.arguments.push_back({std::move(name), std::move(arguments[i])});
  }
  return node;
}

Node make_decorator(const NodeKind& kind, std::vector<Text> arguments, Node child) {
  Node node = make_node(kind, std::move(arguments));
  if (node.arguments.empty()) node.where = child.where;
  node.children.push_back(std::move(child));
  return node;
}

std::vector<Text> names_in(const Text& list) {
  constexpr std::size_t most_located = 1000;  // Finding a place reads all that comes before it.
  std::vector<Text> names;
  std::set<std::string_view> seen;
  const std::string_view all = list.text;
  for (std::size_t begin = 0, end = 0; begin < all.size(); begin = end + 1) {
    end = std::min(all.find(',', begin), all.size());
    const std::string_view name = trim(all.substr(begin, end - begin));
    if (name.empty() || !seen.insert(name).second) continue;
    const auto offset = static_cast<std::uint32_t>(name.data() - all.data());
    names.emplace_back(std::string(name),
                       names.size() < most_located ? locate(all, list.where, offset) : list.where);
  }
  return names;
}

}  // namespace detail
}  // namespace wits
