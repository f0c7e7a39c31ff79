// Keys and places, of one agent or of many.

#include "arrays.hpp"

#include "core/text.hpp"

namespace wits::python {
namespace {

py::dtype dtype_of(Kind kind) {
  return with_type(kind, []<class T>(T) {
    if constexpr (std::is_arithmetic_v<T>) return py::dtype::of<T>();
    return std::same_as<T, Vec3> ? py::dtype::of<float>() : py::dtype::of<std::uint64_t>();
  });
}

/// Whether the object is an array that can be read in place, of any length.
bool fits(py::handle object, Kind kind) {
  if (!py::isinstance<py::array>(object)) return false;
  const auto array = py::reinterpret_borrow<py::array>(object);
  constexpr int in_a_row = int{py::array::c_style} | py::detail::npy_api::NPY_ARRAY_ALIGNED_;
  const bool has_shape =
      kind == Kind::vec3 ? array.ndim() == 2 && array.shape()[1] == 3 : array.ndim() == 1;
  return has_shape && (array.flags() & in_a_row) == in_a_row &&
         py::detail::npy_api::get().PyArray_EquivTypes_(array.dtype().ptr(), dtype_of(kind).ptr());
}

py::object from_values(const char* name) { return py::module_::import("wits._values").attr(name); }

/// Python's ints and NumPy's scalars, as against lists and arrays.
bool is_one(py::handle object) { return PySequence_Check(object.ptr()) == 0; }

Value read_key(const Runtime& runtime, Agent agent, std::string_view name) {
  const Brain brain = brain_of(runtime, agent);
  return runtime.get(agent, brain.key(key_info(brain, name).name)).value_or(Value());
}

/// The brain that gives a key of these agents its type.
Brain leading_brain(const Host& host, const Runtime& runtime, std::span<const Agent> agents,
                    std::string_view key) {
  for (const Agent agent : agents) {
    if (std::optional<Brain> brain = runtime.brain(agent)) return *std::move(brain);
  }
  if (!agents.empty()) check(Error::stale_agent);
  return host.brain_with(key);
}

py::object get_key(Host& host, py::handle who, py::handle key) {
  const Host::Use runtime(host);
  const std::string_view name = text_view(key, "a key");
  if (is_one(who)) return host.codec.to_python(read_key(*runtime, agent_from(who), name));
  const Array handles = Array::of_handles(who);
  const std::span<const Agent> agents = handles.items<Agent>();
  const Brain brain = leading_brain(host, *runtime, agents, name);
  const Type type = key_info(brain, name).type;
  if (is_numeric(type)) {
    const Array values = Array::make(type.kind, agents.size());
    const Error error = with_type(type.kind, [&]<class T>(T) {
      return runtime->get<T>(agents, brain.key<T>(name), values.items<T>());
    });
    if (error == Error::none) return values.object();
  }
  // One by one, which allows for several brains and tells just what is wrong.
  return column_of(host.codec, type, agents.size(), [&](std::size_t i) {
    const Value value = read_key(*runtime, agents[i], name);
    if (is_numeric(type) && value.type() != type)
      fail(PyExc_TypeError, join("these agents' brains give ", quote(name), " different types"));
    return value;
  });
}

/// Writes every agent that it can, and then raises for one that it could not.
void write_each(Runtime& runtime, std::span<const Agent> agents, std::string_view name,
                const std::function<Value(std::size_t)>& value_at) {
  Error first = Error::none;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    const std::optional<Brain> brain = runtime.brain(agents[i]);
    const Error error =
        brain ? runtime.set(agents[i], brain->key(name), value_at(i)) : Error::stale_agent;
    if (first == Error::none) first = error;
  }
  check(first, quote(name));
}

void set_objects(Host& host, Runtime& runtime, std::span<const Agent> agents, const KeyInfo& key,
                 py::handle values) {
  const std::string what = quote(key.name);
  std::vector<OwnedValue> converted;
  for (const py::handle value : from_values("one_each")(values, agents.size(), python_text(what)))
    converted.push_back(host.codec.from_python(value, key.type, what));
  write_each(runtime, agents, key.name, [&](std::size_t i) { return converted.at(i).view(); });
}

/// `values` as an array, or one of them `count` times.
Array spread(Codec& codec, py::handle values, const KeyInfo& key, std::size_t count) {
  const Kind kind = key.type.kind;
  if (!is_one(values)) return Array::of(values, kind, count, key.name);
  const OwnedValue value = codec.from_python(values, kind, quote(key.name));
  Array all = Array::make(kind, count);
  with_type(kind,
            [&]<class T>(T) { std::ranges::fill(all.items<T>(), ValueTraits<T>::from(value)); });
  return all;
}

void set_key(Host& host, py::handle who, py::handle key, py::handle values) {
  const Host::Use runtime(host);
  const std::string_view name = text_view(key, "a key");
  if (is_one(who)) {
    const Agent agent = agent_from(who);
    const Brain brain = brain_of(*runtime, agent);
    const OwnedValue value =
        host.codec.from_python(values, key_info(brain, name).type, quote(name));
    return check(runtime->set(agent, brain.key(name), value.view()), quote(name));
  }
  const Array handles = Array::of_handles(who);
  const std::span<const Agent> agents = handles.items<Agent>();
  const Brain brain = leading_brain(host, *runtime, agents, name);
  const KeyInfo& info = key_info(brain, name);
  if (!is_numeric(info.type)) return set_objects(host, *runtime, agents, info, values);
  const Array given = spread(host.codec, values, info, agents.size());
  with_type(info.type.kind, [&]<class T>(T) {
    const std::span<const T> items = given.items<T>();
    if (runtime->set<T>(agents, brain.key<T>(name), items) == Error::none) return;
    write_each(*runtime, agents, name, [&](std::size_t i) { return Value(items[i]); });
  });
}

void place(Host& host, py::handle who, py::handle positions, py::handle facings) {
  const Host::Use runtime(host);
  const Array handles = Array::of_handles(who);
  const std::span<const Agent> agents = handles.items<Agent>();
  const Array at = Array::of(positions, Kind::vec3, agents.size(), "position");
  std::vector<Placement> placements(agents.size());
  const std::span<const Vec3> points = at.items<Vec3>();
  for (std::size_t i = 0; i < agents.size(); ++i) placements[i] = {agents[i], points[i]};
  if (!facings.is_none()) {
    const Array towards = Array::of(facings, Kind::vec3, agents.size(), "facing");
    const std::span<const Vec3> directions = towards.items<Vec3>();
    for (std::size_t i = 0; i < agents.size(); ++i) placements[i].facing = directions[i];
  }
  check(runtime->place(placements), "'position'");
}

}  // namespace

