#include "capi/calls.hpp"

#include "core/packing.hpp"
#include "core/text.hpp"
#include "runtime/worker.hpp"

namespace wits::capi {
namespace {

class ActiveCall;
/// Only by this can a pointer that the host kept too long be told from a good one.
thread_local ActiveCall* present_call = nullptr;

/// One call of the host's code, while it lasts.
class ActiveCall : public wits_call {
 public:
  ActiveCall(const HostAction& of, detail::Call& inner)
      : wits_call{of.desc.user, of.desc.state_size != 0 ? inner.state : nullptr},
        action(of),
        call(inner),
        worker(detail::worker_of(inner.frame)),
        outer_(std::exchange(present_call, this)) {
    child_count = inner.children != nullptr ? inner.children->size() : 0;
    if (is_pure()) return;
    const Context& context = inner.context;
    agent = to_c(context.id());
    tick = context.tick();
    time = context.time();
    dt = context.dt();
    starting = context.starting();
    status = static_cast<wits_status>(inner.status);
  }
  ActiveCall(const ActiveCall&) = delete;
  ~ActiveCall() { present_call = outer_; }

  [[nodiscard]] bool is_pure() const {
    return action.desc.form == WITS_FORM_CONDITION || action.desc.pure;
  }

  /// With its own copy of the contents, which a write by the callback might move.
  [[nodiscard]] wits_value kept(const Value& value) const {
    return to_c(has_contents(value.type()) ? worker.scratch.keep(value) : value);
  }

  [[nodiscard]] wits_value argument(std::size_t index) const {
    const detail::Operand& operand = call.operands[index];
    return kept(action.parameters[index].direction == Direction::in
                    ? operand.evaluate(worker)
                    : call.context.get(Key<>(operand.key)));
  }

  /// False after a fault.
  bool evaluate_arguments() {
    if (call.operands.empty()) return true;
    const std::uint32_t faults = worker.faults;
    const std::size_t count = call.operands.size();
    wits_value* const values =
        count <= few_.size() ? few_.data() : worker.scratch.take<wits_value>(count).data();
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_output = action.parameters[i].direction == Direction::out;
      values[i] = is_output ? wits_zero(WITS_KIND_NONE) : argument(i);
    }
    arguments = values;
    argument_count = count;
    return worker.faults == faults;
  }

  void fault(std::string_view what) const {
    call.context.fault(join(quote(action.name), " ", what));
  }

  /// False, with a fault, if it threw.
  template <class Function>
  bool invoke(const Function& function) noexcept {
    try {
      function();
      return true;
    } catch (const std::exception& thrown) {
      fault(join("threw an exception: ", thrown.what()));
    } catch (...) {
      fault("threw an exception");
    }
    action.wits->callback_failed = true;
    return false;
  }

  Status run_body(bool may_run) {
    wits_status given = WITS_FAILURE;
    invoke([&] { given = action.desc.run(this); });
    const std::optional<Status> result = status_from_c(given);
    if (result && (may_run || given == WITS_SUCCESS || given == WITS_FAILURE)) return *result;
    fault(join("gave the status ", given, ", which it cannot have"));
    return Status::failure;
  }

  const HostAction& action;
  detail::Call& call;
  detail::Worker& worker;
  Plan* plan = nullptr;
  Value returned;

