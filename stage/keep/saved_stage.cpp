#include "stage/keep/saved_stage.hpp"

#include "core/text.hpp"
#include "runtime/engine.hpp"

namespace wits::stage {
namespace {

using detail::ArchiveReader;
using detail::ArchiveWriter;

constexpr std::string_view stage_magic = "wits stage";
constexpr std::uint32_t stage_version = 1;

template <class Items, class Name>
void write_names(ArchiveWriter& out, const Items& items, const Name& name_of) {
  out.number(items.size());
  for (const auto& item : items) out.text(name_of(item));
}

std::vector<std::string> read_names(ArchiveReader& in) {
  std::vector<std::string> names(in.count());
  for (std::string& name : names) name = in.text();
  return names;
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
  for (std::size_t index = 0; index < state.bodies.size(); ++index) {
    const Body& body = state.bodies[index];
    const bool fits = body.agent.index == index && body.archetype < saved.archetypes.size() &&
                      (body.obstacle == none || body.obstacle < saved.map.obstacles.size());
    if ((body.agent && !fits) || !is_known(body.errand) || !is_known(body.pose)) return false;
  }
  return state.motions.size() == state.bodies.size() &&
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
  write_names(out, options.settings, std::identity());
}

SceneOptions read_options(ArchiveReader& in) {
  const std::uint32_t agents = in.word();
  return {agents == 0 ? std::nullopt : std::optional(agents), read_names(in)};
}

std::string write_stage(const World& world) {
  const Scene& scene = world.scene;
  const auto name_of_item = [](const auto& item) { return lasting_name(item); };
  ArchiveWriter out;
  out.text(stage_magic);
  out.number(stage_version);
  write_options(out, scene.options);
  write_names(out, scene.archetypes, name_of_item);
  write_names(out, scene.actions, name_of_item);
  write_names(out, detail::insides(world.runtime).world.populations,
              [&](const detail::Population& population) {
                const auto owner =
                    std::ranges::find(scene.archetypes, population.brain, &Archetype::brain);
                if (owner != scene.archetypes.end()) return lasting_name(*owner);
                return std::string(population.brain == scene.globals ? globals_name : "");
              });
  out.number(scene.settings.size());
  for (const KeyDeclaration& setting : scene.settings) {
    out.text(setting.name.text);
    out.value(scene.first_value(setting));
  }
  out.text(world.state.next_cue < scene.timeline.size()
               ? lasting_name(scene.timeline[world.state.next_cue])
               : "");
  write_state(out, world.state);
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
  problems.error({}, "the saved stage is damaged: its contents do not fit together",
                 "use another copy of it");
  return problems;
}

}  // namespace wits::stage
