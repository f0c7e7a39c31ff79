#pragma once

#include <gtest/gtest.h>

#include <stdexcept>

#include "wits/builder.hpp"
#include "wits/runtime.hpp"

namespace wits::test {

/// A runtime whose keys go by name, with two actions that write down what happens to them:
/// `say(word)` succeeds, and `hold(word)` sleeps until it is halted.
class Rig {
 public:
  explicit Rig(RuntimeOptions options = {}) : runtime(std::move(options)) {
    builder.actions.add("say", [this](const Value& word) { note(to_string(word)); });
    builder.actions
        .add("hold",
             [this](Context& agent, const Value& word) {
               note("+" + to_string(word));
               return agent.sleep_seconds(1e9);
             })
        .on_halt([this](const Value& word) { note("-" + to_string(word)); });
  }
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  /// Ends the test if there is no brain.
  static Brain built(const Result<Brain>& brain) {
    if (!brain) throw std::runtime_error(to_string(brain.diagnostics()));
    return *brain;
  }

  /// An agent of `builder`'s brain, with this root.
  Agent start(Node root) {
    return runtime.spawn(built(BrainBuilder(builder).behavior("main", std::move(root)).build()));
  }

  void note(const std::string& word) { notes_ += (notes_.empty() ? "" : " ") + word; }
  /// What was written down since the last call.
  std::string notes() { return std::exchange(notes_, {}); }

  /// Makes steps that must have no faults. It gives their notes, with `|` between two steps.
  std::string step(int steps = 1, double dt = 1) {
    std::string all;
    for (int i = 0; i < steps; ++i) {
      EXPECT_EQ(runtime.step(dt), Error::none);
      EXPECT_EQ(to_string(runtime.faults()), "");
      all += (i == 0 ? "" : "|") + notes();
    }
    return all;
  }

  /// Makes a step, and gives its faults.
  std::string faults() {
    runtime.step(1);
    return to_string(runtime.faults());
  }

  [[nodiscard]] Key<> key(Agent agent, std::string_view name) const {
    return runtime.brain(agent).value().key(name);
  }
  [[nodiscard]] Value get(Agent agent, std::string_view name) const {
    return runtime.get(agent, key(agent, name)).value_or(Value());
  }
  /// The values of keys, with spaces between.
  template <class... Names>
  [[nodiscard]] std::string show(Agent agent, std::string_view first, const Names&... more) const {
    return (to_string(get(agent, first)) + ... + (" " + show(agent, more)));
  }
  void set(Agent agent, std::string_view name, const Value& value) {
    EXPECT_EQ(runtime.set(agent, key(agent, name), value), Error::none) << name;
  }

  BrainBuilder builder;
  Runtime runtime;

 private:
  std::string notes_;
};

}  // namespace wits::test
