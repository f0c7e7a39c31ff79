#include "tree/flow.hpp"
#include "tree/kinds.hpp"
#include "tree/stateless.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// Nothing for a node that is a leaf of a chart.
std::optional<FlowChart::Rules> rules_of(const Node& node) {
  constexpr Status success = Status::success;
  constexpr Status failure = Status::failure;
  const std::string_view kind = node.kind == nullptr ? "" : node.kind->name;
  if (kind == "sequence") return {{.go_on = success}};
  if (kind == "selector") return {{.go_on = failure}};
  if (kind == "reactive_sequence") return {{.go_on = success, .reactive = true}};
  if (kind == "priority" && !has_ranks(node)) return {{.go_on = failure, .reactive = true}};
  if (kind == "guard") return {{.go_on = success, .reactive = true, .guard = true}};
  if (kind == "invert") return {{.on_success = failure, .on_failure = success}};
  if (kind == "force_success") return {{.on_success = success, .on_failure = success}};
  if (kind == "force_failure") return {{.on_success = failure, .on_failure = failure}};
  return std::nullopt;
}

class ChartBuilder {
 public:
  explicit ChartBuilder(Compiler& compiler) : compiler_(compiler) {}

  Compiled build(const Bound& top) {
    add_branch(top, *rules_of(top.node), {}, 0, 0);
    chart_.link();
    return layout_.finish(make_flow(compiler_, std::move(chart_), layout_.size()));
  }

 private:
  // Each of these gives the keys that what it added may read.

  std::uint32_t add_branch(const Bound& bound, FlowChart::Rules rules, FlowChart::Place place,
                           std::uint32_t level, std::uint32_t node) {
    const auto branch = static_cast<std::uint32_t>(chart_.branches.size());
    chart_.branches.push_back({rules, place, level, node});
    std::vector<FlowChart::Part> parts;
    std::uint32_t reads = 0;
    const auto add_part = [&](auto add) {
      FlowChart::Part part{.first = leaf_count(), .reads_before = reads};
      part.reads = add(FlowChart::Place{branch, static_cast<std::uint32_t>(parts.size())});
      part.end = leaf_count();
      reads |= part.reads;
      parts.push_back(part);
    };
    if (rules.guard)
      add_part(
          [&](FlowChart::Place at) { return add_leaf(make_check(compiler_, bound["if"]), at); });
    for (const Node& child : bound.node.children) {
      add_part([&](FlowChart::Place at) { return add_child(child, at, level + 1); });
    }
    chart_.branches[branch].parts = std::move(parts);
    return reads;
  }

  std::uint32_t add_child(const Node& node, FlowChart::Place place, std::uint32_t level) {
    const std::optional<FlowChart::Rules> rules = rules_of(node);
    if (!rules || level == FlowChart::max_levels) return add_leaf(compiler_.compile(node), place);
    const Compiler::Visit visit(compiler_, node);
    if (visit.bound) return add_branch(*visit.bound, *rules, place, level, visit.id);
    compiler_.check_children(node);
    return add_leaf({}, place);
  }

  std::uint32_t add_leaf(const Compiled& leaf, FlowChart::Place place) {
    chart_.leaves.push_back({.child = layout_.overlay(leaf), .place = place});
    return chart_.leaves.back().child.reads;
  }

  [[nodiscard]] std::uint32_t leaf_count() const {
    return static_cast<std::uint32_t>(chart_.leaves.size());
  }

  Compiler& compiler_;
  FlowChart chart_;
  StateLayout layout_{flow_state_size};
};

}  // namespace

bool has_ranks(const Node& priority) {
  return std::ranges::any_of(priority.children, [](const Node& child) {
    return child.kind != nullptr && child.kind->name == "ranked";
  });
}

Compiled compile_flow(Compiler& compiler, const Bound& bound) {
  return ChartBuilder(compiler).build(bound);
}

Kinds flow_kinds() {
  static const NodeKind kinds[] = {
      {"sequence", 1, many_children, {}, compile_flow},
      {"selector", 1, many_children, {}, compile_flow},
      {"reactive_sequence", 1, many_children, {}, compile_flow},
      {"guard", 1, 1, {{"if", Kind::boolean}}, compile_flow},
      {"invert", 1, 1, {}, compile_flow},
      {"force_success", 1, 1, {}, compile_flow},
      {"force_failure", 1, 1, {}, compile_flow},
  };
  return kinds;
}

}  // namespace wits::tree
