#include "rdf/beliefs/graphs.hpp"

#include "core/text.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/store/ids.hpp"
#include "rdf/store/json_ld.hpp"

namespace wits::beliefs {
namespace {

bool replace_values(rdf::Store& into, const rdf::Store& incoming) {
  for (rdf::Store::Scan at = incoming.scan({}); at.left != 0; incoming.advance(at)) {
    const auto [subject, predicate, object, graph] = incoming.ids_at(at);
    if (rdf::is_blank(subject)) continue;
    // What is stored in no graph in particular replaces in all.
    into.erase_all(
        {subject, predicate, rdf::no_term, graph == rdf::default_graph ? rdf::no_term : graph});
  }
  return into.insert_all(incoming);
}

}  // namespace

bool merge(rdf::Store& into, const rdf::Store& incoming, Merge way) {
  switch (way) {
    case Merge::add: return into.insert_all(incoming);
    case Merge::replace: return replace_values(into, incoming);
    case Merge::scene: return apply_scene_changes(into, incoming);
    case Merge::assign: into = incoming; break;
  }
  return true;
}

void apply_context(rdf::Store& graph, std::uint64_t bits, rdf::Store& spare) {
  for (const rdf::Term& marker : {vocabulary::context, vocabulary::uuid_context}) {
    rdf::TermRoom room;
    const rdf::Term found = object_in(graph, rdf::no_term, rdf::id_of(marker), room);
    if (found.kind != rdf::TermKind::iri) continue;
    Arena arena;
    const rdf::Term name = rdf::iri(concatenated(
        {found.text, marker == vocabulary::context ? "" : uuid_text(bits, arena)}, arena));
    graph.erase_all({rdf::no_term, rdf::id_of(marker), rdf::no_term, rdf::no_term});
    graph.insert({name, vocabulary::type, vocabulary::context_class, {}});
    spare.clear();
    spare.insert_all(graph, name);
    graph = spare;
    return;
  }
}

rdf::Term object_in(const rdf::Store& store, rdf::TermId subject, rdf::TermId predicate,
                    rdf::TermRoom& room) {
  const rdf::QuadIds pattern{subject, predicate, rdf::no_term, rdf::no_term};
  for (rdf::Store::Scan at = store.scan(pattern); at.left != 0; store.advance(at)) {
    const rdf::QuadIds ids = store.ids_at(at);
    if (rdf::Store::matches(ids, pattern)) return store.term(ids[2], room);
  }
  return {};
}

Diagnostics read_graph(const Graph& graph, rdf::Store& into, rdf::ReadOptions options,
                       const std::string& source) {
  if (trim(graph.text).empty()) return {};
  const std::optional<rdf::Syntax> syntax = rdf::syntax_of_media_type(graph.content_type);
  if (!syntax && !rdf::is_json_ld(graph.content_type)) {
    Diagnostics problems;
    problems.error(in_file(source), "cannot read the content type " + quote(graph.content_type),
                   "use text/turtle, application/trig, application/n-triples, application/n-quads "
                   "or application/ld+json");
    return problems;
  }
  options.start = {in_file(source).file, 1, 1};
  if (!syntax) return rdf::read_json_ld(into, graph.text, options);
  options.syntax = *syntax;
  return rdf::read_into(into, graph.text, options);
}

}  // namespace wits::beliefs
