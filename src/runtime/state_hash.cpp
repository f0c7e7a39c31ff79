#include "runtime/world.hpp"

namespace wits::detail {
namespace {

/// Leaves out what only says when to wake and where bytes lie, so that neither sleeping, tracing
/// nor the heap's history shows in the hash.
void hash_agent(const Block& block, std::uint32_t slot, std::vector<std::byte>& record,
                Hasher& hasher) {
  const Program& program = *block.program;
  record.resize(block.record_size);
  block.copy_record(slot, record.data());
  const RecordHeader& header = block.header(slot);
  for (const std::uint32_t key : program.heap_keys) {
    const KeySlot& cell = program.slots[key];
    hash_cell(cell.type, block.record(slot) + cell.offset, block.heap, hasher);
    std::memset(record.data() + cell.offset, 0, cell_size(cell.type));
  }
  hasher.add(std::uint64_t{header.draws} << 32 | header.interval << 16 | header.phase << 8 |
             header.status);
  hasher.add(std::span(record).subspan(sizeof(RecordHeader)));
}

void hash_block(const Block& block, std::vector<std::byte>& record, Hasher& hasher) {
  hasher.add(block.population);
  for (std::uint32_t slot = 0; slot < block.capacity; ++slot) {
    hasher.add(block.header(slot).generation);
    if (test_bit(block.alive, slot)) hash_agent(block, slot, record, hasher);
  }
  hasher.add(std::as_bytes(std::span(block.tickets)));
  hasher.add(block.last_serial);
}

}  // namespace

std::uint64_t World::hash() const {
  Hasher hasher;
  hasher.add(seed);
  hasher.add(static_cast<std::uint64_t>(tick));
  hasher.add(static_cast<std::uint64_t>(now));
  std::vector<std::byte> record;
  for (const Block& block : blocks) hash_block(block, record, hasher);
  for (const Column& column : columns) {
    for (std::uint32_t instance = 0; instance < column.instances; ++instance) {
      hash_cell(column.type, column.cell(instance), heap, hasher);
    }
  }
  for (const OwnedService& service : services) service->hash(hasher);
  static_assert(sizeof(Noise) == 32, "padding would enter the hash");
  hasher.add(std::as_bytes(std::span(noises)));
  for (const Instruction& stop : pending_stops) hasher.add(stop.ticket.serial);
  hasher.add(std::as_bytes(std::span(next_phase)));
  return hasher.value();
}

}  // namespace wits::detail
