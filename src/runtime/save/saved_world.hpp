#pragma once

// A whole runtime as bytes. docs/formats.md gives the layout.

#include "runtime/engine.hpp"
#include "runtime/save/manifest.hpp"
#include "wits/save.hpp"

namespace wits::detail {

/// Whether a tick or a time is one that a runtime can reach.
constexpr bool is_moment(std::int64_t moment) {
  return moment >= 0 && moment < std::int64_t{3} << 61;
}

void write_world(ArchiveWriter& out, const World& world);

/// One brain of a save.
struct SavedBrain {
  std::string_view bytes;
  Manifest manifest;
  std::uint64_t agents = 0;
};

/// Gives each saved brain the one that its agents get; nothing drops them. It may add errors.
using ChooseBrains =
    std::function<std::vector<std::optional<Brain>>(std::span<const SavedBrain>, Diagnostics&)>;

/// The world that the bytes hold, in an engine of its own with the memory and settings of `like`.
Result<std::unique_ptr<Engine>> read_world(ArchiveReader& in, const Engine& like,
                                           const ChooseBrains& choose);

/// `load_runtime`, for a host that knows which brain each of the save's has become.
Result<Loaded> load_runtime_into(Runtime& runtime, std::string_view save,
                                 const ChooseBrains& choose);

/// An engine in which a world can be put together: it has no threads, and tells the host nothing.
std::unique_ptr<Engine> make_workshop(const Engine& like);

/// A world that was read traces nobody.
std::vector<Agent> traced_agents(const World& world);

/// Tells the host of what a loaded agent runs: calls its hooks, and lists its instructions.
void announce_runs(Engine& engine, Agent agent, std::vector<Resumed>& instructions);

}  // namespace wits::detail
