#pragma once

#include "runtime/yaml_rig.hpp"
#include "wits/beliefs.hpp"

namespace wits::test {

/// A YamlRig whose brains know the prefix `:`.
class Believer : public YamlRig {
 public:
  using YamlRig::YamlRig;

  /// `more` continues the section `beliefs`, and may go on to others. The root runs once.
  static std::string brain_text(const std::string& root, const std::string& more = "") {
    return "loop: false\nbehaviors:\n  main: " + root + "\nbeliefs:\n  prefixes: {'': 'urn:t:'}\n" +
           more;
  }
  Agent believer(const std::string& root, const std::string& more = "") {
    return spawn(brain_text(root, more));
  }
  /// The problems of a brain that must not load.
  [[nodiscard]] std::string refusal(const std::string& root, const std::string& more = "") const {
    const Result<Brain> brain = try_load(brain_text(root, more));
    return brain ? "it loads" : to_string(brain.diagnostics());
  }

  [[nodiscard]] bool holds(Agent agent, const std::string& pattern,
                           const std::string& store = "agent") {
    const Result<bool> truth = beliefs::Store(runtime, agent, store).ask("ASK { " + pattern + " }");
    EXPECT_EQ(to_string(truth.diagnostics()), "");
    return truth && *truth;
  }
  void teach(Agent agent, const std::string& turtle, const std::string& store = "agent") {
    EXPECT_EQ(to_string(beliefs::Store(runtime, agent, store).add({turtle})), "");
  }
  [[nodiscard]] std::string_view status(Agent agent) const {
    return to_string(runtime.status(agent).value_or(Status::skipped));
  }
};

class BeliefTest : public testing::Test, public Believer {
 public:
  Actions& actions = builder.actions;
};

}  // namespace wits::test
