#include "rdf/leaves/kinds.hpp"
#include "rdf/leaves/motion_site.hpp"

namespace wits::beliefs {
namespace {

Node faculty_node(const detail::NodeKind& kind, Text target, std::vector<Text> arguments = {}) {
  Node node = detail::make_node(kind, std::move(arguments));
  node.where = target.where;
  node.target = std::move(target);
  return node;
}

}  // namespace

std::vector<const detail::NodeKind*> leaf_kinds() {
  return {&ask_kind(),  &await_kind(),    &query_kind(), &update_kind(),  &infer_kind(),
          &tell_kind(), &instruct_kind(), &call_kind(),  &perceive_kind()};
}

std::vector<const detail::NodeKind*> faculty_kinds() {
  return {&settings_kind(), &prefix_kind(), &store_kind(),  &knowledge_kind(),
          &project_kind(),  &derive_kind(), &appear_kind(), &motion_kind()};
}

Node ask(Text request) { return detail::make_node(ask_kind(), {std::move(request)}); }
Node await(Text request) { return detail::make_node(await_kind(), {std::move(request)}); }
Node update(Text request) { return detail::make_node(update_kind(), {std::move(request)}); }
Node infer(Text request) { return detail::make_node(infer_kind(), {std::move(request)}); }
Node instruct(Text request) { return detail::make_node(instruct_kind(), {std::move(request)}); }
Node perceive() { return detail::make_node(perceive_kind()); }

Node query(Text request, Text into) {
  return detail::make_node(query_kind(), {std::move(request), std::move(into)});
}

Node tell(Text request, Text to) {
  return detail::make_node(tell_kind(), {std::move(request), std::move(to)});
}

Node call(Text service, Text request) {
  return detail::make_node(call_kind(), {std::move(service), std::move(request)});
}

Node settings() { return detail::make_node(settings_kind()); }
Node appear() { return detail::make_node(appear_kind()); }

Node prefix(Text name, Text iri) {
  return faculty_node(prefix_kind(), std::move(name), {std::move(iri)});
}

Node store(Text name, Scope scope) {
  const Text shared(scope == Scope::global ? "true" : "false", name.where);
  return faculty_node(store_kind(), std::move(name), {shared});
}

Node knowledge(Text turtle, Text in_store) {
  return faculty_node(knowledge_kind(), std::move(in_store), {std::move(turtle)});
}

Node project(Text predicate, Text value) {
  return faculty_node(project_kind(), std::move(predicate), {std::move(value)});
}

Node derive(Text key, Text request) {
  return faculty_node(derive_kind(), std::move(key), {std::move(request)});
}

Node motion(Text type, Node body) {
  Node node = faculty_node(motion_kind(), std::move(type));
  node.children.push_back(std::move(body));
  return node;
}

}  // namespace wits::beliefs
