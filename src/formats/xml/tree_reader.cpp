#include <algorithm>

#include "core/text.hpp"
#include "formats/xml/project.hpp"
#include "formats/xml/vocabulary.hpp"
#include "runtime/compiler.hpp"
#include "tree/kinds.hpp"

namespace wits::xml {
namespace {

constexpr std::size_t max_attributes = 256;

constexpr std::array<Port, 3> blackboard_check_ports{
    {{"value_A", "value"}, {"value_B", "case_1"}, {"return_on_mismatch", "", Spelling::status}}};

std::string hint_among(std::string_view attribute, std::span<const Port> ports) {
  std::vector<std::string_view> names;
  std::string listed;
  for (const Port& port : ports) {
    names.push_back(port.attribute);
    listed += join(listed.empty() ? "it has " : ", ", port.attribute);
  }
  const std::string hint = did_you_mean(attribute, names);
  return !hint.empty() ? hint : listed.empty() ? "it has none" : listed;
}

Node leaf(std::string_view kind, const Location& where) {
  return {.kind = tree::find_kind(kind), .where = where};
}

/// Turns elements into nodes. An element's ports are first taken as written, then respelt.
class TreeReader {
 public:
  TreeReader(Document& document, const Project& project, formats::Reading& reading)
      : document_(document),
        project_(project),
        actions_(reading.builder.actions),
        problems_(reading.problems) {}

  Node tree(pugi::xml_node element) {
    Node holder{.target = {"BehaviorTree", document_.where(element)}};
    holder.where = holder.target.where;
    read_children(element, holder);
    return has_children(holder, 1, 1) ? std::move(holder.children[0]) : stand_in(std::move(holder));
  }

 private:
  Node node(pugi::xml_node element) {
    const std::string_view tag = element.name();
    Node made{.where = document_.where(element)};
    if (depth_ >= detail::max_node_depth) {
      problems_.error(made.where,
                      join("nodes are nested deeper than the limit of ", detail::max_node_depth),
                      "make the tree flatter");
      too_deep_ = true;
      return stand_in(std::move(made));
    }
    const bool by_id = is_category(tag) || is_subtree_tag(tag);
    made.target = by_id ? document_.required(element, "ID", problems_).value_or(Text())
                        : Text(std::string(tag), made.where);
    std::vector<Argument> conditions = read_attributes(element, by_id, made);
    read_children(element, made);
    if (made.target.text.empty() || !interpret(tag, made)) made = stand_in(std::move(made));
    if (conditions.empty()) return made;
    Node wrapper = leaf("conditions", made.where);
    wrapper.arguments = std::move(conditions);
    wrapper.children.push_back(std::move(made));
    return wrapper;
  }

  static Node stand_in(Node broken) {
    Node made = leaf(broken.children.empty() ? "succeed" : "sequence", broken.where);
    made.children = std::move(broken.children);
    return made;
  }

  void read_children(pugi::xml_node element, Node& parent) {
    ++depth_;
    parent.children.reserve(std::distance(element.begin(), element.end()));
    for (const pugi::xml_node child : element.children()) {
      if (too_deep_) break;
      if (child.type() != pugi::node_element) {
        problems_.warning(document_.where(child),
                          join("the text ", quote(trim(child.value())), " is ignored"),
                          "a node is written <Name/>, and a comment <!-- so -->");
      } else if (child.name() == std::string_view("remap") && is_subtree_tag(element.name())) {
        const auto inner = document_.required(child, "internal", problems_);
        const auto outer = document_.required(child, "external", problems_);
        if (inner && outer) parent.arguments.push_back({*inner, *outer});
      } else {
        parent.children.push_back(node(child));
      }
    }
    --depth_;
  }

