#pragma once

// Putting one store's contents into another.

#include "rdf/store/reader.hpp"
#include "wits/beliefs.hpp"

namespace wits::beliefs {

enum class Merge : std::uint8_t {
  add,
  /// AJAN's way: each incoming subject and predicate loses its old values, unless the subject is
  /// blank.
  replace,
  assign,  ///< The store becomes the graph.
  scene,   ///< The graph holds changes of the scene: see scene.hpp.
};

/// False if `into` is full. The two must be different stores.
bool merge(rdf::Store& into, const rdf::Store& incoming, Merge way);

/// AJAN's contexts. If `graph` has `?x ajan:rdfContext <g>`, that triple is dropped, and the rest
/// moves to the graph `<g>` and gains `<g> a ajan:Context`. `ajan:rdfUUIDContext` adds a UUID, made
/// of `bits`, to the name. `spare` is for the work.
void apply_context(rdf::Store& graph, std::uint64_t bits, rdf::Store& spare);

/// An object of `subject` and `predicate` in any graph, either of which may be `no_term`; empty if
/// there is none.
rdf::Term object_in(const rdf::Store& store, rdf::TermId subject, rdf::TermId predicate,
                    rdf::TermRoom& room);

/// Adds a graph's text to a store, by its content type. `source` stands for a file in messages.
Diagnostics read_graph(const Graph& graph, rdf::Store& into, rdf::ReadOptions options,
                       const std::string& source = "the graph");

}  // namespace wits::beliefs
