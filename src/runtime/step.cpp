#include "runtime/decide.hpp"
#include "runtime/engine.hpp"
#include "runtime/spotlight.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {
namespace {

constexpr std::uint32_t max_threads = 256;

Engine::Marks marks_of(const Worker& worker) {
  return {worker.commands.size(), worker.instructions.size(), worker.trace.size(),
          worker.reported.size()};
}

template <class List>
auto part_of(const List& list, std::size_t begin, std::size_t end) {
  return std::span(list).subspan(begin, end - begin);
}

template <class T>
void append(Vector<T>& to, std::span<const T> items) {
  if (to.size() + items.size() > to.capacity()) to.reserve(2 * (to.size() + items.size()));
  to.insert(to.end(), items.begin(), items.end());
}

void decide_alone(Engine& engine, Agent agent) {
  engine.shares.clear();
  Block* const block = engine.world.block_of(agent);
  if (block == nullptr) return;
  Worker& worker = engine.workers[0];
  engine.brief(worker);
  const Engine::Marks begin = marks_of(worker);
  worker.first_report = begin.reported;
  step_agent(worker, *block, agent.index % block_size);
  engine.shares.push_back({&worker, begin, marks_of(worker)});
}

}  // namespace

Engine::Engine(RuntimeOptions settings)
    : world(settings.seed, settings.memory),
      options(std::move(settings)),
      arena(options.memory),
      host(options.memory),
      workers(options.memory),
      shares(options.memory),
      audiences(options.memory),
      instructions(options.memory),
      trace(options.memory),
      spawned(options.memory),
      despawned(options.memory) {
  options.threads = std::clamp(options.threads, 1U, max_threads);
  workers.reserve(options.threads);
  for (std::uint32_t i = 0; i < options.threads; ++i) workers.emplace_back(options.memory);
  if (options.threads > 1 && !options.run_tasks) {
    pool = std::make_unique<ThreadPool>(options.threads - 1);
  }
}

void Engine::brief(Worker& worker) {
  worker.engine = this;
  worker.world = &world;
  worker.tick = world.tick;
  worker.now = world.now;
  worker.dt = world.dt;
  for (const Population& population : world.populations) {
    const std::size_t needed = population.program().spare_size;
    if (needed > worker.spare_room.size()) worker.spare_room.resize(needed);
  }
  worker.spare = worker.spare_room.data();
}

void Engine::replace_world(const World& next) {
  if (journal != nullptr) journal->note_jump();
  // These belong to the abandoned step, and may point into brains that are now let go.
  instructions.clear();
  trace.clear();
  spawned.clear();
  despawned.clear();
  world.copy_from(next);
}

void Engine::step(double dt) {
  // NOLINTNEXTLINE(modernize-loop-convert): they may add and remove others.
  for (std::size_t i = 0; i < observers.size(); ++i) observers[i]->before_step(*this);
  if (journal != nullptr) journal->begin_step(dt);
  busy = true;
  for (const auto& observer : observers) observer->begin_step(*this);
  even_out_room();
  instructions.assign(world.pending_stops.begin(), world.pending_stops.end());
  world.pending_stops.clear();
  trace.clear();
  spawned.clear();
  despawned.clear();
  if (!faults.empty()) faults = {};
  world.heap.release_retired();
  world.dt = dt;
  world.now += static_cast<std::int64_t>(dt * 1e9 + 0.5);  // NOLINT(bugprone-incorrect-roundings)

  for (const OwnedService& service : world.services) service->begin_step(*this);
  for (const Population& population : world.populations) {
    if (population.count == 0) continue;
    for (const auto& pass : population.program().passes) pass->begin_step(*this, population);
  }
  decide();

  // From here on, whatever changes is first seen by the next step.
  ++world.tick;
  world.noises.clear();
  audiences.forget();
  gather();
  for (const OwnedService& service : world.services) service->end_step(*this);
  commit_host();
  append<Instruction>(instructions, host.instructions);
  host.instructions.clear();
  for (const auto& observer : observers) observer->end_step(*this);
  busy = false;
  if (journal != nullptr) journal->end_step();
}

void Engine::decide() {
  if (const Spotlight* const spotlight = Spotlight::find(world)) [[unlikely]] {
    return decide_alone(*this, spotlight->agent);
  }
  // Shares are small, so that threads finish together, yet long enough to stream through memory.
  const std::size_t blocks = world.blocks.size();
  const std::size_t blocks_per_share =
      workers.size() == 1 ? blocks + 1
                          : std::clamp<std::size_t>(blocks / (16 * workers.size()), 1, 24);
  shares.resize((blocks + blocks_per_share - 1) / blocks_per_share);
  next_share = 0;
  if (workers.size() == 1 || shares.size() < 2) return work(workers[0], blocks_per_share);
  const ThreadPool::Task task = [this, blocks_per_share](std::uint32_t number) {
    work(workers[number], blocks_per_share);
  };
  if (pool) return pool->run(task);
  options.run_tasks(static_cast<std::uint32_t>(std::min(workers.size(), shares.size())), task);
}

void Engine::work(Worker& worker, std::size_t blocks_per_share) {
  brief(worker);
  for (std::size_t share = next_share++; share < shares.size(); share = next_share++) {
    const Marks begin = marks_of(worker);
    worker.first_report = begin.reported;
    const std::span<Block> rest = std::span(world.blocks).subspan(share * blocks_per_share);
    step_blocks(worker, rest.first(std::min(blocks_per_share, rest.size())));
    shares[share] = {&worker, begin, marks_of(worker)};
  }
}

void Engine::gather() {
  for (const auto& [worker, begin, end] : shares) {
    append(instructions, part_of(worker->instructions, begin.instructions, end.instructions));
    append(trace, part_of(worker->trace, begin.trace, end.trace));
    for (const Diagnostic& fault : part_of(worker->reported, begin.reported, end.reported)) {
      report(fault);
    }
    commit(part_of(worker->commands, begin.commands, end.commands));
  }
}

/// Any worker may get all the work of a step, so each keeps room for twice the last step's output.
/// Otherwise allocations would trickle on for as long as the sharing varies.
void Engine::even_out_room() {
  Marks total{};
  std::size_t output = 0;
  std::size_t scratch = 0;
  std::size_t spare = 0;
  for (const Worker& worker : workers) {
    total.commands += worker.commands.size();
    total.instructions += worker.instructions.size();
    output += worker.output.used();
    scratch = std::max(scratch, worker.scratch.capacity());
    spare = std::max(spare, worker.spare_room.size());
  }
  const auto make_room = [](auto& room, std::size_t used) {
    if (room.capacity() < used + used / 2) room.reserve(2 * used);
  };
  host.clear_output();
  for (Worker& worker : workers) {
    worker.clear_output();
    make_room(worker.commands, total.commands);
    make_room(worker.instructions, total.instructions);
    make_room(worker.output, output);
    worker.scratch.reserve(scratch);
    worker.spare_room.reserve(spare);
  }
}

}  // namespace wits::detail
