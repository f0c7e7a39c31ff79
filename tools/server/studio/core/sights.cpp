#include "sights.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "asking.hpp"
#include "core/text.hpp"
#include "probe.hpp"
#include "runtime/why/running.hpp"
#include "runtime/why/witness.hpp"
#include "utility/influence_map.hpp"
#include "wits/beliefs.hpp"

namespace wits::studio {
namespace {

struct Figure {
  std::uint32_t index;
  float x;
  float z;
  std::uint16_t kind;
  std::uint16_t action;
  std::int16_t facing;
  std::uint16_t generation;
};
static_assert(sizeof(Figure) == 20);

std::int16_t heading_of(Vec3 facing) {
  const float radians = std::atan2(facing.z, facing.x);
  return static_cast<std::int16_t>(std::isnan(radians) ? 0 : std::lround(radians * 1e4F));
}

utility::InfluenceMap::Grid grid_named(const detail::World& world, std::string_view name) {
  for (const detail::Population& population : world.populations) {
    for (const Node& faculty : population.program().source->faculties) {
      if (faculty.kind->name != "influence" || faculty.target.text != name) continue;
      if (const auto* const map = utility::influence_map_of(world, faculty)) return map->grid();
    }
  }
  return {0, 0, 1, 0, 0, {}};
}

}  // namespace

Doings::Doings(const Backdrop& backdrop, const Runtime& runtime)
    : looks(backdrop.actions(runtime)),
      runtime_(runtime),
      places_(detail::insides(runtime).world.populations.size()) {}

std::uint16_t Doings::of(Agent agent) {
  const detail::Block& block = *detail::insides(runtime_).world.block_of(agent);
  std::vector<std::uint16_t>& places = places_[block.population];
  for (const NodeInfo& node : std::span(block.program->nodes).subspan(places.size())) {
    const auto look = node.kind == "action"
                          ? std::ranges::find(looks, node.target, &ActionLook::name)
                          : looks.end();
    const auto place = look == looks.end() ? nothing : look - looks.begin();
    places.push_back(static_cast<std::uint16_t>(std::min<std::ptrdiff_t>(place, nothing)));
  }
  std::uint16_t shown = nothing;
  detail::each_running_node(*block.program, block.record(agent.index % detail::block_size), room_,
                            [&](std::uint32_t node, const std::byte* /*state*/) {
                              const std::uint16_t place = places[node];
                              if (place != nothing && (shown == nothing || !looks[place].is_pose))
                                shown = place;
                            });
  return shown;
}

std::string frame_of(const Backdrop& backdrop, const Runtime& runtime) {
  const detail::World& world = detail::insides(runtime).world;
  std::vector<std::optional<std::uint32_t>> kinds(world.populations.size());
  for (std::uint32_t i = 0; i < kinds.size(); ++i) kinds[i] = backdrop.kind_of(runtime, i);
  Doings doings(backdrop, runtime);
  std::vector<Figure> figures;
  figures.reserve(runtime.agent_count());
  each_agent(runtime, nullptr, [&](const detail::Block& block, std::uint32_t slot) {
    const std::optional<std::uint32_t>& kind = kinds[block.population];
    if (!kind) return;
    const Agent agent = block.agent(slot);
    const bool has_body = block.program->position != detail::no_key;
    const Vec3 at = has_body ? world.position(agent.index) : Vec3{NAN, 0, 0};
    figures.push_back({agent.index, at.x, at.z, static_cast<std::uint16_t>(*kind), doings.of(agent),
                       heading_of(has_body ? world.facing(agent.index) : Vec3{}),
                       static_cast<std::uint16_t>(agent.generation)});
  });
  detail::ArchiveWriter out;
  out.plain(static_cast<std::uint32_t>(runtime.tick()));
  out.plain(backdrop.revision(runtime));
  out.plain(static_cast<std::uint32_t>(figures.size()));
  out.raw(std::as_bytes(std::span(figures)));
  return std::move(out).take();
}

Json values_of(const Backdrop& backdrop, const Runtime& runtime) {
  Json metrics = Json::object();
  for (const auto& [name, value] : backdrop.metrics(runtime)) metrics[name] = value;
  Json globals = Json::object();
  detail::Worker worker(std::pmr::new_delete_resource());
  detail::insides(runtime).brief(worker);
  each_global(runtime, [&](const std::string& name, const Value& value, const Brain& brain) {
    worker.program = &detail::insides(brain);
    globals[name] = spell_value(worker, value);
  });
  return {
      {"tick", runtime.tick()}, {"metrics", std::move(metrics)}, {"globals", std::move(globals)}};
}

std::string influence_of(const Runtime& runtime, std::string_view name) {
  const utility::InfluenceMap::Grid grid = grid_named(detail::insides(runtime).world, name);
  const auto divided = [](std::uint32_t count, std::uint32_t by) { return (count + by - 1) / by; };
  const std::uint32_t merged = divided(std::max({grid.columns, grid.rows, 1U}), max_influence_side);
  const std::uint32_t columns = divided(grid.columns, merged);
  const std::uint32_t rows = divided(grid.rows, merged);
  const float share = 1 / (static_cast<float>(merged) * static_cast<float>(merged));
  std::vector<float> cells(std::size_t{columns} * rows);
  for (std::size_t row = 0; row < grid.rows; ++row) {
    for (std::size_t column = 0; column < grid.columns; ++column)
      cells[row / merged * columns + column / merged] +=
          share * grid.cells[row * grid.columns + column];
  }
  detail::ArchiveWriter out;
  for (const double length : {grid.x, grid.z, grid.cell_size * merged})
    out.plain(static_cast<float>(length));
  out.plain(columns);
  out.plain(rows);
  out.raw(std::as_bytes(std::span(cells)));
  return std::move(out).take();
}

Json find_agents(const Runtime& runtime, const std::string& where) {
  std::vector<std::uint32_t> found;
  Probes probes(where);
  if (!probes.renew(runtime)) return error_json(probes.error());
  for (const auto& [population, probe] : probes.of(runtime)) {
    probe->test(runtime, *population, {}, [&](Agent agent, bool holds) {
      if (holds) found.push_back(agent.index);
    });
  }
  std::ranges::sort(found);
  return {{"agents", found}};
}

Json query_beliefs(Runtime& runtime, Agent agent, const std::string& query) {
  const Result<std::string> answer = beliefs::Store(runtime, agent).query(query);
  if (!answer) {
    const Location& where = answer.diagnostics()[0].where;
    return error_json(join(where.line == 0 ? "" : join(where.line, ":", where.column, ": "),
                           complaint(answer.diagnostics())));
  }
  if (answer->size() > max_answer_bytes)
    return error_json(join("the answer is over ", max_answer_bytes >> 20, " MiB; add a LIMIT"));
  if (!answer->starts_with('{')) return {{"triples", *answer}};
  return {{"results", Json::parse(*answer)}};
}

}  // namespace wits::studio
