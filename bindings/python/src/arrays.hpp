#pragma once

#include <pybind11/numpy.h>

#include "host.hpp"

namespace wits::python {

/// Whether NumPy holds values of this type just as Wits does. Others are Python objects.
constexpr bool is_numeric(Type type) {
  return !type.is_collection() && type.kind >= Kind::boolean && type.kind <= Kind::entity &&
         type.kind != Kind::symbol;
}

/// Calls `use` with a value of the C++ type for a numeric kind.
template <class Use>
auto with_type(Kind kind, const Use& use) {
  switch (kind) {
    case Kind::boolean: return use(bool{});
    case Kind::int32: return use(int{});
    case Kind::float32: return use(float{});
    case Kind::float64: return use(double{});
    case Kind::vec3: return use(Vec3{});
    default: return use(Agent{});
  }
}

/// A NumPy array whose items lie in a row, as C++ lays them out. Handles have the kind `entity`.
class Array {
 public:
  /// Its items are not set yet.
  static Array make(Kind kind, std::size_t count);
  static Array make_indices(std::size_t count);
  /// The object itself if it is such an array of `count` items, and otherwise a converted copy.
  static Array of(py::handle object, Kind kind, std::size_t count, std::string_view what);
  /// The same for any number of agents or tickets, or for one.
  static Array of_handles(py::handle object);

  template <class T>
  [[nodiscard]] std::span<T> items() const {
    return {static_cast<T*>(const_cast<void*>(array_.data())),
            static_cast<std::size_t>(array_.shape()[0])};
  }
  [[nodiscard]] py::object object() const { return array_; }

 private:
  explicit Array(py::handle array) : array_(py::reinterpret_borrow<py::array>(array)) {}

  py::array array_;
};

/// One array of values that `value_at` gives: of numbers, or else of Python's objects.
py::object column_of(const Codec& codec, Type type, std::size_t count,
                     const std::function<Value(std::size_t)>& value_at);

}  // namespace wits::python
