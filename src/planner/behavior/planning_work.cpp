#include "planner/behavior/kept_request.hpp"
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
  explicit Planning(Memory* memory)
      : search_(memory), key_(memory), finding_(memory), request_(memory) {}

  void assign(const Work& other) override { *this = static_cast<const Planning&>(other); }

  void hash(Hasher& hasher) const override {
    hasher.add(key_hash_);
    hasher.add(charged_);
  }

  /// A search is saved as its request, since the same work on that gives the same search.
  void save(detail::ArchiveWriter& out) const override {
    request_.save(out);
    out.number(charged_);
  }

  void load(detail::ArchiveReader& in, const detail::JobSite& site) override {
    const Domain& domain = static_cast<const PlanBehavior&>(site).model().domain;
    request_.load(in, domain);
    charged_ = in.number();
    if (!in.ok() || !in.expect(search_.start(domain, request_.view()) == SearchStatus::searching))
      return;
    start_work_ = search_.work();
    key_hash_ = search_.write_key(key_);
    known_ = false;
    search_.advance(charged_ + 1);
  }

  TurnResult start(const Turn& turn) override {
    const auto& node = static_cast<const PlanBehavior&>(turn.site);
    const JobOptions& options = turn.worker.engine->options.jobs;
    std::uint64_t preparing = 0;
    Request request = node.make_request(turn.worker, preparing);
    const planner::Context asked = std::move(request.context);
    request.context = request_.listen_to(asked);
    search_.start(node.model().domain, request);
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
      if (options.seconds_per_step > 0) use_cache_in_real_time(*turn.worker.engine);
    }
    TurnResult result = resume(turn);
    if (result.next != TurnResult::Next::done) {
      request_.keep(request);
      if (!options.cache) key_hash_ = search_.write_key(key_);
    }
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
  /// A result from the cache costs nothing. A replay has another cache, so it does as was recorded.
  void use_cache_in_real_time(detail::Engine& engine) {
    const bool found = std::exchange(known_, engine.observe([this] { return known_; }) != 0);
    if (known_ && !found) {
      search_.advance();
      take_finding();
    }
    finding_.work = 0;
  }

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
  KeptRequest request_;  ///< Of a job that outlasts its first turn.
};

}  // namespace

const detail::WorkType& planning_work() { return detail::work_type<Planning>; }

}  // namespace wits::planner
