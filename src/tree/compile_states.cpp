#include "core/text.hpp"
#include "runtime/compiler.hpp"
#include "runtime/why/probe.hpp"
#include "tree/kinds.hpp"
#include "tree/state_machine.hpp"

namespace wits::tree {

using namespace detail;

namespace {

bool is_kind(const Node& node, std::string_view kind) {
  return node.kind != nullptr && node.kind->name == kind;
}

class MachineCompiler {
 public:
  explicit MachineCompiler(Compiler& compiler) : compiler_(compiler) {}

  Compiled compile(const Node& machine) {
    for (const Node& part : machine.children) {
      if (is_kind(part, "state")) name_state(part.target);
    }
    std::vector<StateMachine::State> states;
    std::vector<StateMachine::Transition> anywhere;
    for (const Node& part : machine.children) {
      if (is_kind(part, "state")) {
        states.push_back(state(part));
      } else if (is_kind(part, "transition")) {
        add_transition(part, anywhere);
      } else {
        compiler_.error(part.where, "a state machine holds only states and transitions",
                        "put this in a state's update");
      }
    }
    if (states.empty())
      return compiler_.error(machine.where, "this state machine has no states", "add one");
    return layout_.finish(compiler_.make<StateMachine>(std::move(states), std::move(anywhere)),
                          reads_);
  }

 private:
  void name_state(const Text& name) {
    if (!targets_.emplace(name.text, state_count_++).second) {
      compiler_.error(name.where,
                      join("the name ", quote(name.text), " is taken in this state machine"),
                      "rename this state");
    }
  }

  StateMachine::State state(const Node& node) {
    const Compiler::Visit visit(compiler_, node);
    StateMachine::State made{};
    made.node = visit.id;
    if (!visit.bound) return made;
    constexpr std::array<std::string_view, 4> phases = {"", "enter", "update", "exit"};
    std::array<bool, phases.size()> given{};
    for (const Node& part : node.children) {
      const auto phase = static_cast<std::size_t>(
          std::ranges::find_if(phases, [&](std::string_view kind) { return is_kind(part, kind); }) -
          phases.begin());
      if (is_kind(part, "transition")) {
        add_transition(part, made.transitions);
      } else if (phase == phases.size() || std::exchange(given[phase], true)) {
        compiler_.error(part.where,
                        "a state holds one each of enter, update and exit, and transitions",
                        "group several behaviours in a sequence");
      } else if (const Compiler::Visit inner(compiler_, part); inner.bound) {
        made.parts[phase] = layout_.next_part();
        made.behaviors[phase] = layout_.overlay(compiler_.compile(part.children[0]));
      }
    }
    return made;
  }

  void add_transition(const Node& node, std::vector<StateMachine::Transition>& transitions) {
    const Compiler::Visit visit(compiler_, node);
    if (!visit.bound) return;
    const Expr condition = explained_condition(compiler_, (*visit.bound)["if"]);
    reads_ |= condition->reads;
    transitions.push_back(
        {condition, target((*visit.bound)["to"]), occasion(visit.bound->find("on")), visit.id});
  }

  std::uint16_t target(const Text& name) {
    if (const auto found = targets_.find(name.text); found != targets_.end()) return found->second;
    std::vector<std::string_view> candidates;
    for (const auto& [known, number] : targets_) candidates.push_back(known);
    const std::string hint = did_you_mean(name.text, candidates);
    compiler_.error(
        name.where, "there is no state " + quote(name.text),
        hint.empty() ? "name a state of this machine, or end it with success or failure" : hint);
    return 0;
  }

  StateMachine::Transition::On occasion(const Text* word) {
    using On = StateMachine::Transition::On;
    if (word == nullptr) return On::tick;
    if (word->text == "success") return On::success;
    if (word->text == "failure") return On::failure;
    if (word->text != "done") {
      compiler_.error(word->where, "a transition cannot be taken on " + quote(word->text),
                      "write success, failure or done; for a message, write 'if: NAME.pending'");
    }
    return On::done;
  }

  Compiler& compiler_;
  StateLayout layout_{sizeof(StateMachine::Progress)};
  std::map<std::string_view, std::uint16_t> targets_ = {{"success", StateMachine::to_success},
                                                        {"failure", StateMachine::to_failure}};
  std::uint16_t state_count_ = 0;
  std::uint32_t reads_ = 0;
};

Compiled compile_machine(Compiler& compiler, const Bound& bound) {
  return MachineCompiler(compiler).compile(bound.node);
}

}  // namespace

Kinds state_kinds() {
  static const NodeKind kinds[] = {
      {"states", 1, many_children, {}, compile_machine},
      {"state", 0, many_children},
      {"enter", 1, 1},
      {"update", 1, 1},
      {"exit", 1, 1},
      {"transition",
       0,
       0,
       {{"to", word_type}, {"if", Kind::boolean, "true"}, Parameter("on", word_type).or_none()}},
  };
  return kinds;
}

}  // namespace wits::tree
