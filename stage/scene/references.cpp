// Checks what brains name against what the scene has.

#include <set>

#include "core/syntax.hpp"
#include "core/text.hpp"
#include "runtime/compiler.hpp"
#include "stage/scene/reader.hpp"
#include "utility/settings.hpp"

namespace wits::stage {
namespace {

const BrainBuilder& source_of(const Brain& brain) { return *detail::insides(brain).source; }

template <class Visit>
void visit_nodes(const Node& node, const Visit& visit) {
  if (node.kind != nullptr) visit(node);
  for (const Node& child : node.children) visit_nodes(child, visit);
}

/// Checks the arguments of the actions under one behaviour or faculty.
struct ArgumentCheck {
  const Scene& scene;
  const Brain& brain;
  std::span<const BehaviorParameter> parameters;
  Diagnostics& problems;

  void operator()(const Node& node) const {
    if (node.kind != &detail::action_kind()) return;
    const auto* const action = detail::insides(source_of(brain).actions).find(node.target.text);
    if (action == nullptr || action->id >= scene.actions.size()) return;
    Diagnostics ignored;
    const detail::Bound bound(node, action->parameters, ignored, true);
    for (std::size_t i = 0; i < action->parameters.size(); ++i) {
      const Text* const given = bound.at(i);
      const auto syntax = given ? parse_expression(given->text, {}, ignored) : std::nullopt;
      if (!syntax || is_open(*syntax)) continue;
      const Parameter& parameter = action->parameters[i];
      // Of the stage's parameters, only places have no one type.
      if (parameter.type == Kind::any) check_place(*syntax, *given);
      if (parameter.name == "kind" && scene.actions[action->id].verb == Verb::spawn) {
        check_kind(*syntax, *given);
      }
    }
  }

  /// Whether it is a name that may stand for anything.
  [[nodiscard]] bool is_open(const Syntax& syntax) const {
    const auto same = [&](const BehaviorParameter& one) { return one.name.text == syntax.text; };
    return syntax.form == Syntax::Form::name &&
           (source_of(brain).implicit_keys || std::ranges::any_of(parameters, same));
  }

  [[nodiscard]] const KeyInfo* key_named(const Syntax& syntax) const {
    const std::span<const KeyInfo> keys = brain.keys();
    const auto key = std::ranges::find(keys, syntax.dotted_name().value_or(""), &KeyInfo::name);
    return key != keys.end() ? &*key : nullptr;
  }

  void check_place(const Syntax& syntax, const Text& given) const {
    const auto fits = [](Type type) {
      return type == Kind::vec3 || type == Kind::entity || type.kind == Kind::any ||
             (type.is_collection() && Type(type.kind).is_number());
    };
    const KeyInfo* const key = key_named(syntax);
    if (key != nullptr ? fits(key->type) : syntax.form > Syntax::Form::string) return;
    problems.error(
        given.where,
        join(quote(given.text), " is ",
             key != nullptr ? join("of type ", to_string(key->type), ", ") : "", "not a place"),
        "give a vec3, [x, z] or an entity");
  }

  void check_kind(const Syntax& syntax, const Text& given) const {
    const bool constant = syntax.form == Syntax::Form::string ||
                          (syntax.form == Syntax::Form::name && key_named(syntax) == nullptr);
    if (!constant || scene.find_archetype(Symbol(syntax.text)) != none) return;
    problems.error(given.where, "the scene has no population or object " + quote(syntax.text),
                   hint_among(syntax.text, scene.kind_names()));
  }
};

using KnownNames = std::set<std::string_view>;

/// The tags that agents have, and the kinds that noises may have.
std::pair<KnownNames, KnownNames> names_in(const Scene& scene) {
  KnownNames tags;
  KnownNames noises;
  for (const Archetype& archetype : scene.archetypes) {
    const BrainBuilder& source = source_of(*archetype.brain);
    tags.insert(source.name);
    tags.insert(source.tags.begin(), source.tags.end());
    noises.insert(archetype.name.text);
    for (const auto& [id, name] : detail::insides(*archetype.brain).symbol_names)
      noises.insert(name);
  }
  for (const SceneCommand& command : scene.commands) {
    if (command.sound) noises.insert(command.sound->kind);
  }
  tags.erase("");
  noises.erase("");
  return {std::move(tags), std::move(noises)};
}

void warn_of_unknown(const Text* list, const KnownNames& known, std::string_view lack,
                     Diagnostics& problems) {
  for (const Text& word : utility::words_of(list)) {
    if (known.contains(word.text) || problems.full()) continue;
    problems.warning(word.where, join("nothing in the scene ", lack, " ", quote(word.text)),
                     did_you_mean(word.text, {known.begin(), known.end()}));
  }
}

}  // namespace

void check_action_arguments(const Scene& scene, const Brain& brain, Diagnostics& problems) {
  for (const BehaviorDeclaration& behavior : source_of(brain).behaviors) {
    visit_nodes(behavior.body, ArgumentCheck{scene, brain, behavior.parameters, problems});
  }
  for (const Node& faculty : source_of(brain).faculties) {
    visit_nodes(faculty, ArgumentCheck{scene, brain, {}, problems});
  }
}

void check_sought_names(const Scene& scene, Diagnostics& problems) {
  if (!scene.has_all_brains()) return;
  const auto known = names_in(scene);
  const auto check = [&](const Node& node) {
    const std::string_view kind = node.kind->name;
    const bool hears = kind == "hearing";
    if (!hears && kind != "vision" && kind != "influence" && kind != "option" && kind != "select")
      return;
    Diagnostics ignored;
    const detail::Bound bound(node, node.kind->parameters, ignored, true);
    warn_of_unknown(bound.find(kind == "option"   ? "targets"
                               : kind == "select" ? "nearest"
                                                  : "of"),
                    hears ? known.second : known.first,
                    hears ? "makes a noise of the kind" : "has the name or tag", problems);
  };
  for (const Archetype& archetype : scene.archetypes) {
    const BrainBuilder& source = source_of(*archetype.brain);
    for (const BehaviorDeclaration& behavior : source.behaviors) visit_nodes(behavior.body, check);
    for (const Node& faculty : source.faculties) visit_nodes(faculty, check);
  }
}

}  // namespace wits::stage
