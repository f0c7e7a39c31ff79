// A ground PDDL domain, written out as the steps of an action set.

#include <cmath>
#include <set>

#include "core/text.hpp"
#include "formats/pddl/ground.hpp"
#include "formats/pddl/task_files.hpp"
#include "runtime/node_kind.hpp"
#include "wits/builder.hpp"
#include "wits/pddl.hpp"
#include "wits/planner.hpp"

namespace wits::pddl {
namespace {

/// The words of "(walk home shed)".
std::vector<std::string> words_of(std::string_view atom) {
  std::vector<std::string> words(1);
  for (const char letter : atom.substr(1, atom.size() - 2)) {
    letter == ' ' ? void(words.emplace_back()) : words.back().push_back(letter);
  }
  return words;
}

std::string with_underscores(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

class SetWriter {
 public:
  SetWriter(const Model& model, const Ground& task, BrainBuilder& builder, Location where)
      : model_(model),
        task_(task),
        domain_(task.domain),
        builder_(builder),
        where_(std::move(where)) {}

  Result<Node> write(const Text& name) {
    if (domain_.actions.size() > detail::many_children) {
      problems_.error(where_, join("the domain has ", domain_.actions.size(), " ground actions"),
                      join("an action set holds at most ", detail::many_children));
      return problems_;
    }
    declare_keys();
    std::vector<Node> steps;
    for (planner::ActionId action = 0; action < domain_.actions.size(); ++action) {
      steps.push_back(step(action));
    }
    Node set = planner::action_set(name, std::move(steps));
    if (model_.goal) set = std::move(set).with({"goal", where_}, {all_of(task_.goal), where_});
    if (!problems_.ok()) return problems_;
    return set;
  }

 private:
  [[nodiscard]] bool is_flag(planner::Variable variable) const {
    return domain_.variables[variable].kind == planner::VariableInfo::Kind::flag;
  }

  /// A key that the brain declares itself keeps its scope, type and initial value.
  void declare_keys() {
    std::set<std::string> declared;
    for (const KeyDeclaration& key : builder_.keys) declared.insert(key.name.text);
    std::set<std::string> own;
    for (planner::Variable variable = 0; variable < domain_.variables.size(); ++variable) {
      std::string name;
      bool plain = true;
      for (const std::string& word : words_of(domain_.variables[variable].name)) {
        name += join(name.empty() ? "" : ".", with_underscores(word));
        plain = plain && key_reference(with_underscores(word)) == with_underscores(word);
      }
      if (!own.insert(name).second) {
        problems_.error(where_, "two atoms would share the key " + quote(name), "rename one");
      }
      keys_.push_back(plain ? name : key_reference(name));
      if (declared.contains(name)) continue;
      const double initial = std::isnan(task_.values[variable]) ? 0 : task_.values[variable];
      builder_.key({name, where_}, is_flag(variable) ? Value(initial != 0) : Value(initial));
    }
  }

  [[nodiscard]] std::string formula(planner::Formula formula) const {
    std::vector<std::string> stack;
    for (const planner::Instruction& next : domain_.code_of(formula)) {
      if (next.op == planner::Op::constant) {
        stack.push_back(std::isfinite(next.constant) ? Text(next.constant).text : "(0 / 0)");
      } else if (next.op == planner::Op::variable) {
        stack.push_back(keys_[next.variable]);
      } else {
        const std::string right = std::move(stack.back());
        stack.pop_back();
        const char sign = "+-*/"[static_cast<int>(next.op) - static_cast<int>(planner::Op::add)];
        stack.back() = join("(", stack.back(), " ", sign, " ", right, ")");
      }
    }
    return stack.back();
  }

  [[nodiscard]] std::string all_of(std::span<const planner::Fact> facts) const {
    constexpr std::array signs{" == ", " != ", " < ", " <= ", " > ", " >= "};
    if (facts.empty()) return "true";
    if (facts.size() > 16) {  // Halves keep a long conjunction within the limit of nesting.
      return join("(", all_of(facts.first(facts.size() / 2)), ") && (",
                  all_of(facts.subspan(facts.size() / 2)), ")");
    }
    const planner::FactInfo& info = domain_.facts[facts[0]];
    const std::string first =
        info.kind == planner::FactInfo::Kind::flag
            ? join(info.compare == planner::Compare::equal ? "!" : "", keys_[info.subject])
            : join(formula(info.left), signs.at(static_cast<std::size_t>(info.compare)),
                   formula(info.right));
    return facts.size() == 1 ? first : join(first, " && ", all_of(facts.subspan(1)));
  }

  /// PDDL's effects all read the state before, so a statement follows those that read its key.
  std::string effects(planner::ActionId action, const Location& where) {
    std::vector<planner::Effect> left(domain_.effects[action].begin(),
                                      domain_.effects[action].end());
    const auto is_unread = [&](const planner::Effect& effect) {
      return std::ranges::none_of(left, [&](const planner::Effect& other) {
        const planner::Instruction read{planner::Op::variable, effect.variable};
        return &other != &effect && std::ranges::count(domain_.code_of(other.value), read) != 0;
      });
    };
    std::string script;
    while (!left.empty()) {
      const auto next = std::ranges::find_if(left, is_unread);
      if (next == left.end()) {
        problems_.error(where, "this action's effects each read a number that another changes",
                        "a brain applies effects one after another; split the action");
        break;
      }
      const bool truth = is_flag(next->variable) && domain_.value(next->value, {}) != 0;
      script += join(script.empty() ? "" : "; ", keys_[next->variable], next->adds ? " += " : " = ",
                     !is_flag(next->variable) ? formula(next->value)
                     : truth                  ? "true"
                                              : "false");
      left.erase(next);
    }
    return script;
  }

  /// The behaviour or else the action of the schema's name, given the objects' names.
  [[nodiscard]] Node body(const std::vector<std::string>& words, const Location& where) const {
    const Text name(with_underscores(words[0]), where);
    const bool is_behavior = std::ranges::any_of(
        builder_.behaviors, [&](const auto& declared) { return declared.name.text == name.text; });
    Node node = is_behavior ? use(name) : action(name);
    for (const std::string& object : std::span(words).subspan(1)) {
      node.arguments.push_back({{}, {string_literal(object), where}});
    }
    return node;
  }

  Node step(planner::ActionId action) {
    const std::string& name = domain_.action_names[action];
    const std::vector<std::string> words = words_of(name);
    Location where = std::ranges::find(model_.schemas, words[0], &Schema::name)->where;
    where.column = 0;  // The texts below stand nowhere in the file.
    Node node = planner::step({name, where}, body(words, where));
    for (const auto& [parameter, text] : {std::pair{"needs", all_of(domain_.preconditions[action])},
                                          {"effects", effects(action, where)},
                                          {"cost", formula(domain_.actions[action].cost)}}) {
      if (!text.empty()) node.arguments.push_back({{parameter, where}, {text, where}});
    }
    return node;
  }

  const Model& model_;
  const Ground& task_;
  const planner::Domain& domain_;
  BrainBuilder& builder_;
  Location where_;
  std::vector<std::string> keys_;  ///< The expression for each variable.
  Diagnostics problems_;
};

}  // namespace

Result<Node> action_set(const Text& name, const std::string& domain_path,
                        const std::string& problem_path, BrainBuilder& builder,
                        const ReadFile& read) {
  const Result<Model> model = read_task_files(domain_path, problem_path, read, false);
  if (!model) return model.diagnostics();
  const Result<Ground> task = ground(*model, Start::any);
  if (!task) return task.diagnostics();
  return SetWriter(*model, *task, builder, in_file(problem_path)).write(name);
}

}  // namespace wits::pddl
