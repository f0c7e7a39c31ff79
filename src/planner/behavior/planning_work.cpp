#include "planner/behavior/plan_behavior.hpp"
#include "planner/search/search.hpp"
#include "runtime/engine.hpp"

namespace wits::planner {
namespace {

using detail::Turn;
using detail::TurnResult;

/// The job is charged whole allowances until they cover its search. Its turns thus depend on the
/// search's total alone, whether that is found by searching or in the cache.
class Planning final : public detail::Work {
 public:
  explicit Planning(Memory* memory) : search_(memory), key_(memory), finding_(memory) {}

  void assign(const Work& other) override { *this = static_cast<const Planning&>(other); }

  void hash(Hasher& hasher) const override {
    hasher.add(key_hash_);
    hasher.add(charged_);
  }

  TurnResult start(const Turn& turn) override {
    const auto& node = static_cast<const PlanBehavior&>(turn.site);
    const JobOptions& options = turn.worker.engine->options.jobs;
    std::uint64_t preparing = 0;
    search_.start(node.model().domain, node.make_request(turn.worker, preparing));
    start_work_ = search_.work();
    preparing += start_work_;
    charged_ = 0;
    known_ = search_.status() != SearchStatus::searching;
    if (known_) {
      take_finding();
    } else if (options.cache) {
      key_hash_ = search_.write_key(key_);
      known_ = node.cache(turn.worker).find(node.model().domain, key_hash_, key_, finding_);
      turn.counters.cache_hits += known_ ? 1 : 0;
      if (options.seconds_per_step > 0) finding_.work = 0;
    }
    TurnResult result = resume(turn);
    if (result.next != TurnResult::Next::done && !options.cache)
      key_hash_ = search_.write_key(key_);
    result.work += preparing;
    return result;
  }

  TurnResult resume(const Turn& turn) override {
    const auto& node = static_cast<const PlanBehavior&>(turn.site);
    const std::uint64_t before = std::exchange(charged_, charged_ + turn.allowance);
    const std::uint64_t spent = search_.work() - start_work_;
    if (!known_ && spent <= charged_ &&
        search_.advance(charged_ - spent + 1) != SearchStatus::searching) {
      known_ = true;
      take_finding();
      if (turn.worker.engine->options.jobs.cache) {
        node.cache(turn.worker).add(node.model().domain, key_hash_, key_, finding_);
      }
    }
    if (!known_ || finding_.work > charged_) return {TurnResult::Next::more, turn.allowance};
    node.answer(turn, finding_);
    return {TurnResult::Next::done, finding_.work - before};
  }

  void abandon() override { search_.cancel(); }

 private:
  void take_finding() {
    finding_.steps.assign(search_.plan().begin(), search_.plan().end());
    finding_.cost = search_.cost();
    finding_.failure = search_.failure();
    finding_.work = search_.work() - start_work_;
  }

  Search search_;
  Buffer<std::uint64_t> key_;
  std::uint64_t key_hash_ = 0;
  std::uint64_t start_work_ = 0;
  std::uint64_t charged_ = 0;
  bool known_ = false;  ///< `finding_` is the result.
  Finding finding_;
};

}  // namespace

const detail::WorkType& planning_work() { return detail::work_type<Planning>; }

}  // namespace wits::planner
