#pragma once

#include <set>
#include <span>

#include "rules/solver/engine/alarm.hpp"
#include "rules/solver/engine/clingo.hpp"

namespace wits::asp {

class Grounding;

/// One of clingo's control objects, used for a single search so that nothing learnt carries over.
/// After the first failure, the remaining steps do nothing.
class Session {
 public:
  using OnModel = std::function<void(const clingo::Model*)>;

  explicit Session(const clingo::Api& api);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Parses a program and checks that it is safe. With a `recorder`, the ground program will go
  /// there, and not to the search.
  void parse(const std::string& text, Grounding* recorder = nullptr);
  /// `write` adds atoms and rules through the backend, and gives false if a call fails.
  void add(const std::function<bool(clingo::Backend*)>& write);
  void add_facts(std::span<const clingo::Symbol> facts);
  void limit(const Budget& budget, const Deadline& deadline);
  void ground();
  /// Calls `on_model` for the first answer, or when optimising for each better one.
  void search(Alarm& alarm, const OnModel& on_model);

  [[nodiscard]] bool ok() const { return !failed_; }
  /// The levels of the ground program's weak constraints, highest first.
  [[nodiscard]] const std::set<std::int32_t, std::greater<>>& levels() const { return levels_; }
  /// The outcome, the limit and the diagnostics.
  [[nodiscard]] Answer verdict() const;

 private:
  struct Callbacks;

  void check(bool succeeded);
  bool count_work(std::uint64_t rules);

  const clingo::Api& api_;
  clingo::Control* control_ = nullptr;
  Grounding* recorder_ = nullptr;
  std::vector<std::vector<clingo::Symbol>> given_;  ///< The facts, by predicate.
  Budget budget_;
  Deadline deadline_;
  std::uint64_t rules_ = 0;
  std::uint64_t callbacks_ = 0;
  std::set<std::int32_t, std::greater<>> levels_;
  Diagnostics diagnostics_;
  Limit limit_ = Limit::none;
  bool failed_ = false;
  bool found_ = false;
  bool has_cost_ = false;
};

}  // namespace wits::asp
