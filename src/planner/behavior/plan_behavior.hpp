#pragma once

#include "planner/behavior/plan_cache.hpp"
#include "planner/behavior/situation.hpp"

namespace wits::planner {

/// The `plan` node. Before each step it simulates the rest of its plan from the present state.
/// During a step it does so when a key that the model reads has changed and, if the model reads
/// more than keys, at a period.
class PlanBehavior final : public detail::PlanNode {
 public:
  PlanBehavior(detail::Compiler& compiler, const detail::Bound& bound);
  detail::Compiled compile(detail::Compiler& compiler, const detail::Bound& bound);

  // For its job.
  [[nodiscard]] const BrainModel& model() const { return model_; }
  /// Binds the selectors and reads the state. It adds the work that this took.
  Request make_request(detail::Worker& worker, std::uint64_t& work) const;
  [[nodiscard]] PlanCache& cache(const detail::Worker& worker) const;
  void answer(const detail::Turn& turn, const Finding& finding) const;

 private:
  /// What the last check saw. The values that the running action should leave follow it.
  struct Seen {
    std::uint64_t digest;
    detail::Alarm next_check;
  };

  bool is_needless(detail::Worker& worker) const override;
  Verdict check_before(detail::Worker& worker, Rest rest) const override;
  Verdict check_during(detail::Worker& worker, Rest rest) const override;
  void watch(detail::Worker& worker) const override;
  bool complete(detail::Worker& worker, std::uint32_t action) const override;

  /// Simulates the steps but for the first `done` repeats of the first.
  Verdict check_rest(detail::Worker& worker, const Situation& now, Rest rest) const;
  Verdict broken_by(detail::Worker& worker, const Failure& failure) const;
  [[nodiscard]] std::uint64_t digest(const detail::Worker& worker) const;
  void note_check(detail::Worker& worker) const;
  [[nodiscard]] std::byte* expected(const detail::Worker& worker, std::size_t effect) const {
    return worker.record + seen_ + sizeof(Seen) + effect * sizeof(double);
  }

  BrainModel model_;
  Source weight_;
  std::uint64_t max_work_ = 0;
  double recheck_ = 0;
  std::uint32_t cache_;
  std::uint32_t seen_ = 0;
  std::vector<std::uint32_t> watched_keys_;
};

/// A search as a job.
const detail::WorkType& planning_work();

}  // namespace wits::planner
