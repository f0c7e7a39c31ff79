#include "core/text.hpp"
#include "planner/behavior/candidates.hpp"
#include "planner/behavior/kinds.hpp"
#include "planner/behavior/translator.hpp"

namespace wits::planner {
namespace {

using detail::Bound;
using detail::Compiler;

class ModelCompiler {
 public:
  ModelCompiler(Compiler& compiler, const Bound& plan, BrainModel& model)
      : compiler_(compiler),
        plan_(plan),
        model_(model),
        translator_(compiler, model,
                    compiler.expressions.constant(plan["reach"], Kind::float64).view().number()),
        outer_(compiler.names.scope()) {}
  ModelCompiler(const ModelCompiler&) = delete;
  ~ModelCompiler() { compiler_.names.enter(outer_); }

  std::vector<detail::PlanAction> run(const DeclareKey& declare) {
    for (const Text& name : detail::names_in(plan_["actions"])) add_set(name);
    compiler_.names.enter(&scope_);
    each_part(select_kind(),
              [&](const Bound& part, std::uint32_t set) { add_selector(part, set, declare); });
    each_part(fact_kind(), [&](const Bound& part, std::uint32_t) { add_costly_fact(part); });
    note_changes();
    add_goal();
    each_part(step_kind(), [&](const Bound& part, std::uint32_t set) { add_step(part, set); });
    // Every destination is known by now, and a move's own expressions add none.
    for (const Translator::Destination& destination : translator_.destinations()) {
      each_part(move_kind(),
                [&](const Bound& part, std::uint32_t set) { add_move(part, set, destination); });
    }
    finish();
    return std::move(bodies_);
  }

 private:
  void add_set(const Text& name) {
    const BrainBuilder& source = *compiler_.program.source;
    const Node* const set = find_action_set(source, name.text);
    if (set == nullptr) {
      std::vector<std::string_view> candidates;
      for (const Node& faculty : source.faculties) {
        if (faculty.kind == &action_set_kind()) candidates.emplace_back(faculty.target.text);
      }
      const std::string hint = did_you_mean(name.text, candidates);
      compiler_.error(name.where, "there is no action set " + quote(name.text),
                      hint.empty() ? "define it under 'action_sets'" : hint);
    } else if (is_inside(name.text)) {
      compiler_.error(name.where,
                      join("an action of ", quote(name.text), " plans with that same set"),
                      "give the finer layer an action set of its own");
    } else {
      sets_.push_back(set);
    }
  }

  /// Whether this plan stands in the body of one of that set's actions.
  [[nodiscard]] bool is_inside(std::string_view set) const {
    const std::vector<NodeInfo>& nodes = compiler_.program.nodes;
    for (auto node = nodes.back().parent; node != NodeInfo::no_parent; node = nodes[node].parent) {
      if (nodes[node].kind == action_set_kind().name && nodes[node].target == set) return true;
    }
    return false;
  }

  /// Lists each part of a kind in the program, beneath its set, and calls `add(part, set)`.
  template <class Add>
  void each_part(const detail::NodeKind& kind, Add add) {
    for (std::uint32_t set = 0; set < sets_.size(); ++set) {
      if (std::ranges::count(sets_[set]->children, &kind, &Node::kind) == 0) continue;
      const Compiler::Visit whole(compiler_, *sets_[set]);
      for (const Node& part : sets_[set]->children) {
        if (part.kind != &kind) continue;
        const Compiler::Visit visit(compiler_, part);
        if (visit.bound) add(*visit.bound, set);
      }
    }
  }

  void note_changes() {
    for (const Node* const set : sets_) {
      const Bound settings(*set, action_set_kind().parameters, compiler_.diagnostics);
      model_.filters.push_back(optional_context(settings));
      if (model_.filters.back() != nullptr) model_.reads |= model_.filters.back()->reads;
      if (const Text* const goal = settings.find("goal")) usual_goal_ = *goal;
      for (const Node& part : set->children) note_changes_of(part);
    }
  }

