// Compiles the expressions of commands and endings to brains.

#include <fmt/core.h>

#include <array>

#include "stage/scene/reader.hpp"
#include "wits/tree.hpp"

namespace wits::stage {
namespace {

Type type_of(CommandParameter::Form form) {
  constexpr std::array kinds{Kind::boolean, Kind::int32,  Kind::float64,
                             Kind::vec3,    Kind::symbol, Kind::entity};
  return kinds[static_cast<std::size_t>(form)];
}

class CommandCompiler {
 public:
  CommandCompiler(const Scene& scene, BrainBuilder globals, Diagnostics& problems)
      : scene_(scene), builder_(std::move(globals)), problems_(problems) {}

  Result<Brain> compile(const SceneCommand& command, Type money) {
    for (const CommandParameter& parameter : command.parameters) declare(parameter);
    builder_.keys.push_back({.name = {"price", command.name.where}, .type = money});
    const SceneCommand::Subject& subject = command.subject;
    report(Finding::allowed, Kind::boolean, command.condition);
    if (command.price) quote_price(*command.price, money);
    report(Finding::place, Kind::vec3, subject.at);
    if (command.sound) {
      report(Finding::sound_place, Kind::vec3, command.sound->at);
      report(Finding::loudness, Kind::float32, command.sound->loudness);
    }
    report(Finding::growth, Kind::vec3, command.growth);
    for (std::size_t i = 0; i < subject.keys.size(); ++i) {
      const KeyChange& change = subject.keys[i];
      report(Finding::keys, type_of_key(subject, change.key), change.value, i);
    }
    if (command.script) steps_.push_back(tree::set(*command.script));
    builder_.behavior("main", tree::parallel(std::move(steps_)));
    return builder_.build();
  }

 private:
  /// A kind or an agent brings its keys along, as `NAME.KEY`.
  void declare(const CommandParameter& parameter) {
    builder_.keys.push_back({.name = parameter.name, .type = type_of(parameter.form)});
    std::map<std::string, Type> members;
    for (const std::uint32_t kind : parameter.kinds) {
      for (const KeyInfo* key : scene_.archetypes[kind].own_keys()) {
        Type& type = members.try_emplace(key->name, key->type).first->second;
        if (type != key->type && type.is_number() && key->type.is_number()) type = Kind::float64;
      }
    }
    for (const auto& [name, type] : members) {
      builder_.keys.push_back(
          {.name = {parameter.name.text + "." + name, parameter.name.where}, .type = type});
    }
  }

  /// Through a behaviour's parameter, so that the expression keeps its place in the file.
  void quote_price(const Text& price, Type money) {
    const Text script(money == Kind::int32 ? "price = round(`(asked)`)" : "price = `(asked)`",
                      price.where);
    builder_.behavior("quote", tree::set(script), {{"(asked)", Kind::float64}});
    steps_.push_back(use("quote").with("(asked)", price));
    report(Finding::price, Kind::float64, Text("price", price.where));
  }

  void report(Finding finding, Type type, const std::optional<Text>& value, std::size_t next = 0) {
    if (!value) return;
    const std::string name = "report " + to_string(type);
    builder_.actions.instruction(name, {{"finding", Kind::int32}, {"value", type}});
    steps_.push_back(action(name, {static_cast<int>(finding) + static_cast<int>(next), *value}));
  }

  /// Every kind that the subject may be must have the key.
  Type type_of_key(const SceneCommand::Subject& subject, const Text& key) {
    Type type = Kind::any;
    for (const std::uint32_t kind : subject.kinds) {
      const KeyInfo* const found = scene_.archetypes[kind].find_key(key, problems_);
      if (found == nullptr) break;
      if (type != Kind::any && type != found->type) {
        problems_.error(key.where, in_quotes(key.text) + " has different types in these kinds",
                        "declare it the same way in each");
      }
      type = found->type;
    }
    return type;
  }

  const Scene& scene_;
  BrainBuilder builder_;
  Diagnostics& problems_;
  std::vector<Node> steps_{tree::succeed()};
};

Type type_of_purse(const Text& purse, const Brain& globals, Diagnostics& problems) {
  yaml::Names names;
  for (const KeyInfo& key : globals.keys()) {
    if (!key.type.is_number() || key.type == Kind::boolean) continue;
    if (key.name == purse.text) return key.type;
    names.emplace_back(key.name);
  }
  const bool dotted = purse.text.find('.') != std::string::npos;
  problems.error(purse.where, "there is no numeric global key " + in_quotes(purse.text),
                 hint_among(dotted ? purse.text : "global." + purse.text, names));
  return Kind::float64;
}

/// It sleeps until a key that an ending reads changes.
Result<Brain> build_referee(const Scene& scene) {
  BrainBuilder builder = with_all_globals(scene);
  builder.actions = offered_actions(scene);
  builder.actions.instruction(std::string(end_instruction), {{"ending", Kind::int32}});
  std::vector<Node> branches;
  for (const Ending& ending : scene.endings) {
    const Text number = static_cast<int>(branches.size());
    branches.push_back(
        tree::guard(ending.condition, action(std::string(end_instruction), {number})));
  }
  branches.push_back(tree::wait_until(false));
  builder.behavior("main", tree::priority(std::move(branches)));
  return builder.build();
}

}  // namespace

void prepare_commands(Scene& scene, Diagnostics& problems) {
  if (!scene.globals || !scene.has_all_brains()) return;
  const Type money =
      scene.purse ? type_of_purse(*scene.purse, *scene.globals, problems) : Kind::float64;
  const BrainBuilder globals = with_all_globals(scene);
  for (SceneCommand& command : scene.commands) {
    command.brain =
        kept(CommandCompiler(scene, globals, problems).compile(command, money), problems);
  }
  if (scene.endings.empty()) return;
  std::optional<Brain> referee = kept(build_referee(scene), problems);
  scene.archetypes.push_back({.name = {"endings", scene.where}, .brain = std::move(referee)});
}

}  // namespace wits::stage
