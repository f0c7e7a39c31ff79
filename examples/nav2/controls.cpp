// Nav2's own controls, as its manual describes them. Children that still run are halted by Wits
// when their parent finishes or is halted.

#include "controls.hpp"

namespace nav2 {
namespace {

using wits::Children;
using wits::Context;
using wits::Status;

struct Recovery {
  int retries = 0;
  bool recovering = false;
};

/// Runs the first child. Each time that it fails, runs the second and tries again.
Status recovery_node(Recovery& state, Children& children, int number_of_retries) {
  while (true) {
    const Status status = children.tick(state.recovering ? 1 : 0);
    if (status == Status::running) return status;
    if (state.recovering) {
      if (status != Status::success) return Status::failure;
      ++state.retries;
    } else if (status != Status::failure || state.retries >= number_of_retries) {
      return status;
    }
    state.recovering = !state.recovering;
  }
}

struct Pipeline {
  std::size_t furthest = 0;
};

/// A sequence that ticks the earlier children again, and lets them run beside the furthest one.
Status pipeline_sequence(Pipeline& state, Children& children) {
  Status result = Status::skipped;
  for (std::size_t child = 0; child < children.size(); ++child) {
    const Status status = children.tick(child);
    if (status == Status::failure) return status;
    if (status == Status::running && child >= state.furthest) {
      state.furthest = child;
      return status;
    }
    if (status != Status::skipped) result = Status::success;
  }
  return result;
}

struct Turns {
  std::size_t next = 0;
  std::size_t failures = 0;
};

/// Tries children until one succeeds, and begins its next run with the child after that one.
Status round_robin(Turns& state, Children& children, bool wrap_around) {
  while (state.failures < children.size() && (wrap_around || state.next < children.size())) {
    state.next %= children.size();
    const Status status = children.tick(state.next);
    if (status == Status::running) return status;
    ++state.next;
    state.failures = status == Status::success ? 0 : state.failures + 1;
    if (status == Status::success) return status;
  }
  state = {};
  return Status::failure;
}

struct Throttle {
  double due = 0;
  std::uint64_t next_tick = 0;
};

/// Starts the child at most `hz` times a second, and runs in between.
Status rate_controller(Context& agent, Throttle& state, Children& children, double hz) {
  // A pipeline ticks it on every tick, so after a gap this is a new pipeline.
  if (agent.tick() > state.next_tick) state.due = 0;
  state.next_tick = agent.tick() + 1;
  if (agent.time() < state.due) return Status::running;
  const Status status = children.tick(0);
  if (status == Status::success) state.due = agent.time() + 1 / hz;
  return status;
}

}  // namespace

void add_controls(wits::Actions& actions) {
  actions.add<Recovery>("RecoveryNode", recovery_node)
      .parameters({{"number_of_retries", "1"}})
      .children(2, 2);
  actions.add<Pipeline>("PipelineSequence", pipeline_sequence);
  actions.add<Turns>("RoundRobin", round_robin)
      .parameters({{"wrap_around", "false"}})
      .keep_state()
      .on_halt([](Turns& state) { state = {}; });
  actions.add<Throttle>("RateController", rate_controller)
      .parameters({{"hz", "10"}})
      .children(1, 1)
      .keep_state()
      .on_halt([](Throttle& state) { state = {}; });
}

}  // namespace nav2
