#include "planner/behavior/situation.hpp"

#include <cmath>

#include "planner/behavior/candidates.hpp"
#include "runtime/engine.hpp"

namespace wits::planner {
namespace {

using detail::Worker;

/// Not a number for an entity that is gone or has no place.
Vec3 read_place(Source source, Worker& worker) {
  const Value value = source->value(worker);
  if (value.type() != Kind::entity) return value.vec3();
  const detail::Block* const block = worker.world->block_of(value.entity());
  if (block != nullptr && block->program->position != detail::no_key) {
    return worker.world->position(value.entity().index);
  }
  return {std::numeric_limits<float>::quiet_NaN()};
}

std::byte* cell_of(const Selector& selector, const Worker& worker) {
  return worker.record + worker.program->slots[selector.key].offset;
}

bool is_bound(const Selector& selector, const Worker& worker) {
  return worker.world->block_of(detail::load<Agent>(cell_of(selector, worker))) != nullptr;
}

bool is_open(const BrainModel& model, std::uint32_t set, Worker& worker) {
  return model.filters[set] == nullptr || model.filters[set]->test(worker);
}

/// Looks in ever wider circles. Of two at one distance it takes the lower index.
Agent nearest(const Selector& selector, const detail::SpatialIndex& index, Worker& worker,
              std::uint64_t& work) {
  const Vec3 center = selector.to->value(worker).vec3();
  const auto within = static_cast<float>(std::min(selector.within->number(worker), 1e18));
  Agent best;
  float least = 0;
  float passed = -1;
  for (float radius = std::min(Candidates::cell_size, within);;
       radius = std::min(4 * radius, within)) {
    std::size_t seen = 0;
    index.each_within(center, radius, [&](const detail::SpatialIndex::Point& point, float squared) {
      ++seen;
      if (squared <= passed || point.id == worker.index) return;
      if (best && std::pair(squared, point.id) > std::pair(least, best.index)) return;
      const Agent candidate = worker.world->agent_at(point.id);
      detail::store(cell_of(selector, worker), candidate);
      if (selector.where != nullptr && !selector.where->test(worker)) return;
      best = candidate;
      least = squared;
    });
    work += seen + 1;
    if (best || seen == index.added().size() || !(radius < within)) return best;
    passed = radius * radius;
  }
}

}  // namespace

Situation read_situation(const BrainModel& model, Worker& worker) {
  Arena& room = worker.scratch;
  const Situation now{room.take<double>(model.fixed_values.size()),
                      room.take<Vec3>(model.places.size()),
                      room.take<std::uint8_t>(model.actions.size())};
  std::ranges::copy(model.fixed_values, now.values.begin());
  for (const auto [variable, source] : model.inputs) {
    now.values[variable] =
        source->type.is_number() ? source->number(worker) : number_for(source->value(worker));
  }
  for (std::size_t i = 0; i < model.places.size(); ++i) {
    now.places[i] = read_place(model.places[i], worker);
  }
  const std::span<bool> open = room.take<bool>(model.filters.size());
  for (std::uint32_t set = 0; set < open.size(); ++set) open[set] = is_open(model, set, worker);
  const auto exists = [&](std::uint32_t place) { return std::isfinite(length(now.places[place])); };
  const auto bound = [&](std::uint32_t at) { return is_bound(model.selectors[at], worker); };
  for (std::size_t i = 0; i < model.actions.size(); ++i) {
    const ActionSide& action = model.actions[i];
    const bool allowed = open[action.set] && std::ranges::all_of(action.mentions.places, exists) &&
                         std::ranges::all_of(action.mentions.selectors, bound);
    now.allowed[i] = allowed ? 1 : 0;
  }
  return now;
}

void refresh_facts(const BrainModel& model, Worker& worker) {
  for (const CostlyFact& fact : model.costly_facts) {
    if (!worker.is_due(detail::load<detail::Alarm>(worker.record + fact.due))) continue;
    worker.edit(fact.key, {.value = fact.value->value(worker)}, fact.value->spot);
    const double period = std::max(fact.every->number(worker), 1e-6);
    detail::store(worker.record + fact.due, worker.after_seconds(period));
  }
}

std::uint64_t bind_selectors(const BrainModel& model, Worker& worker) {
  std::uint64_t work = 0;
  for (const Selector& selector : model.selectors) {
    Agent found;
    if (is_open(model, selector.set, worker)) {
      auto& candidates = worker.engine->service<Candidates>(*worker.population, model.candidates);
      found = nearest(selector, candidates.tagged(*worker.world, selector.tag), worker, work);
    }
    detail::store(cell_of(selector, worker), found);
    worker.note_write(worker.program->slots[selector.key].bit);
  }
  return work;
}

std::string_view explain_failure(const BrainModel& model, Worker& worker, const Failure& failure) {
  using Cause = Failure::Kind;
  detail::ByteWriter why(worker.scratch);
  const auto say = [&why](const auto&... parts) { (why.append(std::string_view(parts)), ...); };
  const std::string_view fact =
      failure.fact == none ? std::string_view() : model.words[failure.fact];
  const std::string_view action =
      failure.action == none ? std::string_view() : model.domain.action_names[failure.action];
  switch (failure.kind) {
    case Cause::unachievable:
      say("nothing achieves '", fact, "'");
      if (action.empty()) return why.text();
      say(" while ");
      [[fallthrough]];
    case Cause::unavailable:
      say("'", action, "' is unavailable");
      for (const std::uint32_t at : model.actions[failure.action].mentions.selectors) {
        const Selector& selector = model.selectors[at];
        if (is_bound(selector, worker) || !is_open(model, selector.set, worker)) continue;
        say(": no '", selector.name, "' was found");
        break;
      }
      return why.text();
    case Cause::unmet:
      action.empty() ? say("the goal") : say("'", action, "'");
      say(" needs '", fact, "', which would be false");
      return why.text();
    case Cause::exhausted: return "no sequence of actions reaches the whole goal";
    case Cause::work_limit: return "the search reached its limit of work, 'max_work'";
    case Cause::memory_limit: return "the search reached its limit of memory";
    default: say(describe(model.domain, failure)); return why.text();
  }
}

}  // namespace wits::planner
