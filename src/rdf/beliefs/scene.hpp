#pragma once

// The scene as RDF. Each object is a graph of its own name, so that it is replaced as a whole.
//
// Changes are the graphs of new and changed objects and, in the default graph,
// `wits:changes wits:removed ?object` and `wits:changes wits:complete true`.

#include "core/arena.hpp"
#include "rdf/store/store.hpp"
#include "wits/diagnostics.hpp"

namespace wits::beliefs {

inline constexpr std::string_view scene_store = "scene";

/// Writes one object's graph.
class ObjectWriter {
 public:
  ObjectWriter(rdf::Store& into, std::string_view id, std::string_view name, Vec3 position,
               Arena& arena);

  /// `type` gives it a class too, and `RDF` holds more Turtle, which may be wrong.
  Diagnostics property(std::string_view name, std::string_view text);

 private:
  void add(const rdf::Term& predicate, const rdf::Term& object);

  rdf::Store& into_;
  Arena& arena_;
  rdf::Term subject_;
};

rdf::Term object_named(std::string_view id, Arena& arena);

bool apply_scene_changes(rdf::Store& scene, const rdf::Store& changes);

/// Makes one graph of `into` equal to that of `from`. Gives whether that changed anything.
bool copy_graph(rdf::Store& into, const rdf::Store& from, rdf::TermId graph);

}  // namespace wits::beliefs
