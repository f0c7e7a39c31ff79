#include "fuzz/history.hpp"

#include "wits/load.hpp"

namespace wits::fuzz {
namespace {

Brain load_history_brain(const std::string& more_keys, const std::string& more_options) {
  Actions actions;
  actions.instruction("walk", {{"to", Kind::int32}});
  actions.condition("is_odd", [](int number) { return number % 2 != 0; });
  actions.batched<int>(
      "hum", [](Context& agent) { return agent.random() < 0.9; },
      [](Agent /*agent*/, int& beats) { return ++beats < 3 ? Status::running : Status::success; });
  const std::string text =
      "wits: 1\nname: cat\ntags: [cat]\nblackboard: {" + more_keys + R"(n: 0, notes: "['a']"}
global: {day: 1}
events: [mew]
action_sets: {sums: {actions: {add: {effects: n += 1, do: {walk: 1}}}}}
behaviors:
  main:
    parallel:
      - plan: {goal: n >= 3, actions: sums}
      - states: {one: {update: hum, transitions: [{to: two, on: done}]}, two: {update: {set: global.day += 1}}}
      - utility: [)" +
      more_options + "{do: {sequence: [{is_odd: n}, {wait: 2s}]}}, {do: {walk: 2}, weight: 0.5}]\n";
  const Result<Brain> brain =
      load_brain("cat.yaml", actions, [&](const std::string& /*path*/) { return Result(text); });
  require(static_cast<bool>(brain), "the game's brain loads", to_string(brain.diagnostics()));
  return *brain;
}

}  // namespace

const Brain& history_brain(bool patched) {
  static const std::array brains{load_history_brain("", ""),
                                 load_history_brain("fresh: 1.5, ", "{do: hum, weight: 0.1}, ")};
  return brains[patched ? 1 : 0];
}

Runtime history_runtime() {
  Runtime runtime({.jobs = {.work_per_step = 50}});
  for (int i = 0; i < 2; ++i) runtime.spawn(history_brain(false));
  return runtime;
}

void play_history(Runtime& runtime, int steps) {
  for (int step = 0; step < steps; ++step) {
    runtime.step(1);
    for (const Instruction& order : runtime.instructions()) {
      if (order.ticket.agent.index == 1) runtime.complete(order.ticket, Status::success);
    }
    runtime.place({0, 1}, {static_cast<float>(step), 0, 1});
    runtime.set({1, 1}, history_brain(false).key<int>("n"), step % 3);
    runtime.send({0, 1}, Symbol("mew"));
  }
}

}  // namespace wits::fuzz
