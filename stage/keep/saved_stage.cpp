#include "stage/keep/saved_stage.hpp"

#include "core/text.hpp"
#include "runtime/engine.hpp"

namespace wits::stage {
namespace {

using detail::ArchiveReader;
using detail::ArchiveWriter;

constexpr std::string_view stage_magic = "wits stage";
constexpr std::uint32_t stage_version = 1;

void write_names(ArchiveWriter& out, std::span<const std::string> names) {
  out.number(names.size());
  for (const std::string& name : names) out.text(name);
}

std::vector<std::string> read_names(ArchiveReader& in) {
  std::vector<std::string> names(in.count());
  for (std::string& name : names) name = in.text();
  return names;
}

template <class Item>
std::vector<std::string> lasting_names(const std::vector<Item>& items) {
  std::vector<std::string> names;
  for (const Item& item : items) names.push_back(lasting_name(item));
  return names;
}

std::string name_of_owner(const Scene& scene, const Brain& brain) {
  const auto owner = std::ranges::find(scene.archetypes, brain, &Archetype::brain);
  if (owner != scene.archetypes.end()) return lasting_name(*owner);
  return std::string(brain == scene.globals ? globals_name : "");
}

State without_unused_slots(const State& state) {
  State packed{state.tick, state.next_cue, state.retry_tick, state.ending, state.dice};
  packed.census = state.census;
  packed.counts = state.counts;
  for (const Body& body : state.bodies) {
    if (!body.agent) continue;
    packed.bodies.push_back(body);
    packed.motions.push_back(state.motions[body.agent.index]);
    if (!state.routes.empty()) packed.routes.push_back(state.routes[body.agent.index]);
  }
  return packed;
}

void write_state(ArchiveWriter& out, const State& state) {
  for (const std::uint32_t number : {state.tick, state.next_cue, state.retry_tick, state.ending})
    out.number(number);
  out.plain(state.dice.state);
  out.list(state.motions);
  out.list(state.bodies);
  out.list(state.routes);
  out.list(state.census);
  out.list(state.counts);
}

void read_state(ArchiveReader& in, State& state) {
  for (std::uint32_t* number : {&state.tick, &state.next_cue, &state.retry_tick, &state.ending})
    *number = in.word();
  state.dice.state = in.plain<std::uint64_t>();
  in.list(state.motions);
  in.list(state.bodies);
  in.list(state.routes);
  in.list(state.census);
  in.list(state.counts);
}

void write_map(ArchiveWriter& out, const Map::Contents& map) {
  out.plain(map.size);
  out.number(map.revision);
  out.list(map.unused);
  out.number(map.obstacles.size());
  for (const Obstacle& obstacle : map.obstacles) {
    out.plain(obstacle.footprint);
    out.number(obstacle.scenery + 1);
    out.number(obstacle.blocks_sight ? 1 : 0);
    out.number(obstacle.present ? 1 : 0);
  }
}

void read_map(ArchiveReader& in, Map::Contents& map) {
  map.size = in.plain<Vec3>();
  map.revision = in.word();
  in.list(map.unused);
  map.obstacles.resize(in.count(sizeof(Footprint)));
  for (Obstacle& obstacle : map.obstacles)
    obstacle = {in.plain<Footprint>(), in.word() - 1, in.flag(), in.flag()};
  for (const float side : {map.size.x, map.size.z}) in.expect(side > 0 && side <= max_map_side);
  for (const std::uint32_t number : map.unused) in.expect(number < map.obstacles.size());
}

bool is_sound(const SavedStage& saved) {
  const State& state = saved.state;
  const auto is_known = [&](const Task& task) {
    return !task || task.action < saved.actions.size();
  };
  std::uint64_t first_free = 0;
  for (const Body& body : state.bodies) {
    const bool fits = body.agent && body.agent.index >= first_free &&
                      body.archetype < saved.archetypes.size() &&
                      (body.obstacle == none || body.obstacle < saved.map.obstacles.size());
    if (!fits || !is_known(body.errand) || !is_known(body.pose)) return false;
    first_free = std::uint64_t{body.agent.index} + 1;
  }
  return state.motions.size() == state.bodies.size() &&
         (state.routes.empty() || state.routes.size() == state.bodies.size()) &&
         state.census.size() == saved.archetypes.size() &&
         state.counts.size() == saved.actions.size() && state.tick <= 2 * max_ticks;
}

}  // namespace

std::string lasting_name(const Archetype& archetype) {
  return join(static_cast<int>(archetype.part), " ", archetype.name.text);
}

std::string lasting_name(const SceneAction& action) {
  const auto verb = static_cast<std::size_t>(action.verb);
  return join(verb < verb_names().size() ? verb_names()[verb] : "", " ", action.name);
}

std::string lasting_name(const Cue& cue) { return join(cue.tick, " ", cue.order.command); }

void write_options(ArchiveWriter& out, const SceneOptions& options) {
  out.number(options.agents.value_or(0));
  write_names(out, options.settings);
}

SceneOptions read_options(ArchiveReader& in) {
  const std::uint32_t agents = in.word();
  return {agents == 0 ? std::nullopt : std::optional(agents), read_names(in)};
}

const Archetype* archetype_named(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.archetypes, name,
                                       [](const Archetype& one) { return lasting_name(one); });
  return found == scene.archetypes.end() ? nullptr : &*found;
}