  /// Gives `made` its label and its ports as written, and returns its pre- and postconditions.
  std::vector<Argument> read_attributes(pugi::xml_node element, bool by_id, Node& made) {
    std::vector<Argument> conditions;
    seen_.clear();
    made.arguments.reserve(std::distance(element.attributes_begin(), element.attributes_end()));
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view name = attribute.name();
      if (!is_first_mention(attribute)) break;
      if (name == "name") {
        made.name = attribute.value();
      } else if (!name.starts_with('_') || name.ends_with("_autoremap") ||
                 name == "__shared_blackboard") {
        if (name == "ID" && by_id) continue;
        made.arguments.push_back({document_.name(attribute), document_.value(attribute)});
      } else if (const Port* const port = find_port(condition_ports(), name)) {
        if (trim(attribute.value()).empty()) continue;
        conditions.push_back({{std::string(port->parameter), document_.name(attribute).where},
                              document_.value(attribute)});
      } else if (const std::string hint = hint_among(name, condition_ports());
                 hint.ends_with('?')) {  // Editors keep their own notes in such attributes.
        problems_.warning(document_.name(attribute).where, quote(name) + " is ignored", hint);
      }
    }
    return conditions;
  }

  bool is_first_mention(pugi::xml_attribute attribute) {
    const std::string_view name = attribute.name();
    if (seen_.size() < max_attributes && std::ranges::find(seen_, name) == seen_.end()) {
      seen_.push_back(name);
      return true;
    }
    problems_.error(document_.name(attribute).where,
                    seen_.size() < max_attributes
                        ? join("the attribute ", quote(name), " is given twice")
                        : join("a node has more attributes than the limit of ", max_attributes));
    return false;
  }

  bool has_children(Node& made, std::uint32_t least, std::uint32_t most) {
    made.kind = &detail::action_kind();  // So that the message names it as the file does.
    return !too_deep_ && detail::check_child_count(made, least, most, problems_);
  }

  /// Decides what an element is. False after an error.
  bool interpret(std::string_view tag, Node& made) {
    const std::string& id = made.target.text;
    if (is_subtree_tag(tag)) return as_subtree(tag, made);
    const detail::Definition* const offered = detail::insides(actions_).find(id);
    if (offered != nullptr) return as_action(offered->parameters, made);
    if (const BuiltIn* const built_in = find_built_in(id)) return as_built_in(*built_in, made);
    if (id.starts_with("BlackboardCheck")) return as_blackboard_check(made);
    if (const auto model = project_.models.nodes.find(id); model != project_.models.nodes.end()) {
      return as_action(model->second.ports, made);
    }
    const bool names_tree = document_.format() == 3 && project_.trees.contains(id);
    return names_tree ? as_subtree("SubTree", made) : as_action({}, made);
  }

  bool as_action(std::span<const Parameter> parameters, Node& made) const {
    made.kind = &detail::action_kind();
    for (auto& [name, value] : made.arguments) {
      const auto found = std::ranges::find(parameters, name.text, &Parameter::name);
      const Parameter* const port = found != parameters.end() ? &*found : nullptr;
      const bool writes = port != nullptr && port->direction != Direction::in;
      const bool takes_text =
          port == nullptr || port->type == Kind::any || port->type == Kind::string;
      if (value.text.empty() && (writes || !takes_text)) continue;  // Groot's blank for "not set".
      if (value.text == "=") value.text = "{=}";
      const bool bare_key = writes && document_.format() == 3;
      value.text = read_port(bare_key ? Spelling::entry : Spelling::value, value.text, name.text);
    }
    std::erase_if(made.arguments, [](const Argument& one) { return one.value.text.empty(); });
    return true;
  }

  /// Respells the ports as arguments. False after an error.
  bool respell(std::span<const Port> ports, Node& made) {
    const std::string title = quote(made.target.text);
    std::vector<Argument> arguments;
    bool whole = true;
    for (auto& [name, value] : made.arguments) {
      const Port* const port = find_port(ports, name.text);
      if (port == nullptr) {
        problems_.error(name.where, join(title, " has no port ", quote(name.text)),
                        hint_among(name.text, ports));
        whole = false;
      } else if (!value.text.empty() || port->required || port->parameter.starts_with("case")) {
        value.text = read_port(port->spelling, value.text, name.text);
        name.text = port->parameter;
        arguments.push_back({std::move(name), std::move(value)});
      }
    }
    for (const Port& port : ports) {
      const auto gives = [&port](const Argument& one) { return one.name.text == port.parameter; };
      if (!whole || !port.required || std::ranges::any_of(arguments, gives)) continue;
      problems_.error(made.where, join(title, " needs the port ", quote(port.attribute)));
      whole = false;
    }
    made.arguments = std::move(arguments);
    return whole;
  }

