#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <map>

#include "core/text.hpp"
#include "support/documents.hpp"
#include "wits/load.hpp"
#include "wits/runtime.hpp"

namespace wits::test {

using Words = std::vector<std::string>;

/// `text` is a brain file without its first line. It may use the instructions `a` to `d`.
inline Result<Brain> try_brain(const std::string& text, Actions actions = {}) {
  for (const char* const name : {"a", "b", "c", "d"}) actions.instruction(name);
  return load_brain("test.brain.yaml", std::move(actions),
                    reader_of({{"test.brain.yaml", "wits: 1\n" + text}}));
}

inline Brain brain_of(const std::string& text, Actions actions = {}) {
  Result<Brain> brain = try_brain(text, std::move(actions));
  if (brain) return *brain;
  ADD_FAILURE() << to_string(brain.diagnostics());
  return *BrainBuilder().build();
}

inline std::string problems_of(const std::string& text) {
  return to_string(try_brain(text).diagnostics());
}

/// While it lives, new runtimes use the scalar code, or the vector code.
class SimdSetting {
 public:
  explicit SimdSetting(bool on) { setenv("WITS_SIMD", on ? "on" : "off", 1); }
  SimdSetting(const SimdSetting&) = delete;
  ~SimdSetting() { unsetenv("WITS_SIMD"); }
};

/// A runtime, with keys by name.
class Playground {
 public:
  explicit Playground(RuntimeOptions options = {}) : runtime(std::move(options)) {}

  Agent spawn(const Brain& brain, float x = 0, float z = 0) {
    const Agent agent = runtime.spawn(brain);
    runtime.place(agent, {x, 0, z});
    return agent;
  }
  void set(Agent agent, std::string_view key, const Value& value) {
    EXPECT_EQ(runtime.set(agent, runtime.brain(agent)->key(key), value), Error::none) << key;
  }
  Value get(Agent agent, std::string_view key) const {
    return runtime.get(agent, runtime.brain(agent)->key(key)).value_or(Value());
  }
  double number(Agent agent, std::string_view key) const { return get(agent, key).number(); }

  /// Gives the instructions of these steps, as `+a` for a start and `-a` for a stop.
  Words step(int steps = 1, double dt = 0.125) {
    Words orders;
    for (int i = 0; i < steps; ++i) {
      runtime.step(dt);
      EXPECT_EQ(to_string(runtime.faults()), "");
      for (const Instruction& order : runtime.instructions()) {
        const bool starts = order.order == Instruction::Order::start;
        orders.push_back(join(starts ? "+" : "-", order.name));
        if (starts) tickets_[order.ticket.agent.index] = order.ticket;
      }
    }
    return orders;
  }
  /// Completes the agent's latest instruction.
  void finish(Agent agent, Status result = Status::success) {
    EXPECT_EQ(runtime.complete(tickets_[agent.index], result), Error::none);
  }

  Runtime runtime;

 private:
  std::map<std::uint32_t, Ticket> tickets_;
};

}  // namespace wits::test