SavedStage saved_stage_of(const World& world) {
  const Scene& scene = world.scene;
  SavedStage saved{scene.options, lasting_names(scene.archetypes), lasting_names(scene.actions)};
  for (const detail::Population& population : detail::insides(world.runtime).world.populations)
    saved.populations.push_back(name_of_owner(scene, population.brain));
  for (const KeyDeclaration& setting : scene.settings)
    saved.settings.emplace(setting.name.text, scene.first_value(setting));
  if (world.state.next_cue < scene.timeline.size())
    saved.next_cue = lasting_name(scene.timeline[world.state.next_cue]);
  saved.state = without_unused_slots(world.state);
  saved.map = world.map.contents();
  if (world.mesh) saved.tile_order = world.mesh->tile_order();
  return saved;
}

std::string write_stage(const SavedStage& saved) {
  ArchiveWriter out;
  out.text(stage_magic);
  out.number(stage_version);
  write_options(out, saved.options);
  write_names(out, saved.archetypes);
  write_names(out, saved.actions);
  write_names(out, saved.populations);
  out.number(saved.settings.size());
  for (const auto& [name, value] : saved.settings) {
    out.text(name);
    out.value(value.view());
  }
  out.text(saved.next_cue);
  write_state(out, saved.state);
  write_map(out, saved.map);
  out.list(saved.tile_order);
  return std::move(out).take();
}

Result<SavedStage> read_stage(std::string_view bytes) {
  Diagnostics problems;
  ArchiveReader in(bytes);
  if (in.text() != stage_magic) {
    problems.error({}, "this was not saved by 'wits run', so it has no stage",
                   "load it in the program that saved it");
    return problems;
  }
  if (const std::uint32_t version = in.word(); version > stage_version) {
    problems.error(
        {}, join("the saved stage has version ", version, ", which is newer than this release's"),
        "use a newer release of Wits");
    return problems;
  }
  SavedStage saved{read_options(in), read_names(in), read_names(in), read_names(in)};
  Arena arena;
  for (std::uint32_t left = in.count(); left != 0; --left) {
    const std::string_view name = in.text();
    saved.settings.emplace(name, in.value(arena));
  }
  saved.next_cue = in.text();
  read_state(in, saved.state);
  read_map(in, saved.map);
  in.list(saved.tile_order);
  if (in.ok() && is_sound(saved)) return saved;
  return damaged_stage();
}

Diagnostics damaged_stage() {
  Diagnostics problems;
  problems.error({}, "the saved stage is damaged: its contents do not fit together",
                 "use another copy of it");
  return problems;
}

}  // namespace wits::stage
