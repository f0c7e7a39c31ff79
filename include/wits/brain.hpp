#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "wits/diagnostics.hpp"
#include "wits/key.hpp"

namespace wits {

struct KeyInfo {
  std::string name;
  Type type;
  Scope scope = Scope::agent;
  OwnedValue initial;
  Location where;
  bool internal = false;  ///< Wits's own storage, or an entry local to a subtree.
};

/// A node of the compiled program. Each use of a subtree has nodes of its own.
struct NodeInfo {
  static constexpr std::uint32_t no_parent = ~0U;

  std::string kind;    ///< `sequence`, `use`, `action`, ...
  std::string target;  ///< The action or the behaviour that it runs, if any.
  std::string name;    ///< The label that its author gave it, if any.
  Location where;
  std::uint32_t parent = no_parent;
};

/// A compiled, immutable program that any number of agents, runtimes and threads share.
/// Copies are cheap and refer to the same program.
class Brain {
 public:
  explicit Brain(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] std::span<const KeyInfo> keys() const;
  [[nodiscard]] std::span<const NodeInfo> nodes() const;

  /// The key of this name; one that tests false if there is none that holds a `T`.
  template <class T = Value>
  [[nodiscard]] Key<T> key(std::string_view name) const {
    return Key<T>(find_key(name, ValueTraits<T>::type));
  }

  /// The text of a symbol that this brain mentions; empty for any other.
  [[nodiscard]] std::string_view symbol_name(Symbol symbol) const;

  friend bool operator==(const Brain&, const Brain&) = default;

 private:
  friend struct detail::Access;
  [[nodiscard]] const detail::Program& insides() const { return *program_; }
  [[nodiscard]] detail::KeyRef find_key(std::string_view name, Type type) const;

  std::shared_ptr<const detail::Program> program_;
};

}  // namespace wits
