#pragma once

#include "runtime/worker.hpp"
#include "wits/why.hpp"

namespace wits::detail {

/// Takes down the reasons of the agent that a worker points at.
class Witness {
 public:
  /// What an expression gave for a target in this tick.
  struct Sample {
    const Expression* expression;
    Agent target;
    float number;
  };

  virtual ~Witness() = default;

  /// A blank reason of a node, in place of its last on this topic from the same source.
  virtual Reason& open(const Worker& worker, std::uint32_t of_node, std::string_view topic,
                       const void* source) = 0;
  /// Null if it has not seen the key change.
  [[nodiscard]] virtual const KeyChange* last_change(std::uint32_t key) const = 0;
  /// What the node's condition or number gave last; null if that is not known.
  [[nodiscard]] virtual const Reason* last_test(std::uint32_t /*of_node*/) const { return nullptr; }

  std::uint32_t node = NodeInfo::no_parent;  ///< The one that has the word.
  Reason* testing = nullptr;                 ///< That of the expression being evaluated.
  std::vector<Sample> samples;               ///< For those that cannot be evaluated twice.
};

/// A value for people: numbers to a few digits, symbols by name, entities with their brain.
std::string spell_value(const Worker& worker, const Value& value);
std::string spell_number(double number);
/// How long it is until an alarm: `2.5 s`, `3 ticks`.
std::string spell_wait(const Frame& frame, Alarm alarm);
/// The present value of a key. The worker must have a witness.
TermValue key_term(const Worker& worker, std::uint32_t key);

}  // namespace wits::detail
