#pragma once

#include "runtime/save/manifest.hpp"
#include "runtime/world.hpp"

namespace wits::detail {

/// A cell's value, without its place in a heap.
struct SavedCell {
  Value value;
  std::uint32_t writes = 0;  ///< Of a cell of type `any`.

  static SavedCell of(Type type, const std::byte* cell, const Heap& heap);
  static SavedCell read(ArchiveReader& in, Type type, Arena& arena);
  void write(ArchiveWriter& out, Type type) const;
  /// False if the value does not fit the cell, which then keeps its own.
  bool put_into(const Cell& cell, Arena& arena) const;
};

/// An agent as a save holds it.
struct SavedAgent {
  /// Its views are good until the arena is reset.
  void read(ArchiveReader& in, const Manifest& manifest, Arena& arena);

  std::vector<std::byte> record;  ///< A copy: nodes read it in place, and a file is not aligned.
  std::vector<SavedCell> keys;    ///< By key of the manifest; only its own are set.
  /// For each node that runs, parents first: how many of its parts do, then their numbers.
  std::span<const std::byte> runs;
};

class AgentWriter {
 public:
  void write(ArchiveWriter& out, const Block& block, std::uint32_t slot);
  /// See SavedAgent::runs. It is good until the next call.
  std::string_view runs_of(const Program& program, std::span<const std::byte> record);

 private:
  void write_runs(const Anatomy& anatomy, std::uint32_t place);
  /// `parts_` holds those that run, from `first` on.
  void write_parts(const Anatomy& anatomy, std::uint32_t place, std::size_t first);

  std::vector<std::byte> record_;
  const std::byte* walked_ = nullptr;
  std::vector<std::uint32_t> parts_;
  ArchiveWriter runs_;
};

/// Whether the root is running, as against idle or finished.
inline bool root_runs(const std::byte* record) {
  return load<RecordHeader>(record).status == static_cast<std::uint8_t>(Status::running) + 1;
}

}  // namespace wits::detail
