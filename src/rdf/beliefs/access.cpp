#include "rdf/beliefs/access.hpp"

#include "rdf/beliefs/parcel.hpp"
#include "rdf/beliefs/terms.hpp"

namespace wits::beliefs {

rdf::Term Access::self() const { return term_of(worker.agent(), worker.scratch); }

const rdf::Store& Access::projected(std::span<const Setup::Projection> projections) const {
  desk.projected.clear();
  const rdf::Term subject = self();
  for (const Setup::Projection& projection : projections) {
    const auto add = [&](const Value& value) {
      desk.projected.insert({subject,
                             rdf::iri(projection.predicate),
                             projection.object.term_for(value, worker, setup),
                             {}});
    };
    const Value value = projection.object.value->value(worker);
    if (!value.type().is_collection()) add(value);
    for (std::uint32_t item = 0; item < value.size(); ++item) add(value[item]);
  }
  return desk.projected;
}

bool Access::store(const Place& place, const rdf::Store& graph, Merge way) const {
  if (place.reach != Place::Reach::shared) {
    return change(place, [&](rdf::Store& into) { return merge(into, graph, way); });
  }
  tell({}, place, graph, way);
  return true;
}

void Access::tell(Agent other, const Place& place, const rdf::Store& graph, Merge way) const {
  worker.mark_impure();
  desk.bytes.resize(sizeof(Delivery));
  detail::store(desk.bytes.data(), Delivery{other, place.name, place.reach, way});
  append_parcel(desk.bytes, graph);
  worker.issue({.verb = detail::Command::Verb::post,
                .target = worker.population->services[setup.service()],
                .edit = {.value = Value(Kind::string, desk.bytes, 0, 0)}});
}

void Access::defer(const Deferred& work) const {
  worker.mark_impure();
  worker.post(setup.service(), &work);
}

void Access::settle() const {
  for (const detail::Behavior* const derivation : setup.derivations) {
    derivation->tick(worker, nullptr);
  }
}

}  // namespace wits::beliefs
