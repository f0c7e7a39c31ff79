#pragma once

#include <functional>

#include "wits/actions.hpp"
#include "wits/node.hpp"
#include "wits/runtime.hpp"

/// Plans, whoever makes them. Each agent's scheduler runs its plan of highest priority.
namespace wits {

namespace detail {
class StepWriter;
}

/// What a reasoner fills in.
class Plan {
 public:
  explicit Plan(detail::StepWriter& steps) : steps_(steps) {}

  /// Appends an action, done `count` times, with arguments in the order of its parameters.
  void add(std::string_view action, std::span<const Value> arguments, std::uint32_t count = 1);
  void add(std::string_view action, std::initializer_list<Value> arguments = {},
           std::uint32_t count = 1) {
    add(action, std::span(arguments.begin(), arguments.size()), count);
  }

 private:
  detail::StepWriter& steps_;
};

/// Makes a plan for an agent, as a job, on the thread that calls `step`. It gives success with a
/// plan, failure without one, or running to be called again after the next step.
using Reasoner = std::function<Status(Context&, Plan&)>;

void add_reasoner(Actions& actions, std::string name, Reasoner reasoner);

/// Asks a reasoner for a plan and runs it. `actions` are the actions and behaviours that its plans
/// may hold, separated by commas. Like every source of plans it takes, through Node::with,
/// `priority`, `retries`, `backoff` and `why`.
Node reason(Text reasoner, Text actions);

/// What one node that makes plans is doing for an agent.
struct PlanReport {
  enum class State : std::uint8_t {
    idle,
    thinking,
    waiting,  ///< For the scheduler, or for a back-off to end.
    running,
  };
  struct Step {
    std::string action;
    std::vector<OwnedValue> arguments;
    std::uint32_t count = 1;
  };

  std::uint32_t node = 0;  ///< An index into Brain::nodes.
  State state = State::idle;
  std::vector<Step> steps;  ///< Its latest plan, if that did not go wrong.
  std::size_t next = 0;     ///< The step that it has reached.
  double cost = 0;
  std::string why;  ///< Why it has no plan.
};

/// One report for each such node of the agent's brain, outer ones first; none for a stale agent.
std::vector<PlanReport> plans_of(const Runtime& runtime, Agent agent);

/// Such as `go_to(tree), chop x3`.
std::string to_string(std::span<const PlanReport::Step> steps);

}  // namespace wits
