#pragma once

// The behaviours that call the host. They are templates so that the host's code is inlined.

#include <new>

#include "wits/detail/definition.hpp"

namespace wits::detail {

/// In place of a Status: an argument faulted, so the function was not called.
inline constexpr auto not_called = static_cast<Status>(4);

constexpr Status as_result(Status status) {
  return status == not_called ? Status::failure : status;
}

/// A State whose size and first bytes only its Definition knows.
struct RawState {
  std::byte first;
};

template <class State>
std::size_t size_of_state(const Site& site) {
  return std::same_as<State, RawState> ? site.definition->state_size : sizeof(State);
}

template <class State>
void* make_state(const Site& site, std::byte* room) {
  if constexpr (std::same_as<State, RawState>) {
    std::ranges::copy(site.definition->initial_state, room);
    return room;
  } else {
    return new (room) State{};
  }
}

/// Each callback is compiled twice. The `plain` one has no hooks and no arguments to evaluate,
/// which leaves little more than the host's own code.
template <class State, class Function, bool plain>
class Invoker : public Callback {
 public:
  Invoker(const Site& site, const Function& function) : site_(site), function_(function) {}

  Status call_body(Call& call) const final { return call_function(call); }

 protected:
  static constexpr bool has_children = Signature<Function, State>::template takes<Children>;

  [[gnu::always_inline]] Status invoke(Call& call) const {
    if (call.frame.tape == nullptr) [[likely]]
      return call_function(call);
    const Site::Reply reply =
        site_.call_through_tape(call.frame, this, call.context.starting(), call.state,
                                has_children ? call.children : nullptr);
    insides(call.context).alarm = reply.alarm;
    return reply.status;
  }

  [[nodiscard]] std::optional<Status> refusal(Frame& frame) const {
    return plain ? std::nullopt : site_.refusal(frame);
  }

  void notify_end(Frame& frame, void* state, Status status) const {
    if (!plain && status != not_called) site_.notify_end(frame, state, status);
  }

  const Site site_;

 private:
  [[gnu::always_inline]] Status call_function(Call& call) const {
    const std::uint32_t faults = call.frame.faults;
    auto arguments = Signature<Function, State>::template arguments<plain>(call);
    if (!plain && call.frame.faults != faults) return not_called;
    return apply_for_status(function_, arguments);
  }

  const Function function_;
};

/// Gives what makes one of the two, whichever suits the site.
template <class Quick, class General, class... Functions>
auto callback_maker(Functions... functions) {  // NOLINT(performance-unnecessary-value-param)
  return [functions...](const Site& site) {
    return std::unique_ptr<Behavior>(site.plain
                                         ? static_cast<Behavior*>(new Quick(site, functions...))
                                         : new General(site, functions...));
  };
}

/// A condition, or an action that always finishes at once.
template <class Function, bool plain>
class InstantCallback final : public Invoker<NoState, Function, plain> {
 public:
  using Invoker<NoState, Function, plain>::Invoker;

  Status tick(Frame& frame, std::byte* /*state*/) const override {
    frame.reads |= this->site_.reads;
    if (const auto refusal = this->refusal(frame)) return *refusal;
    Context context(frame, true);
    Call call{frame, context, this->site_.operands};
    const Status status = this->invoke(call);
    this->notify_end(frame, nullptr, status);
    return as_result(status);
  }

  void halt(Frame& /*frame*/, std::byte* /*state*/) const override {}
};

/// An action, decorator or control that may run for many ticks.
/// Its state is an Alarm, the user's State, then the children's statuses and states.
template <class State, class Function, bool plain>
class LastingCallback final : public Invoker<State, Function, plain> {
 public:
  using Invoker<State, Function, plain>::Invoker;

  Status tick(Frame& frame, std::byte* state) const override {
    const Site& site = this->site_;
    frame.mark_impure();
    const auto alarm = load<Alarm>(state);
    if (!frame.is_due(alarm)) {
      frame.wake_at(alarm);
      return Status::running;
    }
    const bool starting = alarm == 0;
    if (starting) {
      if (const auto refusal = this->refusal(frame)) return *refusal;
      if (has_state && site.memory == 0) make_state<State>(site, state + sizeof(Alarm));
    }
    Context context(frame, starting);
    Children children(frame, site.children, state + site.children_offset);
    Call call{frame, context, site.operands, users_state(frame, state), &children};
    const Status status = this->invoke(call);
    if (status == Status::running) {
      const Alarm asked = insides(context).alarm;
      const Alarm next = asked != 0 ? asked : frame.tick + 1;
      store(state, next);
      frame.wake_at(next);
      return Status::running;
    }
    if constexpr (has_children) children.halt_all();
    if (!plain && status == not_called && !starting) site.notify_halt(frame, call.state);
    this->notify_end(frame, call.state, status);
    clear(state);
    return as_result(status);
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

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    return this->site_.list_running_children(state, parts);
  }

