#include "backdrop.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "probe.hpp"
#include "rdf/beliefs/setup.hpp"

namespace wits::studio {
namespace {

std::vector<Brain> brains_in(const Runtime& runtime) {
  std::vector<Brain> brains;
  for (const detail::Population& population : detail::insides(runtime).world.populations)
    brains.push_back(population.brain);
  return brains;
}

/// What a faculty's setting is for an agent that has not changed it.
double usual_setting(const Brain& brain, const Node& faculty, std::string_view name) {
  const auto& parameters = faculty.kind->parameters;
  Diagnostics ignored;
  const detail::Bound bound(faculty, parameters, ignored, true);
  const Text* const text = bound.find(name);
  return text != nullptr ? usual_number(brain, text->text) : 0;
}

}  // namespace

Json point_json(Vec3 point) { return Json::array({point.x, point.z}); }

Json traits_of(const Brain& brain) {
  Json cones = Json::array();
  Json motives = Json::array();
  Json traits = Json::array();
  for (const Node& faculty : detail::insides(brain).source->faculties) {
    const auto setting = [&](std::string_view name) { return usual_setting(brain, faculty, name); };
    if (faculty.kind->name == "vision") {
      cones.push_back({{"range", setting("range")}, {"angle", setting("cone")}});
    } else if (faculty.kind->name == "motive") {
      motives.push_back({{"name", faculty.target.text}, {"max", setting("max")}});
    } else if (faculty.kind->name == "trait") {
      traits.push_back(faculty.target.text);
    }
  }
  return {{"brain", brain.name()},
          {"cones", std::move(cones)},
          {"motives", std::move(motives)},
          {"traits", std::move(traits)},
          {"beliefs", beliefs::Setup::find(detail::insides(brain)) != nullptr}};
}

std::optional<std::uint32_t> Backdrop::kind_of(const Runtime& /*runtime*/,
                                               std::uint32_t population) const {
  return population;
}

std::vector<ActionLook> Backdrop::actions(const Runtime& runtime) const {
  std::vector<ActionLook> looks;
  std::set<std::string_view> known;
  for (const detail::Population& population : detail::insides(runtime).world.populations) {
    for (const NodeInfo& node : population.brain.nodes()) {
      if (node.kind == "action" && known.insert(node.target).second) looks.push_back({node.target});
    }
  }
  return looks;
}

std::uint32_t Backdrop::revision(const Runtime& runtime) const {
  Hasher hasher;
  for (const detail::Population& population : detail::insides(runtime).world.populations) {
    hasher.add(Symbol(population.brain.name()).id);
    for (const detail::NodeMarks& marks : population.program().marks) hasher.add(marks.arguments);
    for (const NodeInfo& node : population.brain.nodes()) hasher.add(Symbol(node.target).id);
  }
  return static_cast<std::uint32_t>(hasher.value());
}

Json Backdrop::describe(const Runtime& runtime) const {
  const std::vector<Brain> brains = brains_in(runtime);
  Json kinds = Json::array();
  for (const Brain& brain : brains) {
    const bool has_body = detail::insides(brain).position != detail::no_key;
    const bool decides = !detail::insides(brain).source->behaviors.empty();
    const char* const embodied = decides ? "walker" : "object";
    kinds.push_back({{"name", brain.name()},
                     {"color", ""},
                     {"radius", 0.5},
                     {"size", point_json({})},
                     {"part", has_body ? embodied : "offstage"}});
    kinds.back().update(traits_of(brain));
  }
  return bare_scene(runtime, std::move(kinds), brains);
}

Json Backdrop::bare_scene(const Runtime& runtime, Json kinds, std::span<const Brain> brains) const {
  Json looks = Json::array();
  for (const ActionLook& look : actions(runtime))
    looks.push_back({{"name", look.name}, {"color", look.color}});
  std::set<std::string> maps;
  for (const Brain& brain : brains) {
    for (const Node& faculty : detail::insides(brain).source->faculties) {
      if (faculty.kind->name == "influence") maps.insert(faculty.target.text);
    }
  }
  return {{"revision", revision(runtime)},
          {"size", nullptr},
          {"color", ""},
          {"obstacles", Json::array()},
          {"kinds", std::move(kinds)},
          {"actions", std::move(looks)},
          {"influence", maps},
          {"purse", nullptr},
          {"commands", Json::array()}};
}

}  // namespace wits::studio
