#include "capi/host.hpp"

namespace wits::capi {
namespace {

/// Calls `act(runtime, item)` for each item, and gives the first error.
template <class T, class Act>
wits_error for_each_item(wits_runtime handle, const T* items, std::size_t count, const Act& act) {
  return change(handle, [&](Instance&, Runtime& runtime) -> wits_error {
    FirstError first;
    for (const T& item : array_of(items, count, "the array")) first.add(act(runtime, item));
    return first;
  });
}

wits_error send_event(Runtime& runtime, const wits_event& event) {
  Value value;
  if (const wits_error error = from_c(event.value, value)) return error;
  return to_c(event.broadcast
                  ? runtime.broadcast(from_c(event.name), value)
                  : runtime.send(from_c(event.to), from_c(event.name), value, from_c(event.from)));
}

wits_frame frame_of(Instance& wits, RuntimeObject& object) {
  const Runtime& runtime = *object.runtime;
  InstructionList& list = object.instructions;
  list.clear();
  for (const Instruction& instruction : runtime.instructions()) list.add(wits, instruction);
  object.faults.assign(runtime.faults());
  object.trace.clear();
  for (const TraceEvent& event : runtime.trace()) {
    object.trace.push_back({to_c(event.agent), event.node, static_cast<std::uint32_t>(event.what),
                            to_c(event.status)});
  }
  // Copies, because the hooks of an agent that the host despawns may add to the runtime's.
  object.spawned.assign(runtime.spawned().begin(), runtime.spawned().end());
  object.despawned.assign(runtime.despawned().begin(), runtime.despawned().end());
  wits_frame frame{runtime.tick(), runtime.time(), runtime.agent_count()};
  give_list(list.items, &frame.instructions, &frame.instruction_count);
  give_list(list.arguments, &frame.arguments, &frame.argument_count);
  give_list(same_bytes<const wits_spawned>(std::span(object.spawned)), &frame.spawned,
            &frame.spawned_count);
  give_list(same_bytes<const wits_agent>(std::span(object.despawned)), &frame.despawned,
            &frame.despawned_count);
  give_list(object.faults.items(), &frame.faults, &frame.fault_count);
  give_list(object.trace, &frame.trace, &frame.trace_count);
  return frame;
}

}  // namespace

void InstructionList::clear() {
  items.clear();
  arguments.clear();
}

void InstructionList::add(Instance& wits, const Instruction& instruction) {
  // Brains number the actions that they declare each in their own way, so the name decides.
  if (instruction.action >= known_.size()) known_.resize(instruction.action + 1);
  Known& known = known_[instruction.action];
  if (known.name.empty() || known.name != instruction.name) {
    known.id = wits.action_id(instruction.name);
    known.name = wits.action_names()[known.id];
  }
  const bool starts = instruction.order == Instruction::Order::start;
  items.push_back({to_c(instruction.ticket),
                   std::uint32_t{starts ? WITS_ORDER_START : WITS_ORDER_STOP}, known.id,
                   static_cast<std::uint32_t>(arguments.size()),
                   static_cast<std::uint32_t>(instruction.arguments.size())});
  for (const Value& argument : instruction.arguments) arguments.push_back(to_c(argument));
}

Runtime& RuntimeObject::own() {
  if (!made) refuse(WITS_ERROR_INVALID, "only its recording may change a replay");
  return *made;
}

void refuse_while_stepping(const RuntimeObject& object) {
  if (object.stepping) refuse(WITS_ERROR_IN_CALLBACK);
}

Agent living(const Runtime& runtime, wits_agent agent) {
  if (!runtime.alive(from_c(agent))) refuse(WITS_ERROR_STALE_AGENT);
  return from_c(agent);
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_create_runtime(wits_instance* instance, const wits_runtime_desc* desc,
                               wits_runtime* runtime) {
  clear(runtime);
  return run(instance, [&](Instance& wits) {
    needed(runtime, "runtime");
    auto object = std::make_unique<RuntimeObject>();
    make_runtime(wits, read_desc(desc, wits_default_runtime_desc), *object);
    *runtime = wits.add<wits_runtime>(std::move(object));
  });
}

wits_error wits_destroy_runtime(wits_runtime runtime) {
  return run(runtime.instance, [&](Instance& wits) {
    refuse_while_stepping(wits.get<RuntimeObject>(runtime));
    wits.remove(runtime.id);
  });
}

wits_error wits_spawn(wits_runtime runtime, wits_brain brain, wits_agent* agents, size_t count) {
  if (agents != nullptr && count <= UINT32_MAX) std::fill_n(agents, count, wits_agent{});
  return change(runtime, [&](Instance& wits, wits::Runtime& into) {
    const wits::Brain& of = wits.get<BrainObject>(brain).brain;
    for (wits_agent& agent : array_of(agents, count, "agents")) {
      agent = to_c(into.spawn(of));
      if (agent.generation == 0) throw Refusal{WITS_ERROR_DIAGNOSTICS, into.faults()};
    }
  });
}

wits_error wits_despawn(wits_runtime runtime, const wits_agent* agents, size_t count) {
  return for_each_item(runtime, agents, count, [](wits::Runtime& from, wits_agent agent) {
    return from.despawn(from_c(agent));
  });
}

bool wits_alive(wits_runtime runtime, wits_agent agent) {
  const Instance* const wits = Instance::of(runtime.instance);
  const RuntimeObject* const object =
      wits != nullptr ? wits->find<RuntimeObject>(runtime) : nullptr;
  return object != nullptr && object->runtime->alive(from_c(agent));
}

wits_error wits_brain_of(wits_runtime runtime, wits_agent agent, wits_brain* brain) {
  clear(brain);
  return look_at(runtime, [&](Instance& wits, const wits::Runtime& in) {
    needed(brain, "brain");
    const wits::Brain its = *in.brain(living(in, agent));
    for (const auto& [id, object] : wits.objects()) {
      if (object->is == BrainObject::tag && static_cast<BrainObject&>(*object).brain == its) {
        *brain = {wits.outside(), id};
        return;
      }
    }
    *brain = add_brain(wits, its, SIZE_MAX);
  });
}

wits_error wits_status_of(wits_runtime runtime, const wits_agent* agents, size_t count,
                          wits_status* statuses) {
  return look_at(runtime, [&](Instance&, const wits::Runtime& in) -> wits_error {
    array_of(agents, count, "agents");
    FirstError first;
    for (wits_status& status : array_of(statuses, count, "statuses")) {
      const wits::Agent agent = from_c(agents[&status - statuses]);
      status = to_c(in.status(agent));
      if (!in.alive(agent)) first.add(WITS_ERROR_STALE_AGENT);
    }
    return first;
  });
}

wits_error wits_set_intervals(wits_runtime runtime, const wits_agent* agents, size_t count,
                              const uint32_t* steps) {
  return for_each_item(runtime, agents, count, [&](wits::Runtime& in, const wits_agent& agent) {
    return in.set_interval(from_c(agent), needed(steps, "steps")[&agent - agents]);
  });
}

wits_error wits_place(wits_runtime runtime, const wits_placement* placements, size_t count) {
  return change(runtime, [&](Instance&, wits::Runtime& in) {
    const wits::Error error =
        in.place(same_bytes<const wits::Placement>(array_of(placements, count, "placements")));
    if (error == wits::Error::unknown_key)
      refuse(to_c(error), "an agent's brain has no position", "give it senses or tags");
    return to_c(error);
  });
}

wits_error wits_make_noises(wits_runtime runtime, const wits_noise* noises, size_t count) {
  return for_each_item(runtime, noises, count, [](wits::Runtime& in, const wits_noise& noise) {
    return in.make_noise(from_c(noise));
  });
}

wits_error wits_send(wits_runtime runtime, const wits_event* events, size_t count) {
  return for_each_item(runtime, events, count, send_event);
}

wits_error wits_step(wits_runtime runtime, double dt) {
  return run(runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(runtime);
    refuse_while_stepping(object);
    wits::Runtime& stepped = object.own();
    const auto finish = [](bool* stepping) { *stepping = false; };
    const std::unique_ptr<bool, decltype(finish)> guard(&(object.stepping = true), finish);
    const wits::Error error = stepped.step(dt);
    if (error == wits::Error::out_of_range)
      refuse(to_c(error),
             "dt is not from 0 to 86,400 seconds, or the runtime's clock is at its end");
    return to_c(error);
  });
}

wits_error wits_read_frame(wits_runtime runtime, wits_frame* frame, size_t size) {
  fill(frame, size);
  return run(runtime.instance, [&](Instance& wits) {
    give(frame, size, frame_of(wits, wits.get<RuntimeObject>(runtime)));
  });
}

wits_error wits_complete(wits_runtime runtime, const wits_result* results, size_t count) {
  return change(runtime, [&](Instance&, wits::Runtime& in) -> wits_error {
    FirstError first;
    bool any_stale = false;
    for (const wits_result& result : array_of(results, count, "results")) {
      const std::optional<wits::Status> status = status_from_c(result.status);
      const wits::Error error =
          status ? in.complete(from_c(result.ticket), *status) : wits::Error::out_of_range;
      if (error == wits::Error::stale_ticket) {
        any_stale = true;
      } else if (error != wits::Error::none) {
        first.add(error);
      }
    }
    if (any_stale) first.add(WITS_ERROR_STALE_TICKET);
    return first;
  });
}

wits_error wits_state_hash(wits_runtime runtime, uint64_t* hash) {
  clear(hash);
  return look_at(runtime, [&](Instance&, const wits::Runtime& of) {
    *needed(hash, "hash") = of.state_hash();
  });
}

wits_error wits_read_counters(wits_runtime runtime, wits_counters* counters, size_t size) {
  fill(counters, size);
  return look_at(runtime, [&](Instance&, const wits::Runtime& of) {
    const wits::JobCounters jobs = of.job_counters();
    give(counters, size,
         {of.memory_used(), jobs.requested, jobs.finished, jobs.waiting, jobs.longest_wait,
          jobs.work, jobs.plans, jobs.replans, jobs.solves, jobs.cache_hits,
          jobs.last_step_seconds});
  });
}
