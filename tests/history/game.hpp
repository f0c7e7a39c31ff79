#pragma once

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/documents.hpp"
#include "support/rig.hpp"
#include "wits/load.hpp"
#include "wits/save.hpp"

namespace wits::test {

/// A host whose brains are YAML text, and which writes down the instructions that it gets.
class Game {
 public:
  explicit Game(RuntimeOptions options = {}) : runtime(std::move(options)) {
    for (const char* const name : {"walk", "eat", "sleep", "fight"}) {
      actions.instruction(name, {Parameter("where", Kind::int32).or_none()});
    }
  }

  /// `text` follows the file's heading.
  [[nodiscard]] Brain brain(const std::string& text, const std::string& name = "cat") const {
    return Rig::built(load_brain(
        "a.yaml", actions, reader_of({{"a.yaml", join("wits: 1\nname: ", name, "\n", text)}})));
  }
  [[nodiscard]] Brain brain_of(const std::string& root) const {
    return brain("behaviors:\n  main: " + root);
  }

  /// Gives the step's instructions, as `+walk(1) -eat`.
  std::string step(int steps = 1) {
    std::string orders;
    for (int i = 0; i < steps; ++i) {
      runtime.step(1);
      EXPECT_EQ(to_string(runtime.faults()), "");
      for (const Instruction& order : runtime.instructions()) {
        const bool starts = order.order == Instruction::Order::start;
        if (starts) last = order.ticket;
        orders += join(orders.empty() ? "" : " ", starts ? "+" : "-", order.name);
        if (starts && order.arguments[0].is_set())
          orders += join("(", to_string(order.arguments[0]), ")");
      }
    }
    return orders;
  }
  /// Reports the last instruction's success, and steps.
  std::string finish() {
    EXPECT_EQ(runtime.complete(last, Status::success), Error::none);
    return step();
  }

  [[nodiscard]] std::string show(Agent agent, std::string_view key) const {
    return to_string(runtime.get(agent, runtime.brain(agent).value().key(key)).value_or(Value()));
  }
  [[nodiscard]] std::string save() const { return *save_runtime(runtime); }
  /// Gives the report.
  std::string load(std::string_view save, const std::vector<Brain>& brains) {
    const Result<Loaded> result = load_runtime(runtime, save, brains);
    resumed = result ? result->instructions : std::vector<Resumed>();
    if (!resumed.empty()) last = resumed.back().ticket;
    return to_string(result.diagnostics());
  }

  Actions actions;
  Runtime runtime;
  Ticket last;
  std::vector<Resumed> resumed;
};

/// Its search takes dozens of steps with `slow_jobs`.
inline const std::string planning_brain = R"(
blackboard: {a: 0, b: 0, c: 0, d: 0}
action_sets:
  counting:
    actions:
      one: {effects: a += 1, cost: 2}
      two: {effects: a -= 1; b += 2, needs: a >= 1, cost: 3}
      three: {effects: b -= 1; c += 1, needs: b >= 1}
      four: {effects: c -= 2; a -= 1; d += 1, needs: c >= 2 && a >= 1, do: walk}
behaviors:
  main: {plan: {goal: d >= 4 && b >= 2, actions: counting}}
)";
inline const JobOptions slow_jobs{.work_per_step = 300};

}  // namespace wits::test
