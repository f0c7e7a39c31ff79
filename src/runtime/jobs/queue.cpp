#include "runtime/jobs/queue.hpp"

#include <chrono>

#include "runtime/engine.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {
namespace {

constexpr std::uint64_t work_per_turn = 10'000;
/// What the queue itself spends on a turn.
constexpr std::uint64_t turn_overhead = 20;
constexpr std::int64_t steps_between_sweeps = 64;

bool is_live(const World& world, const JobQueue::Job& job) {
  const Block* const block = world.block_of(job.owner);
  return block != nullptr &&
         job.site->serial(block->record(job.owner.index % block_size)) == job.serial;
}

void hash_job(const JobQueue::Job& job, Hasher& hasher) {
  hasher.add(std::uint64_t{job.owner.generation} << 32 | job.owner.index);
  hasher.add(std::uint64_t{job.site->id()} << 32 | job.serial);
  hasher.add(static_cast<std::uint64_t>(job.requested_at));
}

std::size_t most_desks(const Engine& engine) { return std::max(engine.options.jobs.long_jobs, 1U); }

}  // namespace

/// One step's budget. It always allows one turn.
class JobQueue::Budget {
 public:
  explicit Budget(const JobOptions& options) : options_(options) {
    if (real_time()) began_ = Clock::now();
  }

  [[nodiscard]] std::uint64_t allowance() const {
    return real_time() ? work_per_turn
                       : std::clamp<std::uint64_t>(options_.work_per_step, 1, work_per_turn);
  }

  void spend(std::uint64_t work) {
    work_ += work;
    if (!real_time()) return;
    const double now = std::chrono::duration<double>(Clock::now() - began_).count();
    longest_turn_ = std::max(longest_turn_, now - std::exchange(seconds_, now));
  }

  [[nodiscard]] bool is_spent(Engine& engine) const {
    if (!real_time()) return work_ != 0 && work_ >= options_.work_per_step;
    // It stops while there is still room for a turn longer than any so far.
    const double limit = options_.seconds_per_step;
    return engine.observe([&] {
      return seconds_ + std::clamp(2 * longest_turn_, limit / 10, limit / 2) > limit;
    }) != 0;
  }

  [[nodiscard]] bool real_time() const { return options_.seconds_per_step > 0; }
  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  using Clock = std::chrono::steady_clock;

  const JobOptions& options_;
  Clock::time_point began_;
  std::uint64_t work_ = 0;
  double seconds_ = 0;
  double longest_turn_ = 0;
};

void JobQueue::assign(const Service& other) {
  const auto& from = static_cast<const JobQueue&>(other);
  fresh_ = from.fresh_;
  deferred_ = from.deferred_;
  fresh_lead_ = from.fresh_lead_;
  counters_ = from.counters_;
  for (const auto list : {&JobQueue::desks_, &JobQueue::outside_}) {
    Vector<Desk>& desks = this->*list;
    for (; !desks.empty(); desks.pop_back()) {
      desks.back().work->abandon();
      spare_.push_back(std::move(desks.back()));
    }
    for (const Desk& desk : from.*list) {
      desks.push_back(open_desk(desk.job, *desk.type));
      desks.back().work->assign(*desk.work);
    }
  }
}

void JobQueue::hash(Hasher& hasher) const {
  for (const Vector<Job>* jobs : {&fresh_, &deferred_}) {
    hasher.add(jobs->size());
    for (const Job& job : *jobs) hash_job(job, hasher);
  }
  for (const Vector<Desk>* desks : {&desks_, &outside_}) {
    for (const Desk& desk : *desks) {
      hash_job(desk.job, hasher);
      desk.work->hash(hasher);
    }
  }
  hasher.add(static_cast<std::uint64_t>(fresh_lead_));
  for (const std::uint64_t count : {counters_.requested, counters_.finished, counters_.longest_wait,
                                    counters_.work, counters_.plans, counters_.replans}) {
    hasher.add(count);
  }
}

void JobQueue::commit(Engine& /*engine*/, Agent /*from*/, std::span<const std::byte> posted) {
  fresh_.push_back(detail::load<Job>(posted.data()));
  ++counters_.requested;
}

JobCounters JobQueue::counters(const World& world) const {
  const auto live = [&world](const Job& job) { return is_live(world, job); };
  JobCounters counted = counters_;
  counted.waiting = static_cast<std::uint64_t>(std::ranges::count_if(fresh_, live) +
                                               std::ranges::count_if(deferred_, live) +
                                               std::ranges::count_if(desks_, live, &Desk::job) +
                                               std::ranges::count_if(outside_, live, &Desk::job));
  return counted;
}

JobQueue::Desk JobQueue::open_desk(const Job& job, const WorkType& type) {
  // The last one used comes first, since its buffers have grown and are in the cache.
  for (std::size_t at = spare_.size(); at-- > 0;) {
    if (spare_[at].type != &type) continue;
    Desk desk{job, &type, std::move(spare_[at].work)};
    spare_.erase(spare_.begin() + static_cast<std::ptrdiff_t>(at));
    return desk;
  }
  return {job, &type, type.make(memory_)};
}

