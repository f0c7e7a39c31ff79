#pragma once

#include <gmock/gmock.h>

#include <set>

#include "support/documents.hpp"
#include "wits/load.hpp"
#include "wits/planner.hpp"

namespace wits::test {

/// Loads brain YAML, to which it adds the version.
Result<Brain> try_brain(const std::string& yaml, const Actions& actions = {}, Files others = {});
/// A brain that does not load ends the test with its diagnostics.
Brain brain_of(const std::string& yaml, const Actions& actions = {}, Files others = {});

/// A small host with one agent. It finishes each instruction in one step; `go_to` moves the agent.
class Yard {
 public:
  explicit Yard(const std::string& yaml, const Actions& actions = {}, Files others = {});

  /// A passive entity that publishes `willing`.
  Agent put(const std::string& tag, Vec3 at);
  void step(int count = 1);
  /// Steps until the root ends, for a minute at most.
  Status finish();
  /// Steps until the instruction has started.
  void run_until(const std::string& instruction);
  /// The first plan that a node makes for the agent as it is now. It leaves the runtime as it was.
  PlanReport think(std::size_t node = 0);
  [[nodiscard]] PlanReport report(std::size_t node = 0) const {
    return plans_of(runtime, agent).at(node);
  }

  template <class T>
  void set(std::string_view key, T value) {
    ASSERT_EQ(runtime.set(agent, brain.key<T>(key), value), Error::none) << key;
  }
  template <class T>
  [[nodiscard]] T get(std::string_view key) const {
    return runtime.get(agent, brain.key<T>(key)).value();
  }
  void set_willing(Agent entity, bool willing);

  Brain brain;
  Runtime runtime;
  Agent agent;
  std::vector<std::string> log;   ///< The instructions started, and "stop NAME".
  std::set<std::string> endless;  ///< Instructions that are never finished.
  std::set<std::string> failing;
  std::string faults;
};

/// The woodcutter's actions. `move` is the cost of moving.
std::string woodcutting(const std::string& move = "cost: 1, rate: 0", const std::string& more = "");
/// Keys and instructions for those.
inline constexpr const char* woodcutter_keys = R"(
loop: false
actions: {go_to: {to: vec3}, pick: , swing: }
blackboard: {has_axe: false, has_glove: false, hugged: false, wood: 0, rain: false}
)";
/// Gives the glove.
Agent put_tools_and_tree(Yard& yard);

}  // namespace wits::test
