#include "stage/picture/trails.hpp"

namespace wits::stage {
namespace {

constexpr std::uint32_t ticks_a_mark = 15;
constexpr std::uint32_t ticks_between_recruiting = 2 * ticks_a_second;
constexpr std::size_t most_trails = 120;
constexpr std::size_t most_trails_of_a_kind = 70;
constexpr double most_things_in_view = 1200;

/// The first walker of the main population that is nearest the middle: that is never a bare spot.
Vec3 heart_of(const Stage& stage) {
  const Vec3 middle = stage.map().area().center();
  Vec3 heart = middle;
  float nearest = HUGE_VALF;
  for (const Body& body : stage.state().bodies) {
    if (!body.agent || body.archetype != stage.scene().main) continue;
    const Vec3 position = stage.state().motions[body.agent.index].position;
    if (distance(position, middle) >= nearest) continue;
    nearest = distance(position, middle);
    heart = position;
  }
  return heart;
}

Area choose_view(const Stage& stage) {
  const Area& map = stage.map().area();
  auto things = static_cast<double>(stage.map().obstacles().size());
  for (const Archetype& archetype : stage.scene().archetypes) things += archetype.planned();
  if (things <= 2 * most_things_in_view) return map;
  const Vec3 half = map.size() * static_cast<float>(std::sqrt(most_things_in_view / things) / 2);
  const Vec3 center = Area{map.low + half, map.high - half}.nearest(heart_of(stage));
  return {center - half, center + half};
}

}  // namespace

Trails::Trails(const Stage& stage)
    : view_(choose_view(stage)), whole_(view_.size() == stage.map().area().size()) {
  follow(stage);
}

/// Fills the places of those who are gone with walkers from all over the view.
void Trails::recruit(const Stage& stage) {
  const State& state = stage.state();
  std::vector<std::vector<Agent>> candidates(stage.scene().archetypes.size());
  for (std::size_t i = 0; i < state.motions.size(); ++i) {
    if (!view_.contains(state.motions[i].position) || !state.bodies[i].agent) continue;
    candidates[state.bodies[i].archetype].push_back(state.bodies[i].agent);
  }
  for (std::uint32_t kind = 0; kind < candidates.size(); ++kind) {
    if (stage.scene().archetypes[kind].part != Archetype::Part::walker) continue;
    std::vector<Agent>& agents = candidates[kind];
    std::size_t places = most_trails_of_a_kind;
    for (const Trail& trail : trails_) {
      if (trail.archetype != kind) continue;
      std::erase(agents, trail.agent);
      --places;
    }
    places = std::min({places, agents.size(), most_trails - trails_.size()});
    for (std::size_t i = 0; i < places; ++i) {
      trails_.push_back({agents[i * agents.size() / places], kind, {}});
    }
  }
}

void Trails::follow(const Stage& stage) {
  const State& state = stage.state();
  if (whole_) view_ = stage.map().area();
  if (state.tick % ticks_a_mark != 0) return;
  std::erase_if(trails_, [&](const Trail& trail) {
    return state.bodies[trail.agent.index].agent != trail.agent;
  });
  if (state.tick % ticks_between_recruiting == 0) recruit(stage);
  for (Trail& trail : trails_) {
    const std::uint32_t action = state.bodies[trail.agent.index].errand.action;
    const bool arrived = action == none && !trail.marks.empty();
    trail.marks.push_back(
        {state.motions[trail.agent.index].position, arrived ? trail.marks.back().action : action});
    if (trail.marks.size() > seconds_kept * ticks_a_second / ticks_a_mark) trail.marks.pop_front();
  }
}

}  // namespace wits::stage
