#include "planner/behavior/translator.hpp"

#include "core/text.hpp"
#include "planner/behavior/wording.hpp"

namespace wits::planner {
namespace {

std::span<const Syntax> statements_of(const Syntax& script) {
  return script.form == Syntax::Form::statements ? std::span(script.operands)
                                                 : std::span(&script, 1);
}

const Syntax* find_assignment(const Syntax& syntax) {
  if (syntax.form == Syntax::Form::assignment) return &syntax;
  for (const Syntax& operand : syntax.operands) {
    if (const Syntax* const found = find_assignment(operand)) return found;
  }
  return nullptr;
}

}  // namespace

std::optional<Syntax> Translator::parse(const Text& text) {
  auto [kept, syntax] = compiler_.expressions.parse(text);
  text_ = kept;
  if (!syntax) return std::nullopt;
  const detail::Definition* const hosted =
      detail::insides(compiler_.program.source->actions).find("at");
  if (hosted == nullptr || hosted->form != detail::Definition::Form::function) {
    expand_at(*syntax, reach_);
  }
  note_selectors(*syntax, mentions_);
  return std::move(syntax);
}

Source Translator::compile(const Syntax& syntax) {
  return compiler_.expressions.compile(text_, syntax);
}

void Translator::note_selectors(const Syntax& syntax, Mentions& into) const {
  for (const Syntax& operand : syntax.operands) note_selectors(operand, into);
  if (syntax.form != Syntax::Form::name) return;
  const auto found =
      std::ranges::find(model_.selectors, compiler_.names.find(syntax.text), &Selector::key);
  if (found == model_.selectors.end()) return;
  into.selectors.push_back(static_cast<std::uint32_t>(found - model_.selectors.begin()));
}

Mentions Translator::take_mentions() {
  assigned_.clear();
  return std::exchange(mentions_, {});
}

/// Equal for expressions that mean one thing, in whatever scope they stand.
std::string Translator::identity(const Syntax& syntax) {
  const std::optional<std::string> name = syntax.dotted_name();
  if (!name) {
    if (syntax.operands.empty()) return spell(syntax);
    std::string text = join(static_cast<int>(syntax.form), syntax.text, "(");
    for (const std::string& sign : syntax.comparisons) text += sign;
    for (const Syntax& operand : syntax.operands) text += join(identity(operand), ",");
    return text + ")";
  }
  const Source parameter = compiler_.names.parameter(*name);
  if (parameter != nullptr && parameter->key == detail::no_key) {
    const auto number = parameters_.try_emplace(parameter, parameters_.size()).first->second;
    return join(*name, "#", number);
  }
  const std::uint32_t key = compiler_.names.find(*name);
  if (key != detail::no_key) return compiler_.program.keys[key].name;
  if (syntax.form == Syntax::Form::name) return *name;
  const std::string owner = identity(syntax.operands[0]);
  return owner == "self" ? syntax.text : join(owner, ".", syntax.text);
}

std::string Translator::place_identity(const Syntax& syntax, Type type) {
  const std::string name = identity(syntax);
  return type != Kind::entity ? name : name == "self" ? "position" : name + ".position";
}

bool Translator::varies(const Syntax& syntax) {
  if (syntax.dotted_name() && changed_.contains(identity(syntax))) return true;
  const bool takes_places = syntax.form == Syntax::Form::call && syntax.text == "distance";
  return std::ranges::any_of(syntax.operands, [&](const Syntax& operand) {
    return varies(operand) ||
           (takes_places && changed_.contains(place_identity(operand, Kind::entity)));
  });
}

void Translator::note_targets(const Text& script) {
  const std::optional<Syntax> syntax = parse(script);
  if (!syntax) return;
  for (const Syntax& statement : statements_of(*syntax)) {
    if (statement.form == Syntax::Form::assignment)
      changed_.insert(identity(statement.operands[0]));
  }
}

Variable Translator::variable(const std::string& name, Source source) {
  const auto [entry, is_new] = variables_.try_emplace(name, model_.fixed_values.size());
  if (!is_new) return entry->second;
  source->type == Kind::boolean ? builder.flag(name) : builder.number(name);
  model_.fixed_values.push_back(0);
  if (source->type == Kind::vec3 || name.ends_with(".position")) {
    model_.fixed_values.back() = places_[name];
  } else {
    model_.inputs.push_back({entry->second, source});
    model_.reads |= source->reads;
  }
  return entry->second;
}

Expr Translator::current(Variable variable) const {
  const auto found = assigned_.find(variable);
  return found != assigned_.end() ? found->second : value_of(variable);
}

/// A place is an index into the request's places. One that actions move is a variable.
Expr Translator::place(const Syntax& syntax) {
  const Source source = compile(syntax);
  const std::string name = place_identity(syntax, source->type);
  const bool moves = changed_.contains(name);
  if (source->is_invalid) return 0;
  if ((source->type != Kind::vec3 && source->type != Kind::entity) || (!moves && varies(syntax))) {
    return cannot_follow(syntax);
  }
  const auto [entry, is_new] = places_.try_emplace(name, model_.places.size());
  if (is_new) model_.places.push_back(source);
  if (name != "position") {
    model_.reads |= source->reads | (source->type == Kind::entity ? detail::impure : 0);
  }
  mentions_.places.push_back(entry->second);
  if (!moves) return entry->second;
  return current(variable(name, compiler_.expressions.factory.as_type(source, Kind::vec3)));
}

Variable Translator::own_position(const Location& where) {
  if (const std::optional<Syntax> syntax = parse({"position", where})) place(*syntax);
  return variables_["position"];
}

Expr Translator::cannot_follow(const Syntax& syntax) {
  compiler_.expressions.factory.error(
      {text_, syntax.offset},
      join("the planner cannot follow ", quote(spell(syntax)), " along a plan"),
      "what actions change may be used with arithmetic, comparisons, logic, min, max, abs, clamp, "
      "distance and at; put other tests in 'if'");
  return 0;
}

/// Each later fact has an order of its own, or achieving one of them last would do for all.
std::vector<Fact> Translator::in_order(const std::vector<Fact>& first,
                                       const std::vector<Fact>& later) {
  std::vector<Fact> facts = first;
  for (const Fact fact : later) {
    facts.push_back(simulated_.contains(fact) ? builder.then(first, {fact}) : fact);
  }
  return facts;
}

std::vector<Fact> Translator::condition(const Text& text, std::vector<Source>* tests) {
  std::vector<Fact> facts;
  in_condition_ = true;
  for (const Text& stage : stages_of(text)) {
    const std::optional<Syntax> syntax = parse(stage);
    if (!syntax) continue;
    if (const Syntax* const assigns = find_assignment(*syntax)) {
      compiler_.expressions.factory.error({text_, assigns->offset},
                                          "this condition assigns a value", "write == to compare");
      continue;
    }
    const Source whole = compiler_.expressions.factory.as_condition(compile(*syntax));
    if (whole->is_invalid) continue;
    if (tests != nullptr) tests->push_back(whole);
    std::vector<Fact> later;
    add_facts(*syntax, true, later);
    facts = facts.empty() ? later : in_order(facts, later);
  }
  in_condition_ = false;
  return facts;
}

Source Translator::context(const Text& text) {
  const std::optional<Syntax> syntax = parse(text);
  // The ordinary way has the hint for an assignment.
  if (!syntax || find_assignment(*syntax) != nullptr) return compiler_.expressions.condition(text);
  return compiler_.expressions.factory.as_condition(compile(*syntax));
}

Expr Translator::number(const Text& text, Source* lazy) {
  assigned_.clear();
  const std::optional<Syntax> syntax = parse(text);
  if (!syntax) return 0;
  const Source whole = compiler_.expressions.factory.as_number(compile(*syntax));
  if (whole->is_invalid) return 0;
  if (lazy == nullptr || whole->is_constant || varies(*syntax)) return value(*syntax);
  *lazy = whole;
  return 0;
}

void Translator::effects(const Text& script, bool own, Action& action) {
  const std::optional<Syntax> syntax = parse(script);
  if (!syntax) return;
  for (const Syntax& statement : statements_of(*syntax)) {
    if (statement.form != Syntax::Form::assignment || !statement.operands[0].dotted_name() ||
        find_assignment(statement.operands[1]) != nullptr) {
      compiler_.expressions.factory.error(
          {text_, statement.offset}, "an effect must assign to one key",
          "write it like 'has_axe = true' or 'wood += 1'; other scripts go in 'after'");
    } else {
      assignment(statement, own, action);
    }
  }
}

void Translator::assignment(const Syntax& syntax, bool own, Action& action) {
  const Syntax& left = syntax.operands[0];
  const Syntax& right = syntax.operands[1];
  const Source target = compile(left);
  if (target->is_invalid) return;
  const bool of_another =
      !own && target->key == detail::no_key && left.form == Syntax::Form::member;
  const Source checked = of_another
                             ? compiler_.expressions.factory.as_type(compile(right), target->type)
                             : compile(syntax);
  if (checked->is_invalid) return;
  const bool sets = syntax.text == "=" || syntax.text == ":=";
  const bool is_part =
      target->key == detail::no_key && compile(left.operands[0])->type != Kind::entity;
  if (target->type.is_collection() || is_part || (!sets && !target->type.is_number())) {
    cannot_follow(syntax);
    return;
  }
  const bool is_place = target->type == Kind::vec3;
  if (is_place) place(left);
  Expr given = is_place                        ? place(right)
               : target->type == Kind::boolean ? truth(right)
                                               : value(right);
  const Variable changed = variable(identity(left), target);
  if (syntax.text == "-=") given = 0 - given;
  if (syntax.text == "+=" || syntax.text == "-=") {
    action.add(changed, given);
    given = current(changed) + given;
  } else {
    if (!sets)
      given = Expr(syntax.text == "*=" ? Op::multiply : Op::divide, current(changed), given);
    action.set(changed, given);
  }
  assigned_.insert_or_assign(changed, std::move(given));
}

}  // namespace wits::planner