 private:
  ActiveCall* outer_;
  std::array<wits_value, 4> few_;
};

enum class Needs : std::uint8_t { arguments, agent };

/// Runs `body(active)` if `call` is the present one.
template <class Function>
wits_error in_call(const wits_call* call, Needs needs, const Function& body) noexcept {
  ActiveCall* const active = present_call;
  if (call == nullptr) return WITS_ERROR_NULL;
  if (call != active) return WITS_ERROR_STALE_HANDLE;
  if (needs == Needs::agent && active->is_pure()) return WITS_ERROR_INVALID;
  try {
    return body(*active);
  } catch (const Refusal& refusal) {
    return refusal.code;
  } catch (...) {
    return WITS_ERROR_INTERNAL;
  }
}

/// The same for a function that gives a status.
template <class Function>
wits_status status_in_call(const wits_call* call, wits_status otherwise, const Function& body) {
  in_call(call, Needs::agent,
          [&](ActiveCall& active) { return otherwise = body(active), WITS_OK; });
  return otherwise;
}

/// The key, which must be one of the agent's brain.
Key<> own_key(const ActiveCall& active, const wits_key& key) {
  FoundKey found;
  if (const wits_error error = find_key(*active.action.wits, key, found)) refuse(error);
  if (active.worker.population->key_for(found.ref(Kind::any)) == detail::no_key) {
    refuse(WITS_ERROR_UNKNOWN_KEY);
  }
  return found.as();
}

wits_error write_in_call(const ActiveCall& active, const Key<>& key, const wits_value* value) {
  const std::uint32_t faults = active.worker.faults;
  active.call.context.set(key, checked(value, "the value"));
  return active.worker.faults == faults ? WITS_OK : WITS_ERROR_WRONG_TYPE;
}

Children& children_of(const ActiveCall& active) {
  if (active.call.children == nullptr) refuse(WITS_ERROR_INVALID);
  return *active.call.children;
}

}  // namespace

Status call_body(const HostAction& action, detail::Call& call) noexcept {
  ActiveCall active(action, call);
  if (!active.evaluate_arguments()) return detail::not_called;
  return active.run_body(action.desc.form == WITS_FORM_CALLBACK ||
                         action.desc.form == WITS_FORM_BATCHED);
}

Readiness call_prerequisite(const HostAction& action, detail::Call& call) noexcept {
  ActiveCall active(action, call);
  wits_readiness given = WITS_ABORT;
  active.invoke([&] { given = action.desc.prerequisite(&active); });
  if (given >= WITS_READY && given <= WITS_ABORT) return static_cast<Readiness>(given);
  active.fault(join("gave the readiness ", given, ", which is none"));
  return Readiness::abort;
}

void call_hook(const HostAction& action, wits_hook_fn hook, detail::Call& call) noexcept {
  ActiveCall active(action, call);
  active.invoke([&] { hook(&active); });
}

Value call_function(const HostAction& action, detail::Call& call) noexcept {
  const Type type = *from_c(action.desc.result);
  ActiveCall active(action, call);
  const std::uint32_t faults = call.frame.faults;
  if (!active.evaluate_arguments()) return Value::zero(type);
  if (active.run_body(false) == Status::success && active.returned.is_set()) return active.returned;
  if (call.frame.faults == faults) active.fault("gave no value");
  return Value::zero(type);
}

Status call_reasoner(const HostAction& action, Context& context, Plan& plan) noexcept {
  detail::Call call{detail::insides(context).frame, context};
  ActiveCall active(action, call);
  active.plan = &plan;
  const Status status = active.run_body(true);
  return status == Status::skipped ? Status::failure : status;
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_call_argument(const wits_call* call, size_t index, wits_value* value) {
  clear(value);
  return in_call(call, Needs::arguments, [&](ActiveCall& active) {
    if (index >= active.call.operands.size()) return WITS_ERROR_OUT_OF_RANGE;
    needed(value, "value");
    const bool is_evaluated = index < active.argument_count &&
                              active.action.parameters[index].direction == wits::Direction::in;
    *value = is_evaluated ? active.arguments[index] : active.argument(index);
    return WITS_OK;
  });
}

wits_error wits_call_output(const wits_call* call, size_t index, const wits_value* value) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) -> wits_error {
    if (index >= active.call.operands.size()) return WITS_ERROR_OUT_OF_RANGE;
    if (active.action.parameters[index].direction == wits::Direction::in) return WITS_ERROR_INVALID;
    return write_in_call(active, wits::Key<>(active.call.operands[index].key), value);
  });
}

wits_error wits_call_get(const wits_call* call, wits_key key, wits_value* value) {
  clear(value);
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    *needed(value, "value") = active.kept(active.call.context.get(own_key(active, key)));
    return WITS_OK;
  });
}

wits_error wits_call_set(const wits_call* call, wits_key key, const wits_value* value) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    return write_in_call(active, own_key(active, key), value);
  });
}

wits_error wits_call_random(const wits_call* call, double* number) {
  clear(number);
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    needed(number, "number");
    *number = active.call.context.random();
    return WITS_OK;
  });
}

