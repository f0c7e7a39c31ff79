#include "stage/scene/scene.hpp"

#include "stage/scene/fields.hpp"

namespace wits::stage {

std::vector<const KeyInfo*> Archetype::own_keys() const {
  std::vector<const KeyInfo*> own;
  for (const KeyInfo& key : brain ? brain->keys() : std::span<const KeyInfo>()) {
    const bool shared = key.scope == Scope::global || key.scope == Scope::group;
    if (!shared && !key.internal) own.push_back(&key);
  }
  return own;
}

const KeyInfo* Archetype::find_key(const Text& key, Diagnostics& problems) const {
  yaml::Names names;
  for (const KeyInfo* own : own_keys()) {
    if (own->name == key.text) return own;
    names.emplace_back(own->name);
  }
  problems.error(key.where, in_quotes(name.text) + " has no key " + in_quotes(key.text),
                 did_you_mean(key.text, names));
  return nullptr;
}

Value Scene::first_value(const KeyDeclaration& setting) const {
  const Key<> key = globals ? globals->key(setting.name.text) : Key<>();
  return key ? globals->keys()[detail::insides(key).index].initial.view() : Value();
}

float Scene::clearance() const {
  float largest = 0;
  for (const Archetype& archetype : archetypes) {
    if (archetype.part != Archetype::Part::walker) continue;
    largest = std::max(largest, archetype.shape.radius);
  }
  return largest > 0 ? largest : 1;
}

std::uint32_t Scene::find_archetype(Symbol called) const {
  for (std::uint32_t i = 0; i < archetypes.size(); ++i) {
    const Archetype& archetype = archetypes[i];
    if (archetype.part != Archetype::Part::offstage && Symbol(archetype.name.text) == called) {
      return i;
    }
  }
  return none;
}

std::vector<std::string_view> Scene::kind_names() const {
  std::vector<std::string_view> names;
  for (const Archetype& archetype : archetypes) {
    if (archetype.part != Archetype::Part::offstage) names.emplace_back(archetype.name.text);
  }
  return names;
}

std::vector<std::string_view> Scene::kind_names(std::span<const std::uint32_t> of) const {
  std::vector<std::string_view> names;
  for (const std::uint32_t kind : of) names.emplace_back(archetypes[kind].name.text);
  return names;
}

const SceneCommand* Scene::find_command(std::string_view called) const {
  for (const SceneCommand& command : commands) {
    if (command.name.text == called) return &command;
  }
  return nullptr;
}

std::vector<std::string_view> Scene::command_names() const {
  std::vector<std::string_view> names;
  for (const SceneCommand& command : commands) names.emplace_back(command.name.text);
  return names;
}

std::vector<Brain> Scene::brains() const {
  std::vector<Brain> all;
  for (const Archetype& archetype : archetypes) {
    if (archetype.brain) all.push_back(*archetype.brain);
  }
  return all;
}

bool Scene::has_all_brains() const {
  return std::ranges::all_of(archetypes,
                             [](const Archetype& each) { return each.brain.has_value(); });
}

std::string limit_key(const Archetype& archetype) { return "limit." + archetype.name.text; }

std::string population_key(const Archetype& archetype) {
  return "population." + archetype.name.text;
}

}  // namespace wits::stage
