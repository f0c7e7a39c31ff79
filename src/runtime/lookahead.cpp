#include "runtime/lookahead.hpp"

#include "runtime/alarms.hpp"
#include "runtime/roll.hpp"

namespace wits::detail {
namespace {

constexpr std::size_t line_size = 64;

}  // namespace

void Lookahead::add(const void* begin, std::size_t size) {
  const std::byte** into = end_;
  for (std::size_t offset = 0; offset < size; offset += line_size) {
    *into++ = static_cast<const std::byte*>(begin) + offset;
  }
  end_ = into;
}

void Lookahead::plan(const Frame& frame, std::span<const Block> coming) {
  next_ = end_ = lines_.data();
  if (coming.size() > 2) add(&coming[2], sizeof(Block));
  if (coming.size() > 1) {
    const Block& after = coming[1];
    add(after.wake_ticks.data(), after.capacity * sizeof(std::uint16_t));
    add(after.lanes.data(), std::min<std::size_t>(after.lanes.size(), 4) * sizeof(LaneStore));
  }
  if (coming.empty()) return;
  const Block& next = coming[0];
  std::size_t room = most_lane_bytes;
  for (const LaneStore& lane : next.lanes) {
    if (lane.states.size() > room) continue;
    add(lane.states.data(), lane.states.size());
    room -= lane.states.size();
  }
  const Roll due(due_agents(next, frame));
  if (due.slots().size() > most_agents) return;  // So many are read in a stream.
  const std::byte* const records = next.records.data();
  const std::uint32_t size = next.record_size;
  if (size > 2 * line_size && due.slots().size() * (size / line_size + 2) <= 2 * most_agents) {
    // A tick of so large a brain goes all over its record.
    for (const std::uint32_t slot : due.slots())
      add(records + std::size_t{slot} * size, size + line_size - 1);
    return;
  }
  const std::uint32_t last = std::min(size - 1, 127U);
  const std::byte** into = end_;
  for (const std::uint32_t slot : due.slots()) {
    *into++ = records + slot * size;
    *into++ = records + slot * size + last;
  }
  end_ = into;
}

}  // namespace wits::detail
