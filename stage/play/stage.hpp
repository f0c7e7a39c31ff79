#pragma once

#include <chrono>

#include "stage/play/orders.hpp"

namespace wits::stage {

struct StageOptions {
  std::uint64_t seed = 0;
  std::uint32_t threads = 1;
  JobOptions jobs;
  SolverOptions solver;
};

/// Where a tick's wall time went.
struct TickTime {
  /// The step, and handing the runtime positions, noises and results.
  std::chrono::nanoseconds wits{};
  std::chrono::nanoseconds stage{};
};

struct MetricValue {
  std::string name;
  std::optional<double> value;  ///< Nothing after a fault, or for the mean of nobody.
};

/// A running scene: a small 2D host for Wits.
class Stage {
 public:
  static Result<Stage> open(Scene scene, const StageOptions& options = {});

  // keep/keep.cpp
  /// The runtime and the stage together.
  [[nodiscard]] Result<std::string> save() const;
  /// The stage alone.
  [[nodiscard]] std::string own_state() const;
  /// What the saved scene was loaded with.
  static Result<SceneOptions> scene_options_of(std::string_view save);
  /// Goes on from a save. The scene may have been edited; the map and all on it are the save's.
  static Result<Stage> load(Scene scene, std::string_view save, const StageOptions& options = {});
  /// Goes on with an edited scene, in the same runtime. After an error nothing has changed.
  Diagnostics reload(Scene edited);
  /// Gives a setting the value that it has at the start, if there is one of this name.
  void reset_setting(std::string_view name);

  /// It does nothing once the scene has ended.
  TickTime tick();
  /// How the scene ended; null while it goes on.
  [[nodiscard]] const Ending* ending() const;

  /// Carries out one of the scene's commands at once, or refuses it and changes nothing.
  Receipt order(const Order& order);
  /// The price and the refusal that `order` would give now. It changes no state.
  [[nodiscard]] Receipt preview(const Order& order) const;
  /// What became of the timeline's entries so far.
  [[nodiscard]] std::span<const JournalEntry> journal() const { return journal_; }

  /// Spawns a member of a population or an object; see `enter`.
  Agent place(std::string_view archetype, std::optional<Vec3> at = {});
  void remove(Agent agent);

  [[nodiscard]] const Scene& scene() const { return world_->scene; }
  [[nodiscard]] const Map& map() const { return world_->map; }
  [[nodiscard]] const State& state() const { return world_->state; }
  [[nodiscard]] Runtime& runtime() const { return world_->runtime; }
  /// One for each place in a file, in the order in which they first happened.
  [[nodiscard]] std::span<const Fault> faults() const { return world_->faults; }

  [[nodiscard]] std::uint32_t walkers() const { return world_->walkers(); }
  /// The scene's metrics as they stand. It changes no state.
  [[nodiscard]] std::vector<MetricValue> metrics() const;
  /// Of the runtime and the stage together.
  [[nodiscard]] std::uint64_t state_hash() const;
  /// The same for an `own_state`; the runtime's alone for any other bytes.
  static std::uint64_t state_hash(const Runtime& runtime, std::string_view own_state);
  [[nodiscard]] std::uint64_t seed() const;

 private:
  Stage(Scene scene, const StageOptions& options);

  void deliver_outbox();

  std::unique_ptr<World> world_;
  std::vector<JournalEntry> journal_;
};

/// What a body is seen to do: its place in Scene::actions, or `none`.
inline std::uint32_t shown_action(const Body& body) {
  return body.errand ? body.errand.action : body.pose.action;
}

}  // namespace wits::stage
