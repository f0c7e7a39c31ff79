#include "rdf/beliefs/scene.hpp"

#include <cmath>

#include "rdf/beliefs/terms.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/store/reader.hpp"

namespace wits::beliefs {
namespace {

/// `base` and a name, in which whatever an IRI cannot hold is percent-encoded.
rdf::Term name_within(std::string_view base, std::string_view name, Arena& arena) {
  const std::span<char> room = arena.take<char>(base.size() + 3 * name.size());
  char* end = std::copy(base.begin(), base.end(), room.data());
  for (const char letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    if (code > ' ' && std::string_view("<>\"{}|^`\\%#").find(letter) == std::string_view::npos) {
      *end++ = letter;
      continue;
    }
    *end++ = '%';
    *end++ = "0123456789ABCDEF"[code / 16];
    *end++ = "0123456789ABCDEF"[code % 16];
  }
  return rdf::iri({room.data(), end});
}

rdf::QuadIds all_of_graph(rdf::TermId graph) {
  return {rdf::no_term, rdf::no_term, rdf::no_term, graph};
}

bool has_all_of(const rdf::Store& store, const rdf::Store& other, rdf::TermId graph) {
  for (auto at = other.scan(all_of_graph(graph)); at.left != 0; other.advance(at)) {
    const rdf::QuadIds ids = other.ids_at(at);
    if (ids[3] == graph && !store.contains(ids)) return false;
  }
  return true;
}

}  // namespace

rdf::Term object_named(std::string_view id, Arena& arena) {
  return name_within(vocabulary::object_namespace, id, arena);
}

ObjectWriter::ObjectWriter(rdf::Store& into, std::string_view id, std::string_view name,
                           Vec3 position, Arena& arena)
    : into_(into), arena_(arena), subject_(object_named(id, arena)) {
  add(vocabulary::type, vocabulary::scene_object);
  add(vocabulary::id, rdf::literal(id));
  add(vocabulary::label, rdf::literal(name));
  rdf::TermRoom room;
  const auto to_millimetres = [&room](double metres) {
    return rdf::double_term(std::floor(metres * 1000 + 0.5) / 1000, room);
  };
  add(vocabulary::pos_x, to_millimetres(position.x));
  add(vocabulary::pos_y, to_millimetres(position.y));
  add(vocabulary::pos_z, to_millimetres(position.z));
}

void ObjectWriter::add(const rdf::Term& predicate, const rdf::Term& object) {
  into_.insert({subject_, predicate, object, subject_});
}

Diagnostics ObjectWriter::property(std::string_view name, std::string_view text) {
  if (name == "RDF") {
    const Location start{in_file(rdf::to_string(subject_)).file, 1, 1};
    return rdf::read_into(
        into_, text, {.start = start, .base = subject_.text, .blank_seed = rdf::id_of(subject_)},
        subject_);
  }
  if (name == "type") {
    add(vocabulary::type, name_within(vocabulary::mosim_namespace, text, arena_));
  } else {
    add(name_within(vocabulary::mosim_namespace, name, arena_), rdf::literal(text));
  }
  return {};
}

bool copy_graph(rdf::Store& into, const rdf::Store& from, rdf::TermId graph) {
  if (has_all_of(into, from, graph) && has_all_of(from, into, graph)) return false;
  into.erase_all(all_of_graph(graph));
  from.for_each(all_of_graph(graph), [&into](const rdf::Quad& quad) { into.insert(quad); });
  return true;
}

bool apply_scene_changes(rdf::Store& scene, const rdf::Store& changes) {
  if (scene.size() + changes.size() > rdf::Store::max_quads) return false;
  const rdf::TermId subject = rdf::id_of(vocabulary::changes);
  if (changes.contains(rdf::QuadIds{subject, rdf::id_of(vocabulary::complete)})) scene.clear();
  changes.for_each({subject, rdf::id_of(vocabulary::removed)}, [&scene](const rdf::Quad& quad) {
    scene.erase_all(all_of_graph(rdf::id_of(quad.object)));
  });
  rdf::TermId last = rdf::default_graph;
  for (auto at = changes.scan({}); at.left != 0; changes.advance(at)) {
    const rdf::TermId graph = changes.ids_at(at)[3];
    if (graph != rdf::default_graph && graph != last) copy_graph(scene, changes, graph);
    last = graph;
  }
  return true;
}

}  // namespace wits::beliefs
