#pragma once

#include "runtime/yaml_rig.hpp"
#include "wits/plans.hpp"
#include "wits/rules.hpp"

namespace wits::test {

using testing::IsEmpty;
using testing::UnorderedElementsAre;
using State = rules::Decision::State;

/// A brain called `t` whose root is one rule brain. `settings` are indented by six.
inline std::string rule_brain(const std::string& sections, const std::string& settings,
                              const std::string& program = "a.") {
  std::string text = sections + "\nbehaviors:\n  main:\n    rules:\n      " + settings +
                     "\n      program: |\n        ";
  for (const char letter : program) text += letter == '\n' ? "\n        " : std::string(1, letter);
  return text + "\n";
}

/// A search that no budget of a test suffices to finish, though any assignment is an answer.
inline constexpr const char* endless_optimisation = R"(
{ in(P,H) : H = 1..19 } 1 :- P = 1..20.
:- in(P,H), in(Q,H), P < Q.
:~ P = 1..20, not in(P,_). [1@1,P]
setOnActuator(x(t,objectIndex(1),7)).
)";

class Desk : public YamlRig {
 public:
  using YamlRig::YamlRig;

  [[nodiscard]] rules::Decision decision(Agent agent, std::size_t number = 0) const {
    return rules::decisions_of(runtime, agent).at(number);
  }
  /// The facts of the agent's first rule brain, without those that every brain gets.
  [[nodiscard]] std::vector<std::string> sensed(Agent agent) const {
    std::vector<std::string> facts = decision(agent).facts;
    std::erase_if(facts, [](const std::string& fact) {
      return fact.starts_with("currentBrainID(") || fact.starts_with("objectIndex(");
    });
    return facts;
  }
  [[nodiscard]] std::uint64_t solves() const { return runtime.job_counters().solves; }
  [[nodiscard]] std::string problems_of(const std::string& yaml) const {
    return to_string(try_load(yaml).diagnostics());
  }

  /// Sets a key to what YAML such as `[1, 2]` would give it at first.
  void set_to(Agent agent, std::string_view name, const std::string& constant) {
    const Brain holder = load("blackboard: {it: " + constant + "}");
    set(agent, name, holder.keys()[0].initial);
  }
};

class RulesTest : public testing::Test, public Desk {};

}  // namespace wits::test
