#pragma once

#include "wits/host.hpp"
#include "wits/node.hpp"
#include "wits/runtime.hpp"

/// Rule brains: sensors make facts, an answer set program decides, and the answer writes keys or
/// becomes a plan. Every node here takes its further settings through Node::with.
namespace wits::rules {

/// A behaviour made of programs, sensors and actuators. It takes `when`, `budget`, `latency`,
/// `forever` and `why`. With `actions` it is a planner, and takes what `reason` takes.
Node brain(std::vector<Node> parts);

Node program(Text text);
/// The programs in the files that match a pattern, such as `ai/**/Player*.asp`. They are read now.
Result<Node> files(const Text& pattern, const ReadFile& read = read_file);

Node sensor(Text name, Text value);
/// A structure, whose fields are sensors.
Node sensor(Text name, std::initializer_list<Node> fields);
Node actuator(Text name, Text key);
/// A structure, whose fields are actuators.
Node actuator(Text name, std::initializer_list<Node> fields);

/// The latest facts of one rule brain of an agent, and their answer.
struct Decision {
  enum class State : std::uint8_t {
    open,  ///< It has no facts yet, or the answer has not arrived.
    satisfiable,
    optimal,
    best_so_far,  ///< The budget ran out, and this answer may not be the best.
    unsatisfiable,
    limit,  ///< The budget ran out before any answer.
    error,
  };

  std::uint32_t node = 0;  ///< An index into Brain::nodes.
  State state = State::open;
  std::vector<std::string> facts;   ///< In clingo's spelling, like the answer.
  std::vector<std::string> answer;  ///< Its `setOnActuator`, `applyAction` and `actionArgument`.
  std::vector<std::int64_t> cost;   ///< Highest level first.
};

/// One for each rule brain of the agent; none for a stale agent.
std::vector<Decision> decisions_of(const Runtime& runtime, Agent agent);

/// The facts that a brain's rule brains get and the atoms that they obey, as ASP comments.
std::string fact_template(const Brain& brain);

/// What only clingo can find in a brain's programs, such as an unsafe variable; or what to install.
Diagnostics check(const Brain& brain, const SolverOptions& options = {});

}  // namespace wits::rules
