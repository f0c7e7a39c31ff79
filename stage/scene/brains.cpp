#include <fmt/core.h>

#include "formats/load/reading.hpp"
#include "runtime/node_kind.hpp"
#include "stage/scene/reader.hpp"
#include "wits/load.hpp"
#include "wits/tree.hpp"

namespace wits::stage {
namespace {

bool has_argument(const Node& node, Verb verb, std::string_view name) {
  const std::span<const Parameter> parameters = parameters_of(verb);
  std::size_t position = 0;
  return std::any_of(node.arguments.begin(), node.arguments.end(), [&](const Argument& given) {
    if (!given.name.text.empty()) return given.name.text == name;
    return position < parameters.size() && parameters[position++].name == name;
  });
}

/// Writes the scene's defaults into the nodes that rely on them. A parameter's fallback has no
/// place, and a mistake in one should be reported in the scene's file.
void spell_out_defaults(const Scene& scene, const Actions& offered, Node& node,
                        Diagnostics& problems) {
  for (Node& child : node.children) spell_out_defaults(scene, offered, child, problems);
  const auto* const definition = detail::insides(offered).find(node.target.text);
  if (definition == nullptr || node.kind != action("").kind) return;
  if (definition->id >= scene.actions.size()) {
    return problems.error(node.where, "the scene has no action " + in_quotes(node.target.text),
                          "add it to the scene's 'actions'");
  }
  const SceneAction& used = scene.actions[definition->id];
  for (const Argument& preset : used.defaults) {
    if (!has_argument(node, used.verb, preset.name.text)) node.arguments.push_back(preset);
  }
}

KeyDeclaration* find_declared(BrainBuilder& builder, std::string_view name) {
  for (KeyDeclaration& key : builder.keys) {
    if (key.name.text == name) return &key;
  }
  return nullptr;
}

/// A brain may declare a setting itself, so as to work outside the scene too. The scene's wins.
void declare_scene_keys(const Scene& scene, BrainBuilder& builder, Diagnostics& problems) {
  for (const auto* keys : {&scene.settings, &scene.shared_keys}) {
    for (const KeyDeclaration& key : *keys) {
      KeyDeclaration* const own = find_declared(builder, key.name.text);
      if (own == nullptr) {
        builder.keys.push_back(key);
      } else if (own->scope == key.scope) {
        *own = key;
      } else {
        problems.error(own->name.where,
                       fmt::format("the scene shares a key {} already", in_quotes(key.name.text)),
                       "rename one of them");
      }
    }
  }
}

/// Gives a motive or a trait another first value; false if the key is neither.
bool restart_faculty(BrainBuilder& builder, const KeyDeclaration& key) {
  for (Node& faculty : builder.faculties) {
    const bool is_trait = faculty.kind->name == "trait";
    if (faculty.target.text != key.name.text || !key.initial) continue;
    if (!is_trait && faculty.kind->name != "motive") continue;
    std::erase_if(faculty.arguments, [is_trait](const Argument& given) {
      return is_trait || given.name.text == "initial";
    });
    faculty.arguments.push_back({{"initial", key.name.where}, *key.initial});
    return true;
  }
  return false;
}

/// A key that the brain file declares gets another first value; without a file, keys are new.
void declare_own_keys(const Archetype& archetype, BrainBuilder& builder, Diagnostics& problems) {
  for (const Draw& draw : archetype.draws) {
    if (!archetype.brain_file) {
      builder.key(draw.name, draw.is_chance ? Value(false) : Value(0.0F), Scope::published);
    }
  }
  for (const KeyDeclaration& key : archetype.keys) {
    if (restart_faculty(builder, key)) continue;
    KeyDeclaration* const declared = find_declared(builder, key.name.text);
    if (!archetype.brain_file) {
      builder.keys.push_back(key);
    } else if (declared == nullptr) {
      yaml::Names names;
      for (const KeyDeclaration& known : builder.keys) names.emplace_back(known.name.text);
      problems.error(key.name.where, "the brain has no key " + in_quotes(key.name.text),
                     did_you_mean(key.name.text, names));
    } else {
      // The key keeps its type, so that `energy: 5` does not turn a float into an int.
      if (const auto known = evaluate_key(*declared, problems)) declared->type = known->type;
      declared->initial = key.initial;
    }
  }
}

/// False if what the brain declares is unknown, as after a mistake of syntax, so that to go on
/// would give false alarms. A file that cannot be opened is reported where it is named.
bool read_brain_file(const Text& file, BrainBuilder& builder, const ReadFile& read,
                     Diagnostics& problems) {
  const Result<std::string> contents = read(file.text);
  if (contents) {
    const Diagnostics found = read_brain(file.text, builder, read);
    problems.add(found);
    return found.ok() || !builder.behaviors.empty();
  }
  Diagnostic problem = contents.diagnostics()[0];
  if (file.where.line != 0) {
    problem.message = fmt::format("{}: {}", file.text, problem.message);
    problem.where = file.where;
  }
  problems.add(std::move(problem));
  return false;
}

/// Tells the stage the rate once a second.
void add_spawner(const Text& kind, const Text& rate, BrainBuilder& builder) {
  const std::span<const Parameter> parameters = parameters_of(Verb::refill);
  builder.actions.instruction("(refill)", {parameters.begin(), parameters.end()});
  builder.behavior(
      "main", tree::sequence({tree::wait(1), tree::force_success(action(
                                                 "(refill)", {string_literal(kind.text), rate}))}));
}

}  // namespace

Actions offered_actions(const Scene& scene) {
  Actions actions;
  for (const SceneAction& action : scene.actions) {
    const std::span<const Parameter> general = parameters_of(action.verb);
    std::vector<Parameter> parameters(general.begin(), general.end());
    for (Parameter& parameter : parameters) {
      for (const Argument& preset : action.defaults) {
        if (preset.name.text == parameter.name) parameter.fallback = preset.value.text;
      }
    }
    actions.instruction(action.name, std::move(parameters));
  }
  if (scene.options.equip) scene.options.equip(actions);
  return actions;
}

bool share_keys(Scene& scene, const ReadFile& read, Diagnostics& problems) {
  const auto share = [&](std::string name, Kind type, std::string initial) {
    scene.shared_keys.push_back({{std::move(name), scene.where},
                                 Scope::global,
                                 type,
                                 Text(std::move(initial), scene.where)});
  };
  share("map.size", Kind::vec3, fmt::format("vec3({}, 0, {})", scene.size.x, scene.size.z));
  share("map.scale", Kind::float32, fmt::format("{:#}", scene.scale));
  for (const Archetype& archetype : scene.archetypes) {
    if (archetype.part != Archetype::Part::offstage) {
      share(population_key(archetype), Kind::int32, "0");
      if (archetype.limit != none) {
        share(limit_key(archetype), Kind::int32, std::to_string(archetype.limit));
      }
    } else if (archetype.brain_file) {
      BrainBuilder director(offered_actions(scene));
      // Otherwise its problems are reported when it is built.
      if (Diagnostics found; !read_brain_file(*archetype.brain_file, director, read, found)) {
        problems.add(found);
        return false;
      }
      for (const KeyDeclaration& key : director.keys) {
        const auto same = [&](const KeyDeclaration& setting) {
          return setting.name.text == key.name.text;
        };
        if (key.scope != Scope::global ||
            std::any_of(scene.settings.begin(), scene.settings.end(), same))
          continue;
        scene.shared_keys.push_back(key);
      }
    }
  }
  return true;
}

std::optional<Brain> build_brain(const Scene& scene, const Archetype& archetype,
                                 const ReadFile& read, Diagnostics& problems, bool library) {
  BrainBuilder builder(offered_actions(scene));
  if (archetype.brain_file && !read_brain_file(*archetype.brain_file, builder, read, problems)) {
    return std::nullopt;
  }
  for (BehaviorDeclaration& behavior : builder.behaviors) {
    spell_out_defaults(scene, builder.actions, behavior.body, problems);
  }
  for (Node& faculty : builder.faculties)
    spell_out_defaults(scene, builder.actions, faculty, problems);
  if (archetype.advertisement) builder.add(*archetype.advertisement);
  declare_own_keys(archetype, builder, problems);
  declare_scene_keys(scene, builder, problems);
  if (archetype.part != Archetype::Part::offstage) {
    builder.embodied();
    builder.tags.push_back(archetype.name.text);
    builder.tags.insert(builder.tags.end(), archetype.tags.begin(), archetype.tags.end());
  } else if (archetype.rate) {
    add_spawner(archetype.name, *archetype.rate, builder);
  }
  if (library) formats::allow_library(builder, problems);
  std::optional<Brain> brain = kept(builder.build(), problems);
  if (brain && archetype.brain_file) check_action_arguments(scene, *brain, problems);
  return brain;
}

void bind_draws(Archetype& archetype, Diagnostics& problems) {
  if (!archetype.brain) return;
  for (Draw& draw : archetype.draws) {
    const KeyInfo* const key = archetype.find_key(draw.name, problems);
    if (key == nullptr) continue;
    draw.key = archetype.brain->key(key->name);
    draw.whole = key->type == Kind::int32;
    if (key->type.is_number() && (draw.is_chance || key->type != Kind::boolean)) continue;
    problems.error(draw.name.where,
                   fmt::format("a key of type {} cannot be drawn so", to_string(key->type)),
                   "'between' gives a number, and 'chance' a bool");
  }
}

std::optional<Brain> kept(const Result<Brain>& brain, Diagnostics& problems) {
  problems.add(brain.diagnostics());
  return brain ? std::optional(*brain) : std::nullopt;
}

}  // namespace wits::stage
