#pragma once

#include <cstdint>

#include "wits/detail/insides.hpp"
#include "wits/value.hpp"

namespace wits {

enum class Scope : std::uint8_t {
  agent,      ///< One value for each agent, which only it reads.
  published,  ///< One for each agent, which others read too, as `wolf.position`.
  group,      ///< One for each group of a kind: the key `herd.alarm` is shared by a herd.
  global,     ///< One for the whole runtime.
};

/// A group's number. An agent's int key named after the kind (`herd`) says which group it is in.
struct Group {
  static constexpr std::uint32_t limit = 1U << 20;
  std::uint32_t number = 0;
};

namespace detail {

struct Program;

/// The types that lie in an agent's record just as C++ lays them out.
template <class T>
concept Plain = std::same_as<T, bool> || std::same_as<T, int> || std::same_as<T, float> ||
    std::same_as<T, double> || std::same_as<T, Vec3> || std::same_as<T, Symbol> ||
    std::same_as<T, Agent>;

struct KeyRef {
  const Program* program = nullptr;
  /// The same as `program` when the value can be copied straight from `offset`; otherwise null.
  /// One comparison thus checks the brain, the type and the scope.
  const Program* direct = nullptr;
  std::uint32_t index = 0;
  std::uint32_t offset = 0;
  std::uint32_t bit = 0;  ///< This key in masks of what changed.
};

}  // namespace detail

/// A blackboard key of one brain, good while that brain lives. `Key<>` takes any type.
/// As an action's parameter, it asks for a key that the action may read and write.
template <class T = Value>
class Key {
 public:
  using ValueType = T;

  Key() = default;
  explicit Key(const detail::KeyRef& ref) : ref_(ref) {}

  /// False when the brain had no key of that name and type.
  explicit operator bool() const { return ref_.program != nullptr; }

 private:
  friend struct detail::Access;
  [[nodiscard]] const detail::KeyRef& insides() const { return ref_; }

  detail::KeyRef ref_;
};

}  // namespace wits
