#pragma once

#include "wits/plans.hpp"

/// Why an agent does what it does. Asking and watching change no result. Call these between steps.
/// Ticks count from 1: what a step did bears the number that Runtime::tick gives after it.
namespace wits {

class Recording;
struct Reason;

/// The last change of a key.
struct KeyChange {
  enum class By : std::uint8_t { nobody, host, faculty, node, job, message };

  By by = By::nobody;  ///< `nobody`: it has had its value since the agent's first tick.
  std::uint64_t tick = 0;
  Agent agent;                               ///< Whose faculty, node, job or message it was.
  std::uint32_t node = NodeInfo::no_parent;  ///< In that agent's brain.
  Location where;
  std::string text;             ///< Such as `the sense 'sight'`.
  std::vector<Reason> because;  ///< What its query or solver found; why its expert had won.
};

/// A part of an expression, with its value.
struct TermValue {
  static constexpr std::uint32_t no_key = ~0U;

  std::string text;
  std::string value;
  std::uint32_t key = no_key;       ///< An index into Brain::keys, if it is a key.
  std::optional<KeyChange> change;  ///< For a key, if that is known.
};

/// Details of any technique. A list is a table without columns, with one cell in each row.
struct DetailTable {
  std::string title;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
  std::size_t left_out = 0;  ///< Further rows.
};

/// One of the numbers that a score is the product of. What was not worked out is NaN.
struct ScoreFactor {
  std::string text;
  std::uint32_t node = 0;  ///< Its consideration, or else its option.
  double output = 0;

  // For a consideration.
  double input = 0;
  double from = 0;  ///< The input's range.
  double to = 1;
  std::string curve;
  std::vector<float> samples;  ///< The output at even steps from `from` to `to`.
};

/// An option of a utility node, with one of its targets.
struct OptionScore {
  std::string option;
  std::uint32_t node = 0;
  Agent target;
  double score = 0;  ///< With inertia.
  double rank = 0;
  bool chosen = false;
  std::string verdict;  ///< Such as `lost by 0.12`.
  std::vector<ScoreFactor> factors;
  std::vector<TermValue> terms;  ///< What the factors read.
};

/// One thing that a node has to tell.
struct Reason {
  std::string topic;
  std::uint32_t node = NodeInfo::no_parent;  ///< An index into Brain::nodes.
  std::uint64_t tick = 0;
  std::string text;
  /// Whether its condition held; false for anything that is in the node's way.
  std::optional<bool> holds;
  std::uint32_t about = NodeInfo::no_parent;  ///< The state or the option that it led to.
  std::vector<TermValue> terms;
  std::vector<DetailTable> tables;
  std::vector<OptionScore> scores;
  std::optional<PlanReport> plan;

  // In an Explanation.
  std::uint32_t depth = 0;  ///< It gives the grounds of the last reason of less depth.
  Location where;
};

/// One chain from the root down.
struct Explanation {
  Agent agent;
  std::string brain;
  std::uint64_t tick = 0;
  std::string summary;
  std::vector<Reason> reasons;
};

/// From now on, takes down each decision of the agent and each change of its keys. It costs nothing
/// for other agents. A restore, or a change of the agent's brain, clears what was taken down.
Error watch(Runtime& runtime, Agent agent, bool on = true);

/// Of an agent that was not watched, these tell what runs and how things stand now.
Result<Explanation> why(const Runtime& runtime, Agent agent);
/// `name` is a behaviour, a label, an action, a state, an expert, or an index into Brain::nodes.
Result<Explanation> why_not(const Runtime& runtime, Agent agent, std::string_view name);

/// As `wits why` prints it.
std::string to_string(const Explanation& explanation);

/// How one node stands.
struct NodeState {
  enum class Is : std::uint8_t { unseen, running, succeeded, failed, skipped, halted };

  std::string title;
  Is is = Is::unseen;
  std::optional<std::uint64_t> tick;  ///< When its run began, or else ended, if that was seen.
  std::vector<Reason> reasons;        ///< From its latest run.
  std::vector<Reason> now;            ///< Its conditions, scores or plan as they stand.
};

/// All of an agent, for a debugger.
struct Mind {
  std::vector<NodeState> nodes;  ///< As in Brain::nodes.
  std::vector<TermValue> keys;   ///< All but the internal ones.
};

/// Nothing for a stale agent.
std::optional<Mind> mind_of(const Runtime& runtime, Agent agent);

struct Question {
  std::uint32_t agent = 0;  ///< Its index.
  std::uint64_t tick = 0;
  std::optional<std::string> why_not;
  /// Replays every stretch that could matter, however long that takes.
  bool thorough = false;
};

// These two need the library `wits::replay`.
Result<Explanation> why(const Recording& recording, const Question& question);
/// With what happened since the keyframe before that tick.
Result<Mind> mind_of(const Recording& recording, std::uint32_t agent, std::uint64_t tick);

/// Replaces `leaves` with the running nodes that have no running child, as indices into
/// Brain::nodes. It needs no watching, and is quick enough to ask of every agent.
Error running_leaves(const Runtime& runtime, Agent agent, std::vector<std::uint32_t>& leaves);

/// The runs of a plan node that failed for one reason.
struct PlanFailure {
  Location where;
  std::string why;
  std::uint64_t count = 0;
  Agent first_agent;
  std::uint64_t first_tick = 0;
};

/// From now on, counts the failures of every agent's plan nodes.
Error count_plan_failures(Runtime& runtime);
/// In the order in which they first happened.
std::vector<PlanFailure> plan_failures(const Runtime& runtime);

}  // namespace wits
