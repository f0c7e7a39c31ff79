#include "core/text.hpp"
#include "runtime/node_kind.hpp"
#include "tree/sketch.hpp"
#include "wits/experts.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"

namespace wits::test {
namespace {

std::string written(const Condition& test) {
  const std::string left = slot_names[test.left];
  const std::string right = slot_names[test.right];
  switch (test.form) {
    case Condition::below: return join(left, " < ", test.number);
    case Condition::equal: return join(left, " == ", test.number);
    case Condition::differ: return join(left, " != ", right);
    case Condition::both: return join(left, " < ", test.number, " && ", right, " > 0");
    case Condition::either: return join(left, " == ", test.number, " || ", right, " == 0");
    case Condition::even_tick: return join("tick % 8 < ", 2 * test.number);
    case Condition::late: return join("time > ", 4 * test.number, " + ", left);
    case Condition::coin: return "random() < 0.75";
    default: return "true";
  }
}

std::string written(const Amount& amount) {
  return amount.is_key ? slot_names[amount.key] : std::to_string(amount.number);
}

std::string state_name(int number) {
  if (number >= 0) return join("state", number);
  return number == Sketch::to_success ? "success" : "failure";
}

class Describer {
 public:
  explicit Describer(BrainBuilder& builder) : builder_(builder) {}

  Node node(const Sketch& sketch) {
    if (sketch.op < Op::guard) return leaf(sketch);
    return sketch.op < Op::sequence ? decorator(sketch) : control(sketch);
  }

 private:
  static Node leaf(const Sketch& sketch) {
    const std::string key = slot_names[sketch.key];
    const auto act = [&](const char* name) {
      return action(join(name, sketch.hooked ? "_hooked" : ""), {sketch.id});
    };
    switch (sketch.op) {
      case Op::check: return tree::check(written(sketch.condition));
      case Op::set:
        return tree::set(sketch.hooked ? join(key, " = (", written(sketch.amount), " + 1) % 4")
                                       : join(key, " = ", written(sketch.amount)));
      case Op::wait: return tree::wait(written(sketch.amount) + " / 4");
      case Op::wait_until: return tree::wait_until(written(sketch.condition));
      case Op::succeed: return tree::succeed();
      case Op::send: return tree::send("ping").with("value", written(sketch.amount));
      case Op::receive: return tree::receive("ping");
      case Op::noise: return tree::noise(1);
      case Op::despawn: return tree::despawn();
      case Op::is_odd: return action("is_odd", {key});
      case Op::instant: return act("instant");
      case Op::polled: return act("polled");
      case Op::sleeping: return act("sleeping");
      case Op::batched: return act("batched");
      case Op::instruction: return act("instruction");
      default: return tree::fail();
    }
  }

  Node decorator(const Sketch& sketch) {
    Node child = node(sketch.children[0]);
    const std::string amount = written(sketch.amount);
    switch (sketch.op) {
      case Op::guard: return tree::guard(written(sketch.condition), std::move(child));
      case Op::invert: return tree::invert(std::move(child));
      case Op::force_success: return tree::force_success(std::move(child));
      case Op::force_failure: return tree::force_failure(std::move(child));
      case Op::repeat: return tree::repeat(amount, std::move(child));
      case Op::retry: return tree::retry(amount, std::move(child));
      case Op::timeout: return tree::timeout(amount + " / 4", std::move(child));
      case Op::cooldown: return tree::cooldown(amount + " / 4", std::move(child));
      default: break;
    }
    const std::string name = join("part", sketch.id);
    const auto is_it = [&](const BehaviorDeclaration& known) { return known.name.text == name; };
    if (std::ranges::none_of(builder_.behaviors, is_it))
      builder_.behavior(name, std::move(child), {{slot_names[parameter]}});
    return use(name).with(slot_names[parameter], slot_names[sketch.key]);
  }

  Node control(const Sketch& sketch) {
    if (sketch.op == Op::machine) return states::machine(parts(sketch));
    std::vector<Node> children;
    for (const Sketch& child : sketch.children) {
      Node made = node(child);
      if (sketch.op == Op::priority && written(child.share) != "0")
        made = tree::ranked(written(child.share), std::move(made));
      if (sketch.op == Op::random && written(child.share) != "1")
        made = tree::weighted(written(child.share), std::move(made));
      children.push_back(std::move(made));
    }
    switch (sketch.op) {
      case Op::sequence: return tree::sequence(std::move(children));
      case Op::selector: return tree::selector(std::move(children));
      case Op::reactive_sequence: return tree::reactive_sequence(std::move(children));
      case Op::priority: return tree::priority(std::move(children));
      case Op::random: return tree::random(std::move(children));
      case Op::juggle: return action("juggle", {sketch.id}, std::move(children));
      default:
        return tree::parallel(std::move(children), written(sketch.amount),
                              written(sketch.failures));
    }
  }

  static Node transition(const Sketch& sketch) {
    constexpr std::array occasions = {"", "success", "failure", "done"};
    Node made = states::transition(state_name(sketch.id), written(sketch.condition));
    return sketch.on == Sketch::on_tick ? made : std::move(made).with("on", occasions[sketch.on]);
  }

  /// Of a machine or a state.
  std::vector<Node> parts(const Sketch& whole) {
    constexpr std::array phases = {states::enter, states::update, states::exit};
    std::vector<Node> made;
    for (std::size_t i = 0; i < whole.children.size(); ++i) {
      const Sketch& part = whole.children[i];
      if (part.op == Op::transition) {
        made.push_back(transition(part));
      } else if (part.op == Op::state) {
        made.push_back(states::state(state_name(static_cast<int>(i)), parts(part)));
      } else if (part.op != Op::absent) {
        made.push_back(phases[i](node(part)));
      }
    }
    return made;
  }

  BrainBuilder& builder_;
};

void list_node(const Node& node, std::size_t depth, std::string& text) {
  text += join(std::string(2 * depth, ' '), node.kind->name, " ", node.target.text);
  for (const Argument& argument : node.arguments) text += join(" (", argument.value.text, ")");
  text += "\n";
  for (const Node& child : node.children) list_node(child, depth + 1, text);
}

}  // namespace

void describe(const BrainSketch& sketch, BrainBuilder& builder) {
  for (const Slot own : {key_a, key_b, key_c, herd}) {
    builder.key(slot_names[own], 0);
    for (int i = 0; i < sketch.padding; ++i) builder.key(join("unused", builder.keys.size()), 0);
  }
  builder.key(slot_names[published], 0, Scope::published)
      .key(slot_names[herds], 0, Scope::group)
      .key(slot_names[global], 0, Scope::global)
      .embodied();
  builder.events.push_back({"ping", Kind::int32, mailbox_capacity});
  Describer describer(builder);
  builder.behavior("main", describer.node(sketch.root));
  builder.loop = sketch.loop;
  for (const Sketch& advisor : sketch.experts) {
    std::vector<Node> actions;
    actions.reserve(advisor.children.size());
    for (const Sketch& child : advisor.children) actions.push_back(describer.node(child));
    builder.add(expert(join("expert", advisor.id),
                       join(written(advisor.condition), " ? ", written(advisor.amount), " : 0"),
                       std::move(actions)));
  }
}

std::string listing(const BrainBuilder& builder) {
  std::string text;
  for (const BehaviorDeclaration& behavior : builder.behaviors) {
    text += behavior.name.text + ":\n";
    list_node(behavior.body, 1, text);
  }
  for (const Node& faculty : builder.faculties) list_node(faculty, 0, text);
  return text;
}

}  // namespace wits::test