  void note_changes_of(const Node& part) {
    if (part.kind == &move_kind()) return translator_.note_moves();
    if (part.kind == &select_kind() || part.kind == &fact_kind()) return;
    if (part.kind != &step_kind()) {
      compiler_.error(part.where, "an action set holds only steps, moves, selectors and facts",
                      "make this the body of a step");
      return;
    }
    const Bound step(part, step_kind().parameters, compiler_.diagnostics);
    for (const char* const parameter : {"expects", "effects"}) {
      if (const Text* const script = step.find(parameter)) translator_.note_targets(*script);
    }
  }

  void add_selector(const Bound& part, std::uint32_t set, const DeclareKey& declare) {
    const Text& name = part.node.target;
    if (scope_.bindings.contains(name.text)) {
      compiler_.error(name.where, join("the selector ", quote(name.text), " is defined twice"),
                      "rename one, or keep it in one set");
      return;
    }
    const std::uint32_t key = declare("select/" + name.text, Kind::entity);
    if (key == detail::no_key) return;
    detail::ExpressionCompiler& expressions = compiler_.expressions;
    Selector selector{name.text,
                      key,
                      set,
                      Symbol(part["nearest"].text),
                      nullptr,
                      expressions.typed(part["to"], Kind::vec3),
                      expressions.number(part["within"])};
    scope_.bindings[name.text].expression =
        expressions.factory.key(key, compiler_.spot_of(part.node));
    if (const Text* const where = part.find("where"))
      selector.where = expressions.condition(*where);
    model_.selectors.push_back(std::move(selector));
    model_.candidates = compiler_.service<Candidates>();
  }

  void add_costly_fact(const Bound& part) {
    const Text& name = part.node.target;
    const std::uint32_t key = compiler_.expressions.key(name);
    if (key == detail::no_key) return;
    const KeyInfo info = compiler_.program.keys[key];
    if (info.scope != Scope::agent) {
      compiler_.error(name.where, join("the fact ", quote(name.text), " is a shared key"),
                      "a fact is kept in one of the agent's own keys");
    }
    // By name, so that all the plans of an agent share one period.
    const std::uint32_t due =
        compiler_.keys.declare(info.name + "#due", Kind::symbol, name.where, true);
    if (due == detail::no_key) return;
    model_.costly_facts.push_back({key, compiler_.expressions.typed(part["value"], info.type),
                                   compiler_.expressions.number(part["every"]),
                                   compiler_.program.slots[due].offset});
  }

  /// A goal sees the names around its plan node, and the selectors.
  void add_goal() {
    const Text* const own = plan_.find("goal");
    if (own == nullptr && !usual_goal_) {
      compiler_.error(plan_.node.where, "'plan' needs the argument 'goal'",
                      "write a condition, such as 'wood >= 3'");
      return;
    }
    detail::NameScope scope = outer_ != nullptr && own != nullptr ? *outer_ : detail::NameScope();
    for (const auto& [name, binding] : scope_.bindings) scope.bindings[name] = binding;
    compiler_.names.enter(&scope);
    translator_.take_mentions();
    model_.goal = translator_.condition(own != nullptr ? *own : *usual_goal_, &model_.quick_goal);
    if (!translator_.take_mentions().selectors.empty() || !model_.costly_facts.empty()) {
      model_.quick_goal.clear();
    }
    compiler_.names.enter(&scope_);
  }

  Source optional_context(const Bound& part) {
    const Text* const condition = part.find("if");
    return condition != nullptr ? translator_.context(*condition) : nullptr;
  }

  Source optional_script(const Text* text) {
    return text != nullptr ? compiler_.expressions.any(*text) : nullptr;
  }

