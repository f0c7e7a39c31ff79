#pragma once

// Giving up the GIL and taking it. While Python exits, it ends a daemon thread that asks for the
// GIL by unwinding its stack, which the runtime does not survive. Such a thread sleeps instead.

#include <pybind11/pybind11.h>

#include <chrono>
#include <memory>
#include <optional>
#include <thread>

namespace wits::python {

namespace py = pybind11;

/// `ask` may wait for the GIL, and throws nothing of its own.
template <class Ask>
auto or_sleep_until_exit(const Ask& ask) noexcept {
  try {
    return ask();
  } catch (...) {
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

template <class Work>
auto without_gil(const Work& work) {
  const auto retake = [](PyThreadState* state) {
    or_sleep_until_exit([state] { PyEval_RestoreThread(state); });
  };
  const std::unique_ptr<PyThreadState, decltype(retake)> released(PyEval_SaveThread());
  return work();
}

/// On any thread. Once Python is exiting, it leaves `work` undone.
template <class Work>
void with_gil(const Work& work) {
  if (Py_IsInitialized() == 0) return;
  std::optional<py::gil_scoped_acquire> held;
  or_sleep_until_exit([&] { held.emplace(); });
  work();
}

/// For a call from inside the runtime, during which Python may pass the GIL around.
template <class... Arguments>
py::object call_python(py::handle function, const Arguments&... arguments) {
  PyObject* const result = or_sleep_until_exit(
      [&] { return PyObject_CallFunctionObjArgs(function.ptr(), arguments.ptr()..., nullptr); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

}  // namespace wits::python
