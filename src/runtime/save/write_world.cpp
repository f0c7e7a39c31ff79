#include "runtime/save/saved_agent.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits::detail {
namespace {

void write_column(ArchiveWriter& out, const World& world, const Column& column) {
  out.text(column.name);
  out.type(column.type);
  out.number(static_cast<std::uint8_t>(column.scope));
  out.value(column.initial);
  out.number(column.instances);
  if (uses_heap(column.type)) {
    for (std::uint32_t instance = 0; instance < column.instances; ++instance) {
      SavedCell::of(column.type, column.cell(instance), world.heap).write(out, column.type);
    }
  } else {
    // Agents of other brains have no such key, and their blocks are all zeros.
    for (std::uint32_t first = 0; first < column.instances; first += block_size) {
      std::size_t size = std::min(block_size, column.instances - first) * column.cell_size;
      while (size != 0 && column.cell(first)[size - 1] == std::byte{0}) --size;
      out.bytes({column.cell(first), size});
    }
  }
  out.list(column.seen_at);
  out.signed_number(column.last_seen_at);
}

void write_block(ArchiveWriter& out, const Block& block, AgentWriter& agents) {
  out.list(block.tickets);
  out.number(block.free_ticket);
  out.number(block.last_serial);
  out.list(block.wake_ticks);
  out.list(block.wake_times);
  out.plain(block.timed);
  out.list(block.remembering);
  each_bit(block.alive, [&](std::uint32_t slot) { agents.write(out, block, slot); });
}

}  // namespace

void write_world(ArchiveWriter& out, const World& world) {
  out.plain(world.seed);
  out.signed_number(world.tick);
  out.signed_number(world.now);
  out.plain(world.dt);
  out.plain(world.next_phase);
  out.list(world.noises);
  out.number(world.pending_stops.size());
  for (const Instruction& stop : world.pending_stops) {
    out.plain(stop.ticket);
    out.number(stop.action);
    out.text(stop.name);
  }
  out.number(world.populations.size());
  for (const Population& population : world.populations) {
    out.text(bytes_of(manifest_of(population.program())));
    out.number(population.count);
  }
  out.number(world.columns.size());
  for (const Column& column : world.columns) write_column(out, world, column);
  for (const Population& population : world.populations) {
    out.signed_number(population.lost_at);
    out.list(population.open_blocks);
  }
  out.number(world.blocks.size());
  AgentWriter agents;
  for (const Block& block : world.blocks) {
    out.number(block.population);
    out.list(block.generations);
    write_block(out, block, agents);
  }
  out.number(world.services.size());
  for (const OwnedService& service : world.services) {
    ArchiveWriter state;
    service->save(state, world);
    out.text(service.type()->name);
    out.text(state.written());
  }
}

}  // namespace wits::detail
