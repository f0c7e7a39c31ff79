#pragma once

#include "runtime/worker.hpp"
#include "wits/why.hpp"

namespace wits::detail {

/// Takes down the reasons of the agent that a worker points at.
class Witness {
 public:
  virtual ~Witness() = default;

  /// A blank reason of a node, in place of its last on this topic.
  virtual Reason& open(const Worker& worker, std::uint32_t of_node, std::string_view topic) = 0;
  /// Null if it has not seen the key change.
  [[nodiscard]] virtual const Change* last_change(std::uint32_t key) const = 0;

  std::uint32_t node = NodeInfo::no_parent;  ///< The one that has the word.
  Reason* testing = nullptr;                 ///< That of the expression being evaluated.
};

/// A value for people: numbers to a few digits, symbols by name, entities with their brain.
std::string spell_value(const Worker& worker, const Value& value);
std::string spell_number(double number);

}  // namespace wits::detail
