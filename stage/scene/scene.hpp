#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stage/ground/map.hpp"
#include "stage/scene/command.hpp"
#include "stage/scene/verbs.hpp"
#include "wits/builder.hpp"
#include "wits/jobs.hpp"

namespace wits::stage {

inline constexpr std::uint32_t ticks_a_second = 60;
inline constexpr std::uint32_t max_ticks = 1'000'000'000;
inline constexpr std::uint32_t max_seconds = max_ticks / ticks_a_second;
/// Of agents, objects and obstacles together.
inline constexpr std::uint32_t max_things = 8'000'000;
inline constexpr float max_map_side = 50'000;
/// Past this many walkers, `steering: auto` means straight.
inline constexpr std::uint32_t largest_automatic_crowd = 2'000;

enum class Steering : std::uint8_t { automatic, crowd, straight };

/// Where the first of something stand: at each of `spots`, and `count` more anywhere in `area`.
struct Layout {
  std::vector<Vec3> spots;
  std::uint32_t count = 0;
  Area area;

  [[nodiscard]] std::uint32_t total() const {
    return count + static_cast<std::uint32_t>(spots.size());
  }
};

/// One entry of the map's obstacles.
struct Scenery {
  std::string name;
  std::string color;
  Location where;
  Footprint shape;
  float vary = 0;  ///< Each is up to this fraction larger or smaller.
  bool blocks_sight = true;
  Layout layout;
};

/// A key whose first value is drawn for each member.
struct Draw {
  Text name;
  bool is_chance = false;  ///< It is true with the probability `low`.
  double low = 0;
  double high = 0;
  Key<> key;
  bool whole = false;
};

/// What the members of one population, or the objects of one kind, have in common.
struct Archetype {
  enum class Part : std::uint8_t {
    walker,
    object,
    offstage,  ///< The director or a spawner: it has no body.
  };

  Text name;
  Part part = Part::offstage;
  std::string color;
  Footprint shape;
  float speed = 0;
  bool solid = false;
  bool blocks_sight = false;
  std::uint32_t capacity = none;  ///< How many may `use` one at once.
  Layout layout;
  std::uint32_t limit = none;  ///< Spawning stops at this many, until its global key changes.
  std::vector<std::uint32_t> sources;  ///< The kinds at whose members newcomers appear.
  std::optional<Text> rate;            ///< Spawned a second, on the map as written.
  std::optional<Text> brain_file;
  std::vector<std::string> tags;
  std::vector<KeyDeclaration> keys;
  std::vector<Draw> draws;
  std::optional<Node> advertisement;
  std::optional<Brain> brain;

  /// The keys of its brain that each member has for itself.
  [[nodiscard]] std::vector<const KeyInfo*> own_keys() const;
  /// One of those; null, and reported, if there is no such.
  const KeyInfo* find_key(const Text& key, Diagnostics& problems) const;

  /// The most that the scene provides for.
  [[nodiscard]] std::uint32_t planned() const {
    return limit == none ? layout.total() : std::max(limit, layout.total());
  }
};

/// An action as brains know it: one of the stage's own, or one that the scene made of it.
struct SceneAction {
  std::string name;
  Verb verb = Verb::play;
  std::vector<Argument> defaults;
  std::string color;
  bool named = false;  ///< By the scene.
};

struct Metric {
  enum class Form : std::uint8_t { expression, sum, mean, min, max };

  std::string name;
  Form form = Form::expression;
  Text source;  ///< The expression, or the key of each member.
  Text of;
  std::vector<std::uint32_t> kinds;  ///< The archetypes that `of` stands for.
};

/// The names by which metrics read the runtime's counters.
inline constexpr std::array job_metrics{std::pair{"jobs.plans", &JobCounters::plans},
                                        std::pair{"jobs.replans", &JobCounters::replans},
                                        std::pair{"jobs.solves", &JobCounters::solves},
                                        std::pair{"jobs.waiting", &JobCounters::waiting},
                                        std::pair{"jobs.longest_wait", &JobCounters::longest_wait}};

struct SceneOptions {
  /// The size of the main population. The map and everything on it scale with it.
  std::optional<std::uint32_t> agents;
  /// Changes to settings, each as `KEY=VALUE`.
  std::vector<std::string> settings;
  /// Adds to what brains are offered, such as a transport for calls. It is not saved.
  std::function<void(Actions&)> equip;
};

/// A scene file, checked, scaled and with its brains compiled. It never changes during a run.
struct Scene {
  std::string name;
  Location where;
  SceneOptions options;  ///< That it was loaded with.
  std::uint32_t ticks = 60 * ticks_a_second;
  Vec3 size;
  double scale = 1;      ///< The map's area over the area as written.
  bool repeats = false;  ///< Whether scaling repeats the map, where it would stretch it.
  std::string color;
  Steering steering = Steering::automatic;  ///< Never automatic once loaded.
  std::vector<Scenery> scenery;
  std::vector<Archetype> archetypes;
  std::uint32_t main = none;         ///< The population that `--agents` sets.
  std::vector<SceneAction> actions;  ///< By Instruction::action.
  std::vector<Metric> metrics;
  std::optional<Text> purse;  ///< The global key from which prices are paid.
  std::vector<SceneCommand> commands;
  std::vector<Cue> timeline;
  std::vector<Ending> endings;

  std::vector<KeyDeclaration> settings;
  /// What every brain sees beside the settings: the stage's keys and the director's shared ones.
  std::vector<KeyDeclaration> shared_keys;
  /// A passive brain with every global key, through which the stage reads and writes them.
  std::optional<Brain> globals;
  /// Gives the metrics that are expressions, as instructions.
  std::optional<Brain> calculator;

  /// What a setting holds at the start.
  [[nodiscard]] Value first_value(const KeyDeclaration& setting) const;
  /// The radius of the largest walker.
  [[nodiscard]] float clearance() const;
  /// The number of the population or the kind of object; `none` if there is no such.
  [[nodiscard]] std::uint32_t find_archetype(Symbol called) const;
  /// The names of all populations and objects, or of some.
  [[nodiscard]] std::vector<std::string_view> kind_names() const;
  [[nodiscard]] std::vector<std::string_view> kind_names(std::span<const std::uint32_t> of) const;
  /// Null if there is no such.
  [[nodiscard]] const SceneCommand* find_command(std::string_view called) const;
  [[nodiscard]] std::vector<std::string_view> command_names() const;
  [[nodiscard]] bool has_all_brains() const;
  /// Those that loaded.
  [[nodiscard]] std::vector<Brain> brains() const;
};

/// The global key that counts an archetype's members.
std::string population_key(const Archetype& archetype);
/// The global key that holds its limit, if it has one.
std::string limit_key(const Archetype& archetype);

/// What the brain that watches the endings tells the stage.
inline constexpr std::string_view end_instruction = "(end)";

}  // namespace wits::stage