  void after_load(Frame& frame, std::byte* state) const override {
    if (load<Alarm>(state) != 0) this->site_.notify_load(frame, users_state(frame, state));
  }

 private:
  static constexpr bool has_state = !std::is_empty_v<State>;
  using Invoker<State, Function, plain>::has_children;

  void* users_state(Frame& frame, std::byte* state) const {
    const std::uint32_t memory = this->site_.memory;
    return has_state && memory != 0 ? frame.record + memory : state + sizeof(Alarm);
  }

  void clear(std::byte* state) const {
    store(state, Alarm{0});
    if (has_state && this->site_.memory == 0)
      std::memset(state + sizeof(Alarm), 0, size_of_state<State>(this->site_));
  }
};

/// What follows the user's State in a batched action's state.
enum class BatchPhase : std::uint8_t { idle, running, succeeded, failed, skipped };

/// An action whose later ticks run in one loop for all the agents that sleep in it.
template <class State, class Start, class Update, bool plain>
class BatchedCallback final : public Invoker<State, Start, plain> {
 public:
  BatchedCallback(const Site& site, const Start& start, const Update& update)
      : Invoker<State, Start, plain>(site, start), update_(update) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const Site& site = this->site_;
    frame.mark_impure();
    const auto phase = load<BatchPhase>(state + size());
    Status status{};
    if (phase == BatchPhase::idle) {
      if (const auto refusal = this->refusal(frame)) return *refusal;
      Context context(frame, true);
      Call call{frame, context, site.operands, make_state<State>(site, state)};
      status = this->invoke(call);
    } else if (phase == BatchPhase::running) {
      status = frame.tape == nullptr
                   ? update_(frame.agent(), *reinterpret_cast<State*>(state))
                   : site.call_through_tape(frame, nullptr, false, state, nullptr).status;
    } else {
      status = static_cast<Status>(static_cast<int>(phase) - 1);
    }
    if (status == Status::running) {
      store(state + size(), BatchPhase::running);
      // An agent has one place in the lanes; with two such actions it stays awake.
      if (frame.lane != 0 || site.lane == 0) frame.poll();
      frame.lane = site.lane;
      frame.lane_state = state;
      return Status::running;
    }
    this->notify_end(frame, state, status);
    std::memset(state, 0, size() + sizeof(BatchPhase));
    return as_result(status);
  }

  void halt(Frame& frame, std::byte* state) const override {
    if (load<BatchPhase>(state + size()) == BatchPhase::idle) return;
    if (frame.lane != 0 && frame.lane_state == state) frame.lane = 0;
    this->site_.notify_halt(frame, state);
    std::memset(state, 0, size() + sizeof(BatchPhase));
  }

  void after_load(Frame& frame, std::byte* state) const override {
    if (load<BatchPhase>(state + size()) != BatchPhase::idle) this->site_.notify_load(frame, state);
  }

 private:
  [[nodiscard]] std::size_t size() const { return size_of_state<State>(this->site_); }

  const Update update_;
};

template <class State, class Update>
void update_lane(const Update& shared_update, Lane& lane) {
  // Local copies: the compiler cannot know that the update's writes leave the originals alone.
  const Update update = shared_update;
  auto* const states = reinterpret_cast<State*>(lane.states);
  const std::byte* const records = lane.records;
  const std::uint32_t record_size = lane.record_size;
  const std::uint32_t first_index = lane.first_index;
  const std::uint16_t* const slots = lane.slots;
  Lane::Result* results = lane.results;
  for (std::uint32_t i = 0, count = lane.count; i != count; ++i) {
    const std::uint32_t slot = slots[i];
    const Agent agent{first_index + slot, load<std::uint32_t>(records + slot * record_size)};
    const Status status = update(agent, states[slot]);
    // Without a branch, which would be mispredicted whenever an action finishes.
    *results = {static_cast<std::uint16_t>(slot), static_cast<std::uint16_t>(status)};
    results += status != Status::running ? 1 : 0;
  }
  lane.count = static_cast<std::uint32_t>(results - lane.results);
}

}  // namespace wits::detail
