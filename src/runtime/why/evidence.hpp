#pragma once

#include "runtime/why/diary.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {

struct Engine;

/// All that is known of an agent at one tick. It needs the runtime no more.
struct Evidence {
  /// The agent must live.
  Evidence(Engine& engine, Agent agent);

  [[nodiscard]] const Program& twin() const { return *diary.twin; }
  [[nodiscard]] const TwinNode& node(std::uint32_t id) const { return twin().index->nodes[id]; }
  [[nodiscard]] const std::string& kind(std::uint32_t id) const { return twin().nodes[id].kind; }
  [[nodiscard]] std::uint32_t root() const { return twin().index->root; }
  /// The node itself, or the behaviour that a part such as an option runs; `no_parent` for none.
  [[nodiscard]] std::uint32_t body(std::uint32_t id) const;
  [[nodiscard]] const NodeLog& log(std::uint32_t id) const { return diary.nodes[id]; }
  /// Null if the node tells nothing on this topic now.
  [[nodiscard]] const Reason* told_now(std::uint32_t id, std::string_view topic) const;
  /// When a running node began, if that was seen.
  [[nodiscard]] std::optional<std::uint64_t> since(std::uint32_t id) const;
  /// Whether a child that is not running ended within its ancestor's latest run.
  [[nodiscard]] bool ended_within(std::uint32_t child, std::uint32_t ancestor) const;
  /// Whether the diary covers any step.
  [[nodiscard]] bool has_past() const { return diary.first_tick <= tick; }

  Diary diary;
  std::uint64_t tick;
  std::optional<Status> status;
  std::vector<bool> running;             ///< By node.
  std::vector<std::vector<Reason>> now;  ///< By node. Their terms lack their changes.
  std::vector<TermValue> keys;
};

/// A copy of a reason from Evidence::now, with the changes that the diary knows.
Reason with_changes(const Evidence& evidence, Reason reason);

Mind mind_from(const Evidence& evidence);

/// False, with a diagnostic, unless the agent can be asked about now.
bool check_askable(const Engine& engine, Agent agent, Diagnostics& problems);

}  // namespace wits::detail
