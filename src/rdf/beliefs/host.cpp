#include "rdf/beliefs/host.hpp"

#include "core/text.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/beliefs/vocabulary.hpp"
#include "runtime/engine.hpp"

namespace wits::beliefs {
namespace {

/// What a recording holds.
enum class HostWrite : std::uint8_t { merge, update, outcome };

Diagnostics refusal(std::string cause, std::string hint = {}) {
  Diagnostics problems;
  problems.error({}, std::move(cause), std::move(hint));
  return problems;
}

/// The host may fill shared stores before any agent has beliefs.
Minds& minds_of(detail::Engine& engine) {
  if (Minds::find(engine.world) == nullptr) {
    engine.world.services.emplace_back(detail::service_type<Minds>, engine.options.memory);
    if (engine.journal != nullptr) engine.journal->note_jump();
  }
  return *Minds::find(engine.world);
}

/// Notes a write if the runtime is recorded. `rest` adds what is particular to it.
template <class Rest>
void record_write(detail::Engine& engine, HostWrite write, Agent agent, const Place& place,
                  const Rest& rest) {
  if (engine.journal == nullptr) return;
  detail::ArchiveWriter out;
  out.number(static_cast<std::uint64_t>(write));
  out.agent(agent);
  out.number(static_cast<std::uint64_t>(place.reach));
  out.plain(place.name);
  rest(out);
  engine.note_input(detail::service_type<Minds>, out);
}

void record_graph(detail::ArchiveWriter& out, const rdf::Store& graph) {
  std::vector<std::byte> bytes;
  graph.save(bytes);
  out.bytes(bytes);
}

void record_terms(detail::ArchiveWriter& out, const Terms& variables) {
  out.number(variables.size());
  for (const auto& [name, term] : variables) {
    out.text(name);
    out.number(static_cast<std::uint64_t>(term.kind));
    for (const std::string* part : {&term.text, &term.datatype, &term.language}) out.text(*part);
  }
}

Terms recorded_terms(detail::ArchiveReader& in) {
  Terms variables(in.count());
  for (auto& [name, term] : variables) {
    name = in.text();
    term = rdf::Term{static_cast<rdf::TermKind>(in.below(4)), in.text(), in.text(), in.text()};
  }
  return variables;
}

void keep_outcome(const detail::World& world, Mind& mind, const Ticket& ticket,
                  const rdf::Store& graph) {
  const auto& tickets = world.block_of(ticket.agent)->tickets;
  // Nothing takes the graph of an instruction that no `instruct` gave.
  std::erase_if(mind.outcomes, [&tickets](const Mind::Outcome& old) {
    return old.slot >= tickets.size() || tickets[old.slot].serial != old.serial;
  });
  mind.outcomes.push_back({ticket.slot, ticket.serial, rdf::Store(mind.memory())});
  mind.outcomes.back().graph = graph;
}

}  // namespace

HostStore::HostStore(detail::Engine& engine, Agent agent, const Place& place)
    : engine_(&engine), agent_(agent), place_(place) {
  if (const detail::Block* const block = engine.world.block_of(agent)) {
    setup_ = Setup::find(*block->program);
  }
}

Result<HostStore> HostStore::open(Runtime& runtime, std::optional<Agent> agent,
                                  std::string_view name) {
  detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return refusal(std::string(to_string(Error::in_step)));
  if (!agent) return HostStore(engine, {}, {Place::Reach::shared, Symbol(name)});
  if (!runtime.alive(*agent)) return refusal(std::string(to_string(Error::stale_agent)));
  HostStore store(engine, *agent, {});
  if (store.setup_ == nullptr) {
    return refusal("the agent's brain has no beliefs", "give it a 'beliefs' section");
  }
  const auto reach = name == scene_store ? Place::Reach::shared : Place::Reach::named;
  store.place_ = store.setup_->place(name).value_or(Place{reach, Symbol(name)});
  return store;
}

const rdf::Store* HostStore::read() const {
  const Minds* const minds = Minds::find(engine_->world);
  if (minds == nullptr) return nullptr;
  if (place_.reach != Place::Reach::shared) return minds->mind(agent_)->find(place_);
  const Minds::Shared* const shared = minds->shared(place_.name);
  return shared == nullptr ? nullptr : &shared->store;
}

Sources HostStore::sources() const {
  Sources all;
  all.add(read());
  if (place_.reach != Place::Reach::own) return all;
  detail::Worker& worker = engine_->host;
  engine_->brief(worker);
  worker.enter(*engine_->world.block_of(agent_));
  worker.point_at(agent_.index % detail::block_size);
  const Access access(worker, *setup_);
  for (const Place& place : setup_->beneath()) all.add(access.read(place));
  if (!setup_->projections().empty()) all.add(&access.projected(setup_->projections()));
  return all;
}

std::span<const rdf::Prefix> HostStore::prefixes() const {
  return setup_ != nullptr ? setup_->prefixes() : usual_prefixes();
}

rdf::RunOptions HostStore::options() const {
  const detail::World& world = engine_->world;
  const rdf::Store* const store = read();
  Hasher stream;
  for (const std::uint64_t word : {world.seed, static_cast<std::uint64_t>(world.tick),
                                   std::uint64_t{agent_.generation} << 32 | agent_.index,
                                   store != nullptr ? store->hash() : 0}) {
    stream.add(word);
  }
  return {.budget = setup_ != nullptr ? setup_->budget() : rdf::Budget(),
          .now_ms = world.now / 1'000'000,
          .random = stream.value()};
}

Diagnostics HostStore::merge(const rdf::Store& graph, Merge way) const {
  const rdf::Store* const present = read();
  const std::size_t kept = way == Merge::assign || present == nullptr ? 0 : present->size();
  if (kept + graph.size() > rdf::Store::max_quads) return refusal("the store is full");
  Minds& minds = minds_of(*engine_);
  record_write(*engine_, HostWrite::merge, agent_, place_, [&](detail::ArchiveWriter& out) {
    out.number(static_cast<std::uint64_t>(way));
    record_graph(out, graph);
  });
  const bool done = minds.change(engine_->world, agent_, place_, [&](rdf::Store& store) {
    return beliefs::merge(store, graph, way);
  });
  return done ? Diagnostics() : refusal("the store is full");
}

Diagnostics HostStore::update(std::string_view request, const Terms& variables,
                              const std::optional<rdf::Budget>& budget) const {
  const rdf::Budget allowed = budget.value_or(options().budget);
  minds_of(*engine_);
  record_write(*engine_, HostWrite::update, agent_, place_, [&](detail::ArchiveWriter& out) {
    out.text(request);
    record_terms(out, variables);
    out.number(allowed.work);
    out.number(allowed.bytes);
  });
  return carry_out_update(request, variables, allowed);
}

Diagnostics HostStore::carry_out_update(std::string_view request, const Terms& variables,
                                        const rdf::Budget& budget) const {
  const Result<rdf::Request> compiled = rdf::compile_update(
      request, {.start = {in_file("the update").file, 1, 1}, .prefixes = prefixes()});
  if (!compiled) return compiled.diagnostics();
  const std::vector<rdf::Binding> bindings = bindings_for(*compiled, variables);
  rdf::RunOptions run = options();
  run.bindings = bindings;
  run.budget = budget;
  Minds& minds = *Minds::find(engine_->world);
  rdf::Engine& engine = minds.host_desk().engine;
  Diagnostics problems;
  minds.change(engine_->world, agent_, place_, [&](rdf::Store& store) {
    const Sources read_too = sources();
    const bool done =
        engine.update(*compiled, store, read_too.dataset(), run) == rdf::Outcome::done;
    if (!done) problems.add(engine.error());
    return done;
  });
  return problems;
}

Error complete_with(Runtime& runtime, Ticket ticket, Status result, const rdf::Store& graph) {
  const Error error = runtime.complete(ticket, result);
  detail::Engine& engine = detail::insides(runtime);
  const Minds* const minds = error == Error::none ? Minds::find(engine.world) : nullptr;
  Mind* const mind = minds != nullptr ? minds->mind(ticket.agent) : nullptr;
  if (mind == nullptr || graph.empty()) return error;
  record_write(engine, HostWrite::outcome, ticket.agent, {}, [&](detail::ArchiveWriter& out) {
    out.number(ticket.slot);
    out.number(ticket.serial);
    record_graph(out, graph);
  });
  keep_outcome(engine.world, *mind, ticket, graph);
  return error;
}

void Minds::replay_input(detail::ArchiveReader& in, detail::Engine& engine) {
  const auto write = static_cast<HostWrite>(in.below(3));
  const Agent agent = in.agent();
  const Place place{static_cast<Place::Reach>(in.below(3)), in.plain<Symbol>()};
  const bool needs_mind = place.reach != Place::Reach::shared || write == HostWrite::outcome;
  if (!in.expect(!needs_mind || mind(agent) != nullptr)) return;
  if (write == HostWrite::update) {
    const std::string_view request = in.text();
    const Terms variables = recorded_terms(in);
    const rdf::Budget budget{in.number(), static_cast<std::size_t>(in.number())};
    if (in.ok()) HostStore(engine, agent, place).carry_out_update(request, variables, budget);
    return;
  }
  rdf::Store graph;
  if (write == HostWrite::outcome) {
    const Ticket ticket{agent, in.word(), in.word()};
    if (in.expect(graph.load(in.bytes()))) keep_outcome(engine.world, *mind(agent), ticket, graph);
    return;
  }
  const auto way = static_cast<Merge>(in.below(4));
  if (!in.expect(graph.load(in.bytes()))) return;
  change(engine.world, agent, place, [&](rdf::Store& store) { return merge(store, graph, way); });
}

Diagnostics describe(const SceneChanges& changes, rdf::Store& into) {
  Diagnostics problems;
  Arena arena;
  for (const SceneObject& object : changes.objects) {
    arena.reset();
    ObjectWriter writer(into, object.id, object.name, object.position, arena);
    for (const auto& [name, text] : object.properties) problems.add(writer.property(name, text));
  }
  for (const std::string& id : changes.removed) {
    into.insert({vocabulary::changes, vocabulary::removed, object_named(id, arena), {}});
  }
  if (changes.complete) {
    into.insert({vocabulary::changes, vocabulary::complete, rdf::boolean_term(true), {}});
  }
  return problems;
}

std::vector<rdf::Binding> bindings_for(const rdf::Request& request, const Terms& variables) {
  std::vector<rdf::Binding> bindings;
  for (const auto& [name, term] : variables) {
    if (const auto variable = request.variable(name)) bindings.push_back({*variable, term});
  }
  return bindings;
}

}  // namespace wits::beliefs
