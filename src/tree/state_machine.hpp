#pragma once

#include "runtime/expression/factory.hpp"

namespace wits::tree {

class StateMachine final : public detail::Behavior {
 public:
  /// Targets past every state, which end the machine.
  static constexpr std::uint16_t to_success = 0xFFFE;
  static constexpr std::uint16_t to_failure = 0xFFFF;

  struct Transition {
    /// When it is looked at: on every tick, or when the update has just finished.
    enum class On : std::uint8_t { tick, success, failure, done };

    detail::Expr condition;
    std::uint16_t target;
    On on;
    std::uint32_t node;
  };

  enum Phase : std::uint8_t { idle, entering, updating, exiting };

  struct State {
    std::array<detail::Child, 4> behaviors;  ///< By Phase; null where the state has none.
    std::vector<Transition> transitions;
    std::uint32_t node;
    std::array<std::uint32_t, 4> parts;  ///< Their numbers in the machine's StateLayout.
  };

  /// A machine's own state.
  struct Progress {
    std::uint16_t state;
    std::uint16_t target;  ///< While exiting.
    Phase phase;
    bool child_runs;
  };

  /// `anywhere` are the transitions that lead out of every state, and come before its own.
  StateMachine(std::vector<State> states, std::vector<Transition> anywhere)
      : states_(std::move(states)), anywhere_(std::move(anywhere)) {}

  Status tick(detail::Frame& frame, std::byte* state) const override;
  void halt(detail::Frame& frame, std::byte* state) const override;
  bool list_running(const std::byte* record, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override;
  bool carry(detail::Carry& carry) const override;
  void explain(detail::Frame& frame, const std::byte* state) const override;

 private:
  void tell(detail::Worker& worker, const State& from, const Transition& transition) const;
  /// Runs the present state; true when it has been left.
  bool run_state(detail::Frame& frame, std::byte* state, Progress& at, bool may_leave) const;
  /// Ticks the behaviour of the present phase; one that the state lacks succeeds.
  Status tick_phase(detail::Frame& frame, std::byte* state, Progress& at) const;
  /// Starts to exit if a transition applies. `finished` is running, or what the update just gave.
  bool follow_transition(detail::Frame& frame, std::byte* state, Progress& at,
                         Status finished) const;

  std::vector<State> states_;
  std::vector<Transition> anywhere_;
};

}  // namespace wits::tree
