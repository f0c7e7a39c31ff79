#include "scene_backdrop.hpp"

#include <nlohmann/json.hpp>

#include "server/studio/core/agents.hpp"
#include "stage/play/measure.hpp"

namespace wits::studio {
namespace {

constexpr std::array part_names{"walker", "object", "offstage"};
constexpr std::array deed_names{"nothing", "spawn", "change", "remove"};
constexpr std::array form_names{"bool", "int", "float", "point", "kind", "agent"};

Json shape_json(const std::string& name, const std::string& color, const stage::Footprint& shape) {
  return {{"name", name},
          {"color", color},
          {"radius", shape.radius},
          {"size", point_json(shape.half * 2)}};
}

Json bound_json(double bound) {
  return std::abs(bound) < std::numeric_limits<float>::max() ? Json(bound) : Json();
}

Json argument_json(const stage::Scene& scene, const Value& value) {
  if (value.type() == Kind::boolean) return value.number() != 0;
  if (value.type().is_number()) return value.number();
  if (value.type() == Kind::vec3) return point_json(value.vec3());
  if (value.type() == Kind::string) return value.text();
  const std::uint32_t kind = value.is_set() ? scene.find_archetype(value.symbol()) : stage::none;
  return kind == stage::none ? Json() : Json(scene.archetypes[kind].name.text);
}

}  // namespace

SceneBackdrop::SceneBackdrop(stage::Scene scene, std::span<const stage::Obstacle> obstacles,
                             std::uint32_t edition)
    : scene_(std::move(scene)), edition_(edition) {
  for (const stage::Obstacle& obstacle : obstacles) {
    if (obstacle.present && obstacle.scenery < scene_.scenery.size()) scenery_.push_back(obstacle);
  }
}

std::optional<std::uint32_t> SceneBackdrop::kind_of(const Runtime& runtime,
                                                    std::uint32_t population) const {
  const std::uint32_t kind =
      archetype_with(scene_, detail::insides(runtime).world.populations[population].brain);
  return kind == stage::none ? std::nullopt : std::optional(kind);
}

std::vector<ActionLook> SceneBackdrop::actions(const Runtime& /*runtime*/) const {
  std::vector<ActionLook> looks;
  looks.reserve(scene_.actions.size());
  for (const stage::SceneAction& action : scene_.actions) {
    const bool is_pose = action.verb == stage::Verb::play || action.verb == stage::Verb::face;
    looks.push_back({action.name, action.color, is_pose});
  }
  return looks;
}

Vec3 SceneBackdrop::map_size(const Runtime& runtime) const {
  Vec3 size = scene_.size;
  each_global(runtime, [&](const std::string& name, const Value& value, const Brain& /*of*/) {
    if (name == "map.size") size = value.vec3();
  });
  return size;
}

std::uint32_t SceneBackdrop::revision(const Runtime& runtime) const {
  const Vec3 size = map_size(runtime);
  Hasher hasher;
  hasher.add(edition_);
  hasher.add(std::as_bytes(std::span(&size, 1)));
  return static_cast<std::uint32_t>(hasher.value());
}

Json SceneBackdrop::parameter_json(const stage::CommandParameter& parameter) const {
  return {{"name", parameter.name.text},
          {"about", parameter.about},
          {"type", form_names[static_cast<std::size_t>(parameter.form)]},
          {"min", bound_json(parameter.least)},
          {"max", bound_json(parameter.most)},
          {"kinds", scene_.kind_names(parameter.kinds)},
          {"default", argument_json(scene_, parameter.fallback)},
          {"optional", parameter.optional}};
}

Json SceneBackdrop::command_json(const stage::SceneCommand& command) const {
  Json parameters = Json::array();
  for (const stage::CommandParameter& one : command.parameters)
    parameters.push_back(parameter_json(one));
  return {{"name", command.name.text},
          {"about", command.about},
          {"group", command.group},
          {"deed", deed_names[static_cast<std::size_t>(command.subject.deed)]},
          {"parameters", std::move(parameters)}};
}

Json SceneBackdrop::describe(const Runtime& runtime) const {
  Json kinds = Json::array();
  for (const stage::Archetype& archetype : scene_.archetypes) {
    kinds.push_back(shape_json(archetype.name.text, archetype.color, archetype.shape));
    kinds.back()["part"] = part_names[static_cast<std::size_t>(archetype.part)];
    if (archetype.brain) kinds.back().update(traits_of(*archetype.brain));
  }
  Json all = bare_scene(runtime, std::move(kinds), scene_.brains());
  all["size"] = point_json(map_size(runtime));
  all["color"] = scene_.color;
  if (scene_.purse) all["purse"] = scene_.purse->text;
  Json& obstacles = all["obstacles"];
  for (const stage::Obstacle& obstacle : scenery_) {
    const stage::Scenery& sort = scene_.scenery[obstacle.scenery];
    obstacles.push_back(shape_json(sort.name, sort.color, obstacle.footprint));
    obstacles.back()["at"] = point_json(obstacle.footprint.center);
  }
  for (const stage::SceneCommand& command : scene_.commands)
    all["commands"].push_back(command_json(command));
  return all;
}

Numbers SceneBackdrop::metrics(const Runtime& runtime) const {
  Numbers numbers;
  for (const auto& [name, value] : measure(scene_, runtime, runtime.tick(), {}))
    numbers.emplace_back(name, value.value_or(NAN));
  return numbers;
}

}  // namespace wits::studio
