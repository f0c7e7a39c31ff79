#pragma once

#include <pugixml.hpp>
#include <set>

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
  [[nodiscard]] bool is_key(std::string_view name) const;

  const BrainBuilder& builder_;
  Diagnostics& problems_;
  std::set<std::string_view> keys_;
  std::map<std::string_view, const BehaviorDeclaration*> behaviors_;
  const BehaviorDeclaration* behavior_ = nullptr;
};

/// The category of an action in a model, such as `Decorator`.
const char* category_of(const detail::Definition& action);

}  // namespace wits::xml
