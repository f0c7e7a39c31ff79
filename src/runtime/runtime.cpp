#include "wits/runtime.hpp"

#include <cmath>

#include "runtime/compiler.hpp"
#include "runtime/engine.hpp"
#include "runtime/why/observer.hpp"

namespace wits {

using detail::Block;
using detail::block_size;
using detail::Input;

namespace {

/// Calls `change(block, slot)` if the agent can be changed now.
template <class Change>
Error change_agent(detail::Engine& engine, Agent agent, Change change) {
  if (engine.busy) return Error::in_step;
  Block* const block = engine.world.block_of(agent);
  return block == nullptr ? Error::stale_agent : change(*block, agent.index % block_size);
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

Runtime::Runtime(RuntimeOptions options)
    : engine_(std::make_unique<detail::Engine>(std::move(options))) {}
Runtime::Runtime(Runtime&&) noexcept = default;
Runtime& Runtime::operator=(Runtime&&) noexcept = default;
Runtime::~Runtime() = default;

Agent Runtime::spawn(const Brain& brain) {
  if (engine_->busy) return {};
  if (engine_->journal != nullptr)
    engine_->journal->note({.verb = Input::Verb::spawn, .program = &detail::insides(brain)});
  return engine_->spawn(detail::insides(brain));
}

Error Runtime::despawn(Agent agent) {
  return change_agent(*engine_, agent, [&](Block&, std::uint32_t) {
    if (engine_->journal != nullptr)
      engine_->journal->note({.verb = Input::Verb::despawn, .agent = agent});
    engine_->busy = true;
    engine_->audiences.forget();
    engine_->despawn(agent);
    engine_->commit_host();
    engine_->keep_stops();
    engine_->busy = false;
    return Error::none;
  });
}

bool Runtime::alive(Agent agent) const { return engine_->world.block_of(agent) != nullptr; }

std::size_t Runtime::agent_count() const {
  std::size_t count = 0;
  for (const detail::Population& population : engine_->world.populations) count += population.count;
  return count;
}

std::optional<Brain> Runtime::brain(Agent agent) const {
  const Block* const block = engine_->world.block_of(agent);
  if (block == nullptr) return std::nullopt;
  return engine_->world.populations[block->population].brain;
}

std::optional<Status> Runtime::status(Agent agent) const {
  const Block* const block = engine_->busy ? nullptr : engine_->world.block_of(agent);
  const int stored = block == nullptr ? 0 : block->header(agent.index % block_size).status;
  return stored == 0 ? std::nullopt : std::optional(static_cast<Status>(stored - 1));
}

Error Runtime::set_interval(Agent agent, std::uint32_t steps) {
  return change_agent(*engine_, agent, [&](Block& block, std::uint32_t slot) {
    if (steps < 1 || steps > 255) return Error::out_of_range;
    detail::RecordHeader& header = block.header(slot);
    if (header.interval == steps) return Error::none;
    if (engine_->journal != nullptr)
      engine_->journal->note({.verb = Input::Verb::interval, .agent = agent, .number = steps});
    std::uint8_t& next_phase = engine_->world.next_phase[steps];
    header.interval = static_cast<std::uint8_t>(steps);
    header.phase = next_phase;
    next_phase = static_cast<std::uint8_t>((next_phase + 1U) % steps);
    block.leave_lane(slot);
    block.wake(slot, engine_->world.tick);
    return Error::none;
  });
}

Error Runtime::make_noise(const Noise& noise) {
  if (engine_->busy) return Error::in_step;
  if (!(noise.loudness >= 0) || !std::isfinite(noise.loudness)) return Error::out_of_range;
  if (engine_->journal != nullptr)
    engine_->journal->note({.verb = Input::Verb::noise, .noise = noise});
  engine_->world.noises.push_back(noise);
  return Error::none;
}

Error Runtime::send(Agent to, Symbol event, const Value& value, Agent from) {
  if (engine_->busy) return Error::in_step;
  if (engine_->journal != nullptr)
    engine_->journal->note(
        {.verb = Input::Verb::send, .agent = to, .from = from, .event = event, .value = value});
  engine_->arena.reset();
  return deliver(engine_->world, to, event, value, from, engine_->arena);
}

Error Runtime::broadcast(Symbol event, const Value& value) {
  if (engine_->busy) return Error::in_step;
  if (engine_->journal != nullptr)
    engine_->journal->note({.verb = Input::Verb::broadcast, .event = event, .value = value});
  const detail::Command command{
      .verb = detail::Command::Verb::broadcast, .event = event, .edit = {.value = value}};
  return engine_->audiences.broadcast(engine_->world, command, engine_->arena);
}

Error Runtime::step(double dt) {
  constexpr double day = 86'400;
  constexpr std::int64_t end_of_time = std::int64_t{1} << 62;
  if (engine_->busy) return Error::in_step;
  if (!(dt >= 0 && dt <= day) || engine_->world.now > end_of_time) return Error::out_of_range;
  engine_->step(dt);
  return Error::none;
}

std::uint64_t Runtime::tick() const { return static_cast<std::uint64_t>(engine_->world.tick); }
double Runtime::time() const { return static_cast<double>(engine_->world.now) / 1e9; }

std::span<const Instruction> Runtime::instructions() const { return engine_->instructions; }
std::span<const Spawned> Runtime::spawned() const { return engine_->spawned; }
std::span<const Agent> Runtime::despawned() const { return engine_->despawned; }
std::span<const TraceEvent> Runtime::trace() const { return engine_->trace; }
const Diagnostics& Runtime::faults() const { return engine_->faults; }

Error Runtime::complete(Ticket ticket, Status result) {
  const Error error = change_agent(*engine_, ticket.agent, [&](Block& block, std::uint32_t slot) {
    if (result == Status::running || result > Status::skipped) return Error::out_of_range;
    if (ticket.slot >= block.tickets.size() || ticket.serial == 0) return Error::stale_ticket;
    detail::TicketSlot& open = block.tickets[ticket.slot];
    if (open.serial != ticket.serial || open.link != slot ||
        static_cast<Status>(open.result) != Status::running) {
      return Error::stale_ticket;
    }
    if (engine_->journal != nullptr)
      engine_->journal->note({.verb = Input::Verb::complete,
                              .number = static_cast<std::uint32_t>(result),
                              .ticket = ticket});
    open.result = static_cast<std::uint32_t>(result);
    block.wake(slot, engine_->world.tick);
    return Error::none;
  });
  return error == Error::stale_agent ? Error::stale_ticket : error;
}

Error Runtime::set_tracing(Agent agent, bool on) {
  return change_agent(*engine_, agent, [&](Block& block, std::uint32_t slot) {
    if (detail::test_bit(block.traced, slot) == on) return Error::none;
    twin_of(engine_->world.populations[block.population]);
    (on ? detail::set_bit : detail::clear_bit)(block.traced, slot);
    block.traced_count += on ? 1 : -1;
    block.wake(slot, engine_->world.tick);
    return Error::none;
  });
}

std::uint64_t Runtime::state_hash() const { return engine_->busy ? 0 : engine_->world.hash(); }
std::size_t Runtime::memory_used() const {
  return engine_->busy ? 0 : engine_->world.memory_used();
}

Error Runtime::snapshot(Snapshot& into) const {
  if (engine_->busy) return Error::in_step;
  Memory* const memory = engine_->options.memory;
  if (!into.world_ || into.world_->blocks.get_allocator().memory != memory)
    into.world_ = std::make_unique<detail::World>(0, memory);
  into.world_->copy_from(engine_->world);
  return Error::none;
}

Error Runtime::restore(const Snapshot& snapshot) {
  if (engine_->busy) return Error::in_step;
  if (!snapshot.world_) return Error::empty_snapshot;
  engine_->replace_world(*snapshot.world_);
  return Error::none;
}

}  // namespace wits
