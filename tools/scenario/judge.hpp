#pragma once

#include "suite.hpp"

namespace wits::scenario {

/// One run of an action.
struct Performance {
  Role role = 0;
  std::string action;
  std::vector<OwnedValue> arguments;  ///< As they were at the start.
  std::uint64_t started = 0;
  Outcome outcome;
};

/// The present state of a test, as far as expectations need it.
struct Situation {
  [[nodiscard]] Value value_of(const Given& given) const {
    return given.entity ? Value(agents[*given.entity]) : given.value.view();
  }

  const Suite& suite;
  Runtime runtime;
  std::vector<Agent> agents;                     ///< By role.
  std::map<std::uint32_t, Performance> running;  ///< By serial.
};

/// Compares one step with its expectations as it happens, so that a long step needs no long log.
class Judge {
 public:
  Judge(const Step& step, const Situation& now);

  void started(const Performance& run);
  void ticked(const Performance& run);
  void halted(const Performance& run);

  /// What differed, at the end of the step.
  std::vector<Diagnostic> differences();

 private:
  [[nodiscard]] bool fits(const Wanted& wanted, const Value& value) const;
  [[nodiscard]] bool fits(const Pattern& pattern, const Performance& run) const;
  [[nodiscard]] std::string show(const Value& value) const;
  [[nodiscard]] std::string show(const Performance& run) const;
  [[nodiscard]] std::string now() const;
  [[nodiscard]] std::string history() const;
  void count(const std::vector<Pattern>& patterns, const Performance& run);
  void remember(const Performance& run, std::string_view what);
  void check_counts(const std::vector<Pattern>& patterns, std::string_view verb);
  void check_state();
  void check_beliefs();
  void differ(const Location& where, std::string message, std::string hint = {});

  const Expectations& expect_;
  Role role_;
  const Situation& now_;
  std::map<const void*, std::uint64_t> counts_;  ///< Matches, by the address of the expectation.
  std::size_t next_in_order_ = 0;
  std::vector<std::string> history_;
  std::vector<Diagnostic> differences_;
};

}  // namespace wits::scenario
