#include <fmt/core.h>

#include "stage/scene/reader.hpp"

namespace wits::stage {
namespace {

/// Brains read a setting as they do a key of their own `global` section.
constexpr std::string_view setting_prefix = "global.";

std::string_view setting_name(const KeyDeclaration& setting) {
  return std::string_view(setting.name.text).substr(setting_prefix.size());
}

void keep_setting(const KeyDeclaration& setting, KeyDeclaration& kept, Fields& fields) {
  const std::optional<KeyInfo> key = evaluate_key(setting, fields.problems());
  if (!key) return;
  kept = setting;
  kept.type = key->type;
  if (key->type.is_number())
    fields.numbers[std::string(setting_name(kept))] = key->initial.view().number();
}

void set_steering(const yaml::Item& item, const Fields& fields, Scene& scene) {
  const auto choice = fields.choice(item, "'steering'", {"auto", "crowd", "straight"});
  scene.steering = static_cast<Steering>(choice.value_or(0));
}

void change_setting(const std::string& change, Fields& fields, Scene& scene) {
  const Location where = in_file("--set " + change);
  const std::size_t equals = change.find('=');
  if (equals == std::string::npos || equals + 1 == change.size()) {
    fields.problems().error(where, "there is no value", "write KEY=VALUE");
    return;
  }
  const std::string name = change.substr(0, equals);
  const std::string value = change.substr(equals + 1);
  if (name == "steering") {
    return set_steering({.form = yaml::Item::Form::scalar, .text = value, .where = where}, fields,
                        scene);
  }
  yaml::Names names{"steering"};
  for (KeyDeclaration& setting : scene.settings) {
    names.push_back(setting_name(setting));
    if (names.back() != name) continue;
    KeyDeclaration changed = setting;
    const bool is_text = setting.type == Kind::string;
    changed.initial = Text(is_text ? string_literal(value) : value, where);
    return keep_setting(changed, setting, fields);
  }
  fields.problems().error(where, fmt::format("the scene has no setting {}", in_quotes(name)),
                          hint_among(name, names));
}

}  // namespace

std::optional<KeyInfo> evaluate_key(const KeyDeclaration& declaration, Diagnostics& problems) {
  BrainBuilder builder;
  builder.keys.push_back(declaration);
  const Result<Brain> brain = builder.build();
  problems.add(brain.diagnostics());
  if (!brain) return std::nullopt;
  for (const KeyInfo& key : brain->keys()) {
    if (key.name == declaration.name.text) return key;
  }
  return std::nullopt;
}

void read_settings(const yaml::Item& document, std::span<const std::string> changes, Fields& fields,
                   Scene& scene) {
  if (const yaml::Item* const steering = document.find("steering")) {
    set_steering(*steering, fields, scene);
  }
  if (const yaml::Item* const settings = document.find("settings")) {
    for (const yaml::Entry& entry : fields.entries(*settings, "'settings'")) {
      if (!fields.is_name(entry.key, "a setting")) continue;
      // One with a bad value stays declared, so that its uses are not reported as well.
      KeyDeclaration& kept = scene.settings.emplace_back(
          KeyDeclaration{{std::string(setting_prefix) + entry.key.text, entry.key.where},
                         Scope::global,
                         Kind::any});
      if (auto setting = fields.declaration(entry, Scope::global)) {
        setting->name = kept.name;
        keep_setting(*setting, kept, fields);
      }
    }
  }
  for (const std::string& change : changes) change_setting(change, fields, scene);
}

}  // namespace wits::stage
