// Stepping, and agents one at a time.

#include "arrays.hpp"
#include "core/text.hpp"

namespace wits::python {
namespace {

void step(Host& host, py::handle seconds, py::handle callbacks) {
  const double dt = number_from(seconds, "dt");
  const Host::Use runtime(host);
  Error error = Error::none;
  host.perform(callbacks, [&] { error = runtime->step(dt); });
  check(error, "dt, which is from 0 to a day");
}

py::object spawn(Host& host, const Brain& brain, std::size_t count) {
  const Host::Use runtime(host);
  Array agents = Array::make(Kind::entity, count);
  for (Agent& agent : agents.items<Agent>()) {
    agent = runtime->spawn(brain);
    if (agent) continue;
    // Earlier faults are the last step's.
    Diagnostics cause;
    const Diagnostics& faults = runtime->faults();
    faults.empty() ? cause.error({}, "the agent cannot be spawned")
                   : cause.add(faults[faults.size() - 1]);
    check(cause);
  }
  host.know(brain);
  return agents.object();
}

void despawn(Host& host, py::handle agents, py::handle callbacks) {
  const Host::Use runtime(host);
  const Array given = Array::of_handles(agents);
  const std::vector<Agent> leaving(given.items<Agent>().begin(), given.items<Agent>().end());
  Error error = Error::none;
  host.perform(callbacks, [&] {
    for (const Agent agent : leaving) error = std::max(error, runtime->despawn(agent));
  });
  check(error);
}

py::object is_alive(Host& host, py::handle agent) {
  return py::bool_(Host::Use(host)->alive(agent_from(agent)));
}

py::object status_of(Host& host, py::handle handle) {
  const Host::Use runtime(host);
  const Agent agent = agent_from(handle);
  if (!runtime->alive(agent)) check(Error::stale_agent);
  const std::optional<Status> status = runtime->status(agent);
  return status ? py::object(py::int_(static_cast<int>(*status))) : py::none();
}

void set_interval(Host& host, py::handle agents, std::uint32_t steps) {
  const Host::Use runtime(host);
  const Array given = Array::of_handles(agents);
  Error error = Error::none;
  for (const Agent agent : given.items<Agent>())
    error = std::max(error, runtime->set_interval(agent, steps));
  check(error);
}

/// Refuses a key that belongs to an agent, and a group for a key that belongs to none.
const KeyInfo& shared_key(const Brain& brain, std::string_view name, std::int64_t group) {
  const KeyInfo& info = key_info(brain, name);
  const Scope wanted = group < 0 ? Scope::global : Scope::group;
  if (info.scope == wanted) return info;
  fail(PyExc_ValueError,
       join(quote(name), info.scope == Scope::group    ? " is a group's key, so give a group"
                         : info.scope == Scope::global ? " is a global key, so give no group"
                                                       : " is not shared, so give an agent"));
}

/// A `group` below 0 stands for a global key.
Group group_numbered(std::int64_t group) {
  return {static_cast<std::uint32_t>(std::max<std::int64_t>(group, 0))};
}

py::object get_shared(Host& host, py::handle key, std::int64_t group) {
  const Host::Use runtime(host);
  const std::string_view name = text_view(key, "a key");
  const Brain brain = host.brain_with(name);
  const Key<> found = brain.key(shared_key(brain, name, group).name);
  return host.codec.to_python(runtime->get(group_numbered(group), found).value_or(Value()));
}

void set_shared(Host& host, py::handle key, std::int64_t group, py::handle value) {
  const Host::Use runtime(host);
  const std::string_view name = text_view(key, "a key");
  const Brain brain = host.brain_with(name);
  const Type type = shared_key(brain, name, group).type;
  const OwnedValue given = host.codec.from_python(value, type, quote(name));
  check(runtime->set(group_numbered(group), brain.key(name), given.view()), quote(name));
}

/// To all if `to` is None.
void send(Host& host, py::handle to, py::handle event, py::handle value, py::handle from) {
  const Host::Use runtime(host);
  const std::string_view name = text_view(event, "an event");
  const std::string what = "the value of " + quote(name);
  if (!to.is_none()) {
    const Agent receiver = agent_from(to);
    const Type type = event_type(brain_of(*runtime, receiver), name);
    const OwnedValue given = host.codec.from_python(value, type, what);
    return check(runtime->send(receiver, Symbol(name), given, agent_from(from)), quote(name));
  }
  for (const Brain& brain : host.brains()) {
    if (!declares_event(brain, name)) continue;
    const OwnedValue given = host.codec.from_python(value, event_type(brain, name), what);
    return check(runtime->broadcast(Symbol(name), given), quote(name));
  }
  fail_unknown("no brain that was spawned in this runtime has the event", name, {});
}

void make_noise(Host& host, py::handle position, py::handle loudness, py::handle kind,
                py::handle source) {
  const Noise noise{vec3_from(position, "the position"),
                    static_cast<float>(number_from(loudness, "the loudness")),
                    host.codec.symbol(text_view(kind, "the kind")), agent_from(source)};
  check(Host::Use(host)->make_noise(noise), "the loudness");
}

py::object clock(Host& host) {
  const Host::Use runtime(host);
  return py::make_tuple(runtime->tick(), runtime->time(), runtime->agent_count());
}

py::object spawned(Host& host) {
  const Host::Use runtime(host);
  py::list pairs;
  for (const auto& [agent, parent] : runtime->spawned())
    pairs.append(py::make_tuple(host.codec.to_python(agent), host.codec.to_python(parent)));
  return pairs;
}

py::object despawned(Host& host) { return host.codec.to_python(Host::Use(host)->despawned()); }

py::object faults(Host& host) { return diagnostics_list(Host::Use(host)->faults()); }

}  // namespace

void bind_agents(HostClass& host) {
  host.def("step", step)
      .def("spawn", spawn)
      .def("despawn", despawn)
      .def("alive", is_alive)
      .def("status", status_of)
      .def("set_interval", set_interval)
      .def("get_shared", get_shared)
      .def("set_shared", set_shared)
      .def("send", send)
      .def("make_noise", make_noise)
      .def("clock", clock)
      .def("spawned", spawned)
      .def("despawned", despawned)
      .def("faults", faults);
}

}  // namespace wits::python
