#include "formats/xml/writer.hpp"

#include <sstream>

#include "core/text.hpp"
#include "formats/brain/constants.hpp"
#include "formats/xml/models.hpp"
#include "formats/xml/tree_writer.hpp"
#include "runtime/node_kind.hpp"

namespace wits::xml {
namespace {

const BehaviorDeclaration* root_of(const BrainBuilder& builder) {
  if (builder.root.text.empty() && builder.behaviors.size() == 1) return builder.behaviors.data();
  for (const BehaviorDeclaration& behavior : builder.behaviors) {
    if (behavior.name.text == (builder.root.text.empty() ? "main" : builder.root.text)) {
      return &behavior;
    }
  }
  return nullptr;
}

/// XML declares no keys, but the root tree's ports are entries with first values.
BehaviorParameter as_port(const KeyDeclaration& key) {
  BehaviorParameter port{key.name, key.type, key.initial};
  const Value first =
      key.preset.view().is_set() ? key.preset.view() : Value::zero(key.type.value_or(Kind::any));
  if (const auto literal = formats::literal_for(first); literal && !port.fallback) {
    port.fallback.emplace(*literal, key.name.where);
  }
  return port;
}

void refuse_the_rest(const BrainBuilder& builder, Diagnostics& problems) {
  const auto refuse = [&](const Location& where, std::string_view what, std::string_view name) {
    problems.error(where, join(what, " ", quote(name), " has no equivalent in BehaviorTree.CPP"));
  };
  for (const KeyDeclaration& key : builder.keys) {
    if (key.scope != Scope::agent) refuse(key.name.where, "the shared key", key.name.text);
  }
  for (const KeyDeclaration& key : builder.keys) {
    // XML would read an empty text as an entry that is not set.
    const std::optional<Text> first = as_port(key).fallback;
    if (first && first->text == "''") refuse(key.name.where, "the first value of", key.name.text);
  }
  const Location top = builder.behaviors.empty() ? Location() : builder.behaviors[0].name.where;
  if (!builder.loop) {
    problems.error(top, "'loop: false' has no equivalent in BehaviorTree.CPP",
                   "remove it, and have the host stop ticking when the tree finishes");
  }
  for (const std::string& tag : builder.tags) refuse(top, "the tag", tag);
  for (const EventDeclaration& event : builder.events) {
    refuse(event.name.where, "the event", event.name.text);
  }
  for (const Node& faculty : builder.faculties) {
    refuse(faculty.where, faculty.kind != nullptr ? faculty.kind->name : "", faculty.target.text);
  }
}

void add_port(pugi::xml_node model, const Parameter& port, const std::string& fallback) {
  const std::string_view tag = port_elements.at(static_cast<std::size_t>(port.direction));
  pugi::xml_node element = model.append_child(std::string(tag).c_str());
  element.append_attribute("name") = port.name.c_str();
  if (const std::string type = type_to_cpp(port.type); !type.empty()) {
    element.append_attribute("type") = type.c_str();
  }
  if (!fallback.empty()) element.append_attribute("default") = fallback.c_str();
}

pugi::xml_node add_model(pugi::xml_node models, const char* category, const std::string& id) {
  pugi::xml_node model = models.append_child(category);
  model.append_attribute("ID") = id.c_str();
  model.append_attribute("editable") = "true";
  return model;
}

void add_action_model(pugi::xml_node models, const detail::Definition& action) {
  const pugi::xml_node model = add_model(models, category_of(action), action.name);
  for (const Parameter& port : action.parameters) {
    const std::string fallback = port.fallback.value_or("");
    const bool word = port.type == Kind::symbol && !fallback.starts_with('\'');
    add_port(model, port, word ? fallback : write_port(Spelling::value, fallback).value_or(""));
  }
}

void add_subtree_model(pugi::xml_node models, const std::string& id,
                       const std::vector<BehaviorParameter>& ports, TreeWriter& writer) {
  if (ports.empty()) return;
  const pugi::xml_node model = add_model(models, "SubTree", id);
  for (const auto& [name, type, fallback] : ports) {
    const Parameter port(name.text, type.value_or(Kind::any), {}, Direction::in_out);
    add_port(model, port, fallback ? writer.entry_text(*fallback, port.type) : "");
  }
}

}  // namespace

Result<std::string> write_xml_brain(const BrainBuilder& builder) {
  Diagnostics problems;
  refuse_the_rest(builder, problems);
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document.append_child("root");
  root.append_attribute("BTCPP_format") = "4";
  const BehaviorDeclaration* const main = root_of(builder);
  const std::string& main_id = main != nullptr ? main->name.text : builder.root.text;
  if (!main_id.empty()) root.append_attribute("main_tree_to_execute") = main_id.c_str();

  TreeWriter writer(builder, problems);
  for (const BehaviorDeclaration& behavior : builder.behaviors) writer.tree(behavior, root);
  const pugi::xml_node models = root.append_child("TreeNodesModel");
  if (builder.behaviors.empty()) {
    for (const auto& action : detail::insides(builder.actions).definitions()) {
      if (action.form != detail::Definition::Form::function) add_action_model(models, action);
    }
  }
  for (const auto& [name, action] : writer.used_actions) add_action_model(models, *action);
  for (const BehaviorDeclaration& behavior : builder.behaviors) {
    std::vector<BehaviorParameter> ports = behavior.parameters;
    if (&behavior == main) {
      for (const KeyDeclaration& key : builder.keys) ports.push_back(as_port(key));
    }
    add_subtree_model(models, behavior.name.text, ports, writer);
  }
  if (!builder.keys.empty()) {
    problems.add(
        {builder.keys.front().name.where, main != nullptr ? Severity::warning : Severity::error,
         "in XML, keys are ports of the main tree, with their first values as defaults",
         main != nullptr ? "under BehaviorTree.CPP, the host must set them" : "name a root"});
  }
  if (!problems.ok()) return problems;
  std::ostringstream text;
  document.save(text, "  ");
  return {std::move(text).str(), std::move(problems)};
}

}  // namespace wits::xml
