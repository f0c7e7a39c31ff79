#include "rdf/beliefs/access.hpp"

#include "rdf/beliefs/terms.hpp"

namespace wits::beliefs {

void Sources::add(const rdf::Store* store) {
  if (store == nullptr || count_ == stores_.size()) return;
  if (std::find(stores_.begin(), stores_.begin() + count_, store) == stores_.begin() + count_) {
    stores_[count_++] = store;
  }
}

const rdf::Store* Access::read(const Place& place) const {
  if (place.reach != Place::Reach::shared) return mind.find(place);
  const Minds::Shared* const shared = minds.shared(place.name);
  return shared == nullptr ? nullptr : &shared->store;
}

void Access::look_ahead() const {
  constexpr std::uint32_t ahead = 2;
  const bool in_a_row = std::exchange(desk.last_agent, worker.index) + 1 == worker.index;
  const std::uint32_t further = worker.slot() + 2 * ahead;
  if (!in_a_row || further >= worker.block->capacity ||
      !detail::test_bit(worker.block->alive, further))
    return;
  minds.mind_at(worker.index + ahead).own.prefetch();
  const auto* const next = reinterpret_cast<const char*>(&minds.mind_at(worker.index + 2 * ahead));
  for (std::size_t at = 0; at < sizeof(Mind); at += 64) __builtin_prefetch(next + at);
}

rdf::Term Access::self() const { return term_of(worker.agent(), worker.scratch); }

const rdf::Store& Access::projected() const {
  desk.projected.clear();
  const rdf::Term subject = self();
  for (const Setup::Projection& projection : setup.projections()) {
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
  graph.save(desk.bytes);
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
