#include <set>

#include "stage/scene/reader.hpp"
#include "wits/tree.hpp"

namespace wits::stage {
namespace {

void check_member_metric(const Scene& scene, const Metric& metric, Diagnostics& problems) {
  const std::uint32_t of = scene.find_archetype(Symbol(metric.of.text));
  if (of == none) {
    return problems.error(metric.of.where,
                          "there is no population or object " + in_quotes(metric.of.text),
                          hint_among(metric.of.text, scene.kind_names()));
  }
  const std::optional<Brain>& brain = scene.archetypes[of].brain;
  if (!brain) return;
  yaml::Names names;
  for (const KeyInfo& key : brain->keys()) {
    if (key.type.is_number() && !key.internal) names.emplace_back(key.name);
  }
  if (std::find(names.begin(), names.end(), metric.source.text) != names.end()) return;
  problems.error(metric.source.where,
                 in_quotes(metric.of.text) + " has no numeric key " + in_quotes(metric.source.text),
                 did_you_mean(metric.source.text, names));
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
    const Metric& metric = scene.metrics[i];
    if (metric.form == Metric::Form::expression) {
      reports.push_back(
          tree::force_success(action("metric", {static_cast<int>(i), metric.source})));
    } else {
      check_member_metric(scene, metric, problems);
    }
  }
  builder.behavior("main", tree::parallel(std::move(reports)));
  // A brain that did not load may be the one that declares a metric's key.
  if (scene.has_all_brains()) scene.calculator = kept(builder.build(), problems);
}

}  // namespace wits::stage
