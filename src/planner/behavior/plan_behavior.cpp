#include "planner/behavior/plan_behavior.hpp"

#include <bit>

#include "planner/search/plan_checker.hpp"
#include "runtime/engine.hpp"

namespace wits::planner {
namespace {

using detail::load;
using detail::Worker;

/// Lets a planner's buffers lie in a worker's scratch room.
class ScratchMemory final : public std::pmr::memory_resource {
 public:
  explicit ScratchMemory(Arena& arena) : arena_(arena) {}

 private:
  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
    return arena_.take(bytes).data();
  }
  void do_deallocate(void* /*room*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  Arena& arena_;
};

bool reads_only_keys(Source source) { return (source->reads & detail::impure) == 0; }

double number_between(detail::Compiler& compiler, const Text& text, double least, double most) {
  const Value value = compiler.expressions.constant(text, Kind::float64).view();
  if (value.is_set() && !(value.number() >= least && value.number() <= most)) {
    compiler.error(text.where, "this number is out of range",
                   "it must be from " + to_string(least) + " to " + to_string(most));
    return least;
  }
  return value.number();
}

}  // namespace

PlanBehavior::PlanBehavior(detail::Compiler& compiler, const detail::Bound& bound)
    : PlanNode(compiler, bound, planning_work()),
      weight_(compiler.expressions.number(bound["weight"])),
      max_work_(static_cast<std::uint64_t>(number_between(compiler, bound["max_work"], 1, 1e15))),
      recheck_(number_between(compiler, bound["recheck"], 1e-3, 1e9)),
      cache_(compiler.service<PlanCache>()) {
  if (weight_->is_constant) number_between(compiler, bound["weight"], 1, max_cost);
  number_between(compiler, bound["reach"], 0, 1e9);
}

detail::Compiled PlanBehavior::compile(detail::Compiler& compiler, const detail::Bound& bound) {
  const auto declare = [&](std::string_view name, Type type) {
    return own_key(compiler, name, type);
  };
  std::vector<detail::PlanAction> bodies = compile_model(compiler, bound, declare, model_);

  const detail::Program& program = compiler.program;
  // Moving is what steps do, and no reason to check a plan or to wake.
  model_.reads &= ~detail::place_bit;
  for (std::uint32_t key = 0; key < program.keys.size(); ++key) {
    const detail::KeySlot& slot = program.slots[key];
    // An unread shared key wakes nobody, so its change must go unnoticed on any other tick too.
    const bool is_read =
        (slot.bit & model_.reads) != 0 && (slot.is_read || slot.scope == Scope::agent);
    // A fact's alarm only borrows a key's room, and wakes nobody.
    if (is_read && !program.keys[key].name.ends_with("#due")) watched_keys_.push_back(key);
  }
  std::size_t most_effects = 0;
  for (ActionId action = 0; action < model_.domain.actions.size(); ++action) {
    most_effects = std::max(most_effects, model_.domain.effects[action].size());
  }
  seen_ = compiler.keys.reserve(
      static_cast<std::uint32_t>(sizeof(Seen) + most_effects * sizeof(double)), 4);
  std::uint32_t reads = model_.reads;
  for (const Source part : model_.quick_goal) reads |= part->reads;
  return finish(compiler, std::move(bodies), reads);
}

Request PlanBehavior::make_request(Worker& worker, std::uint64_t& work) const {
  work += bind_selectors(model_, worker);
  refresh_facts(model_, worker);
  const Situation now = read_situation(model_, worker);
  work += 4 * (now.values.size() + now.places.size()) + now.allowed.size();
  if (const auto action = shunned(worker.record)) now.allowed[*action] = 0;
  Request request = now.request(model_);
  request.weight = weight_->number(worker);
  request.limits.work = max_work_;
  request.context = [this, &worker](ActionId action) -> std::optional<double> {
    const ActionSide& side = model_.actions[action];
    if (side.context != nullptr && !side.context->test(worker)) return std::nullopt;
    return side.lazy_cost != nullptr ? side.lazy_cost->number(worker) : 0;
  };
  return request;
}

PlanCache& PlanBehavior::cache(const Worker& worker) const {
  return worker.engine->service<PlanCache>(*worker.population, cache_);
}

void PlanBehavior::answer(const detail::Turn& turn, const Finding& finding) const {
  if (finding.failure) return refuse(turn, broken_by(turn.worker, finding.failure).why);
  detail::StepWriter steps(turn.worker.scratch);
  for (const auto [action, count] : finding.steps) steps.add(action, {}, count);
  deliver(turn, steps.bytes(), finding.cost);
}

PlanBehavior::Verdict PlanBehavior::broken_by(Worker& worker, const Failure& failure) const {
  const std::string_view why = explain_failure(model_, worker, failure);
  if (failure.kind == Failure::Kind::bad_cost || failure.kind == Failure::Kind::bad_request) {
    worker.fault(spot_, std::string(why));
  }
  return {Verdict::Is::broken, why};
}

bool PlanBehavior::is_needless(Worker& worker) const {
  return !model_.quick_goal.empty() &&
         std::ranges::all_of(model_.quick_goal, [&](Source part) { return part->test(worker); });
}

std::uint64_t PlanBehavior::digest(const Worker& worker) const {
  Hasher hasher;
  for (const std::uint32_t key : watched_keys_) {
    const detail::KeySlot& slot = worker.program->slots[key];
    if (slot.scope == Scope::agent && !detail::uses_heap(slot.type)) {
      hasher.add(std::span(worker.record + slot.offset, item_size(slot.type.kind)));
      continue;
    }
    const Value value = worker.read(slot);
    const Vec3 place = value.vec3();
    hasher.add(std::bit_cast<std::uint64_t>(number_for(value)));
    if (value.type() == Kind::vec3) hasher.add(std::as_bytes(std::span(&place, 1)));
    if (value.type().is_collection()) hasher.add(value.bytes());
  }
  return hasher.value();
}

void PlanBehavior::note_check(Worker& worker) const {
  const bool periodic = (model_.reads & detail::impure) != 0;
  detail::store(worker.record + seen_,
                Seen{digest(worker), periodic ? worker.after_seconds(recheck_) : 0});
}

PlanBehavior::Verdict PlanBehavior::check_rest(Worker& worker, const Situation& now,
                                               Rest rest) const {
  ScratchMemory memory(worker.scratch);
  Buffer<Step> steps(&memory);
  for (; !rest.steps.empty(); rest.steps.pop_front()) {
    const detail::StepHeader step = rest.steps.front();
    steps.push_back({static_cast<ActionId>(step.action), step.count - std::exchange(rest.done, 0)});
  }
  Request request = now.request(model_);
  // What costs more than reading keys is asked again only when its step begins.
  request.context = [this, &worker](ActionId action) {
    const Source context = model_.actions[action].context;
    const bool refused = context != nullptr && reads_only_keys(context) && !context->test(worker);
    return refused ? std::nullopt : std::optional(0.0);
  };
  const Failure failure = PlanChecker(&memory).check(model_.domain, request, steps).failure;
  return failure ? broken_by(worker, failure) : Verdict();
}

PlanBehavior::Verdict PlanBehavior::check_before(Worker& worker, Rest rest) const {
  refresh_facts(model_, worker);
  const Situation now = read_situation(model_, worker);
  const Domain& domain = model_.domain;
  const World world{now.values, now.places};
  if (std::ranges::all_of(model_.goal, [&](Fact fact) { return domain.holds(fact, world); })) {
    return {Verdict::Is::needless};
  }
  const Verdict verdict = check_rest(worker, now, rest);
  if (verdict.is != Verdict::Is::sound) return verdict;

  const auto action = static_cast<ActionId>(rest.steps.front().action);
  const Source context = model_.actions[action].context;
  if (rest.done == 0 && context != nullptr && !reads_only_keys(context) && !context->test(worker)) {
    return broken_by(worker, {Failure::Kind::unavailable, none, action});
  }
  const auto effects = domain.effects[action];
  for (std::size_t i = 0; i < effects.size(); ++i) {
    detail::store(expected(worker, i), domain.value_after(effects[i], world));
  }
  note_check(worker);
  return {};
}

/// The running action may have had part of its effects, so it is taken as done.
PlanBehavior::Verdict PlanBehavior::check_during(Worker& worker, Rest rest) const {
  refresh_facts(model_, worker);
  const auto seen = load<Seen>(worker.record + seen_);
  const bool is_due = seen.next_check != 0 && worker.is_due(seen.next_check);
  const bool may_differ = worker.is_stale(model_.reads & ~(detail::impure | detail::clock_bit));
  if (!is_due && (!may_differ || digest(worker) == seen.digest)) return {};
  note_check(worker);
  const Situation now = read_situation(model_, worker);
  const auto action = static_cast<ActionId>(rest.steps.front().action);
  if (now.allowed[action] == 0)
    return broken_by(worker, {Failure::Kind::unavailable, none, action});
  const auto effects = model_.domain.effects[action];
  for (std::size_t i = 0; i < effects.size(); ++i) {
    now.values[effects[i].variable] = load<double>(expected(worker, i));
  }
  ++rest.done;
  return check_rest(worker, now, rest);
}

void PlanBehavior::watch(Worker& worker) const {
  worker.watch |= model_.reads & ~(detail::impure | detail::clock_bit);
  if (const auto alarm = load<Seen>(worker.record + seen_).next_check; alarm != 0) {
    worker.wake_at(alarm);
  }
  for (const CostlyFact& fact : model_.costly_facts) {
    worker.wake_at(load<detail::Alarm>(worker.record + fact.due));
  }
}

bool PlanBehavior::complete(Worker& worker, std::uint32_t action) const {
  const ActionSide& side = model_.actions[action];
  return (side.effects == nullptr || side.effects->run(worker)) &&
         (side.after == nullptr || side.after->run(worker));
}

}  // namespace wits::planner
