#include "runtime/decide.hpp"

#include "runtime/alarms.hpp"
#include "runtime/journal.hpp"
#include "runtime/lookahead.hpp"
#include "runtime/roll.hpp"
#include "runtime/spotlight.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {
namespace {

constexpr std::uint8_t stored_status(Status status) {
  return static_cast<std::uint8_t>(status) + 1;
}

/// Tells a block's agents of the group and global keys that this step is the first to see changed.
void note_shared_changes(const Worker& worker, Block& block) {
  const Program& program = *block.program;
  for (std::size_t shared = 0; shared < program.shared_keys.size(); ++shared) {
    const Column& column = worker.world->columns[worker.population->columns[shared]];
    const KeySlot& key = program.slots[program.shared_keys[shared]];
    if (column.last_seen_at != worker.tick || program.waking_bit(program.shared_keys[shared]) == 0)
      continue;
    each_bit(block.alive, [&](std::uint32_t slot) {
      const std::uint32_t instance = instance_of(key, block.record(slot), 0);
      if (instance < column.instances && column.seen_at[instance] == worker.tick) {
        block.note_change(slot, key.bit, worker.tick);
      }
    });
  }
}

/// Updates the batched actions of sleeping agents, and lists in `room` those that finish.
/// An agent that is awake anyway updates its own when its tick reaches it, if it does.
std::span<const Lane::Result> run_lanes(Tape* tape, Block& block, const AgentBits& awake,
                                        std::span<Lane::Result> room) {
  std::size_t finished = 0;
  for (std::size_t number = 0; number < block.lanes.size(); ++number) {
    LaneStore& store = block.lanes[number];
    AgentBits sleeping;
    for (std::size_t word = 0; word < awake.size(); ++word)
      sleeping[word] = store.members[word] & ~awake[word];
    const Roll roll(sleeping);
    Lane lane{roll.slots().data(),   static_cast<std::uint32_t>(roll.slots().size()),
              block.first_index,     store.states.data(),
              block.records.data(),  block.record_size,
              room.data() + finished};
    const Definition& action = *block.program->lanes[number];
    tape == nullptr ? action.update_lane(lane) : tape->update(action, lane);
    finished += lane.count;
  }
  return room.first(finished);
}

/// Finds the agents to tick: those that are due, and those whose batched action finishes now.
Roll call_roll(Worker& worker, Block& block, Lookahead& ahead, std::span<const Block> coming) {
  AgentBits awake = due_agents(block, worker);
  std::array<Lane::Result, block_size> room;
  const std::span<const Lane::Result> finished = run_lanes(worker.tape, block, awake, room);
  for (const Lane::Result& result : finished) {
    __builtin_prefetch(block.record(result.slot));
    __builtin_prefetch(block.record(result.slot) + block.record_size - 1);
    set_bit(awake, result.slot);
  }
  // These two come first, to give those records time to arrive.
  Roll roll(awake);
  ahead.plan(worker, coming);
  for (const auto [slot, status] : finished) {
    const RecordHeader& header = block.header(slot);
    block.record(slot)[header.lane_offset + block.lanes[header.lane - 1].state_size] =
        std::byte{stored_status(static_cast<Status>(status))};
  }
  return roll;
}

void join_lane(Worker& worker, Block& block, std::uint32_t slot) {
  LaneStore& lane = block.lanes[worker.lane - 1];
  copy_state(lane.states.data() + slot * lane.state_size, worker.lane_state, lane.state_size);
  set_bit(lane.members, slot);
  worker.header().lane = static_cast<std::uint8_t>(worker.lane);
  worker.header().lane_offset = static_cast<std::uint16_t>(worker.lane_state - worker.record);
}

[[gnu::always_inline]] inline void begin_tick(Worker& worker, std::uint32_t slot) {
  worker.point_at(slot);
  worker.block->leave_lane(slot);
  worker.changed = worker.header().changed | clock_bit;
  worker.watched = worker.header().watch;
  worker.written = worker.reads = worker.watch = worker.loops = worker.lane = 0;
  worker.wake_tick = worker.wake_time = Frame::never;
}

[[gnu::always_inline]] inline void tick_root(Worker& worker, const Program& program) {
  std::byte* const state = worker.record + program.state_offset;
  for (const Child& routine : program.routines) routine.tick(worker, state);

  RecordHeader& header = worker.header();
  const bool was_running = header.status == stored_status(Status::running);
  if (program.root.behavior == nullptr || !(program.loop || was_running || header.status == 0))
    return;
  worker.reads = 0;
  const Status status = program.root.tick(worker, state);
  header.status = stored_status(status);
  // A root that ended on conditions alone would end the same way until their keys change.
  if (status != Status::running && program.loop)
    worker.watch |= was_running ? impure : worker.reads;
}

template <bool on_twin>
void tick_agent(Worker& worker, Block& block, const Program& program, std::uint32_t slot) {
  RecordHeader& header = block.header(slot);
  if (header.interval != 1 && worker.tick % header.interval != header.phase) [[unlikely]] {
    clear_bit(block.timed, slot);
    return block.wake(slot, worker.tick);
  }
  begin_tick(worker, slot);
  const bool traced = on_twin && is_traced_by_host(worker);
  if (traced) worker.distrust_earlier_results();
  tick_root(worker, program);

  header.changed = worker.written;
  header.watch = worker.watch;
  if ((worker.watch & place_bit) != 0) [[unlikely]]
    set_bit(block.watching_place, slot);
  bool polled = traced || (worker.watch & (worker.written | impure)) != 0;
  if (worker.lane != 0) {
    constexpr std::ptrdiff_t lane_reach = 1 << 16;
    polled = polled || header.interval != 1 || worker.lane_state - worker.record >= lane_reach;
    if (!polled) join_lane(worker, block, slot);
  }
  set_alarms(block, slot, header, worker, polled);
}

template <bool observed>
void tell_observers(Worker& worker, Observer::Work work, std::size_t pass = 0) {
  if constexpr (observed) {
    for (const auto& observer : worker.engine->observers) observer->after(worker, work, pass);
  }
}

/// Ticks an agent that is traced or chosen, on the twin of its program.
[[gnu::noinline]] void tick_observed(Worker& worker, Block& block, std::uint32_t slot) {
  worker.point_at(slot);
  for (const auto& observer : worker.engine->observers) observer->begin_tick(worker);
  tick_agent<true>(worker, block, *worker.population->traced, slot);
  for (const auto& observer : worker.engine->observers) observer->end_tick(worker);
}

template <bool observed>
void step_block(Worker& worker, Block& block, Lookahead& ahead, std::span<const Block> coming) {
  using Work = Observer::Work;
  block.heap.release_retired();
  if (block.count == 0) return;
  worker.enter(block);
  const Program& program = *block.program;
  note_shared_changes(worker, block);
  tell_observers<observed>(worker, Work::entering);
  for (std::size_t pass = 0; pass < program.passes.size(); ++pass) {
    program.passes[pass]->sense(worker);
    tell_observers<observed>(worker, Work::pass, pass);
  }
  if (program.root.behavior == nullptr && program.routines.empty()) return;

  const Roll roll = call_roll(worker, block, ahead, coming);
  const std::span<const std::uint16_t> slots = roll.slots();
  tell_observers<observed>(worker, Work::lanes);
  if (slots.empty()) return;
  for (const auto& pass : program.passes) pass->prepare(worker, slots);

  const bool any_traced = observed || block.traced_count != 0;
  AgentBits chosen;
  if (any_traced) {
    chosen = block.traced;
    for (const auto& observer : worker.engine->observers) {
      observer->choose(block, chosen);
      observer->before_ticks(worker, slots);
    }
  }
  const std::size_t portion = ahead.portion(slots.size());
  for (const std::uint32_t slot : slots) {
    if (portion != 0) ahead.fetch(portion);
    if (any_traced && test_bit(chosen, slot)) [[unlikely]] {
      tick_observed(worker, block, slot);
    } else {
      tick_agent<false>(worker, block, program, slot);
    }
    if (worker.tape != nullptr && worker.written != 0) [[unlikely]]
      worker.tape->note_writes();
  }
  tell_observers<observed>(worker, Work::ticks);
}

}  // namespace

