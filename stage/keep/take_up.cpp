#include "stage/keep/take_up.hpp"

#include "runtime/engine.hpp"
#include "stage/play/cast.hpp"
#include "stage/play/tasks.hpp"

namespace wits::stage {
namespace {

/// For each saved name, its place among the scene's items; one past the last if it is gone.
template <class Items>
std::vector<std::uint32_t> places_now(std::span<const std::string> names, const Items& items) {
  std::vector<std::uint32_t> places;
  for (const std::string& name : names) {
    const auto found =
        std::ranges::find(items, name, [](const auto& item) { return lasting_name(item); });
    places.push_back(static_cast<std::uint32_t>(found - items.begin()));
  }
  return places;
}

/// It has one more item, which takes all that is gone.
template <class T>
std::vector<T> reordered(const std::vector<T>& saved, std::span<const std::uint32_t> places,
                         std::size_t count) {
  std::vector<T> items(count + 1);
  for (std::size_t i = 0; i < saved.size(); ++i) items[places[i]] = saved[i];
  return items;
}

/// Puts each body in its agent's slot again. Gives false if the runtime has no such slot.
bool spread_out(World& world, State packed) {
  const std::size_t slots = packed.bodies.empty() ? 0 : packed.bodies.back().agent.index + 1ULL;
  if (slots > detail::insides(world.runtime).world.blocks.size() * detail::block_size) return false;
  const auto bodies = std::exchange(packed.bodies, std::vector<Body>(slots));
  const auto spread = [&](auto& table, std::size_t size) {
    const auto items = std::exchange(table, {});
    table.resize(size);
    for (std::size_t i = 0; i < items.size() && size != 0; ++i)
      table[bodies[i].agent.index] = items[i];
  };
  spread(packed.motions, slots);
  spread(packed.routes, world.scene.steering == Steering::crowd ? slots : 0);
  for (const Body& body : bodies) packed.bodies[body.agent.index] = body;
  world.state = std::move(packed);
  return true;
}

/// Leaves the bodies of kinds that are gone in `strays`, as members of the first kind.
void renumber(World& world, std::span<const std::uint32_t> archetypes,
              std::span<const std::uint32_t> actions, std::vector<Agent>& strays) {
  State& state = world.state;
  state.census = reordered(state.census, archetypes, world.scene.archetypes.size());
  state.counts = reordered(state.counts, actions, world.scene.actions.size());
  for (Body& body : state.bodies) {
    if (!body.agent) continue;
    for (Task* const task : std::initializer_list<Task*>{&body.errand, &body.pose}) {
      if (*task) task->action = actions[task->action];
    }
    body.archetype = archetypes[body.archetype];
    if (body.archetype == world.scene.archetypes.size()) {
      body.archetype = 0;
      ++state.census[0].members;
      strays.push_back(body.agent);
    } else if (world.runtime.brain(body.agent) != world.archetype_of(body).brain) {
      strays.push_back(body.agent);
    } else if (world.sources.contains(body.archetype)) {
      world.sources[body.archetype].push_back(body.agent);
    }
  }
}

void fail_tasks_that_are_gone(World& world) {
  const std::size_t gone = world.scene.actions.size();
  for (Body& body : world.state.bodies) {
    if (body.errand.action == gone) end_errand(world, body, Status::failure);
    if (body.pose.action == gone) end_pose(world, body, Status::failure);
  }
  for (const auto& [ticket, status] : world.outbox.outcomes) world.runtime.complete(ticket, status);
  world.outbox.outcomes.clear();
}

/// An entry that was waiting goes on doing so. Otherwise, all whose time has come count as done.
std::uint32_t place_in_timeline(const Scene& scene, const std::string& next, const State& state) {
  const std::vector<Cue>& timeline = scene.timeline;
  const auto was_waiting = [&](const Cue& cue) {
    return cue.tick <= state.tick && lasting_name(cue) == next;
  };
  if (state.next_cue < timeline.size() && was_waiting(timeline[state.next_cue]))
    return state.next_cue;
  const auto found = std::ranges::find_if(
      timeline, [&](const Cue& cue) { return cue.tick > state.tick || was_waiting(cue); });
  return static_cast<std::uint32_t>(found - timeline.begin());
}

void apply_changed_settings(World& world, const std::map<std::string, OwnedValue>& saved) {
  for (const KeyDeclaration& setting : world.scene.settings) {
    const Value now = world.scene.first_value(setting);
    const auto earlier = saved.find(setting.name.text);
    if (earlier != saved.end() && earlier->second.view() != now)
      world.runtime.set(world.global(setting.name.text), now);
  }
}

}  // namespace

Diagnostics take_up(World& world, SavedStage saved) {
  const Scene& scene = world.scene;
  if (!spread_out(world, std::move(saved.state))) return damaged_stage();
  State& state = world.state;
  state.next_cue = place_in_timeline(scene, saved.next_cue, state);
  if (state.ending >= scene.endings.size()) state.ending = none;
  world.map.take(std::move(saved.map));
  for (std::uint32_t number = 0; number < world.map.obstacles().size(); ++number) {
    const Obstacle& obstacle = world.map.obstacles()[number];
    if (obstacle.present && obstacle.scenery != none && obstacle.scenery >= scene.scenery.size())
      world.map.remove(number);
  }

  const std::vector<std::uint32_t> archetypes = places_now(saved.archetypes, scene.archetypes);
  std::vector<Agent> strays;
  renumber(world, archetypes, places_now(saved.actions, scene.actions), strays);
  for (const Agent stray : strays) leave(world, stray);
  fail_tasks_that_are_gone(world);
  state.census.pop_back();
  state.counts.pop_back();
  apply_changed_settings(world, saved.settings);

  Diagnostics problems;
  for (std::uint32_t number = 0; number < scene.archetypes.size(); ++number) {
    if (std::ranges::count(archetypes, number) == 0) bring_on(world, number, problems);
  }
  lay_mesh(world, saved.tile_order, problems);
  world.publish_census();
  return problems;
}

}  // namespace wits::stage
