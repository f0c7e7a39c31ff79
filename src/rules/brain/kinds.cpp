#include "rules/brain/kinds.hpp"

#include "runtime/plans/plan_node.hpp"
#include "runtime/samples/window.hpp"
#include "wits/rules.hpp"

namespace wits::rules {
namespace {

using detail::NodeKind;
using detail::word_type;

/// Runs a rule brain again whenever it ends. Its one byte says whether that is running.
class Forever final : public detail::Behavior {
 public:
  explicit Forever(const detail::Child& brain) : brain_(brain) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    const std::uint32_t outer = frame.reads;
    const auto is_running = [&] {
      frame.reads = 0;
      return brain_.tick(frame, state) == Status::running;
    };
    const bool runs = is_running() || (*state != std::byte{0} && is_running());
    detail::store(state, runs);
    if (!runs) frame.watch |= frame.reads;
    frame.reads |= outer;
    return Status::running;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    if (std::exchange(*state, std::byte{0}) != std::byte{0}) brain_.halt(frame, state);
  }

  void explain(detail::Frame& frame, const std::byte* /*state*/) const override {
    brain_.behavior->explain(frame, nullptr);
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    if (*state != std::byte{0}) parts.push_back(0);
    return true;
  }

 private:
  detail::Child brain_;
};

detail::Compiled compile_rules(detail::Compiler& compiler, const detail::Bound& bound) {
  detail::Compiled once = bound.find("actions") != nullptr ? compile_planner(compiler, bound)
                                                           : compile_reactive(compiler, bound);
  if (compiler.expressions.constant(bound["forever"], Kind::boolean).view().number() == 0)
    return once;
  detail::StateLayout layout(1);
  const detail::Child brain = layout.append(once);
  return layout.finish(compiler.make<Forever>(brain));
}

std::vector<Parameter> left_out_or(Type type, std::initializer_list<const char*> names,
                                   std::vector<Parameter> before = {}) {
  for (const char* const name : names) before.push_back(Parameter(name, type).or_none());
  return before;
}

std::vector<Parameter> rules_parameters() {
  std::vector<Parameter> all = detail::PlanNode::with_common_parameters(
      left_out_or(word_type, {"actions", "object", "shape"},
                  {Parameter("when", Kind::boolean).or_none(),
                   {"budget", Kind::float64, "2s"},
                   {"latency", Kind::int32, "1"},
                   {"forever", Kind::boolean, "false"},
                   Parameter("scale", Kind::float64).or_none()}));
  // Unchanged facts cost no solve, so there is no reason to be slow when they change.
  std::ranges::find(all, "backoff", &Parameter::name)->fallback = "0";
  return all;
}

Node mapping_node(const NodeKind& kind, Text name, std::vector<Text> arguments,
                  std::vector<Node> fields) {
  Node node = detail::make_node(kind, std::move(arguments), std::move(fields));
  node.where = name.where;
  node.target = std::move(name);
  return node;
}

}  // namespace

const NodeKind& rules_kind() {
  static const NodeKind kind{"rules", 1, detail::many_children, rules_parameters(), compile_rules};
  return kind;
}

const NodeKind& program_kind() {
  static const NodeKind kind{.name = "program", .open_arguments = true};
  return kind;
}

const NodeKind& sensor_kind() {
  static const NodeKind kind{
      "sensor", 0, detail::many_children,
      detail::Window::with_parameters(left_out_or(
          word_type, {"of", "as", "object", "shape", "fact"},
          left_out_or(Kind::any, {"value", "each", "where", "keys", "scale", "range", "size"})))};
  return kind;
}

const NodeKind& actuator_kind() {
  static const NodeKind kind{"actuator", 0, detail::many_children,
                             left_out_or(word_type, {"object", "shape", "fact"},
                                         left_out_or(Kind::any, {"key", "if", "keys", "scale"}))};
  return kind;
}

Node brain(std::vector<Node> parts) {
  return detail::make_node(rules_kind(), {}, std::move(parts));
}

Node program(Text text) {
  Node node{.kind = &program_kind(), .where = text.where};
  node.arguments.push_back({{}, std::move(text)});
  return node;
}

Node sensor(Text name, Text value) {
  return mapping_node(sensor_kind(), std::move(name), {std::move(value)}, {});
}
Node sensor(Text name, std::initializer_list<Node> fields) {
  return mapping_node(sensor_kind(), std::move(name), {}, fields);
}
Node actuator(Text name, Text key) {
  return mapping_node(actuator_kind(), std::move(name), {std::move(key)}, {});
}
Node actuator(Text name, std::initializer_list<Node> fields) {
  return mapping_node(actuator_kind(), std::move(name), {}, fields);
}

}  // namespace wits::rules
