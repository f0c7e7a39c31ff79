#include "stage/keep/saved_stage.hpp"

#include "core/text.hpp"
#include "runtime/engine.hpp"

namespace wits::stage {
namespace {

using detail::ArchiveReader;
using detail::ArchiveWriter;
using Stretches = std::vector<std::pair<std::size_t, std::size_t>>;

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

/// Writes the rows of a table whose bodies are there, as a list.
template <class Row>
void write_used(ArchiveWriter& out, const std::vector<Row>& table, const Stretches& used) {
  std::size_t count = 0;
  for (const auto& [first, end] : used) count += end - first;
  out.number(table.empty() ? 0 : count);
  if (table.empty()) return;
  for (const auto& [first, end] : used)
    out.raw(std::as_bytes(std::span(table).subspan(first, end - first)));
}

void write_state(ArchiveWriter& out, const State& state) {
  for (const std::uint32_t number : {state.tick, state.next_cue, state.retry_tick, state.ending})
    out.number(number);
  out.plain(state.dice.state);
  Stretches used;
  for (std::size_t slot = 0; slot < state.bodies.size(); ++slot) {
    if (!state.bodies[slot].agent) continue;
    if (used.empty() || used.back().second != slot) used.emplace_back(slot, slot);
    ++used.back().second;
  }
  write_used(out, state.motions, used);
  write_used(out, state.bodies, used);
  write_used(out, state.routes, used);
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

std::string write_stage(const World& world) {
  const Scene& scene = world.scene;
  const State& state = world.state;
  ArchiveWriter out;
  // A recording asks for this in the middle of a step, where growing by copies would show.
  out.make_room(state.bodies.size() * (sizeof(Body) + sizeof(Motion)) +
                state.routes.size() * sizeof(Route) +
                world.map.obstacles().size() * sizeof(Obstacle));
  out.text(stage_magic);
  out.number(stage_version);
  write_options(out, scene.options);
  write_names(out, lasting_names(scene.archetypes));
  write_names(out, lasting_names(scene.actions));
  std::vector<std::string> owners;
  for (const detail::Population& population : detail::insides(world.runtime).world.populations)
    owners.push_back(name_of_owner(scene, population.brain));
  write_names(out, owners);
  out.number(scene.settings.size());
  for (const KeyDeclaration& setting : scene.settings) {
    out.text(setting.name.text);
    out.value(scene.first_value(setting));
  }
  out.text(state.next_cue < scene.timeline.size() ? lasting_name(scene.timeline[state.next_cue])
                                                  : "");
  write_state(out, state);
  write_map(out, world.map.contents());
  out.list(world.mesh ? world.mesh->tile_order() : std::vector<std::uint32_t>());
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