Array Array::make(Kind kind, std::size_t count) {
  const auto length = static_cast<py::ssize_t>(count);
  return Array(kind == Kind::vec3 ? py::array(dtype_of(kind), {length, py::ssize_t{3}})
                                  : py::array(dtype_of(kind), length));
}

Array Array::make_indices(std::size_t count) {
  return Array(py::array(py::dtype::of<py::ssize_t>(), static_cast<py::ssize_t>(count)));
}

Array Array::of(py::handle object, Kind kind, std::size_t count, std::string_view what) {
  const auto is_ready = [&](py::handle array) {
    return fits(array, kind) && py::len(array) == count;
  };
  if (is_ready(object)) return Array(object);
  const py::object converted =
      from_values("column")(object, dtype_of(kind), count, kind == Kind::vec3, python_text(what));
  if (!is_ready(converted)) check(Error::wrong_type, quote(what));
  return Array(converted);
}

Array Array::of_handles(py::handle object) {
  if (fits(object, Kind::entity)) return Array(object);
  if (!is_one(object)) return of(object, Kind::entity, py::len(object), "handles");
  Array one = make(Kind::entity, 1);
  one.items<std::uint64_t>()[0] = handle_from(object, "an agent or a ticket");
  return one;
}

py::object column_of(const Codec& codec, Type type, std::size_t count,
                     const std::function<Value(std::size_t)>& value_at) {
  if (!is_numeric(type)) {
    // NumPy starts such an array with null pointers.
    py::array objects(py::dtype(py::detail::npy_api::NPY_OBJECT_), static_cast<py::ssize_t>(count));
    auto* const items = static_cast<PyObject**>(objects.mutable_data());
    for (std::size_t i = 0; i < count; ++i) items[i] = codec.to_python(value_at(i)).release().ptr();
    return objects;
  }
  const Array column = Array::make(type.kind, count);
  with_type(type.kind, [&]<class T>(T) {
    const std::span<T> items = column.items<T>();
    for (std::size_t i = 0; i < count; ++i) items[i] = ValueTraits<T>::from(value_at(i));
  });
  return column.object();
}

void bind_arrays(HostClass& host) {
  host.def("get", get_key).def("set", set_key).def("place", place);
}

}  // namespace wits::python
