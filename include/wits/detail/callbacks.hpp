#pragma once

// The behaviours that call the host. They are templates so that the host's code is inlined.

#include <bit>
#include <new>

#include "wits/detail/definition.hpp"

namespace wits::detail {

template <class State, class Function>
class Invoker : public Behavior {
 public:
  Invoker(const Site& site, const Function& function) : site_(site), function_(function) {}

 protected:
  using Asks = Signature<Function, State>;

  /// Nothing if an argument faults, in which case the function is not called.
  std::optional<Status> invoke(Call& call) const {
    if (!site_.in_place) [[unlikely]] {
      return evaluate_and_invoke(call);
    }
    auto arguments = Asks::template arguments<true>(call);
    return apply_for_status(function_, arguments);
  }

  const Site site_;

 private:
  std::optional<Status> evaluate_and_invoke(Call& call) const {
    const std::uint32_t faults = call.frame.faults;
    auto arguments = Asks::template arguments<false>(call);
    if (call.frame.faults != faults) return std::nullopt;
    return apply_for_status(function_, arguments);
  }

  const Function function_;
};

/// A condition, or an action that always finishes at once.
template <class Function, bool pure>
class InstantCallback final : public Invoker<NoState, Function> {
 public:
  using Invoker<NoState, Function>::Invoker;

  Status tick(Frame& frame, std::byte* /*state*/) const override {
    const Site& site = this->site_;
    frame.reads |= pure ? site.reads : impure;
    if (!pure && site.hooked) [[unlikely]] {
      if (const auto refusal = site.refusal(frame)) return *refusal;
    }
    Context context(frame, true);
    Call call{frame, context, site.operands};
    const std::optional<Status> status = this->invoke(call);
    if (!pure && site.hooked && status) [[unlikely]] {
      site.notify_end(frame, nullptr, *status);
    }
    return status.value_or(Status::failure);
  }

  void halt(Frame& /*frame*/, std::byte* /*state*/) const override {}
};

/// An action, decorator or control that may run for many ticks.
/// Its state is an Alarm, the user's State, then the children's statuses and states.
template <class State, class Function>
class LastingCallback final : public Invoker<State, Function> {
 public:
  using Invoker<State, Function>::Invoker;

  Status tick(Frame& frame, std::byte* state) const override {
    const Site& site = this->site_;
    frame.mark_impure();
    const auto alarm = load<Alarm>(state);
    if (!frame.is_due(alarm)) {
      frame.wake_at(alarm);
      return Status::running;
    }
    const bool starting = alarm == 0;
    if (starting && site.hooked) [[unlikely]] {
      if (const auto refusal = site.refusal(frame)) return *refusal;
    }
    if constexpr (has_state) {
      if (starting && site.memory == 0) new (state + sizeof(Alarm)) State{};
    }
    Context context(frame, starting);
    Children children(frame, site.children, state + site.children_offset);
    Call call{frame, context, site.operands, users_state(frame, state), &children};
    const std::optional<Status> status = this->invoke(call);
    if (status == Status::running) {
      const Alarm asked = context.requested_alarm();
      const Alarm next = asked != 0 ? asked : frame.tick + 1;
      store(state, next);
      frame.wake_at(next);
      return Status::running;
    }
    if constexpr (has_children) children.halt_all();
    if (!status) [[unlikely]] {
      if (!starting) site.notify_halt(frame, call.state);
    } else if (site.hooked) [[unlikely]] {
      site.notify_end(frame, call.state, *status);
    }
    clear(state);
    return status.value_or(Status::failure);
  }

  void halt(Frame& frame, std::byte* state) const override {
    const Site& site = this->site_;
    if (load<Alarm>(state) == 0) return;  // It was still waiting for its prerequisite.
    if constexpr (has_children) {
      Children(frame, site.children, state + site.children_offset).halt_all();
    }
    site.notify_halt(frame, users_state(frame, state));
    clear(state);
  }

 private:
  static constexpr bool has_state = !std::is_empty_v<State>;
  static constexpr bool has_children = Signature<Function, State>::template takes<Children>;

  void* users_state(Frame& frame, std::byte* state) const {
    const std::uint32_t memory = this->site_.memory;
    return has_state && memory != 0 ? frame.record + memory : state + sizeof(Alarm);
  }

  void clear(std::byte* state) const {
    store(state, Alarm{0});
    if (has_state && this->site_.memory == 0) std::memset(state + sizeof(Alarm), 0, sizeof(State));
  }
};

/// What follows the user's State in a batched action's state.
enum class BatchPhase : std::uint8_t { idle, running, succeeded, failed, skipped };

/// An action whose later ticks run in one loop for all the agents that sleep in it.
template <class State, class Start, class Update>
class BatchedCallback final : public Invoker<State, Start> {
 public:
  BatchedCallback(const Site& site, const Start& start, const Update& update)
      : Invoker<State, Start>(site, start), update_(update) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const Site& site = this->site_;
    frame.mark_impure();
    const auto phase = load<BatchPhase>(state + sizeof(State));
    std::optional<Status> status;
    if (phase == BatchPhase::idle) {
      if (site.hooked) [[unlikely]] {
        if (const auto refusal = site.refusal(frame)) return *refusal;
      }
      Context context(frame, true);
      Call call{frame, context, site.operands, new (state) State{}};
      status = this->invoke(call);
    } else if (phase == BatchPhase::running) {
      status = update_(frame.agent(), *reinterpret_cast<State*>(state));
    } else {
      status = static_cast<Status>(static_cast<int>(phase) - 1);
    }
    if (status == Status::running) {
      store(state + sizeof(State), BatchPhase::running);
      // An agent has one place in the lanes; with two such actions it stays awake.
      if (frame.lane != 0 || site.lane == 0) frame.poll();
      frame.lane = site.lane;
      frame.lane_state = state;
      return Status::running;
    }
    if (site.hooked && status) [[unlikely]] {
      site.notify_end(frame, state, *status);
    }
    std::memset(state, 0, sizeof(State) + sizeof(BatchPhase));
    return status.value_or(Status::failure);
  }

  void halt(Frame& frame, std::byte* state) const override {
    if (load<BatchPhase>(state + sizeof(State)) == BatchPhase::idle) return;
    if (frame.lane != 0 && frame.lane_state == state) frame.lane = 0;
    this->site_.notify_halt(frame, state);
    std::memset(state, 0, sizeof(State) + sizeof(BatchPhase));
  }

  static void update_lane(const Update& shared_update, Lane& lane) {
    // Local copies: the compiler cannot know that the update's writes leave the originals alone.
    const Update update = shared_update;
    auto* const states = reinterpret_cast<State*>(lane.states);
    const std::uint32_t first_index = lane.first_index;
    for (std::uint32_t word = 0; word < lane.members.size(); ++word) {
      for (std::uint64_t bits = lane.members[word]; bits != 0; bits &= bits - 1) {
        const std::uint32_t slot = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
        const Agent agent{first_index + slot,
                          load<std::uint32_t>(lane.records + slot * lane.record_size)};
        const Status status = update(agent, states[slot]);
        if (status != Status::running) [[unlikely]] {
          lane.finish(lane, slot, status);
        }
      }
    }
  }

 private:
  const Update update_;
};

}  // namespace wits::detail
