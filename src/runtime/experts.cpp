#include "wits/experts.hpp"

#include "core/text.hpp"
#include "runtime/carry.hpp"
#include "runtime/compiler.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/probe.hpp"
#include "runtime/why/witness.hpp"

namespace wits {
namespace detail {
namespace {

struct Advisor {
  Expr importance;
  /// For an expert in C++: gives the actions to queue, as a list of positions. Null for all.
  Expr advice;
  std::uint32_t first_action;
  std::uint32_t end_action;
  std::uint32_t node;
};

/// Runs the most important expert. Its state begins with one byte for each action of each expert,
/// set while that action is queued or running.
class Arbiter final : public Behavior {
 public:
  Arbiter(std::vector<Advisor> experts, std::vector<Child> actions, std::uint32_t reads)
      : experts_(std::move(experts)), actions_(std::move(actions)), reads_(reads) {}

  Status tick(Frame& frame, std::byte* state) const override {
    frame.watch |= reads_;
    if (const Advisor* const chosen = most_important(frame)) {
      frame.poll();
      queue_actions(frame, *chosen, state);
    }
    for (std::size_t i = 0; i < actions_.size(); ++i) {
      if (state[i] == idle) continue;
      if (actions_[i].tick(frame, state) != Status::running) state[i] = idle;
    }
    return Status::running;
  }

  void halt(Frame& frame, std::byte* state) const override {
    for (std::size_t i = 0; i < actions_.size(); ++i) {
      if (std::exchange(state[i], idle) != idle) actions_[i].halt(frame, state);
    }
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    for (std::uint32_t i = 0; i < actions_.size(); ++i) {
      if (state[i] != idle) parts.push_back(i);
    }
    return true;
  }

  bool carry(Carry& carry) const override {
    carry.move_marks(static_cast<std::uint32_t>(actions_.size()));
    return true;
  }

 private:
  static constexpr std::byte idle{0};
  static constexpr std::byte queued{1};

  const Advisor* most_important(Frame& frame) const {
    const Advisor* chosen = nullptr;
    double greatest = 0;
    std::vector<double> witnessed;
    for (const Advisor& expert : experts_) {
      const double importance = expert.importance->number(frame);
      if (worker_of(frame).witness != nullptr) witnessed.push_back(importance);
      if (importance > greatest) {
        greatest = importance;
        chosen = &expert;
      }
    }
    if (chosen != nullptr && !witnessed.empty()) tell(worker_of(frame), *chosen, witnessed);
    return chosen;
  }

  [[gnu::cold]] void tell(Worker& worker, const Advisor& chosen,
                          std::span<const double> importances) const {
    const Account account{worker, "expert", chosen.node};
    std::string rivals;
    std::string own;
    for (std::size_t i = 0; i < experts_.size(); ++i) {
      const std::string name = quote(worker.program->nodes[experts_[i].node].target);
      const std::string importance = detail::spell_number(importances[i]);
      if (&experts_[i] == &chosen) {
        own = join(name, " won with importance ", importance);
      } else {
        rivals += join(rivals.empty() ? ", over " : ", ", name, " with ", importance);
      }
    }
    account.say(own + rivals);
    account.cite(chosen.node);
  }

  static void queue_actions(Frame& frame, const Advisor& expert, std::byte* state) {
    if (expert.advice == nullptr)
      return std::fill(state + expert.first_action, state + expert.end_action, queued);
    const Value positions = expert.advice->value(frame);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const double position = positions[i].number();
      if (position >= 0 && position < expert.end_action - expert.first_action) {
        state[expert.first_action + static_cast<std::uint32_t>(position)] = queued;
      } else {
        worker_of(frame).fault(expert.advice->spot, join("the expert has no action ", position));
      }
    }
  }

  std::vector<Advisor> experts_;
  std::vector<Child> actions_;
  std::uint32_t reads_;
};

void install_experts(Compiler& compiler, std::span<const Node* const> nodes) {
  std::vector<Advisor> experts;
  std::vector<Compiled> actions;
  std::uint32_t reads = 0;
  for (const Node* node : nodes) {
    const Compiler::Visit visit(compiler, *node);
    if (!visit.bound) continue;
    const Text* const advice = visit.bound->find("queue");
    Advisor expert{explained_number(compiler, (*visit.bound)["importance"], "its importance"),
                   advice == nullptr
                       ? nullptr
                       : compiler.expressions.typed(*advice, {Kind::int32, Shape::list}),
                   static_cast<std::uint32_t>(actions.size())};
    for (const Node& action : node->children) actions.push_back(compiler.compile(action));
    expert.end_action = static_cast<std::uint32_t>(actions.size());
    expert.node = visit.id;
    reads |= expert.importance->reads;
    experts.push_back(expert);
  }
  StateLayout layout(static_cast<std::uint32_t>(actions.size()));
  const auto* const arbiter =
      compiler.make<Arbiter>(std::move(experts), layout.append(actions), reads);
  compiler.add_routine(layout.finish(arbiter, reads));
}

}  // namespace

const NodeKind& expert_kind() {
  static const NodeKind kind{
      .name = "expert",
      .max_children = many_children,
      .parameters = {{"importance", Kind::float64},
                     Parameter("queue", {Kind::int32, Shape::list}).or_none()},
      .install = install_experts};
  return kind;
}

}  // namespace detail

Node expert(Text name, Text importance, std::vector<Node> actions) {
  Node node = detail::make_node(detail::expert_kind(), {std::move(importance)}, std::move(actions));
  node.target = std::move(name);
  return node;
}

void add_expert(BrainBuilder& builder, const Text& name, Expert written) {
  const auto call_of = [&name](const std::string& function) {
    return Text(key_reference(function) + "()", name.where);
  };
  const std::string importance = name.text + "#importance";
  const std::size_t count = written.actions.size();
  if (written.importance) builder.actions.function(importance, std::move(written.importance));
  Node node = expert(name, call_of(importance), std::move(written.actions));
  if (written.advise) {
    const std::string advice = name.text + "#advice";
    builder.actions.function(advice, [count, advise = std::move(written.advise)](Context& agent) {
      // The last place is for a position that is out of range, which the arbiter reports.
      const std::span<int> queue =
          detail::worker_of(detail::insides(agent).frame).scratch.take<int>(count + 1);
      std::span<int> queued = queue.first(0);
      advise(agent, [&queued, count](std::size_t action) {
        const auto position = static_cast<int>(std::min(action, count));
        if (std::ranges::find(queued, position) != queued.end()) return;
        queued = {queued.data(), queued.size() + 1};
        queued.back() = position;
      });
      return std::span<const int>(queued);
    });
    node = std::move(node).with({"queue", name.where}, call_of(advice));
  }
  builder.add(std::move(node));
}

}  // namespace wits
