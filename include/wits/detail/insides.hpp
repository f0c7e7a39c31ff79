#pragma once

// Nothing in wits::detail is promised: it serves the public headers' templates and Wits itself.

namespace wits::detail {

/// The one friend of the public classes.
struct Access {
  template <class T>
  static decltype(auto) insides(T& object) {
    return object.insides();
  }
};

/// What lies behind a public object, such as a Runtime's Engine or a Brain's Program.
template <class T>
decltype(auto) insides(T&& object) {
  return Access::insides(object);
}

}  // namespace wits::detail
