#pragma once

#include <map>

#include "stage/play/stage.hpp"
#include "stage/scene/load.hpp"

namespace wits::stage {

/// Files by name. Any other name is read from the project's root.
using Files = std::map<std::string, std::string>;

/// Loads `scene.yaml`. The line `wits: 1` is added to the end of each file that lacks it.
Result<Scene> load_files(const Files& files, const SceneOptions& options = {});

/// The fenced blocks of a page of the manual, each named by a comment on its first line.
Files files_of_page(const std::string& name);

/// A running scene. One that does not load ends the test with its diagnostics.
class Rehearsal {
 public:
  explicit Rehearsal(const Files& files, const SceneOptions& options = {},
                     const StageOptions& run = {});

  void run(double seconds);
  /// Runs until the action has ended so many times, and gives the seconds that took.
  double finish(std::string_view action, std::uint64_t times = 1);

  [[nodiscard]] std::vector<Agent> all(std::string_view archetype) const;
  [[nodiscard]] Agent first(std::string_view archetype) const { return all(archetype).at(0); }
  [[nodiscard]] Vec3 position(Agent agent) const;
  /// The name of its action; empty for none.
  [[nodiscard]] std::string doing(Agent agent) const;
  [[nodiscard]] ActionCounts counts(std::string_view action) const;
  [[nodiscard]] std::optional<double> metric(std::string_view name) const;

  template <class T>
  [[nodiscard]] T get(Agent agent, std::string_view key) const {
    return stage.runtime().get(agent, key_of<T>(agent, key)).value_or(T{});
  }
  template <class T>
  void set(Agent agent, std::string_view key, T value) {
    stage.runtime().set(agent, key_of<T>(agent, key), value);
  }

  Stage stage;

 private:
  template <class T>
  [[nodiscard]] Key<T> key_of(Agent agent, std::string_view name) const {
    const std::optional<Brain> brain = stage.runtime().brain(agent);
    const Key<T> key = brain ? brain->key<T>(name) : Key<T>();
    if (!key) throw std::runtime_error("no key " + std::string(name));
    return key;
  }
};

/// A brain that runs `node` once, after any other sections.
std::string once(const std::string& node, const std::string& sections = {});

}  // namespace wits::stage