wits_status wits_call_sleep_ticks(const wits_call* call, int64_t ticks) {
  return status_in_call(call, WITS_FAILURE, [&](ActiveCall& active) {
    return to_c(active.call.context.sleep_ticks(ticks));
  });
}

wits_status wits_call_sleep_seconds(const wits_call* call, double seconds) {
  return status_in_call(call, WITS_FAILURE, [&](ActiveCall& active) {
    return to_c(active.call.context.sleep_seconds(seconds));
  });
}

wits_error wits_call_send(const wits_call* call, const wits_event* event) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    const wits::Value value = checked(&needed(event, "event")->value, "the value");
    if (event->broadcast) {
      active.call.context.broadcast(from_c(event->name), value);
    } else {
      active.call.context.send(from_c(event->to), from_c(event->name), value);
    }
    return WITS_OK;
  });
}

wits_error wits_call_make_noise(const wits_call* call, const wits_noise* noise) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    const std::uint32_t faults = active.worker.faults;
    active.call.context.make_noise(from_c(*needed(noise, "noise")));
    return active.worker.faults == faults ? WITS_OK : WITS_ERROR_OUT_OF_RANGE;
  });
}

wits_error wits_call_spawn(const wits_call* call, wits_brain brain, const wits_setting* settings,
                           size_t count) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) -> wits_error {
    const Instance& wits = *active.action.wits;
    const BrainObject& of = wits.get<BrainObject>(brain);
    const auto given = array_of(settings, count, "settings");
    const auto converted = active.worker.scratch.take<wits::Setting>(count);
    for (std::size_t i = 0; i < count; ++i) {
      FoundKey key;
      if (const wits_error error = find_key(wits, given[i].key, key)) return error;
      if (key.owner != &of) return WITS_ERROR_UNKNOWN_KEY;
      converted[i] = {key.as(), checked(&given[i].value, "the value")};
    }
    active.call.context.spawn(of.brain, converted);
    return WITS_OK;
  });
}

wits_error wits_call_despawn(const wits_call* call, wits_agent agent) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    return active.call.context.despawn(from_c(agent)), WITS_OK;
  });
}

wits_error wits_call_fault(const wits_call* call, const char* message) {
  return in_call(call, Needs::arguments, [&](ActiveCall& active) {
    return active.call.context.fault(needed(message, "message")), WITS_OK;
  });
}

wits_status wits_call_tick_child(const wits_call* call, size_t index) {
  return status_in_call(call, WITS_FAILURE,
                        [&](ActiveCall& active) { return to_c(children_of(active).tick(index)); });
}

wits_error wits_call_halt_child(const wits_call* call, size_t index) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    if (index >= active.child_count) return WITS_ERROR_OUT_OF_RANGE;
    return children_of(active).halt(index), WITS_OK;
  });
}

wits_status wits_call_child_status(const wits_call* call, size_t index) {
  return status_in_call(call, WITS_NO_STATUS, [&](ActiveCall& active) {
    return to_c(children_of(active).status(index));
  });
}

wits_error wits_call_return(const wits_call* call, const wits_value* value) {
  return in_call(call, Needs::arguments, [&](ActiveCall& active) {
    if (active.action.desc.form != WITS_FORM_FUNCTION) return WITS_ERROR_INVALID;
    const std::optional<wits::Value> converted = wits::convert(
        checked(value, "the value"), *from_c(active.action.desc.result), active.worker.scratch);
    if (!converted) return WITS_ERROR_WRONG_TYPE;
    active.returned = wits::detail::keep_for_tick(active.worker, *converted);
    return WITS_OK;
  });
}

wits_error wits_call_add_step(const wits_call* call, const char* action,
                              const wits_value* arguments, size_t argument_count, uint32_t count) {
  return in_call(call, Needs::agent, [&](ActiveCall& active) {
    if (active.plan == nullptr) return WITS_ERROR_INVALID;
    const auto given = array_of(arguments, argument_count, "arguments");
    const auto values = active.worker.scratch.take<wits::Value>(argument_count);
    for (std::size_t i = 0; i < argument_count; ++i) values[i] = checked(&given[i], "an argument");
    active.plan->add(needed(action, "action"), values, count);
    return WITS_OK;
  });
}