void step_blocks(Worker& worker, std::span<Block> blocks) {
  Lookahead ahead;
  const bool in_cache = worker.world->blocks.size() == 1;
  if (!in_cache) ahead.plan(worker, blocks);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    ahead.fetch_rest();
    if (worker.engine->observers.empty()) [[likely]] {
      step_block<false>(worker, blocks[i], ahead, blocks.subspan(i + 1));
    } else {
      step_block<true>(worker, blocks[i], ahead, blocks.subspan(i + 1));
    }
  }
}

void step_agent(Worker& worker, Block& block, std::uint32_t slot) {
  block.heap.release_retired();
  worker.enter(block);
  for (const auto& pass : block.program->passes) pass->sense(worker);
  // It has missed the changes of shared keys.
  block.rouse(slot, worker.tick);
  const auto only = static_cast<std::uint16_t>(slot);
  for (const auto& pass : block.program->passes) pass->prepare(worker, {&only, 1});
  if (test_bit(block.traced, slot)) return tick_observed(worker, block, slot);
  tick_agent<false>(worker, block, *block.program, slot);
}

void halt_node(Worker& worker, std::uint32_t slot, const Behavior& node, std::uint32_t place) {
  begin_tick(worker, slot);
  node.halt(worker, worker.record + place);
}

void halt_agent(Worker& worker, std::uint32_t slot) {
  begin_tick(worker, slot);
  const Program& program = *worker.program;
  std::byte* const state = worker.record + program.state_offset;
  if (worker.header().status == stored_status(Status::running)) program.root.halt(worker, state);
  for (const Child& routine : program.routines) routine.halt(worker, state);
  worker.header().status = 0;
}

}  // namespace wits::detail
