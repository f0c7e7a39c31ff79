// Matches the nodes that are not built in with what the host offers, or with their models.

#include <algorithm>

#include "core/text.hpp"
#include "formats/xml/project.hpp"
#include "formats/xml/reader.hpp"
#include "formats/xml/vocabulary.hpp"
#include "tree/kinds.hpp"

namespace wits::xml {
namespace {

std::string likely_meant(std::string_view id, const Models& models,
                         const formats::Reading& reading) {
  if (reading.problems.full()) return {};
  std::vector<std::string_view> known{"SubTree"};
  for (const BuiltIn& node : built_ins()) known.push_back(node.id);
  for (const auto& [name, model] : models.nodes) known.emplace_back(name);
  for (const auto& offered : detail::insides(reading.builder.actions).definitions()) {
    known.emplace_back(offered.name);
  }
  return did_you_mean(id, known);
}

/// Leaves a node that still has its children checked.
void refuse_node(Node& node, const Models& models, formats::Reading& reading) {
  const std::string& id = node.target.text;
  const bool modelled = models.nodes.contains(id);
  const std::string hint = modelled ? "" : likely_meant(id, models, reading);
  const char* const advice = node.children.empty() ? unoffered_hint : unoffered_control_hint;
  reading.problems.error(node.where,
                         modelled ? join(quote(id), " has a model, but the host does not offer it")
                                  : "there is no node " + quote(id),
                         hint.empty() ? advice : hint);
  node.kind = tree::find_kind(node.children.empty() ? "succeed" : "sequence");
  node.arguments.clear();
}

void declare_models(const Models& models, Actions& actions) {
  for (const auto& [id, model] : models.nodes) {
    if (detail::insides(actions).find(id) != nullptr || find_built_in(id) != nullptr) continue;
    formats::declare_absent_action(actions, id, model.ports, model.min_children,
                                   model.max_children);
  }
}

/// What the uses of a node say of it.
class Guess {
 public:
  explicit Guess(const Node& first) { model.min_children = first.children.empty() ? 0 : 1; }

  void add_use(const Node& use) {
    if (use.children.empty()) model.min_children = 0;
    const std::size_t children = use.children.size();
    model.max_children = std::max<std::uint32_t>(model.max_children,
                                                 children > 1 ? detail::many_children : children);
    for (const Argument& argument : use.arguments) {
      if (ports_.insert(argument.name.text).second) {
        model.ports.push_back(Parameter(argument.name.text, Kind::any).or_none());
      }
    }
  }

  NodeModel model;

 private:
  std::set<std::string> ports_;
};

}  // namespace

void resolve_actions(std::span<BehaviorDeclaration> trees, const Models& models,
                     formats::Reading& reading) {
  if (reading.modelled != nullptr) declare_models(models, *reading.modelled);
  Actions& actions = reading.builder.actions;
  const auto declare = [&actions](const std::string& id, const NodeModel& model) {
    formats::declare_absent_action(actions, id, model.ports, model.min_children,
                                   model.max_children);
  };
  std::map<std::string, Guess> guesses;
  const auto resolve = [&](Node& node) {
    const std::string& id = node.target.text;
    if (node.kind != &detail::action_kind() || detail::insides(actions).find(id) != nullptr) return;
    if (!reading.assume_actions) return refuse_node(node, models, reading);
    if (const auto model = models.nodes.find(id); model != models.nodes.end()) {
      return declare(id, model->second);
    }
    const auto [guess, is_new] = guesses.try_emplace(id, node);
    guess->second.add_use(node);
    if (!is_new) return;
    const std::string hint = likely_meant(id, models, reading);
    reading.problems.warning(
        node.where, join("the node ", quote(id), " is defined elsewhere"),
        hint.empty() ? "with its TreeNodesModel, its ports are checked" : hint);
  };
  for (BehaviorDeclaration& tree : trees) each_node(tree.body, resolve);
  for (const auto& [id, guess] : guesses) declare(id, guess.model);
}

}  // namespace wits::xml