  bool as_built_in(const BuiltIn& built_in, Node& made) {
    const bool fits = has_children(made, built_in.min_children, built_in.max_children);
    if (!respell(built_in.ports, made) || !fits) return false;
    made.kind = tree::find_kind(built_in.kind);
    made.target = {};
    if (!built_in.implied_parameter.empty()) {
      made.arguments.push_back({{std::string(built_in.implied_parameter), made.where},
                                {std::string(built_in.implied_value), made.where}});
    }
    // Groot saves a node that was never filled in.
    if (built_in.kind == "assign" && std::ranges::any_of(made.arguments, [](const Argument& one) {
          return one.value.text == key_reference("");
        })) {
      problems_.warning(made.where, "this node names no key, and does nothing");
      return false;
    }
    return true;
  }

  /// Format 3's test of two values is a switch with one case.
  bool as_blackboard_check(Node& made) {
    const bool fits = has_children(made, 1, 1);
    if (!respell(blackboard_check_ports, made) || !fits) return false;
    Node otherwise = leaf("fail", made.where);
    Text compared("''", made.where);
    std::erase_if(made.arguments, [&](const Argument& one) {
      if (one.name.text == "value") compared = one.value;
      if (!one.name.text.empty()) return one.name.text == "value";
      otherwise = leaf("precondition", made.where)
                      .with({"condition", made.where}, {"false", made.where})
                      .with({"else", made.where}, one.value);
      otherwise.children.push_back(leaf("fail", made.where));
      return true;
    });
    made.arguments.push_back({{"value", made.where}, compared});
    made.children.push_back(std::move(otherwise));
    made.kind = tree::find_kind("switch");
    made.target = {};
    return true;
  }

  bool as_subtree(std::string_view tag, Node& made) {
    if (!has_children(made, 0, 0)) return false;
    made.kind = &detail::subtree_kind();
    std::erase_if(made.arguments, [](const Argument& one) {
      return one.name.text.starts_with('_') && one.value.text.empty();
    });
    const bool bare_keys = document_.format() == 3 && tag == "SubTree";
    for (auto& [name, value] : made.arguments) {
      if (name.text.starts_with('_')) {
        name.text = "_autoremap";
        value.text = read_port(Spelling::value, value.text, name.text);
        continue;
      }
      check_subtree_port(made.target.text, name);
      value.text = bare_keys && !value.text.empty()
                       ? read_port(Spelling::entry, value.text, name.text)
                       : read_entry(value.text, name.text);
    }
    return true;
  }

  /// A subtree may be given any entry, so only a near miss of its model is worth a word.
  void check_subtree_port(const std::string& tree, const Text& port) {
    const auto model = project_.models.subtrees.find(tree);
    if (model == project_.models.subtrees.end() || problems_.full()) return;
    std::vector<std::string_view> names;
    for (const BehaviorParameter& known : model->second) names.emplace_back(known.name.text);
    if (std::ranges::find(names, port.text) != names.end()) return;
    if (const std::string hint = did_you_mean(port.text, names); !hint.empty()) {
      problems_.warning(
          port.where, join("the model of ", quote(tree), " has no port ", quote(port.text)), hint);
    }
  }

  Document& document_;
  const Project& project_;
  const Actions& actions_;
  Diagnostics& problems_;
  std::vector<std::string_view> seen_;  ///< The attributes of the present element.
  std::uint32_t depth_ = 0;
  bool too_deep_ = false;
};

}  // namespace

Node read_tree(pugi::xml_node tree, Document& document, const Project& project,
               formats::Reading& reading) {
  return TreeReader(document, project, reading).tree(tree);
}

}  // namespace wits::xml