  void add_step(const Bound& part, std::uint32_t set) {
    const Text& name = part.node.target;
    Action action(name.text, part.node.where);
    if (const Text* const needs = part.find("needs")) {
      for (const Fact fact : translator_.condition(*needs)) action.needs(fact);
    }
    if (const Text* const script = part.find("expects"))
      translator_.effects(*script, false, action);
    if (const Text* const script = part.find("effects")) translator_.effects(*script, true, action);
    add_action(part, name.text, std::move(action),
               {.set = set,
                .effects = optional_script(part.find("effects")),
                .after = optional_script(part.find("after"))});
  }

  void add_move(const Bound& part, std::uint32_t set, const Translator::Destination& to) {
    detail::NameScope scope = scope_;
    scope.bindings["destination"].expression = to.source;
    compiler_.names.enter(&scope);
    const std::string name =
        join(part.node.target.text.empty() ? "move" : part.node.target.text, "(", to.name, ")");
    Action action(name, part.node.where);
    const Variable position = translator_.own_position(part.node.where);
    action.go(position, to.place, translator_.number(part["rate"]));
    add_action(part, name, std::move(action), {.set = set, .mentions = to.mentions});
    compiler_.names.enter(&scope_);
  }

  void add_action(const Bound& part, const std::string& name, Action action, ActionSide side) {
    action.cost(translator_.number(part["cost"], &side.lazy_cost));
    side.context = optional_context(part);
    if (side.context != nullptr || side.lazy_cost != nullptr) action.asks_context();
    if (side.context != nullptr && (side.context->reads & detail::impure) == 0) {
      model_.reads |= side.context->reads;
    }
    const auto [places, selectors] = translator_.take_mentions();
    std::ranges::copy(places, std::back_inserter(side.mentions.places));
    std::ranges::copy(selectors, std::back_inserter(side.mentions.selectors));
    translator_.builder.add(action);
    model_.actions.push_back(std::move(side));
    const std::vector<Node>& body = part.node.children;
    bodies_.push_back({name, body.empty() ? detail::Compiled() : compiler_.compile(body[0])});
  }

  void finish() {
    Result<Domain> domain = std::move(translator_.builder).build();
    compiler_.diagnostics.add(domain.diagnostics());
    if (!domain) return;
    model_.domain = *std::move(domain);
    model_.words.resize(model_.domain.facts.size());
    for (Fact fact = 0; fact < model_.words.size(); ++fact) {
      if (model_.words[fact].empty()) model_.words[fact] = words_for(fact);
    }
  }

  [[nodiscard]] std::string words_for(Fact fact) const {
    const Domain& domain = model_.domain;
    if (domain.facts[fact].kind != FactInfo::Kind::order) return domain.describe(fact);
    std::array<std::string, 2> stages;
    for (const Fact member : domain.members[fact]) {
      if (domain.facts[member].kind == FactInfo::Kind::order) continue;
      std::string& stage = stages.at(std::ranges::count(domain.later[fact], member));
      stage += join(stage.empty() ? "" : " && ", model_.words[member]);
    }
    return join(stages[0], " then ", stages[1]);
  }

  Compiler& compiler_;
  const Bound& plan_;
  BrainModel& model_;
  Translator translator_;
  const detail::NameScope* outer_;
  detail::NameScope scope_;  ///< The selectors.
  std::vector<const Node*> sets_;
  std::optional<Text> usual_goal_;
  std::vector<detail::PlanAction> bodies_;
};

}  // namespace

const Node* find_action_set(const BrainBuilder& source, std::string_view name) {
  for (const Node& faculty : source.faculties) {
    if (faculty.kind == &action_set_kind() && faculty.target.text == name) return &faculty;
  }
  return nullptr;
}

std::vector<detail::PlanAction> compile_model(Compiler& compiler, const Bound& plan,
                                              const DeclareKey& declare, BrainModel& model) {
  return ModelCompiler(compiler, plan, model).run(declare);
}

}  // namespace wits::planner
