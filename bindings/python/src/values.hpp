#pragma once

// Values, handles and errors on their way between Wits and Python. All of it needs the GIL.

#include <bit>
#include <unordered_map>

#include "gil.hpp"
#include "wits/runtime.hpp"

namespace wits::python {

[[noreturn]] void fail(py::handle exception, std::string_view message);
/// Raises what stands for `error`, unless that is none. `about` begins the message.
void check(Error error, std::string_view about = {});
/// Raises InputError if there is an error among them, and otherwise warns of each.
void check(const Diagnostics& diagnostics);
template <class T>
T checked(Result<T> result) {
  check(result.diagnostics());
  return *std::move(result);
}
/// Raises KeyError, with the nearest of `known` as a hint.
[[noreturn]] void fail_unknown(std::string_view message, std::string_view name,
                               const std::vector<std::string_view>& known);
/// The fields of each, as tuples.
py::list diagnostics_list(const Diagnostics& diagnostics);

/// Bytes that are not UTF-8 are replaced.
py::str python_text(std::string_view text);
/// Good while `text` lives. Anything but a `str` is a TypeError.
std::string_view text_view(py::handle text, std::string_view what);

/// Python holds an agent as one number: its generation above its index.
static_assert(std::endian::native == std::endian::little, "arrays of agents are used in place");
inline std::uint64_t handle_of(Agent agent) { return std::bit_cast<std::uint64_t>(agent); }
std::uint64_t handle_from(py::handle number, std::string_view what);
inline Agent agent_from(py::handle number) {
  return std::bit_cast<Agent>(handle_from(number, "an agent"));
}

/// The key of this name; a KeyError if there is none.
const KeyInfo& key_info(const Brain& brain, std::string_view name);
bool declares_event(const Brain& brain, std::string_view event);
/// The type of what an event carries to agents of this brain; a KeyError if it has no such event.
Type event_type(const Brain& brain, std::string_view event);

/// Binds a class that cannot be pickled or copied: with old protocols, pybind11 would abort.
template <class T>
py::class_<T> bind_class(py::module_& module, const char* name) {
  const auto refuse = [](py::handle /*self*/) {
    fail(PyExc_TypeError, "this cannot be pickled or copied; use Runtime.save, or load it again");
  };
  return py::class_<T>(module, name).def("__reduce__", +refuse);
}

/// Keeps an object to one call at a time. The flag is only touched under the GIL.
class Turn {
 public:
  Turn(bool& busy, std::string_view complaint) : busy_(busy) {
    if (busy) fail(PyExc_RuntimeError, complaint);
    busy = true;
  }
  Turn(const Turn&) = delete;
  ~Turn() { busy_ = false; }

 private:
  bool& busy_;
};

/// Converts values. A symbol is a hash, so this remembers the names that it has met.
class Codec {
 public:
  Codec();

  void learn(const Brain& brain);
  [[nodiscard]] py::object to_python(const Value& value) const;
  /// `what` names the value in the message of a TypeError. For `any`, Python's type decides.
  OwnedValue from_python(py::handle object, Type type, std::string_view what);
  Symbol symbol(std::string_view name);

 private:
  [[nodiscard]] py::list to_list(const Value& value, std::size_t first, std::size_t count) const;
  [[nodiscard]] Type natural_type(py::handle object, std::string_view what) const;
  Value single(py::handle object, Kind kind, std::string_view what);
  OwnedValue collection(py::handle object, Type type, std::string_view what);

  py::object agent_class_;
  py::object vec3_class_;
  py::object natural_type_;
  std::unordered_map<std::uint64_t, py::object> names_;
};

double number_from(py::handle object, std::string_view what);
Vec3 vec3_from(py::handle object, std::string_view what);

}  // namespace wits::python
