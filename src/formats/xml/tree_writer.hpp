#pragma once

#include <pugixml.hpp>
#include <set>

#include "core/syntax.hpp"
#include "formats/xml/vocabulary.hpp"
#include "wits/builder.hpp"

namespace wits::xml {

/// Turns nodes into elements.
class TreeWriter {
 public:
  TreeWriter(const BrainBuilder& builder, Diagnostics& problems);

  void tree(const BehaviorDeclaration& behavior, pugi::xml_node root);
  /// The attribute's text for an argument; an error if there is none.
  std::string port_text(Spelling spelling, const Text& argument, Type type = Kind::any);
  /// The same for the first value of a subtree's entry, which is a number or a text.
  std::string entry_text(const Text& argument, Type type);

  /// Those of the host's actions that were written, by name.
  std::map<std::string_view, const detail::Definition*> used_actions;

 private:
  pugi::xml_node node(const Node& node, pugi::xml_node parent);
  pugi::xml_node element(const Node& node, pugi::xml_node parent);
  pugi::xml_node built_in(const Node& node, pugi::xml_node parent);
  pugi::xml_node conditions(const Node& node, pugi::xml_node parent);
  pugi::xml_node action(const Node& node, pugi::xml_node parent);
  pugi::xml_node subtree(const Node& node, pugi::xml_node parent);
  void put_port(pugi::xml_node element, const Text& name, const std::string& text);
  void check_script(const Text& script);
  void note_uses(const Node& node, const BehaviorDeclaration& user);
  void check_shared_names(const Text& expression);
  void check_symbols(const Syntax& part, const Location& where);
  [[nodiscard]] bool is_parameter(std::string_view name) const;
  [[nodiscard]] bool is_key(std::string_view name) const;

  const BrainBuilder& builder_;
  Diagnostics& problems_;
  std::map<std::string_view, Type> keys_;
  std::set<std::string_view> used_;  ///< The behaviours that a `use` runs.
  /// The keys that share a name with a parameter of a behaviour that uses another.
  std::set<std::string_view> hidden_;
  std::map<std::string_view, const BehaviorDeclaration*> behaviors_;
  const BehaviorDeclaration* behavior_ = nullptr;
};

/// The category of an action in a model, such as `Decorator`.
const char* category_of(const detail::Definition& action);

}  // namespace wits::xml
