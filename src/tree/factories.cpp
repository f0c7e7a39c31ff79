#include "tree/kinds.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"

namespace wits {
namespace {

Node tree_node(std::string_view kind, std::vector<Text> arguments,
               std::vector<Node> children = {}) {
  return detail::make_node(*tree::find_kind(kind), std::move(arguments), std::move(children));
}

Node decorated(std::string_view kind, std::vector<Text> arguments, Node child) {
  return detail::make_decorator(*tree::find_kind(kind), std::move(arguments), std::move(child));
}

}  // namespace

namespace tree {

Node sequence(std::vector<Node> children) { return tree_node("sequence", {}, std::move(children)); }
Node selector(std::vector<Node> children) { return tree_node("selector", {}, std::move(children)); }
Node reactive_sequence(std::vector<Node> children) {
  return tree_node("reactive_sequence", {}, std::move(children));
}
Node priority(std::vector<Node> branches) { return tree_node("priority", {}, std::move(branches)); }
Node ranked(Text rank, Node branch) {
  return decorated("ranked", {std::move(rank)}, std::move(branch));
}
Node random(std::vector<Node> branches) { return tree_node("random", {}, std::move(branches)); }
Node weighted(Text weight, Node branch) {
  return decorated("weighted", {std::move(weight)}, std::move(branch));
}
Node parallel(std::vector<Node> children, Text successes, Text failures) {
  return tree_node("parallel", {std::move(successes), std::move(failures)}, std::move(children));
}

Node guard(Text condition, Node child) {
  return decorated("guard", {std::move(condition)}, std::move(child));
}
Node invert(Node child) { return decorated("invert", {}, std::move(child)); }
Node force_success(Node child) { return decorated("force_success", {}, std::move(child)); }
Node force_failure(Node child) { return decorated("force_failure", {}, std::move(child)); }
Node repeat(Text times, Node child) {
  return decorated("repeat", {std::move(times)}, std::move(child));
}
Node retry(Text times, Node child) {
  return decorated("retry", {std::move(times)}, std::move(child));
}
Node timeout(Text duration, Node child) {
  return decorated("timeout", {std::move(duration)}, std::move(child));
}
Node cooldown(Text duration, Node child) {
  return decorated("cooldown", {std::move(duration)}, std::move(child));
}

Node check(Text condition) { return tree_node("check", {std::move(condition)}); }
Node set(Text script) { return tree_node("set", {std::move(script)}); }
Node wait(Text duration) { return tree_node("wait", {std::move(duration)}); }
Node wait_until(Text condition) { return tree_node("wait_until", {std::move(condition)}); }
Node succeed() { return tree_node("succeed", {}); }
Node fail() { return tree_node("fail", {}); }

Node send(Text event) { return tree_node("send", {std::move(event)}); }
Node receive(Text event) { return tree_node("receive", {std::move(event)}); }
Node noise(Text loudness) { return tree_node("noise", {std::move(loudness)}); }
Node despawn() { return tree_node("despawn", {}); }

}  // namespace tree

namespace states {

Node machine(std::vector<Node> parts) { return tree_node("states", {}, std::move(parts)); }

Node state(Text name, std::vector<Node> parts) {
  Node node = tree_node("state", {}, std::move(parts));
  node.where = name.where;
  node.target = std::move(name);
  return node;
}

Node enter(Node behavior) { return decorated("enter", {}, std::move(behavior)); }
Node update(Node behavior) { return decorated("update", {}, std::move(behavior)); }
Node exit(Node behavior) { return decorated("exit", {}, std::move(behavior)); }
Node transition(Text state, Text condition) {
  return tree_node("transition", {std::move(state), std::move(condition)});
}

}  // namespace states
}  // namespace wits
