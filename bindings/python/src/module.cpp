// wits._core, which only the package uses. wits/_core.pyi gives its signatures.

#include "host.hpp"

PYBIND11_MODULE(_core, module) {  // NOLINT
  using namespace wits::python;
  module.attr("version") = WITS_VERSION;
  HostClass host = bind_class<Host>(module, "Host");
  host.def(py::init<std::uint64_t, std::uint32_t, bool>()).def("close", &Host::close);
  bind_brains(module);
  bind_agents(host);
  bind_arrays(host);
  bind_instructions(host);
  bind_history(module, host);
  bind_stores(module, host);
  bind_commands(module);
}
