#pragma once

// What a scene lets a player, a timeline or a tool do to it.

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "wits/builder.hpp"

namespace wits::stage {

struct CommandParameter {
  enum class Form : std::uint8_t {
    boolean,
    whole,
    number,
    point,
    kind,   ///< The name of a population or an object.
    agent,  ///< One of their members.
  };

  Text name;
  std::string about;
  Form form = Form::number;
  double least = -std::numeric_limits<float>::max();
  double most = std::numeric_limits<float>::max();
  std::vector<std::uint32_t> kinds;  ///< The archetypes that a kind or an agent may be.
  OwnedValue fallback;               ///< Unset if it has no default.
  bool optional = false;

  [[nodiscard]] bool has_keys() const { return form == Form::kind || form == Form::agent; }
};

/// A value for a key of whom a command spawns or changes.
struct KeyChange {
  Text key;
  Text value;
};

/// Its expressions see the scene as it was before it, and it has all of its effects or none.
struct SceneCommand {
  /// Whom it spawns, changes or removes.
  struct Subject {
    enum class Deed : std::uint8_t { nothing, spawn, change, remove };

    Deed deed = Deed::nothing;
    std::optional<std::size_t> parameter;  ///< The one that says whom, if any does.
    std::vector<std::uint32_t> kinds;      ///< The archetypes that it may be.
    std::optional<Text> at;
    std::vector<KeyChange> keys;
  };
  struct Sound {
    Text at;
    Text loudness;
    std::string kind;
  };

  Text name;
  std::string about;
  std::string group;  ///< For an interface to sort commands by.
  std::vector<CommandParameter> parameters;
  std::optional<Text> condition;
  std::string otherwise;  ///< What to say when the condition does not hold.
  std::optional<Text> price;
  Subject subject;
  std::optional<Sound> sound;
  std::optional<Text> growth;
  std::optional<Text> script;
  /// Works out the expressions, as instructions with a Finding and a value.
  std::optional<Brain> brain;

  /// Its position among the parameters.
  [[nodiscard]] std::optional<std::size_t> find_parameter(std::string_view called) const;
};

/// The values that a command's brain reports. Those of Subject::keys follow, in order.
enum class Finding : std::uint8_t { allowed, price, place, sound_place, loudness, growth, keys };

/// An argument of a command. A kind is its name. An agent is an entity, a point on or beside one,
/// or the name of a kind, which stands for the first of them.
struct Given {
  Given(std::string parameter, const Value& given) : name(std::move(parameter)), value(given) {}

  std::string name;
  OwnedValue value;
};

struct Order {
  std::string command;
  std::vector<Given> arguments;
};

/// An entry of the timeline.
struct Cue {
  std::uint32_t tick = 0;
  Order order;
  bool waits = false;  ///< If it is refused it is tried each second, and later ones wait for it.
};

struct Ending {
  std::string name;
  Text condition;
};

}  // namespace wits::stage
