#pragma once

#include "runtime/engine.hpp"
#include "runtime/save/saved_agent.hpp"

namespace wits::detail {

/// Reads a save's shared keys. Their values wait until the agents exist, since a new agent gets
/// its brain's initial ones.
class SavedColumns {
 public:
  /// Whether an agent's published value is to be loaded.
  using IsKept =
      std::function<bool(std::string_view name, std::uint32_t index, const Value& value)>;

  /// Adds the columns to the world, with the type that the first of `brains` to declare each gives.
  /// One that none declares is dropped, unless `keeps_all`: a brain that was not given may want it.
  void read(ArchiveReader& in, World& world, std::span<const Brain> brains, bool keeps_all,
            Diagnostics& diagnostics);
  void fill(Engine& engine, const IsKept& is_kept, Diagnostics& diagnostics);

 private:
  struct Saved {
    Type type;
    Scope scope;
    std::uint32_t instances;
    /// A block's cells at a time, without the zeros at their end.
    std::vector<std::span<const std::byte>> plain;
    std::vector<SavedCell> cells;  ///< In its place, if the type uses the heap.
    Location declared_at;
  };

  Arena arena_;
  std::vector<Saved> saved_;
};

}  // namespace wits::detail
