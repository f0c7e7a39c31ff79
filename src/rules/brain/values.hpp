#pragma once

// Between the blackboard's values and ASP's terms.

#include "rules/solver/terms.hpp"
#include "runtime/worker.hpp"

namespace wits::rules {

/// How one agent's values are spelt in the facts and answers of one rule brain.
class Spelling {
 public:
  /// With `alone`, the facts name no other entity. The agent's id is then 1, so that all agents
  /// have the same possible facts and can share one grounding.
  Spelling(detail::Worker& worker, bool alone) : worker_(worker), alone_(alone) {}

  [[nodiscard]] detail::Worker& worker() const { return worker_; }
  [[nodiscard]] std::int32_t id_of(Agent agent) const;

  /// Adds the term for a single value. A `scale` of 0 is none. False after a fault.
  bool write(const Value& value, double scale, asp::Terms& to, detail::Spot spot) const;
  /// Nothing if the term is no value of this type. A text's contents stay in the term.
  [[nodiscard]] std::optional<Value> read(asp::Term term, Type type, double scale = 0) const;

 private:
  [[nodiscard]] std::optional<Value> read_entity(asp::Term term) const;
  [[nodiscard]] std::optional<Value> read_untyped(asp::Term term) const;
  [[nodiscard]] const std::string* name_of(Symbol symbol) const;

  detail::Worker& worker_;
  bool alone_;
};

/// The nearest integer to `number` times `scale`; nothing if it does not fit 32 bits.
std::optional<std::int32_t> scaled(double number, double scale);
/// The letters of a string or a constant.
std::optional<std::string_view> word_of(asp::Term term);
/// Why `read` gave nothing.
std::string mismatch(asp::Term term, Type type);

}  // namespace wits::rules
