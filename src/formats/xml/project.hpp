#pragma once

#include "formats/load/reading.hpp"
#include "formats/xml/models.hpp"

namespace wits::xml {

/// An XML file and those that it includes. They see each other's models and trees, so all are
/// parsed before any tree is read.
struct Project {
  /// Included files come before the file that includes them.
  std::vector<std::unique_ptr<Document>> documents;
  Models models;
  std::set<std::string, std::less<>> trees;
};

/// The node that a `<BehaviorTree>` holds. A part that cannot be read is reported, and becomes
/// one that `build` has no quarrel with.
Node read_tree(pugi::xml_node tree, Document& document, const Project& project,
               formats::Reading& reading);

/// Deals with the nodes of `trees` that the host does not offer. Each is an error, unless the
/// reading assumes actions: then it is declared from its model, or else from how it is used.
void resolve_actions(std::span<BehaviorDeclaration> trees, const Models& models,
                     formats::Reading& reading);

/// Calls `visit` on a node and on all below it.
template <class Tree, class Visit>
void each_node(Tree& node, const Visit& visit) {
  visit(node);
  for (auto& child : node.children) each_node(child, visit);
}

}  // namespace wits::xml
