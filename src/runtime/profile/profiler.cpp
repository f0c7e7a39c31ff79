#include "runtime/profile/profiler.hpp"

#include "runtime/why/twin.hpp"

namespace wits {
namespace detail {

Profiler::Profiler(const ProfileOptions& options)
    : Observer(&tag), options_(options), keeps_spans_(options.max_spans != 0) {
  static_assert(std::ratio_equal_v<Clock::period, std::nano>);
  std::array<std::int64_t, 101> laps{};
  Desk desk;
  for (std::int64_t& time : laps) time = lap(desk);
  std::ranges::sort(laps);
  clock_cost_ = laps[laps.size() / 2];
}

Profiler::Desk& Profiler::desk_of(const Worker& worker) {
  const Engine& engine = *worker.engine;
  return desks_[&worker == &engine.host ? 0 : &worker - engine.workers.data()];
}

Profiler::Tally& Profiler::tally_of(const Worker& worker, std::uint32_t node) {
  Tallies& tallies = desk_of(worker).brains[by_population_[worker.block->population]];
  return tallies[std::min<std::size_t>(node, tallies.size() - 1)];
}

std::int64_t Profiler::lap(Desk& desk) const {
  const std::int64_t before = std::exchange(desk.last, now());
  return std::max<std::int64_t>(desk.last - before - clock_cost_, 0);
}

void Profiler::keep_span(const Worker& worker, ProfileSpan::Of of, const Open& open) {
  Desk& desk = desk_of(worker);
  if (!keeps_spans_ || desk.spans.size() >= options_.max_spans) return;
  desk.spans.push_back({of, static_cast<std::uint32_t>(&desk - desks_.data()),
                        by_population_[worker.block->population], open.node, worker.index,
                        open.begin, desk.last});
}

void Profiler::begin_step(Engine& engine) {
  desks_.resize(engine.workers.size());
  by_population_.clear();
  for (Population& population : engine.world.populations) {
    auto subject = std::ranges::find(subjects_, population.brain, &Subject::brain);
    if (subject == subjects_.end()) {
      twin_of(population);
      subject = subjects_.insert(subject, {population.brain, population.traced});
      for (Desk& desk : desks_) desk.brains.emplace_back(subject->twin->nodes.size() + 1, Tally{});
    }
    if (!population.traced) population.traced = subject->twin;
    by_population_.push_back(static_cast<std::uint32_t>(subject - subjects_.begin()));
  }
  step_began_ = now();
}

void Profiler::end_step(Engine& engine) {
  ++steps_;
  if (!keeps_spans_) return;
  const std::size_t before = spans_.size();
  spans_.push_back({.number = static_cast<std::uint64_t>(engine.world.tick),
                    .begin = step_began_,
                    .end = now()});
  for (Desk& desk : desks_) {
    spans_.insert(spans_.end(), desk.spans.begin(), desk.spans.end());
    desk.spans.clear();
  }
  keeps_spans_ = spans_.size() < options_.max_spans;
  // Part of a step is better than none at all.
  if (spans_.size() > options_.max_spans) spans_.resize(before != 0 ? before : options_.max_spans);
}

void Profiler::choose(const Block& block, AgentBits& chosen) const {
  const std::uint64_t every = options_.sample;
  for (std::uint64_t slot = (every - block.first_index % every) % every; slot < block.capacity;
       slot += every) {
    set_bit(chosen, static_cast<std::uint32_t>(slot));
  }
}

void Profiler::after(Worker& worker, Work work, std::size_t pass) {
  Desk& desk = desk_of(worker);
  const std::int64_t begin = desk.last;
  const std::int64_t time = lap(desk);
  if (work == Work::lanes) tally_of(worker, no_node).shared += time;
  if (work != Work::pass) return;
  const std::uint32_t node = worker.population->traced->index->pass_nodes[pass];
  tally_of(worker, node).shared += time;
  constexpr std::int64_t worth_showing = 200;
  if (node != no_node && time > worth_showing)
    keep_span(worker, ProfileSpan::Of::faculty, {node, begin});
}

void Profiler::begin_tick(Worker& worker) {
  if (!is_timed(worker.index)) return;
  Desk& desk = desk_of(worker);
  ++tally_of(worker, no_node).ticks;
  desk.last = now();
  desk.open.push_back({no_node, desk.last});
}

void Profiler::on_node(Worker& worker, const TraceEvent& event) {
  if (desks_.empty() || desk_of(worker).open.empty()) return;
  Desk& desk = desk_of(worker);
  tally_of(worker, desk.open.back().node).own += lap(desk);
  Tally& tally = tally_of(worker, event.node);
  if (event.what == TraceEvent::What::halted) {
    ++tally.halted;
  } else if (event.what == TraceEvent::What::entered) {
    ++tally.ticks;
    desk.open.push_back({event.node, desk.last});
  } else {
    tally.succeeded += event.status == Status::success ? 1 : 0;
    tally.failed += event.status == Status::failure ? 1 : 0;
    keep_span(worker, ProfileSpan::Of::node, desk.open.back());
    desk.open.pop_back();
  }
}

void Profiler::end_tick(Worker& worker) {
  Desk& desk = desk_of(worker);
  if (desk.open.empty()) return;
  tally_of(worker, no_node).own += lap(desk);
  keep_span(worker, ProfileSpan::Of::agent, desk.open.front());
  desk.open.clear();
}

void Profiler::begin_turn(Worker& worker, std::uint32_t /*node*/) {
  if (is_timed(worker.index)) desk_of(worker).last = now();
}

void Profiler::end_turn(Worker& worker, std::uint32_t node) {
  if (!is_timed(worker.index)) return;
  Desk& desk = desk_of(worker);
  const std::int64_t begin = desk.last;
  tally_of(worker, node).job += lap(desk);
  keep_span(worker, ProfileSpan::Of::job, {node, begin});
}

}  // namespace detail

Error start_profile(Runtime& runtime, const ProfileOptions& options) {
  if (options.sample == 0) return Error::out_of_range;
  if (const Error error = stop_profile(runtime); error != Error::none) return error;
  detail::insides(runtime).observers.push_back(std::make_shared<detail::Profiler>(options));
  return Error::none;
}

Profile profile_of(const Runtime& runtime) {
  const auto* const profiler = detail::find_observer<detail::Profiler>(detail::insides(runtime));
  return profiler == nullptr || detail::insides(runtime).busy ? Profile() : profiler->report();
}

Error stop_profile(Runtime& runtime) {
  if (detail::insides(runtime).busy) return Error::in_step;
  detail::remove_observer<detail::Profiler>(detail::insides(runtime));
  return Error::none;
}

}  // namespace wits
