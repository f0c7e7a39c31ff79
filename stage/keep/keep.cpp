// How a Stage is saved, loaded and reloaded.

#include <set>

#include "runtime/save/saved_world.hpp"
#include "stage/keep/take_up.hpp"
#include "stage/play/stage.hpp"
#include "stage/play/tasks.hpp"
#include "wits/save.hpp"

namespace wits::stage {
namespace {

Result<SavedStage> stage_in(std::string_view save) {
  const Result<std::string_view> own = host_data_of(save);
  return own ? read_stage(*own) : own.diagnostics();
}

/// For each of the save's brains, that of the same archetype now. Several may share a name.
std::vector<std::optional<Brain>> brains_for(const SavedStage& saved, const Scene& scene) {
  std::vector<std::optional<Brain>> brains;
  for (const std::string& name : saved.populations) {
    const Archetype* const owner = archetype_named(scene, name);
    brains.push_back(name == globals_name ? scene.globals
                     : owner != nullptr   ? owner->brain
                                          : std::nullopt);
  }
  return brains;
}

/// An edited brain may no longer wait for a task. Loading then has warned of it.
void halt_forgotten_tasks(World& world, std::span<const Resumed> resumed) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> awaited;
  for (const Resumed& one : resumed) awaited.emplace(one.ticket.agent.index, one.ticket.serial);
  const auto is_forgotten = [&](const Task& task) {
    return task && !awaited.contains({task.ticket.agent.index, task.ticket.serial});
  };
  for (Body& body : world.state.bodies) {
    if (is_forgotten(body.errand)) end_errand(world, body, Status::running);
    if (is_forgotten(body.pose)) end_pose(world, body, Status::running);
  }
}

}  // namespace

std::string Stage::own_state() const { return write_stage(*world_); }

Result<std::string> Stage::save() const { return save_runtime(runtime(), own_state()); }

Result<SceneOptions> Stage::scene_options_of(std::string_view save) {
  const Result<SavedStage> saved = stage_in(save);
  if (!saved) return saved.diagnostics();
  return saved->options;
}

Result<Stage> Stage::load(Scene scene, std::string_view save, const StageOptions& options) {
  Result<SavedStage> saved = stage_in(save);
  if (!saved) return saved.diagnostics();
  Stage stage(std::move(scene), options);
  const Result<Loaded> loaded = detail::load_runtime_into(
      stage.runtime(), save, [&](auto /*brains*/, Diagnostics& /*problems*/) {
        return brains_for(*saved, stage.scene());
      });
  if (!loaded) return loaded.diagnostics();
  Diagnostics problems = loaded.diagnostics();
  problems.add(take_up(*stage.world_, *std::move(saved)));
  if (!problems.ok()) return problems;
  if (!loaded.diagnostics().empty()) halt_forgotten_tasks(*stage.world_, loaded->instructions);
  return {std::move(stage), problems};
}

void Stage::reset_setting(std::string_view name) {
  const std::string key = "global." + std::string(name);
  for (const KeyDeclaration& setting : scene().settings) {
    if (setting.name.text == key) runtime().set(world_->global(key), scene().first_value(setting));
  }
}

Diagnostics Stage::reload(Scene edited) {
  Result<SavedStage> saved = read_stage(own_state());
  if (!saved) return saved.diagnostics();
  std::vector<Replacement> replacements;
  for (const Archetype& was : scene().archetypes) {
    const Archetype* const is = archetype_named(edited, lasting_name(was));
    if (is != nullptr && was.brain && is->brain) replacements.push_back({*was.brain, *is->brain});
  }
  if (scene().globals && edited.globals)
    replacements.push_back({*scene().globals, *edited.globals});
  Diagnostics problems = wits::reload(runtime(), replacements);
  if (!problems.ok()) return problems;
  world_->take_scene(std::move(edited));
  std::erase_if(journal_,
                [this](const JournalEntry& entry) { return entry.cue >= scene().timeline.size(); });
  // The brains have changed by now, so the scene goes on whatever could not be placed.
  for (Diagnostic problem : take_up(*world_, *std::move(saved))) {
    problem.severity = Severity::warning;
    problems.add(std::move(problem));
  }
  return problems;
}

}  // namespace wits::stage
