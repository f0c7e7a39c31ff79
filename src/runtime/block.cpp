#include "runtime/block.hpp"

namespace wits::detail {

Block::Block(const Program& brain, std::uint32_t population_index, std::uint32_t first,
             Memory* memory)
    : program(&brain),
      record_size(brain.record_size),
      records(memory),
      wake_ticks(memory),
      wake_times(memory),
      generations(memory),
      population(population_index),
      first_index(first),
      lanes(memory),
      remembering(brain.passes.size(), AgentBits{}, memory),
      heap(memory),
      tickets(memory) {
  watching_place.fill(~std::uint64_t{0});  // A load brings agents who are asleep.
  for (const Definition* action : brain.lanes) lanes.push_back({Bytes(memory), action->state_size});
}

std::uint32_t Block::free_slot(bool starts_full_size) {
  std::uint32_t word = count / 64;
  // Without gaps the first free slot follows the last taken one, so most searches end at once.
  for (std::uint32_t earlier = 0; earlier < word; ++earlier) {
    if (~alive[earlier] != 0) word = earlier;
  }
  const std::uint32_t slot = word * 64 + static_cast<std::uint32_t>(std::countr_one(alive[word]));
  if (slot < capacity) return slot;

  // Small populations stay small, and large ones are not copied again and again.
  make_room(starts_full_size || capacity >= 256 ? block_size : std::max(2 * capacity, 64U));
  return slot;
}

void Block::make_room(std::uint32_t slots) {
  capacity = slots;
  records.resize(std::size_t{capacity} * record_size);
  wake_ticks.resize(capacity);
  wake_times.resize(capacity);
  generations.resize(capacity);
  for (LaneStore& lane : lanes) lane.states.resize(std::size_t{capacity} * lane.state_size);
}

void Block::copy_record(std::uint32_t slot, std::byte* to) const {
  std::memcpy(to, record(slot), record_size);
  const RecordHeader& agent = header(slot);
  if (agent.lane == 0) return;
  const LaneStore& lane = lanes[agent.lane - 1];
  std::memcpy(to + agent.lane_offset, lane.states.data() + slot * lane.state_size, lane.state_size);
}

std::uint32_t Block::open_ticket(std::uint32_t slot) {
  if (free_ticket == 0) {
    if (tickets.capacity() < capacity) tickets.reserve(capacity);
    tickets.emplace_back();
    free_ticket = static_cast<std::uint32_t>(tickets.size());
  }
  const std::uint32_t ticket = free_ticket - 1;
  free_ticket = tickets[ticket].link;
  last_serial = std::max(last_serial + 1, 1U);
  tickets[ticket] = {last_serial, slot, static_cast<std::uint32_t>(Status::running)};
  return ticket;
}

void Block::close_ticket(std::uint32_t ticket) {
  tickets[ticket] = {0, free_ticket, 0};
  free_ticket = ticket + 1;
}

std::size_t Block::memory_used() const {
  std::size_t bytes = sizeof(Block) + records.capacity() + heap.capacity() +
                      (wake_ticks.capacity() + wake_times.capacity()) * sizeof(std::uint16_t) +
                      generations.capacity() * sizeof(std::uint32_t) +
                      tickets.capacity() * sizeof(TicketSlot);
  for (const LaneStore& lane : lanes) bytes += sizeof(LaneStore) + lane.states.capacity();
  return bytes;
}

}  // namespace wits::detail