void JobQueue::drop_cancelled(const World& world) {
  const auto is_cancelled = [&world](const Job& job) { return !is_live(world, job); };
  if (world.tick % steps_between_sweeps == 0) std::erase_if(fresh_, is_cancelled);
  std::erase_if(deferred_, is_cancelled);
  for (Vector<Desk>* desks : {&desks_, &outside_}) {
    for (Desk& desk : *desks) {
      desk.pauses = false;
      if (!is_cancelled(desk.job)) continue;
      desk.work->abandon();
      spare_.push_back(std::move(desk));
    }
    std::erase_if(*desks, [](const Desk& desk) { return desk.work == nullptr; });
  }
}

bool JobQueue::has_long_work(const Engine& engine) const {
  return (!deferred_.empty() && desks_.size() < most_desks(engine)) ||
         std::ranges::find(desks_, false, &Desk::pauses) != desks_.end();
}

void JobQueue::end_step(Engine& engine) {
  counters_.last_step_seconds = 0;
  if (fresh_.empty() && deferred_.empty() && desks_.empty() && outside_.empty()) return;
  Budget budget(engine.options.jobs);
  drop_cancelled(engine.world);
  engine.brief(engine.host);
  if (budget.real_time()) serve_outside(engine, budget);
  std::size_t served = 0;
  while (!budget.is_spent(engine)) {
    while (served < fresh_.size() && !is_live(engine.world, fresh_[served])) ++served;
    const bool any_fresh = served < fresh_.size();
    const bool any_long = has_long_work(engine);
    if (!any_fresh || !any_long) fresh_lead_ = 0;
    if (!any_fresh && !any_long) break;
    const std::uint64_t before = budget.work();
    const bool fresh_turn = any_fresh && fresh_lead_ <= 0;
    fresh_turn ? serve_fresh(engine, fresh_[served++], budget) : serve_long(engine, budget);
    fresh_lead_ += (fresh_turn ? 1 : -1) * static_cast<std::int64_t>(budget.work() - before);
  }
  fresh_.erase(fresh_.begin(), fresh_.begin() + static_cast<std::ptrdiff_t>(served));
  if (!budget.real_time()) serve_outside(engine, budget);
  budget.spend(0);
  counters_.work += budget.work();
  counters_.last_step_seconds = budget.seconds();
}

void JobQueue::serve_fresh(Engine& engine, const Job& job, Budget& budget) {
  Desk desk = open_desk(job, job.site->type());
  if (put_away(desk, take_turn(engine, desk, true, budget))) return;
  if (deferred_.empty() && desks_.size() < most_desks(engine)) {
    return desks_.push_back(std::move(desk));
  }
  desk.work->abandon();
  deferred_.push_back(job);
  spare_.push_back(std::move(desk));
}

void JobQueue::serve_long(Engine& engine, Budget& budget) {
  const bool first = !deferred_.empty() && desks_.size() < most_desks(engine);
  if (first) {
    desks_.push_back(open_desk(deferred_.front(), deferred_.front().site->type()));
    deferred_.erase(deferred_.begin());
  } else {
    const auto next = std::ranges::find(desks_, false, &Desk::pauses);
    std::rotate(next, next + 1, desks_.end());
  }
  if (put_away(desks_.back(), take_turn(engine, desks_.back(), first, budget))) desks_.pop_back();
}

/// In real-time mode these get half of the budget at most, and those left out go first next time.
void JobQueue::serve_outside(Engine& engine, Budget& budget) {
  const double limit = engine.options.jobs.seconds_per_step / 2;
  const auto has_time = [&] { return budget.seconds() <= limit; };
  auto desk = outside_.begin();
  for (; desk != outside_.end() && (!budget.real_time() || engine.observe(has_time) != 0); ++desk) {
    if (take_turn(engine, *desk, false, budget) == TurnResult::Next::done) {
      spare_.push_back(std::move(*desk));
    }
  }
  std::rotate(outside_.begin(), desk, outside_.end());
  std::erase_if(outside_, [](const Desk& left) { return left.work == nullptr; });
}

bool JobQueue::put_away(Desk& desk, TurnResult::Next next) {
  using Next = TurnResult::Next;
  if (next != Next::done && next != Next::outside) return false;
  (next == Next::done ? spare_ : outside_).push_back(std::move(desk));
  return true;
}

TurnResult::Next JobQueue::take_turn(Engine& engine, Desk& desk, bool first, Budget& budget) {
  const Job& job = desk.job;
  Block& block = *engine.world.block_of(job.owner);
  const std::uint32_t slot = job.owner.index % block_size;
  Worker& worker = engine.host;
  worker.enter(block);
  worker.point_at(slot);
  worker.written = 0;

  const Turn turn{worker, *job.site, counters_, budget.allowance()};
  const std::uint32_t node = job.site->owner_node();
  for (const auto& observer : engine.observers) observer->begin_turn(worker, node);
  const auto [next, work] = first ? desk.work->start(turn) : desk.work->resume(turn);
  for (const auto& observer : engine.observers) observer->end_turn(worker, node);
  budget.spend(work + turn_overhead);
  block.note_change(slot, worker.written, engine.world.tick);
  desk.pauses = next == TurnResult::Next::next_step;
  if (next != TurnResult::Next::done) return next;

  job.site->cancel(worker.record);
  block.wake(slot, engine.world.tick);
  ++counters_.finished;
  counters_.longest_wait = std::max(
      counters_.longest_wait, static_cast<std::uint64_t>(engine.world.tick - job.requested_at));
  return next;
}

}  // namespace wits::detail
