#pragma once

#include "wits/runtime.hpp"

/// Where brains spend their time. Profiling changes no result. Call these between steps.
namespace wits {

struct ProfileOptions {
  /// One agent in this many is timed. What is done for all at once is divided by it.
  std::uint32_t sample = 1;
  /// Whole steps are kept as spans until there are this many, and never more.
  std::size_t max_spans = 0;
};

struct NodeProfile {
  std::string title;
  std::string behavior;  ///< The behaviour, expert or sense that it stands in.
  std::uint64_t ticks = 0;
  std::uint64_t succeeded = 0;
  std::uint64_t failed = 0;
  std::uint64_t halted = 0;
  double own_seconds = 0;  ///< With its jobs, and what it does for all agents at once.
  double job_seconds = 0;
  double total_seconds = 0;  ///< With the nodes inside it.
};

/// All uses of one behaviour, expert or sense.
struct BehaviorProfile {
  std::string name;
  std::uint64_t ticks = 0;
  double own_seconds = 0;
  double total_seconds = 0;  ///< With the behaviours that it uses.
};

struct BrainProfile {
  Brain brain;
  std::uint64_t agent_ticks = 0;  ///< How often a timed agent was awake.
  double seconds = 0;
  double waking_seconds = 0;       ///< Of those, for batched actions and for finding who is awake.
  std::vector<NodeProfile> nodes;  ///< As in Brain::nodes.
  std::vector<BehaviorProfile> behaviors;  ///< The costliest first.
  std::vector<std::uint32_t> never_ran;    ///< The outermost nodes that no timed agent reached.
};

/// A stretch of one thread's time. Those of one thread nest.
struct ProfileSpan {
  enum class Of : std::uint8_t { step, faculty, agent, node, job };

  Of of = Of::step;
  std::uint32_t thread = 0;
  std::uint32_t brain = 0;   ///< An index into Profile::brains, but for a step.
  std::uint32_t node = 0;    ///< For a faculty, a node or a job.
  std::uint64_t number = 0;  ///< A step's tick, or else the agent's index.
  std::int64_t begin = 0;    ///< Nanoseconds since the profile began.
  std::int64_t end = 0;
};

struct Profile {
  std::uint64_t steps = 0;
  std::uint32_t sample = 1;
  std::vector<BrainProfile> brains;  ///< The costliest first.
  std::vector<ProfileSpan> spans;
};

/// Begins afresh. Steps take several times as long for the agents that are timed.
Error start_profile(Runtime& runtime, const ProfileOptions& options = {});
/// What was measured so far; nothing if no profile was started.
Profile profile_of(const Runtime& runtime);
/// Forgets the profile.
Error stop_profile(Runtime& runtime);

}  // namespace wits
