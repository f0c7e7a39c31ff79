#include "formats/xml/tree_writer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/syntax.hpp"
#include "core/text.hpp"
#include "formats/xml/document.hpp"
#include "runtime/compiler.hpp"
#include "tree/kinds.hpp"

namespace wits::xml {
namespace {

using detail::Bound;

void put(pugi::xml_node element, std::string_view attribute, const std::string& value) {
  element.append_attribute(std::string(attribute).c_str()) = value.c_str();
}

/// An expression and everything inside it; nothing if it did not parse.
std::vector<std::reference_wrapper<const Syntax>> parts_of(const std::optional<Syntax>& whole) {
  std::vector<std::reference_wrapper<const Syntax>> parts;
  std::vector<const Syntax*> waiting;
  if (whole) waiting.push_back(&*whole);
  while (!waiting.empty()) {
    const Syntax& part = parts.emplace_back(*waiting.back());
    waiting.pop_back();
    for (const Syntax& operand : part.operands) waiting.push_back(&operand);
  }
  return parts;
}

bool is_xml_name(std::string name) {
  if (!name.empty()) std::replace(name.begin() + 1, name.end(), '-', '_');
  return is_plain_name(name) && name.front() != '_';
}

bool is_reserved_tag(std::string_view name) {
  return is_category(name) || is_subtree_tag(name) || name == "remap";
}

/// A switch with one case is written as one with two.
const BuiltIn* equivalent_of(const Bound& bound) {
  const Node& node = bound.node;
  const std::size_t children =
      node.kind->name == "switch" ? std::max<std::size_t>(node.children.size(), 3) : 0;
  const auto found = std::ranges::find_if(built_ins(), [&](const BuiltIn& candidate) {
    if (candidate.kind != node.kind->name) return false;
    if (children != 0) return candidate.min_children == children;
    if (candidate.implied_parameter.empty() || candidate.implied_parameter == "yield") return true;
    const Text* const given = bound.find(candidate.implied_parameter);
    return given != nullptr && given->text == candidate.implied_value;
  });
  return found != built_ins().end() ? &*found : nullptr;
}

/// Kinds that BehaviorTree.CPP makes out of others.
std::optional<Node> rephrased(const Bound& bound) {
  const Node& node = bound.node;
  const auto make = [&](std::string_view kind, std::vector<Text> arguments,
                        std::vector<Node> children) {
    return detail::make_node(*tree::find_kind(kind), std::move(arguments), std::move(children));
  };
  if (node.kind->name == "guard") {
    return make("while_do_else", {}, {make("check", {bound["if"]}, {}), node.children[0]});
  }
  if (node.kind->name != "wait_until") return std::nullopt;
  return make("precondition", {bound["condition"], "running"}, {make("succeed", {}, {})});
}

/// Whether a duration is a literal that its port would round. A time limit of 0 means none.
bool is_rounded(Spelling spelling, const Text& duration) {
  Diagnostics ignored;
  const std::optional<Syntax> syntax = parse_expression(duration.text, {}, ignored);
  if (!syntax || syntax->form > Syntax::Form::real) return false;
  const double count = syntax->number * 1000;
  return std::abs(count - std::round(count)) > 1e-6 ||
         (spelling == Spelling::time_limit && count == 0);
}

}  // namespace

const char* category_of(const detail::Definition& action) {
  if (action.max_children > 0) return action.max_children == 1 ? "Decorator" : "Control";
  return action.form == detail::Definition::Form::condition ? "Condition" : "Action";
}

TreeWriter::TreeWriter(const BrainBuilder& builder, Diagnostics& problems)
    : builder_(builder), problems_(problems) {
  for (const KeyDeclaration& key : builder.keys)
    keys_[key.name.text] = key.type.value_or(key.preset.view().type());
  for (const auto& behavior : builder.behaviors) {
    behaviors_.emplace(behavior.name.text, &behavior);
    note_uses(behavior.body, behavior);
  }
}

void TreeWriter::note_uses(const Node& node, const BehaviorDeclaration& user) {
  for (const Node& child : node.children) note_uses(child, user);
  if (node.kind != &detail::use_kind()) return;
  used_.insert(node.target.text);
  for (const BehaviorParameter& parameter : user.parameters) {
    if (keys_.contains(parameter.name.text)) hidden_.insert(parameter.name.text);
  }
}

void TreeWriter::tree(const BehaviorDeclaration& behavior, pugi::xml_node root) {
  behavior_ = &behavior;
  pugi::xml_node holder = root.append_child("BehaviorTree");
  put(holder, "ID", behavior.name.text);
  node(behavior.body, holder);
  behavior_ = nullptr;
}

pugi::xml_node TreeWriter::node(const Node& node, pugi::xml_node parent) {
  pugi::xml_node made = element(node, parent);
  if (!node.name.empty() && made.attribute("name").empty()) {
    const pugi::xml_attribute id = made.attribute("ID");
    (id.empty() ? made.prepend_attribute("name") : made.insert_attribute_after("name", id)) =
        node.name.c_str();
  }
  return made;
}

pugi::xml_node TreeWriter::element(const Node& node, pugi::xml_node parent) {
  if (node.kind == nullptr) {
    problems_.error(node.where, "an empty node has no equivalent in XML");
    return {};
  }
  if (!detail::check_child_count(node, node.kind->min_children, node.kind->max_children,
                                 problems_)) {
    return {};
  }
  if (node.kind == &detail::action_kind()) return action(node, parent);
  if (node.kind == &detail::use_kind() || node.kind == &detail::subtree_kind()) {
    return subtree(node, parent);
  }
  return node.kind->name == "conditions" ? conditions(node, parent) : built_in(node, parent);
}

pugi::xml_node TreeWriter::built_in(const Node& node, pugi::xml_node parent) {
  const Bound bound =
      node.kind->open_arguments ? Bound(node) : Bound(node, node.kind->parameters, problems_);
  if (!bound.complete()) return {};
  if (const std::optional<Node> other = rephrased(bound)) return element(*other, parent);
  const BuiltIn* const equivalent = equivalent_of(bound);
  if (equivalent == nullptr) {
    problems_.error(
        node.where, quote(node.kind->name) + " has no equivalent in BehaviorTree.CPP",
        node.kind->name == "for_each" ? "give it the type int, bool, double or string" : "");
    return {};
  }
  if (equivalent->implied_parameter == "yield" && bound["yield"].text != "true") {
    problems_.warning(node.where,
                      join(equivalent->id, " takes a tick for each turn that does not wait"),
                      "'yield: true' does the same in YAML");
  }
  pugi::xml_node made = parent.append_child(std::string(equivalent->id).c_str());
  for (const Port& port : equivalent->ports) {
    const Text* const argument = bound.find(port.parameter);
    if (argument != nullptr) put(made, port.attribute, port_text(port.spelling, *argument));
  }
  for (const Node& child : node.children) this->node(child, made);
  if (node.children.size() < equivalent->min_children) {
    made.insert_child_before("AlwaysFailure", made.last_child());
  }
  return made;
}

pugi::xml_node TreeWriter::conditions(const Node& node, pugi::xml_node parent) {
  const Bound bound(node, node.kind->parameters, problems_);
  // One element has one set of them.
  const bool nested = node.children[0].kind == node.kind;
  const pugi::xml_node holder = nested ? parent.append_child("Sequence") : parent;
  const pugi::xml_node child = this->node(node.children[0], holder);
  for (const Port& port : condition_ports()) {
    const Text* const script = bound.find(port.parameter);
    if (script == nullptr) continue;
    put(nested ? holder : child, port.attribute, port_text(Spelling::script, *script));
  }
  return nested ? holder : child;
}

pugi::xml_node TreeWriter::action(const Node& node, pugi::xml_node parent) {
  const std::string& id = node.target.text;
  if (find_built_in(id) != nullptr || is_reserved_tag(id)) {
    problems_.error(node.where, join("in XML, ", quote(id), " is a built-in node"),
                    "rename the action");
  }
  const detail::Definition* const offered = detail::insides(builder_.actions).find(id);
  if (offered != nullptr) used_actions.emplace(offered->name, offered);
  const std::span<const Parameter> parameters =
      offered != nullptr ? offered->parameters : std::span<const Parameter>();
  const char* const category = offered != nullptr ? category_of(*offered) : "Action";
  pugi::xml_node made = parent.append_child(is_xml_name(id) ? id.c_str() : category);
  if (!is_xml_name(id)) put(made, "ID", id);
  std::size_t position = 0;
  for (auto [name, value] : node.arguments) {
    if (name.text.empty()) {
      name = {position < parameters.size() ? parameters[position++].name : "", value.where};
    }
    const auto parameter = std::ranges::find(parameters, name.text, &Parameter::name);
    const Type type = parameter != parameters.end() ? parameter->type : Kind::any;
    put_port(made, name, port_text(Spelling::value, value, type));
  }
  for (const Node& child : node.children) this->node(child, made);
  return made;
}

/// A `use` shares its caller's keys, which a subtree does by remapping them all.
pugi::xml_node TreeWriter::subtree(const Node& node, pugi::xml_node parent) {
  pugi::xml_node made = parent.append_child("SubTree");
  put(made, "ID", node.target.text);
  const auto called = behaviors_.find(node.target.text);
  if (node.kind == &detail::use_kind()) put(made, "_autoremap", "true");
  if (node.kind == &detail::subtree_kind() || called == behaviors_.end()) {
    for (const auto& [name, value] : node.arguments) {
      const std::string text = port_text(Spelling::value, value);
      name.text == "_autoremap" ? put(made, name.text, text) : put_port(made, name, text);
    }
    return made;
  }
  const std::vector<BehaviorParameter>& declared = called->second->parameters;
  std::vector<Parameter> parameters;
  parameters.reserve(declared.size());
  for (const auto& [name, type, fallback] : declared) {
    parameters.emplace_back(name.text, type.value_or(Kind::any),
                            fallback ? std::optional(fallback->text) : std::nullopt);
  }
  const Bound bound(node, parameters, problems_);
  for (std::size_t i = 0; i < parameters.size() && bound.complete(); ++i) {
    put_port(made, declared[i].name, entry_text(*bound.at(i), parameters[i].type));
  }
  return made;
}

void TreeWriter::put_port(pugi::xml_node element, const Text& name, const std::string& text) {
  if (!is_xml_text(text))
    problems_.error(name.where, "this text holds a character that XML does not allow");
  if (is_xml_name(name.text) && name.text != "name" && name.text != "ID" &&
      element.attribute(name.text.c_str()).empty()) {
    return put(element, name.text, text);
  }
  problems_.error(name.where,
                  name.text.empty() ? "in XML, every argument needs a name"
                                    : join("in XML, this port cannot be called ", quote(name.text)),
                  "declare the parameter with a name of its own that begins with a letter");
}

bool TreeWriter::is_key(std::string_view name) const {
  if (keys_.contains(name)) return true;
  if (builder_.implicit_keys) return !detail::insides(builder_.actions).constants().contains(name);
  return is_parameter(name);
}

bool TreeWriter::is_parameter(std::string_view name) const {
  return behavior_ != nullptr &&
         std::ranges::any_of(behavior_->parameters,
                             [name](const auto& known) { return known.name.text == name; });
}

std::string TreeWriter::port_text(Spelling spelling, const Text& argument, Type type) {
  if (spelling == Spelling::script) check_script(argument);
  check_shared_names(argument);
  if (spelling >= Spelling::milliseconds && is_rounded(spelling, argument)) {
    problems_.error(argument.where,
                    join("the duration ", quote(argument.text), " has no equivalent in XML"),
                    "use whole milliseconds, and at least 1 for a timeout");
  }
  const std::string& expression = argument.text;
  const bool names_a_value =
      spelling == Spelling::value && is_plain_name(expression) && !is_key(expression);
  if (names_a_value && (type == Kind::symbol ||
                        detail::insides(builder_.actions).constants().contains(expression))) {
    return expression;
  }
  if (names_a_value) check_script(argument);
  if (const std::optional<std::string> text = write_port(spelling, expression)) return *text;
  problems_.error(argument.where,
                  join("the argument ", quote(expression), " has no equivalent in XML"),
                  "a port takes a key or a literal, so work the value out in a key first");
  return {};
}

std::string TreeWriter::entry_text(const Text& argument, Type type) {
  if (argument.text == "true" || argument.text == "false")
    return argument.text == "true" ? "1" : "0";
  std::string text = port_text(Spelling::value, argument, type);
  const std::string read_back = read_entry(text, "");
  if (parse_number(read_back) && read_back != text) {
    problems_.error(argument.where,
                    join("in XML, the text ", quote(text), " would become the number ", read_back),
                    "write it with 'set'");
  }
  return text;
}

/// `_autoremap` does not reach every key that a `use` does.
void TreeWriter::check_shared_names(const Text& expression) {
  if (behavior_ == nullptr || !used_.contains(behavior_->name.text)) return;
  Diagnostics ignored;
  const std::optional<Syntax> whole = parse_expression(expression.text, {}, ignored);
  for (const Syntax& part : parts_of(whole)) {
    if (part.form != Syntax::Form::name || !is_key(part.text) || is_parameter(part.text)) continue;
    const bool is_private = part.text.starts_with('_');
    if (!is_private && !hidden_.contains(part.text)) continue;
    problems_.error(expression.where,
                    join("in XML, a subtree would not share the key ", quote(part.text)),
                    is_private ? "rename it, since _autoremap skips names that start with '_'"
                               : "rename the parameter of the same name, which would hide it");
  }
}

/// Entries have no type, so a bare word beside one is never taken for a symbol.
void TreeWriter::check_symbols(const Syntax& part, const Location& where) {
  using Form = Syntax::Form;
  if (part.form != Form::assignment && part.form != Form::comparison) return;
  const auto is_symbol = [this](const Syntax& operand) {
    const auto key = keys_.find(operand.text);
    return operand.form == Form::name && key != keys_.end() && key->second == Kind::symbol;
  };
  if (std::ranges::none_of(part.operands, is_symbol)) return;
  for (const Syntax& word : part.operands) {
    if (word.form != Form::name || is_key(word.text)) continue;
    problems_.error(where, join("in XML, the symbol ", quote(word.text), " would be an entry"),
                    "put it in single quotes");
  }
}

void TreeWriter::check_script(const Text& script) {
  using Form = Syntax::Form;
  const std::optional<Syntax> whole = parse_expression(script.text, script.where, problems_);
  for (const Syntax& part : parts_of(whole)) {
    check_symbols(part, script.where);
    const auto is_one_of = [&part](std::initializer_list<std::string_view> words) {
      return std::ranges::find(words, part.text) != words.end();
    };
    if (part.form == Form::name && is_one_of({"self", "none", "time", "dt", "tick"}) &&
        !is_key(part.text)) {
      problems_.error(script.where, quote(part.text) + " has no equivalent in BehaviorTree.CPP");
    } else if ((part.form >= Form::member && part.form <= Form::list) ||
               (part.form == Form::binary && part.text == "%")) {
      problems_.warning(script.where, "only Wits can run this script",
                        "BehaviorTree.CPP has no functions, members, lists or %");
    }
  }
}

}  // namespace wits::xml
