#include "rdf/beliefs/minds.hpp"

#include "rdf/beliefs/parcel.hpp"
#include "rdf/beliefs/setup.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "runtime/engine.hpp"

namespace wits::beliefs {
namespace {

using detail::block_size;

/// Adds first knowledge, in which `wits:self` stands for the agent.
void teach(rdf::Store& store, const rdf::Store& knowledge, const rdf::Term& self) {
  const auto personal = [&self](const rdf::Term& term) {
    return term == vocabulary::self ? self : term;
  };
  knowledge.for_each({}, [&](const rdf::Quad& quad) {
    store.insert(
        {personal(quad.subject), quad.predicate, personal(quad.object), personal(quad.graph)});
  });
}

}  // namespace

const rdf::Store* Mind::find(const Place& place) const {
  if (place.reach == Place::Reach::own) return &own;
  const auto found = std::ranges::find(named, place.name, &Named::name);
  return found == named.end() ? nullptr : &found->store;
}

rdf::Store& Mind::open(const Place& place) {
  if (const rdf::Store* const known = find(place)) return const_cast<rdf::Store&>(*known);
  named.push_back({place.name, rdf::Store(memory())});
  return named.back().store;
}

void Mind::belong_to(Agent agent) {
  const rdf::Term self = term_of(agent, self_text);
  generation = agent.generation;
  self_size = static_cast<std::uint32_t>(self.text.size());
  self_id = rdf::id_of(self);
}

std::size_t Mind::bytes() const {
  std::size_t total = answers.capacity() * sizeof(std::uint64_t) + own.bytes() +
                      named.capacity() * sizeof(Named) + outcomes.capacity() * sizeof(Outcome);
  for (const Named& one : named) total += one.store.bytes();
  for (const Outcome& one : outcomes) total += one.graph.bytes();
  return total;
}

Minds::Minds(Memory* memory) : memory_(memory), blocks_(memory), shared_(memory) {
  desks_.push_back(std::make_unique<Desk>(memory));
}

Minds* Minds::find(const detail::World& world) {
  for (const detail::OwnedService& service : world.services) {
    if (service.type() == &detail::service_type<Minds>) return &static_cast<Minds&>(*service);
  }
  return nullptr;
}

Mind* Minds::mind(Agent agent) const {
  const std::size_t block = agent.index / block_size;
  if (!agent || block >= blocks_.size() || agent.index % block_size >= blocks_[block].size()) {
    return nullptr;
  }
  Mind& found = mind_at(agent.index);
  return found.generation == agent.generation ? &found : nullptr;
}

Mind& Minds::make_mind(Agent agent) {
  while (blocks_.size() <= agent.index / block_size) blocks_.emplace_back(memory_);
  Vector<Mind>& block = blocks_[agent.index / block_size];
  while (block.size() <= agent.index % block_size) block.emplace_back(memory_);
  Mind& made = mind_at(agent.index);
  made.belong_to(agent);
  return made;
}

Minds::Shared& Minds::open_shared(Symbol store) {
  if (const Shared* const known = shared(store)) return const_cast<Shared&>(*known);
  shared_.push_back({store, rdf::Store(memory_), -1, Vector<std::uint64_t>(memory_)});
  return shared_.back();
}

Desk& Minds::desk(const detail::Worker& worker) const {
  const auto& workers = worker.engine->workers;
  const std::less<const detail::Worker*> before;
  if (before(&worker, workers.data()) || !before(&worker, workers.data() + workers.size())) {
    return host_desk();
  }
  const auto number = static_cast<std::size_t>(&worker - workers.data()) + 1;
  return number < desks_.size() ? *desks_[number] : host_desk();
}

std::uint64_t Minds::evaluated() const {
  std::uint64_t total = 0;
  for (const auto& desk : desks_) total += desk->evaluated;
  return total;
}

std::size_t Minds::memory_used() const {
  std::size_t total = shared_.capacity() * sizeof(Shared);
  for (const Shared& one : shared_) total += one.store.bytes();
  for (const Vector<Mind>& block : blocks_) {
    total += block.capacity() * sizeof(Mind);
    for (const Mind& one : block) total += one.bytes();
  }
  return total;
}

rdf::Store* Minds::open(Agent agent, const Place& place) {
  if (place.reach == Place::Reach::shared) return &open_shared(place.name).store;
  Mind* const found = mind(agent);
  return found == nullptr ? nullptr : &found->open(place);
}

void Minds::announce(detail::World& world, Agent agent, const Place& place) {
  if (place.reach == Place::Reach::shared) {
    open_shared(place.name).seen_at = world.tick;
    return;
  }
  detail::Block& block = *world.block_of(agent);
  block.note_change(agent.index % block_size, Setup::find(*block.program)->own().bit, world.tick);
}

void Minds::begin_step(detail::Engine& engine) {
  while (desks_.size() <= engine.workers.size()) desks_.push_back(std::make_unique<Desk>(memory_));
}

void Minds::commit(detail::Engine& engine, Agent from, std::span<const std::byte> posted) {
  if (posted.size() < sizeof(Delivery)) {
    detail::Block* const block = engine.world.block_of(from);
    if (block == nullptr) return;
    engine.brief(engine.host);
    engine.host.enter(*block);
    engine.host.point_at(from.index % block_size);
    return detail::load<const Deferred*>(posted.data())->commit(engine.host);
  }
  const auto delivery = detail::load<Delivery>(posted.data());
  const std::span<const std::byte> parcel = posted.subspan(sizeof(Delivery));
  change(engine.world, delivery.agent, {delivery.reach, delivery.name}, [&](rdf::Store& store) {
    return merge_parcel(store, parcel, delivery.way, host_desk().graph);
  });
}

void Minds::end_step(detail::Engine& /*engine*/) {
  for (const auto& desk : desks_) desk->foresight.expect({});
}

void Minds::on_spawn(detail::Engine& engine, Agent agent) {
  Mind& made = make_mind(agent);
  const Setup& setup = *Setup::find(*engine.world.block_of(agent)->program);
  const Arena::Loan loan(engine.arena);
  for (const auto& [place, graph] : setup.knowledge()) {
    if (place.reach != Place::Reach::shared)
      teach(made.open(place), graph, term_of(agent, engine.arena));
  }
  seed_shared(engine.world, setup);
}

void Minds::seed_shared(detail::World& world, const Setup& setup) {
  for (const auto& [place, graph] : setup.knowledge()) {
    if (place.reach != Place::Reach::shared) continue;
    Vector<std::uint64_t>& seeds = open_shared(place.name).seeds;
    if (std::ranges::find(seeds, graph.hash()) != seeds.end()) continue;
    seeds.push_back(graph.hash());
    change(world, {}, place,
           [&graph = graph](rdf::Store& store) { return store.insert_all(graph); });
  }
}

void Minds::on_despawn(detail::Engine& /*engine*/, Agent agent) {
  if (Mind* const gone = mind(agent)) *gone = Mind(memory_);
}

}  // namespace wits::beliefs
