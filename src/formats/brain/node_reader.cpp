#include <algorithm>

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "tree/kinds.hpp"

namespace wits::formats {
namespace {

using yaml::Entry;
using yaml::Item;

const Parameter* find_parameter(std::span<const Parameter> parameters, std::string_view name) {
  for (const Parameter& parameter : parameters) {
    if (parameter.name == name) return &parameter;
  }
  return nullptr;
}

bool listed(const yaml::Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// A built-in node that gives way to whatever else its name could mean.
bool is_yielding(const Node& node) {
  return node.target.text.empty() && !is_reserved(node.kind->name);
}

/// Whether a field may be an argument of any name, given the node that its key could mean.
bool may_be_argument(const std::optional<Node>& named) { return !named || is_yielding(*named); }

/// Stands for a node that could not be read, so that its children are still checked.
Node stand_in(const Location& where, std::vector<Node> children = {}) {
  const detail::NodeKind* kind = tree::find_kind(children.empty() ? "succeed" : "sequence");
  for (const Modifier& modifier : brain_syntax().modifiers) {
    const auto wrapped = [&](const Node& child) { return child.kind == modifier.wrapper; };
    if (modifier.parent != nullptr && std::any_of(children.begin(), children.end(), wrapped)) {
      kind = modifier.parent;
    }
  }
  return {.kind = kind, .children = std::move(children), .where = where};
}

}  // namespace

std::optional<Node> Reader::resolve(const Item& name) const {
  if (!name.is_scalar()) return std::nullopt;
  const detail::Definition* const offered = detail::insides(builder.actions).find(name.text);
  const bool is_action = offered != nullptr && offered->form != detail::Definition::Form::function;
  if (const detail::NodeKind* const kind = syntax_.kind(name.text)) {
    const bool yields = (is_action || behaviors_.contains(name.text)) && !is_reserved(name.text);
    if (!yields) return Node{.kind = kind, .where = name.where};
  }
  if (is_action) {
    return Node{.kind = &detail::action_kind(), .target = text_of(name), .where = name.where};
  }
  if (!behaviors_.contains(name.text)) return std::nullopt;
  return Node{.kind = &detail::use_kind(), .target = text_of(name), .where = name.where};
}

Reader::Form Reader::form_of(const Node& node) const {
  if (node.kind == &detail::action_kind()) {
    const detail::Definition* const offered =
        detail::insides(builder.actions).find(node.target.text);
    if (offered == nullptr) return {.open = true};
    return {offered->parameters, offered->max_children};
  }
  if (node.kind == &detail::use_kind()) {
    const auto found = behaviors_.find(node.target.text);
    return found == behaviors_.end() ? Form{.open = true} : Form{found->second};
  }
  return {node.kind->parameters, node.kind->max_children, node.kind->open_arguments};
}

yaml::Names Reader::own_fields(const Node& node) const {
  if (const SpecialNode* const special = syntax_.special(node.kind)) return special->fields;
  yaml::Names names;
  for (const Parameter& parameter : form_of(node).parameters) names.push_back(parameter.name);
  return names;
}

/// The field that says which node a map is. A parameter may share its name with a node, so the
/// choice is the one that accounts for all the other fields, in whatever order they stand.
const Entry* Reader::head_of(const Item& map) const {
  const Entry* first = nullptr;
  const Entry* first_known = nullptr;
  const Entry* first_yielding = nullptr;
  const Entry* first_open = nullptr;  // It takes the fields that are not its own as arguments.
  for (const Entry& entry : map.entries()) {
    if (syntax_.is_common_field(entry.key.text)) continue;
    if (first == nullptr) first = &entry;
    std::optional<Node> candidate = resolve(entry.key);
    if (!candidate) continue;
    const Entry*& known = is_yielding(*candidate) ? first_yielding : first_known;
    if (known == nullptr) known = &entry;
    if (names_target(syntax_.kind(entry.key.text))) candidate->target = text_of(entry.value);
    const yaml::Names own = own_fields(*candidate);
    const auto explained = [&](const Entry& other) {
      return &other == &entry || syntax_.is_common_field(other.key.text) ||
             listed(own, other.key.text);
    };
    if (std::all_of(map.entries().begin(), map.entries().end(), explained)) return &entry;
    const auto fits = [&](const Entry& other) {
      return explained(other) || may_be_argument(resolve(other.key));
    };
    if (first_open == nullptr && form_of(*candidate).open &&
        std::ranges::all_of(map.entries(), fits)) {
      first_open = &entry;
    }
  }
  if (first_open != nullptr) return first_open;
  if (first_known != nullptr) return first_known;
  return first_yielding != nullptr ? first_yielding : first;
}

Node Reader::node(const Item& item) {
  if (problems().full() && !problems().ok()) return stand_in(item.where);
  if (item.is_scalar()) return headed({item, {.where = item.where}}, {});
  if (item.is_map()) {
    const Entry* const head = head_of(item);
    return modified(head != nullptr ? headed(*head, item) : headless(item), item);
  }
  if (item.items().empty()) {
    problems().error(item.where, "a node is missing here", "check the indentation");
    return stand_in(item.where);
  }
  if (item.items().size() == 1) return node(item.items().front());
  return {.kind = tree::find_kind("sequence"), .children = nodes(item), .where = item.where};
}

std::vector<Node> Reader::nodes(const Item& item) {
  std::vector<Node> all;
  for (const Item& one : one_or_many(item)) all.push_back(node(one));
  return all;
}

Node Reader::headless(const Item& map) {
  if (const Entry* const with = map.entry("with")) {
    problems().error(with->key.where, "'with' has nothing to give arguments to",
                     "put 'use' or an action beside it");
  } else if (map.find("do") == nullptr) {
    problems().error(map.where, "this node does nothing",
                     map.find("if") != nullptr
                         ? "add 'do', or write 'check' for a condition that stands alone"
                         : "add a kind of node, an action or 'do'");
  }
  const Item* const body = map.find("do");
  return body != nullptr ? node(*body) : stand_in(map.where);
}

Node Reader::headed(const Entry& head, const Item& map) {
  std::optional<Node> made = resolve(head.key);
  if (!made) return unknown(head, map);
  const bool keyword = made->target.text.empty();
  if (keyword && declared_actions.contains(head.key.text) && !names_target(made->kind)) {
    problems().warning(head.key.where,
                       join(quote(head.key.text), " is the built-in node here, not the action"),
                       join("for the action, write {action: ", head.key.text, "}"));
  }
  if (behaviors_.contains(head.key.text) &&
      (keyword ? !names_target(made->kind) : made->kind == &detail::action_kind())) {
    problems().warning(head.key.where,
                       join(quote(head.key.text), " is the ", keyword ? "built-in node" : "action",
                            " here, not the behaviour"),
                       join("rename the behaviour, or run it with {use: ", head.key.text, "}"));
  }
  bool whole = true;
  if (const SpecialNode* const special = syntax_.special(made->kind)) {
    special->read(*this, head.value, map, *made);
    whole = !made->children.empty() || made->kind->min_children == 0;
  } else if (keyword && names_target(made->kind)) {
    const std::optional<Text> target =
        text(head.value, join("the name after ", quote(head.key.text)));
    made->target = target.value_or(Text());
    whole = target.has_value();
  } else {
    whole = value_of(head.value, map, *made);
  }
  whole = fields_of(head, map, *made) && whole;
  for (const auto tell : syntax_.after_node) tell(*this, *made);
  if (whole) return std::move(*made);
  if (syntax_.special(made->kind) != nullptr && !made->children.empty()) return std::move(*made);
  return stand_in(made->where, std::move(made->children));
}

bool Reader::holds_nodes(const Item& value) const {
  return std::any_of(value.items().begin(), value.items().end(),
                     [&](const Item& item) { return item.is_map() || resolve(item); });
}

std::string Reader::hint_for_node(std::string_view name) const {
  if (problems().full()) return {};
  yaml::Names known;
  for (const auto& offered : detail::insides(builder.actions).definitions()) {
    if (offered.form != detail::Definition::Form::function) known.push_back(offered.name);
  }
  for (const auto& [behavior, parameters] : behaviors_) known.push_back(behavior);
  for (const detail::NodeKind* kind : syntax_.kinds) known.push_back(kind->name);
  for (const Modifier& modifier : syntax_.modifiers) known.push_back(modifier.key);
  known.insert(known.end(), {"do", "name", "with"});
  return yaml::hint_for_key(name, known);
}

Node Reader::unknown(const Entry& head, const Item& map) {
  Node guess{.kind = &detail::action_kind(), .target = text_of(head.key), .where = head.key.where};
  const bool parent = holds_nodes(head.value);
  if (parent) guess.children = nodes(head.value);
  std::string hint = hint_for_node(head.key.text);
  if (reading.assume_actions) {
    problems().warning(guess.where,
                       join(quote(head.key.text), " is taken for an action of the host"),
                       hint.empty() ? "declare it under 'actions'" : hint);
    if (!parent) arguments(head.value, guess);
    fields_of(head, map, guess);
    return guess;
  }
  if (hint.empty()) {
    hint = is_word(head.key.text) ? "if the host supplies it, declare it under 'actions'"
                                  : "an expression goes after 'check:' or 'set:'";
  }
  problems().error(guess.where, "unknown node, action or behaviour " + quote(head.key.text), hint);
  if (const Item* const body = map.find("do"); body != nullptr && !parent)
    guess.children = nodes(*body);
  return stand_in(guess.where, std::move(guess.children));
}

/// What follows the name of a node with children is its arguments (`repeat: 3`) or its children
/// (`invert: eat`).
bool Reader::holds_arguments(const Item& value, const Item& map, const Form& form) const {
  if (form.max_children == 0 || map.find("do") != nullptr) return true;
  if (value.is_list() || form.parameters.empty()) return false;
  if (value.is_scalar())
    return !resolve(value) && !(form.parameters.front().fallback && is_word(value.text));
  const auto is_parameter = [&](const Entry& entry) {
    return find_parameter(form.parameters, entry.key.text) != nullptr;
  };
  if (std::none_of(value.entries().begin(), value.entries().end(), is_parameter)) return false;
  const Entry* const head = head_of(value);
  const std::optional<Node> child = head != nullptr ? resolve(head->key) : std::nullopt;
  return !child || (is_yielding(*child) && is_parameter(*head));
}

bool Reader::value_of(const Item& value, const Item& map, Node& node) {
  const Form form = form_of(node);
  if (!holds_arguments(value, map, form)) {
    children_of(value, node);
    return true;
  }
  const Item* const body = form.max_children > 0 ? value.find("do") : nullptr;
  if (body == nullptr) return arguments(value, node);
  children_of(*body, node);
  return arguments(without(value, "do"), node);
}

void Reader::children_of(const Item& item, Node& node) {
  if (form_of(node).max_children == 1 && !item.is_empty()) {
    node.children.push_back(this->node(item));
    return;
  }
  for (Node& child : nodes(item)) node.children.push_back(std::move(child));
}

bool Reader::fields_of(const Entry& head, const Item& map, Node& node) {
  const bool special = syntax_.special(node.kind) != nullptr;
  yaml::Names known = own_fields(node);
  const std::size_t own = known.size();
  bool whole = true;
  for (const auto& [key, value] : map.entries()) {
    const bool is_own = listed(known, key.text) && !syntax_.is_common_field(key.text);
    if (&key == &head.key || (special && is_own) || problems().full()) continue;
    if (key.text == "do" && !special) {
      children_of(value, node);
    } else if (key.text == "with" && value.is_list()) {
      for (const Item& item : value.items()) whole = argument({}, item, node) && whole;
    } else if (key.text == "with") {
      whole = arguments(value, node) && whole;
    } else if (syntax_.is_common_field(key.text) && key.text != "do") {
      continue;
    } else if (is_own || (form_of(node).open && may_be_argument(resolve(key)))) {
      whole = argument(text_of(key), value, node) && whole;
    } else {
      for (const Modifier& modifier : syntax_.modifiers) known.push_back(modifier.key);
      known.insert(known.end(), {"name", "with"});
      if (!special) known.emplace_back("do");
      const std::string hint = yaml::hint_for_key(key.text, known);
      problems().error(
          key.where, join("unknown field ", quote(key.text), " beside ", quote(head.key.text)),
          resolve(key)   ? "a map is one node: begin the next with '- ', or put it under 'do'"
          : hint.empty() ? "expected " + yaml::one_of(known)
                         : hint);
      known.resize(own);
      whole = false;
    }
  }
  return whole;
}

bool Reader::arguments(const Item& item, Node& node) {
  if (item.is_empty()) return true;
  if (!item.is_map()) return argument({}, item, node);
  bool whole = true;
  for (const auto& [key, value] : item.entries())
    whole = argument(text_of(key), value, node) && whole;
  return whole;
}

bool Reader::argument(Text name, const Item& value, Node& node) {
  const std::span<const Parameter> parameters = form_of(node).parameters;
  const Parameter* parameter = find_parameter(parameters, name.text);
  if (name.text.empty() && node.arguments.size() < parameters.size()) {
    parameter = &parameters[node.arguments.size()];
  }
  const std::string what = parameter != nullptr ? quote(parameter->name)
                           : name.text.empty()  ? "the argument"
                                                : quote(name.text);
  const Type type = parameter != nullptr ? parameter->type : Kind::any;
  std::optional<Text> given;
  if (value.is_list() && (type == detail::script_type || type == detail::word_type)) {
    given = joined(value, what, type == detail::script_type ? ';' : ',');
    if (given && type == detail::word_type) given->text = std::string(trim(given->text));
  } else {
    given = type == detail::word_type ? text(value, what) : expression(value, what);
  }
  if (given) node.arguments.push_back({std::move(name), std::move(*given)});
  return given.has_value();
}

Node Reader::modified(Node node, const Item& map) {
  if (const Item* const label = map.find("name"); label != nullptr && text(*label, "'name'")) {
    if (!node.name.empty()) {
      std::vector<Node> inner;
      inner.push_back(std::move(node));
      node = stand_in(map.where, std::move(inner));
    }
    node.name = label->text;
  }
  for (const Modifier& modifier : syntax_.modifiers) {
    const Entry* const field = map.entry(modifier.key);
    if (field == nullptr) continue;
    Node wrapper{.kind = modifier.wrapper, .where = field->key.where};
    if (modifier.read != nullptr) {
      modifier.read(*this, field->value, wrapper);
    } else if (!argument({}, field->value, wrapper)) {
      continue;
    }
    wrapper.children.push_back(std::move(node));
    node = std::move(wrapper);
  }
  return node;
}

}  // namespace wits::formats
