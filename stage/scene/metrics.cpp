#include <set>

#include "runtime/program.hpp"
#include "stage/scene/reader.hpp"
#include "wits/tree.hpp"

namespace wits::stage {
namespace {

/// The population or the object of this name; or else all that senses know by it.
std::vector<std::uint32_t> kinds_known_as(const Scene& scene, const std::string& name) {
  if (const std::uint32_t named = scene.find_archetype(Symbol(name)); named != none) return {named};
  std::vector<std::uint32_t> kinds;
  for (std::uint32_t i = 0; i < scene.archetypes.size(); ++i) {
    const Archetype& archetype = scene.archetypes[i];
    if (std::ranges::count(archetype.tags, name) != 0 ||
        (archetype.brain &&
         std::ranges::count(detail::insides(*archetype.brain).tags, Symbol(name)) != 0)) {
      kinds.push_back(i);
    }
  }
  return kinds;
}

void check_metric_key(const Archetype& archetype, const Text& wanted, Diagnostics& problems) {
  if (!archetype.brain) return;
  yaml::Names names;
  for (const KeyInfo& key : archetype.brain->keys()) {
    if (key.type.is_number() && !key.internal) names.emplace_back(key.name);
  }
  if (std::find(names.begin(), names.end(), wanted.text) != names.end()) return;
  problems.error(wanted.where,
                 in_quotes(archetype.name.text) + " has no numeric key " + in_quotes(wanted.text),
                 did_you_mean(wanted.text, names));
}

void bind_member_metric(const Scene& scene, Metric& metric, Diagnostics& problems) {
  metric.kinds = kinds_known_as(scene, metric.of.text);
  for (const std::uint32_t kind : metric.kinds)
    check_metric_key(scene.archetypes[kind], metric.source, problems);
  // A brain that did not load may be the one that has this name or tag.
  if (!metric.kinds.empty() || !scene.has_all_brains()) return;
  problems.error(metric.of.where, "there is no population or object " + in_quotes(metric.of.text),
                 hint_among(metric.of.text, scene.kind_names()));
}

}  // namespace

BrainBuilder with_all_globals(const Scene& scene) {
  BrainBuilder builder;
  builder.keys = scene.settings;
  builder.keys.insert(builder.keys.end(), scene.shared_keys.begin(), scene.shared_keys.end());
  std::set<std::string> declared;
  for (const KeyDeclaration& key : builder.keys) declared.insert(key.name.text);
  for (const Archetype& archetype : scene.archetypes) {
    if (!archetype.brain) continue;
    for (const KeyInfo& key : archetype.brain->keys()) {
      if (key.scope != Scope::global || key.internal || !declared.insert(key.name).second) continue;
      builder.key({key.name, key.where}, key.initial, Scope::global);
      builder.keys.back().type = key.type;
    }
  }
  return builder;
}

void prepare_metrics(Scene& scene, Diagnostics& problems) {
  BrainBuilder builder = with_all_globals(scene);
  scene.globals = kept(builder.build(), problems);

  for (const auto& [name, counter] : job_metrics) builder.key(name, 0.0);
  builder.actions.instruction("metric", {{"number", Kind::int32}, {"value", Kind::float64}});
  std::vector<Node> reports{tree::succeed()};
  for (std::size_t i = 0; i < scene.metrics.size(); ++i) {
    Metric& metric = scene.metrics[i];
    if (metric.form == Metric::Form::expression) {
      reports.push_back(
          tree::force_success(action("metric", {static_cast<int>(i), metric.source})));
    } else {
      bind_member_metric(scene, metric, problems);
    }
  }
  builder.behavior("main", tree::parallel(std::move(reports)));
  // A brain that did not load may be the one that declares a metric's key.
  if (scene.has_all_brains()) scene.calculator = kept(builder.build(), problems);
}

}  // namespace wits::stage
