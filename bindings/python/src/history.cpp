// Snapshots, saves, reloading, explanations and Studio.

#include <nlohmann/json.hpp>

#include "console.hpp"
#include "insight/json.hpp"
#include "instructions.hpp"
#include "wits/save.hpp"

namespace wits::python {
namespace {

struct HostSnapshot {
  Snapshot state;
  std::vector<Brain> brains;
};

HostSnapshot take_snapshot(Host& host) {
  const Host::Use runtime(host);
  HostSnapshot snapshot{.brains = {host.brains().begin(), host.brains().end()}};
  check(runtime->snapshot(snapshot.state));
  return snapshot;
}

void restore(Host& host, const HostSnapshot& snapshot) {
  const Host::Use runtime(host);
  check(runtime->restore(snapshot.state));
  host.know_only(snapshot.brains);
}

py::bytes save(Host& host, const std::string& host_data) {
  const Host::Use runtime(host);
  return checked(without_gil([&] { return save_runtime(*runtime, host_data); }));
}

py::tuple load_save(Host& host, const std::string& bytes, py::handle given, py::handle callbacks) {
  const Host::Use runtime(host);
  std::vector<Brain> brains;
  for (const py::handle brain : given) brains.push_back(brain.cast<const Brain&>());
  Result<Loaded> result = Diagnostics();
  host.perform(callbacks, [&] {
    result = load_runtime(*runtime, bytes, brains);
    // The state is replaced even if a function in an instruction's arguments has raised.
    if (result) with_gil([&] { host.know_only(brains); });
  });
  const Loaded loaded = checked(std::move(result));
  py::list instructions;
  for (const Resumed& resumed : loaded.instructions) {
    const std::vector<Value> arguments(resumed.arguments.begin(), resumed.arguments.end());
    instructions.append(instruction_fields(
        host, *runtime, {.ticket = resumed.ticket, .name = resumed.name, .arguments = arguments}));
  }
  return py::make_tuple(instructions, py::bytes(loaded.host_data));
}

void reload_brain(Host& host, const Brain& earlier, const Brain& edited, py::handle callbacks) {
  const Host::Use runtime(host);
  Diagnostics problems;
  host.perform(callbacks, [&] {
    problems = reload(*runtime, earlier, edited);
    if (problems.ok()) with_gil([&] { host.note_reload(earlier, edited); });
  });
  check(problems);
}

void watch_agent(Host& host, py::handle agent, bool on) {
  const Host::Use runtime(host);
  check(watch(*runtime, agent_from(agent), on));
}

/// As text, and as JSON. With a name, why it does not run that.
py::tuple explain(Host& host, py::handle handle, py::handle name) {
  const Host::Use runtime(host);
  const Agent agent = agent_from(handle);
  if (!runtime->alive(agent)) check(Error::stale_agent);
  const Explanation explanation = checked(
      name.is_none() ? why(*runtime, agent) : why_not(*runtime, agent, text_view(name, "a name")));
  return py::make_tuple(python_text(to_string(explanation)),
                        cli::json_text(insight::json_of(explanation)));
}

/// A `port` below 0 stands for the usual one.
std::string studio(Host& host, py::handle name, int port, const std::string& folder) {
  StudioOptions options{.name = std::string(text_view(name, "the name")), .folder = folder};
  if (port >= 0) options.port = static_cast<std::uint16_t>(port);
  return host.open_studio(options);
}

py::object state_hash(Host& host) { return py::int_(Host::Use(host)->state_hash()); }

}  // namespace

void bind_history(py::module_& module, HostClass& host) {
  bind_class<HostSnapshot>(module, "Snapshot");
  host.def("state_hash", state_hash)
      .def("snapshot", take_snapshot)
      .def("restore", restore)
      .def("save", save)
      .def("load", load_save)
      .def("reload", reload_brain)
      .def("record", &Host::record)
      .def("watch", watch_agent)
      .def("explain", explain)
      .def("studio", studio);
}

}  // namespace wits::python
