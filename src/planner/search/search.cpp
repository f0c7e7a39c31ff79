#include "planner/search/search.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace wits::planner {
namespace {

// The number of states at which each quick engine gives way.
constexpr std::size_t backward_states = 20'000;
constexpr std::size_t blind_states = 200;
/// While a queue is this short there is little to choose from, so estimates cannot pay.
constexpr std::size_t narrow_queue = 4;

/// Keeps every index within 32 bits.
constexpr std::uint64_t most_memory = std::uint64_t{8} << 30;

}  // namespace

SearchStatus Search::start(const Domain& domain, const Request& request) {
  cancel();
  limits_ = {request.limits.work, std::min(request.limits.memory, most_memory)};
  if (const Failure failure = check_request(domain, request)) return fail(failure);
  Failure failure = pruner_.run(domain, request);
  if (!failure) failure = task_.build(domain, request, pruner_);
  start_work_ = effort_.work = pruner_.work();
  return failure ? fail(failure) : status_ = SearchStatus::searching;
}

SearchStatus Search::advance(std::uint64_t work) {
  const std::uint64_t before = effort_.work;
  while (status_ == SearchStatus::searching && effort_.work - before < work) {
    if (const Progress progress = step(); progress != Progress::running) {
      ++effort_.work;
      conclude(progress);
    } else if (effort_.work - start_work_ >= limits_.work) {
      fail({Failure::Kind::work_limit});
    } else if (frontier_.bytes() + (engine_ == Engine::guided ? forward_.bytes() : 0) >
               limits_.memory) {
      fail({Failure::Kind::memory_limit});
    }
  }
  return status_;
}

void Search::cancel() {
  status_ = SearchStatus::idle;
  engine_ = Engine::unstarted;
  effort_ = {};
  failure_ = {};
  cost_ = 0;
  plan_.clear();
}

std::uint64_t Search::write_key(Buffer<std::uint64_t>& key) const {
  key.assign({limits_.work, limits_.memory});
  task_.append_key(key);
  Hasher hasher;
  for (const std::uint64_t word : key) hasher.add(word);
  return hasher.value();
}

Progress Search::step() {
  if (engine_ == Engine::backward && frontier_.size() < backward_states) {
    return backward_.step(task_, frontier_, effort_, path_);
  }
  const bool is_easy = frontier_.size() < blind_states || frontier_.queued() <= narrow_queue;
  if (engine_ == Engine::guided || (engine_ == Engine::blind && is_easy)) {
    return forward_.step(task_, frontier_, effort_, path_);
  }
  if (engine_ == Engine::unstarted && Backward::suits(task_)) {
    engine_ = Engine::backward;
    backward_.start(task_, frontier_, effort_);
  } else {
    engine_ = engine_ == Engine::unstarted ? Engine::blind : Engine::guided;
    forward_.start(task_, engine_ == Engine::guided, frontier_, effort_);
  }
  return Progress::running;
}

void Search::conclude(Progress progress) {
  if (progress == Progress::exhausted) {
    fail({Failure::Kind::exhausted});
    return;
  }
  if (progress == Progress::bad_cost) {
    fail({Failure::Kind::bad_cost, none, task_.operators[path_.front()].action});
    return;
  }
  status_ = SearchStatus::solved;
  for (const std::uint32_t op : path_) {
    const ActionId action = task_.operators[op].action;
    if (plan_.empty() || plan_.back().action != action) plan_.push_back({action, 0});
    ++plan_.back().count;
    cost_ += task_.operators[op].fixed_cost;
  }
  if (!task_.variables.empty()) cost_ = forward_.cost_of(task_, path_);
}

SearchStatus Search::fail(const Failure& failure) {
  failure_ = failure;
  switch (failure.kind) {
    case Failure::Kind::unachievable:
    case Failure::Kind::exhausted: return status_ = SearchStatus::unsolvable;
    case Failure::Kind::work_limit:
    case Failure::Kind::memory_limit: return status_ = SearchStatus::limit;
    default: return status_ = SearchStatus::error;
  }
}

}  // namespace wits::planner
