#include "values.hpp"

#include <charconv>

#include "core/text.hpp"
#include "runtime/program.hpp"

namespace wits::python {
namespace {

/// A symbol whose name is not known is this, then its number.
constexpr std::string_view nameless_symbol = "#symbol:";

py::object from_errors(const char* name) { return py::module_::import("wits._errors").attr(name); }

[[noreturn]] void fail_type(std::string_view what, std::string_view wanted, py::handle object) {
  PyErr_Clear();
  fail(PyExc_TypeError, join(what, " must be ", wanted, ", not ", Py_TYPE(object.ptr())->tp_name));
}

bool is_truth(py::handle object) {
  return PyBool_Check(object.ptr()) ||
         std::string_view(Py_TYPE(object.ptr())->tp_name).starts_with("numpy.bool");
}

py::object whole_from(py::handle object, std::string_view what) {
  PyObject* const whole = is_truth(object) ? nullptr : PyNumber_Index(object.ptr());
  if (whole == nullptr) fail_type(what, "an int", object);
  return py::reinterpret_steal<py::object>(whole);
}

int int_from(py::handle object, std::string_view what) {
  int overflow = 0;
  const auto whole = PyLong_AsLongLongAndOverflow(whole_from(object, what).ptr(), &overflow);
  if (overflow != 0 || !std::in_range<int>(whole))
    fail(PyExc_OverflowError, join(what, " must fit in 32 bits"));
  return static_cast<int>(whole);
}

/// A copy, which whatever Python does while its items are converted cannot change.
py::tuple items_of(py::handle object, std::string_view what, std::string_view wanted) {
  const bool is_text = PyUnicode_Check(object.ptr()) || PyBytes_Check(object.ptr());
  PyObject* const items =
      is_text || PySequence_Check(object.ptr()) == 0 ? nullptr : PySequence_Tuple(object.ptr());
  if (items == nullptr) fail_type(what, wanted, object);
  return py::reinterpret_steal<py::tuple>(items);
}

}  // namespace

void fail(py::handle exception, std::string_view message) {
  PyErr_SetObject(exception.ptr(), python_text(message).ptr());
  throw py::error_already_set();
}

void check(Error error, std::string_view about) {
  if (error == Error::none) return;
  const std::string message = join(about, about.empty() ? "" : ": ", to_string(error));
  switch (error) {
    case Error::stale_agent: fail(from_errors("StaleAgentError"), message);
    case Error::unknown_key:
    case Error::unknown_event: fail(from_errors("UnknownNameError"), message);
    case Error::wrong_type: fail(PyExc_TypeError, message);
    case Error::in_step: fail(PyExc_RuntimeError, message);
    default: fail(PyExc_ValueError, message);
  }
}

void check(const Diagnostics& diagnostics) {
  if (!diagnostics.empty()) from_errors("report")(diagnostics_list(diagnostics));
}

void fail_unknown(std::string_view message, std::string_view name,
                  const std::vector<std::string_view>& known) {
  const std::string hint = did_you_mean(name, known);
  fail(from_errors("UnknownNameError"),
       join(message, " ", quote(name), hint.empty() ? "" : "; ", hint));
}

py::list diagnostics_list(const Diagnostics& diagnostics) {
  py::list all;
  for (const Diagnostic& one : diagnostics) {
    all.append(py::make_tuple(python_text(one.where.file_name()), one.where.line, one.where.column,
                              one.severity == Severity::error ? "error" : "warning",
                              python_text(one.message), python_text(one.hint)));
  }
  return all;
}

py::str python_text(std::string_view text) {
  PyObject* const made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

std::string_view text_view(py::handle text, std::string_view what) {
  if (!PyUnicode_Check(text.ptr())) fail_type(what, "a str", text);
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<std::size_t>(size)};
}

std::uint64_t handle_from(py::handle number, std::string_view what) {
  const std::uint64_t handle = PyLong_AsUnsignedLongLong(whole_from(number, what).ptr());
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return handle;
}

const KeyInfo& key_info(const Brain& brain, std::string_view name) {
  if (const Key<> key = brain.key(name)) return brain.keys()[detail::insides(key).index];
  std::vector<std::string_view> known;
  for (const KeyInfo& key : brain.keys()) {
    if (!key.internal) known.emplace_back(key.name);
  }
  fail_unknown(join("the brain ", quote(brain.name()), " has no key"), name, known);
}

bool declares_event(const Brain& brain, std::string_view event) {
  return detail::insides(brain).find_mailbox(Symbol(event)) != nullptr;
}

Type event_type(const Brain& brain, std::string_view event) {
  const detail::Program& program = detail::insides(brain);
  if (const detail::Mailbox* mailbox = program.find_mailbox(Symbol(event))) return mailbox->type;
  std::vector<std::string_view> known;
  for (const EventDeclaration& one : program.source->events) known.emplace_back(one.name.text);
  fail_unknown(join("the brain ", quote(brain.name()), " has no event"), event, known);
}

double number_from(py::handle object, std::string_view what) {
  const double number = PyFloat_AsDouble(object.ptr());
  if (number == -1 && PyErr_Occurred() != nullptr) fail_type(what, "a number", object);
  return number;
}

Vec3 vec3_from(py::handle object, std::string_view what) {
  const py::tuple items = items_of(object, what, "three numbers");
  if (items.size() != 3)
    fail(PyExc_ValueError, join(what, " must be three numbers, not ", items.size()));
  const auto at = [&](std::size_t i) { return static_cast<float>(number_from(items[i], what)); };
  return {at(0), at(1), at(2)};
}

Codec::Codec() {
  const py::module_ values = py::module_::import("wits._values");
  agent_class_ = values.attr("Agent");
  vec3_class_ = values.attr("Vec3");
  natural_type_ = values.attr("natural_type");
}

void Codec::learn(const Brain& brain) {
  for (const auto& [id, name] : detail::insides(brain).symbol_names)
    names_.try_emplace(id, python_text(name));
}

Symbol Codec::symbol(std::string_view name) {
  Symbol made(name);
  if (name.starts_with(nameless_symbol)) {
    std::from_chars(name.data() + nameless_symbol.size(), name.data() + name.size(), made.id);
  } else if (!names_.contains(made.id)) {
    names_.emplace(made.id, python_text(name));
  }
  return made;
}

py::list Codec::to_list(const Value& value, std::size_t first, std::size_t count) const {
  py::list items;
  for (std::size_t i = 0; i < count; ++i) items.append(to_python(value[first + i]));
  return items;
}

py::object Codec::to_python(const Value& value) const {
  if (value.type().shape == Shape::list) return to_list(value, 0, value.size());
  if (value.type().shape == Shape::grid) {
    py::list rows;
    for (std::size_t row = 0; row < value.rows(); ++row)
      rows.append(to_list(value, row * value.columns(), value.columns()));
    return rows;
  }
  switch (value.type().kind) {
    case Kind::boolean: return py::bool_(value.number() != 0);
    case Kind::int32: return py::int_(static_cast<int>(value.number()));
    case Kind::float32:
    case Kind::float64: return py::float_(value.number());
    case Kind::vec3: {
      const Vec3 point = value.vec3();
      return call_python(vec3_class_, py::float_(point.x), py::float_(point.y),
                         py::float_(point.z));
    }
    case Kind::entity: return value.entity() ? agent_class_(handle_of(value.entity())) : py::none();
    case Kind::string: return python_text(value.text());
    case Kind::symbol: {
      const std::uint64_t id = value.symbol().id;
      if (const auto name = names_.find(id); name != names_.end()) return name->second;
      return python_text(id == 0 ? "" : join(nameless_symbol, std::to_string(id)));
    }
    default: return py::none();
  }
}

Type Codec::natural_type(py::handle object, std::string_view what) const {
  const py::object spelling = call_python(natural_type_, object);
  const std::optional<Type> type = parse_type(text_view(spelling, what));
  if (!type) fail_type(what, "a bool, number, str, Vec3, Agent or list of these", object);
  return *type;
}

Value Codec::single(py::handle object, Kind kind, std::string_view what) {
  switch (kind) {
    case Kind::boolean:
      if (!is_truth(object)) fail_type(what, "a bool", object);
      return PyObject_IsTrue(object.ptr()) == 1;
    case Kind::int32: return int_from(object, what);
    case Kind::float32: return static_cast<float>(number_from(object, what));
    case Kind::float64: return number_from(object, what);
    case Kind::vec3: return vec3_from(object, what);
    case Kind::entity:
      return std::bit_cast<Agent>(object.is_none() ? 0 : handle_from(object, what));
    case Kind::symbol: return symbol(text_view(object, what));
    case Kind::string: return text_view(object, what);
    default:
      if (!object.is_none()) fail_type(what, "None", object);
      return {};
  }
}

OwnedValue Codec::collection(py::handle object, Type type, std::string_view what) {
  const bool is_grid = type.shape == Shape::grid;
  std::vector<py::tuple> rows;  // They keep the texts among `items` alive.
  if (!is_grid) rows.push_back(items_of(object, what, "a list"));
  for (const py::handle row : is_grid ? items_of(object, what, "a list of rows") : py::tuple())
    rows.push_back(items_of(row, what, "a list of rows"));
  std::vector<Value> items;
  for (const py::tuple& row : rows) {
    if (row.size() != rows[0].size())
      fail(PyExc_ValueError, join("the rows of ", what, " must have one length"));
    for (const py::handle item : row) items.push_back(single(item, type.kind, what));
  }
  const std::optional<OwnedValue> list = OwnedValue::list(type.kind, items);
  if (!list) check(Error::out_of_range, what);
  if (!is_grid) return *list;
  return list->view().as_grid(static_cast<std::uint32_t>(rows.empty() ? 0 : rows[0].size()));
}

OwnedValue Codec::from_python(py::handle object, Type type, std::string_view what) {
  if (type.kind == Kind::any) type = object.is_none() ? Type() : natural_type(object, what);
  return type.is_collection() ? collection(object, type, what)
                              : OwnedValue(single(object, type.kind, what));
}

}  // namespace wits::python
