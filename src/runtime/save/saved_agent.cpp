#include "runtime/save/saved_agent.hpp"

namespace wits::detail {

SavedCell SavedCell::of(Type type, const std::byte* cell, const Heap& heap) {
  return {read_cell(type, cell, heap), type.kind == Kind::any ? write_count(cell) : 0};
}

SavedCell SavedCell::read(ArchiveReader& in, Type type, Arena& arena) {
  const Value held = in.value(arena);
  if (type.kind == Kind::any) return {held, in.word()};
  return {in.expect(held.type() == type) ? held : Value()};
}

void SavedCell::write(ArchiveWriter& out, Type type) const {
  out.value(value);
  if (type.kind == Kind::any) out.number(writes);
}

bool SavedCell::put_into(const Cell& cell, Arena& arena) const {
  if (cell.type.kind != Kind::any) return !value.is_set() || succeeded(cell.write(value, arena));
  cell.release();
  const bool fits = !value.is_set() || succeeded(cell.write(value, arena));
  cell.set_write_count(writes);
  return fits;
}

void SavedAgent::read(ArchiveReader& in, const Manifest& manifest, Arena& arena) {
  const std::span<const std::byte> saved = in.raw(manifest.record_size);
  record.assign(saved.begin(), saved.end());
  keys.assign(manifest.keys.size(), {});
  for (std::size_t key = 0; key < keys.size() && in.ok(); ++key) {
    const auto& [name, type, scope, offset, initial] = manifest.keys[key];
    if (scope != Scope::agent) continue;
    keys[key] = uses_heap(type) ? SavedCell::read(in, type, arena)
                                : SavedCell{read_item(type.kind, record.data() + offset)};
  }
  runs = in.bytes();
  if (!in.ok()) return;
  const auto header = load<RecordHeader>(record.data());
  in.expect(header.phase < header.interval && header.status <= 4);
}

void AgentWriter::write(ArchiveWriter& out, const Block& block, std::uint32_t slot) {
  const Program& program = *block.program;
  record_.resize(block.record_size);
  block.copy_record(slot, record_.data());
  for (const std::uint32_t key : program.heap_keys) {
    std::fill_n(&record_[program.slots[key].offset], cell_size(program.slots[key].type),
                std::byte{0});
  }
  out.raw(record_);
  for (const std::uint32_t key : program.heap_keys) {
    const KeySlot& cell = program.slots[key];
    SavedCell::of(cell.type, block.record(slot) + cell.offset, block.heap).write(out, cell.type);
  }
  out.text(runs_of(program, record_));
}

std::string_view AgentWriter::runs_of(const Program& program, std::span<const std::byte> record) {
  walked_ = record.data();
  runs_.clear();
  const std::size_t running =
      program.routines.size() + (root_runs(walked_) && program.root.behavior != nullptr ? 1 : 0);
  for (std::uint32_t part = 0; part < running; ++part) parts_.push_back(part);
  write_parts(*program.anatomy, program.state_offset, 0);
  return runs_.written();
}

void AgentWriter::write_runs(const Anatomy& anatomy, std::uint32_t place) {
  if (anatomy.parts.empty()) return;
  const std::size_t first = parts_.size();
  list_running_parts(anatomy, walked_, place, parts_);
  write_parts(anatomy, place, first);
}

void AgentWriter::write_parts(const Anatomy& anatomy, std::uint32_t place, std::size_t first) {
  const std::size_t end = parts_.size();
  runs_.number(end - first);
  for (std::size_t at = first; at < end; ++at) runs_.number(parts_[at]);
  for (std::size_t at = first; at < end; ++at) {
    write_runs(*anatomy.parts[parts_[at]].anatomy, anatomy.place_of(parts_[at], place));
  }
  parts_.resize(first);
}

}  // namespace wits::detail
