#pragma once

// A scenario file with every name resolved.

#include <map>

#include "wits/builder.hpp"
#include "wits/runtime.hpp"

namespace wits::scenario {

/// A member of the cast, by position. The agent under test is the first.
using Role = std::size_t;

/// A value as the file gives it. Entities exist only once a test runs.
struct Given {
  OwnedValue value;
  std::optional<Role> entity;
};

/// What a key or an argument should be.
struct Wanted {
  std::optional<Given> near;
  std::optional<double> within;  ///< Left out, it allows for rounding only.
  std::optional<double> min;
  std::optional<double> max;
  std::string text;  ///< As messages say it.
  Location where;
};

struct Assignment {
  Text name;
  Key<> key;
  Given given;
};

/// How one run of an action goes.
struct Outcome {
  Status result = Status::running;
  std::uint64_t after = 0;  ///< Ticks.
  std::vector<Assignment> sets;
};

/// The outcomes of an action's successive runs; the last repeats.
using Script = std::vector<Outcome>;
using Scripts = std::map<std::string, Script, std::less<>>;

/// Picks out runs of an action.
struct Pattern {
  Text action;
  std::vector<std::pair<std::size_t, Wanted>> arguments;  ///< By the parameter's position.
  std::optional<std::uint64_t> times;
  std::string text;
};

struct Expectations {
  struct KeyValue {
    std::string name;
    Key<> key;
    Wanted wanted;
  };
  template <class T>
  struct Located {
    T value;
    Location where;
  };

  std::vector<Pattern> starts, runs, never, halts, running, in_order;
  std::optional<Located<std::vector<Pattern>>> only;
  std::vector<KeyValue> keys;
  std::vector<Text> believes;  ///< ASKs.
  std::optional<Located<Status>> status;
  std::optional<Located<bool>> alive;
};

struct Placement {
  Role role = 0;
  std::optional<Vec3> at;
  Vec3 facing;
  Location where;
};

struct Message {
  Text event;
  Given value;
  std::optional<Role> from;
};

struct Step {
  Location where;
  Role agent = 0;
  std::vector<Placement> spawns, places, despawns;
  std::vector<Assignment> sets;
  std::optional<Text> update;  ///< Of the agent's beliefs.
  Scripts scripts;
  std::vector<std::pair<Text, Status>> finishes;
  std::vector<Message> messages;
  std::vector<std::pair<Noise, std::optional<Role>>> noises;
  std::uint64_t ticks = 0;
  Expectations expect;
};

struct Test {
  Text name;
  std::uint64_t seed = 0;
  std::vector<Step> steps;
};

/// Plays the host's part for every scripted action.
class Performer {
 public:
  /// What an action keeps from tick to tick.
  struct Run {
    std::uint32_t serial = 0;
  };

  virtual ~Performer() = default;
  virtual Status tick(const std::string& action, Context& agent, Run& run, Arguments arguments) = 0;
  virtual void halt(Run& run) = 0;
};

struct Member {
  std::string name;
  Brain brain;
  BrainBuilder description;
  Scripts scripts;
};

/// A line on the ground that blocks sight, at any height.
struct Wall {
  Vec3 from;
  Vec3 to;
};

struct Suite {
  double dt = 1.0 / 60;
  std::vector<Wall> walls;
  std::vector<Member> cast;
  std::vector<Test> tests;
  Performer* performer = nullptr;  ///< While a test runs.
};

}  // namespace wits::scenario
