#include "description.hpp"

#include "core/text.hpp"
#include "rdf/beliefs/graphs.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "rdf/store/writer.hpp"
#include "server/http/url.hpp"

namespace wits::mosim {
namespace {

namespace words = beliefs::vocabulary;

rdf::OwnedTerm word(std::string_view name) {
  return rdf::iri(join(words::mosim_namespace, http::percent_encode(name)));
}

rdf::OwnedTerm object_at(const net::Address& scene, std::string_view id) {
  return rdf::iri(join("tcp://", scene.text(), "/", http::percent_encode(id)));
}

}  // namespace

rdf::OwnedTerm Description::new_blank(std::string_view type) {
  rdf::OwnedTerm node = rdf::blank(join("b", ++blanks_));
  store_.insert({node, words::type, word(type), {}});
  return node;
}

void Description::add(const rdf::Term& subject, std::string_view property,
                      const rdf::Term& object) {
  store_.insert({subject, word(property), object, {}});
}

rdf::OwnedTerm Description::add_part(const rdf::Term& subject, std::string_view property,
                                     std::string_view type, std::string_view id,
                                     const Opaque& part) {
  rdf::OwnedTerm node = new_blank(type);
  add(subject, property, node);
  add(node, "id", rdf::literal(id));
  add(node, "object", rdf::literal(part.text()));
  return node;
}

void Description::add_transform(const rdf::Term& subject, const Opaque& transform) {
  const auto fields = transform.as<wire::Transform>();
  const rdf::OwnedTerm node = add_part(subject, "transform", "MTransform", fields.id, transform);
  rdf::TermRoom room;
  add(node, "posX", rdf::double_term(fields.position.x, room));
  add(node, "posY", rdf::double_term(fields.position.y, room));
  add(node, "posZ", rdf::double_term(fields.position.z, room));
}

void Description::add_constraint(const rdf::Term& subject, const Opaque& constraint) {
  const auto fields = constraint.as<wire::Constraint>();
  const rdf::OwnedTerm node = add_part(subject, "constraint", "MConstraint", fields.id, constraint);
  for (const auto& [key, value] : fields.properties) {
    const rdf::OwnedTerm property = new_blank("MConstraintProperty");
    add(node, "constraintProperty", property);
    add(property, "key", rdf::literal(key));
    add(property, "value", rdf::literal(value));
  }
}

void Description::add_turtle(const rdf::Term& subject, std::string_view text) {
  const auto document = rdf::read_document(
      text, {.start = in_file(std::string(subject.text)), .blank_seed = rdf::id_of(subject)});
  if (!document) throw std::runtime_error(to_string(document.diagnostics()[0]));
  const rdf::OwnedTerm self = word("This");
  for (const rdf::Statement& said : document->statements) {
    const bool is_self = said.subject.view() == self.view();
    store_.insert({is_self ? subject : said.subject.view(), said.predicate, said.object, {}});
  }
}

void Description::add_property(const net::Address& scene, const rdf::Term& subject,
                               const std::string& name, std::string_view text) {
  if (name == "type") {
    store_.insert({subject, words::type, word(text), {}});
  } else if (name == "RDF") {
    add_turtle(subject, text);
  } else if (name == "initialLocation" || name == "isLocatedAt" || name == "finalLocation") {
    add(subject, name, object_at(scene, text));
  } else if (name == "contains" || name == "hasChildren") {
    if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
    for (const std::string_view id : http::split(text, ',')) {
      if (id.empty()) continue;
      add(subject, name == "contains" ? "contains" : "hasChild", object_at(scene, trim(id)));
    }
  }
}

void Description::add_object(const net::Address& scene, const Opaque& object) {
  const auto fields = object.as<wire::SceneObject>();
  const rdf::OwnedTerm subject = object_at(scene, fields.id);
  store_.insert({subject, words::type, words::scene_object, {}});
  store_.insert({subject, words::label, rdf::literal(fields.name), {}});
  add(subject, "id", rdf::literal(fields.id));
  add(subject, "object", rdf::literal(object.text()));
  add_transform(subject, fields.transform);
  if (fields.__isset.collider) {
    add_part(subject, "collider", "MCollider", fields.collider.as<wire::Collider>().id,
             fields.collider);
  }
  for (const Opaque& constraint : fields.constraints) add_constraint(subject, constraint);
  for (const auto& [name, text] : fields.properties) add_property(scene, subject, name, text);
}

void Description::add_mmu(const Opaque& mmu, int order) {
  const auto fields = mmu.as<wire::Mmu>();
  const rdf::OwnedTerm node = new_blank("MMUDescription");
  add(node, "order", rdf::literal(join(order), join(rdf::xsd_namespace, "int")));
  add(node, "id", rdf::literal(fields.id));
  add(node, "name", rdf::literal(fields.name));
  add(node, "motionType", rdf::literal(fields.motion_type));
  for (const Opaque& each : fields.parameters) {
    const auto parameter = each.as<wire::Parameter>();
    add(node, parameter.needed ? "parameter" : "optionalParameter", rdf::literal(parameter.name));
  }
}

beliefs::Graph Description::graph() const {
  return {rdf::write_store(store_, rdf::Syntax::ntriples)};
}

MotionDetails::MotionDetails(const beliefs::Motion& motion) {
  rdf::read_into(store_, motion.graph, {});
}

std::string MotionDetails::text(std::string_view name, std::string_view fallback) const {
  rdf::TermRoom room;
  const rdf::Term value = beliefs::object_in(store_, rdf::no_term, rdf::id_of(word(name)), room);
  return std::string(value.text.empty() ? fallback : value.text);
}

std::vector<Opaque> MotionDetails::constraints() const {
  std::vector<Opaque> all;
  const rdf::QuadIds named{rdf::no_term, rdf::id_of(word("constraint")), rdf::no_term,
                           rdf::no_term};
  store_.for_each(named, [&](const rdf::Quad& quad) {
    rdf::TermRoom room;
    const rdf::TermId node = rdf::id_of(quad.object);
    const rdf::Term text = beliefs::object_in(store_, node, rdf::id_of(word("object")), room);
    if (!text) return;
    all.push_back(Opaque::from_text(std::string(text.text)));
    if (!store_.contains(rdf::Quad{quad.object, words::type, word("MTransform"), {}})) return;
    // A bare transform asks for that place.
    wire::Geometry geometry;
    geometry.__set_place(all.back().as<wire::Transform>());
    wire::Constraint constraint;
    constraint.id = geometry.place.id;
    constraint.__set_geometry(geometry);
    all.back() = Opaque::of(constraint);
  });
  return all;
}

}  // namespace wits::mosim
