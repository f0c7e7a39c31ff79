// Why an agent does what it does: the chain of its running nodes, each with its grounds.

#include "runtime/why/story.hpp"

#include "core/text.hpp"

namespace wits::detail {
namespace {

/// Of the branches that were passed over, only the last so many are told.
constexpr std::size_t most_passed = 8;
constexpr std::uint32_t deepest_failure = 4;

const Reason* objection_in(const NodeLog& log) {
  for (const NodeLog::Entry& entry : log.entries) {
    if (entry.reason.holds == false) return &entry.reason;
  }
  return nullptr;
}

/// The condition or the ASK by which a node succeeded, through any selectors.
const Reason* test_passed_by(const Evidence& seen, std::uint32_t node) {
  for (const char* const topic : {"test", "condition"}) {
    if (const Reason* const test = seen.log(node).find(topic)) return test;
  }
  if (seen.kind(node) != "selector" && seen.kind(node) != "priority") return nullptr;
  for (const std::uint32_t child : seen.node(node).children) {
    const bool won =
        seen.ended_within(child, node) && seen.log(child).is == NodeState::Is::succeeded;
    if (won) return test_passed_by(seen, child);
  }
  return nullptr;
}

}  // namespace

Story::Story(const Evidence& evidence)
    : explanation{evidence.diary.agent, evidence.twin().name(), evidence.tick}, seen_(evidence) {}

Story::Order Story::order_of(std::uint32_t node) const {
  const std::string& kind = seen_.kind(node);
  const auto is_part = [this](std::uint32_t child) { return seen_.node(child).is_part; };
  if (kind == "utility" || kind == "states" || !seen_.node(node).steps.empty()) return Order::own;
  if (std::ranges::any_of(seen_.node(node).children, is_part)) return Order::other;
  if (kind == "priority" || kind.ends_with("selector")) return Order::alternatives;
  return kind.find("sequence") != std::string::npos ? Order::steps : Order::other;
}

bool Story::is_in_plan_set(std::uint32_t node) const {
  while (node != none && seen_.node(node).is_part) node = seen_.twin().nodes[node].parent;
  return node != none && !seen_.node(node).steps.empty();
}

std::string Story::gist(std::uint32_t node) const {
  const std::vector<NodeInfo>& nodes = seen_.twin().nodes;
  // Nodes are listed parents first, so those inside it follow it.
  for (std::uint32_t at = node; at < nodes.size(); ++at) {
    if (at != node && (nodes[at].parent == none || nodes[at].parent < node)) break;
    const std::string& name = nodes[at].name.empty() ? nodes[at].target : nodes[at].name;
    if (!name.empty()) return quote(name);
    if (!seen_.node(at).steps.empty()) return quote(title_of(seen_.twin(), at));
  }
  while (seen_.node(node).children.size() == 1) node = seen_.node(node).children[0];
  return quote(title_of(seen_.twin(), node));
}

std::vector<std::uint32_t> Story::running_children(std::uint32_t node) const {
  std::vector<std::uint32_t> found = seen_.node(node).children;
  std::erase_if(found, [this](std::uint32_t child) { return !seen_.running[child]; });
  return found;
}

std::string Story::since_text(std::uint32_t node) {
  if (const auto since = seen_.since(node)) return join(", since tick ", *since);
  undated.push_back(node);
  return seen_.has_past() ? join(", since before tick ", seen_.diary.first_tick) : "";
}

Reason& Story::add(std::uint32_t depth, std::uint32_t node, std::string topic, std::string text) {
  return add(depth, {std::move(topic), node, seen_.tick, std::move(text)});
}

Reason& Story::add(std::uint32_t depth, Reason reason, std::uint32_t option) {
  reason.depth = depth;
  // A condition whose parts are still the same needs no date.
  const Reason* const now = reason.topic == "test" ? seen_.told_now(reason.node, "test") : nullptr;
  if (now != nullptr && now->holds == reason.holds &&
      std::ranges::equal(now->terms, reason.terms, {}, &TermValue::value, &TermValue::value)) {
    reason.tick = seen_.tick;
  }
  if (reason.node != none && !reason.where.file)
    reason.where = seen_.twin().nodes[reason.node].where;
  for (OptionScore& score : reason.scores) {
    if (option == none ? !score.chosen : score.node != option) score.terms.clear();
  }
  return explanation.reasons.emplace_back(std::move(reason));
}

void Story::tell_why() {
  for (std::uint32_t node = 0; node < seen_.running.size(); ++node) {
    if (seen_.twin().nodes[node].parent == none && seen_.running[node]) tell_branch(node, 0);
  }
  const std::uint32_t root = seen_.root();
  if (root == none) {
    if (explanation.summary.empty()) explanation.summary = "nothing, as its brain has no behaviour";
  } else if (!seen_.status) {
    explanation.summary = "nothing, as it has not had its first tick";
  } else if (!seen_.running[root]) {
    const bool failed = seen_.status == Status::failure;
    const std::string ended =
        join(quote(seen_.twin().index->root_name), " ended with ", to_string(*seen_.status));
    if (explanation.summary.empty()) explanation.summary = "nothing, as " + ended;
    add(0, root, "ended", ended);
    if (seen_.log(root).is == NodeState::Is::unseen) {
      undated.push_back(root);
    } else {
      explanation.reasons.back().tick = seen_.log(root).ended.tick;
    }
    if (failed) {
      tell_failure(root, 1, "");
    } else {
      tell_grounds(root, 1);
      tell_passed_children(root, 1);
    }
  }
  tell_experts();
}

void Story::tell_branch(std::uint32_t node, std::uint32_t depth) {
  const std::vector<std::uint32_t> children = running_children(node);
  const std::size_t step = explanation.reasons.size();
  const std::optional<std::uint64_t> outer_since = last_since_;
  tell_step(node, depth);
  tell_grounds(node, depth + 1);
  tell_passed_children(node, depth + 1);

  const NodeInfo& info = seen_.twin().nodes[node];
  const bool is_silent = explanation.reasons.size() == step + 1 && info.parent != none &&
                         seen_.node(node).children.size() == 1 && !children.empty() &&
                         seen_.node(node).arguments.empty() && seen_.node(node).step.empty() &&
                         info.name.empty() && info.target.empty() && info.kind != "option";
  // An option is named after what it runs, which need not be said again.
  const bool is_repeat = info.kind == "option" && info.name.empty() && !children.empty();
  if (is_silent || is_repeat || (seen_.node(node).is_part && is_in_plan_set(node))) {
    explanation.reasons.resize(step);
    last_since_ = outer_since;
  }
  if (children.empty()) {
    const std::string home = home_of(seen_.twin(), node);
    explanation.summary += join(explanation.summary.empty() ? "" : " and ",
                                title_of(seen_.twin(), node), ", in ", home);
  }
  for (const std::uint32_t child : children)
    tell_branch(child, depth + (children.size() > 1 ? 1 : 0));
}

void Story::tell_step(std::uint32_t node, std::uint32_t depth) {
  const TwinNode& own = seen_.node(node);
  const std::vector<std::uint32_t> children = running_children(node);
  std::string text = title_of(seen_.twin(), node);
  if (node == seen_.root()) text = join(seen_.twin().index->root_name, ": ", text);
  if (!own.step.empty() && own.step != text) {
    const bool is_motion = seen_.kind(seen_.twin().nodes[node].parent) == "instruct";
    text = join(is_motion ? "motion " : "step ", quote(own.step), ": ", text);
  }
  const Order order = order_of(node);
  if ((order == Order::alternatives || order == Order::steps) && children.size() == 1) {
    text += join(order == Order::steps ? ", at step " : ", at branch ",
                 std::ranges::find(own.children, children[0]) - own.children.begin() + 1, " of ",
                 own.children.size());
  }
  const std::optional<std::uint64_t> since = seen_.since(node);
  const std::string dated = since_text(node);
  const bool is_first = explanation.reasons.empty();
  if (is_first || children.empty() || since != last_since_) text += dated;
  last_since_ = since;
  add(depth, node, "runs", std::move(text)).tick = since.value_or(0);
}

void Story::tell_grounds(std::uint32_t node, std::uint32_t depth, std::uint32_t option) {
  const NodeLog& log = seen_.log(node);
  for (const NodeLog::Entry& entry : log.entries) add(depth, entry.reason, option);
  if (!seen_.running[node]) return;
  for (const Reason& reason : seen_.now[node]) {
    if (reason.topic != "running" && log.find(reason.topic) == nullptr)
      add(depth, with_changes(seen_, reason), option);
  }
}

void Story::tell_passed_children(std::uint32_t node, std::uint32_t depth) {
  const Order order = order_of(node);
  if (order == Order::own || seen_.node(node).is_part) return;
  const bool has_one_running = running_children(node).size() == 1;
  std::vector<std::uint32_t> passed;
  for (const std::uint32_t child : seen_.node(node).children) {
    if (seen_.running[child] && order != Order::other) break;
    const std::uint32_t body = seen_.body(child);
    if (body == none || seen_.running[child]) continue;
    if ((order == Order::alternatives && has_one_running) || seen_.ended_within(body, node))
      passed.push_back(body);
  }
  const std::size_t untold = passed.size() - std::min(passed.size(), most_passed);
  if (untold != 0) add(depth, node, "passed", join(untold, " earlier branches are left out here"));
  for (const std::uint32_t child : std::span(passed).subspan(untold)) {
    const NodeLog& log = seen_.log(child);
    if (log.is == NodeState::Is::failed || log.is == NodeState::Is::skipped ||
        (order == Order::alternatives && has_one_running)) {
      const bool is_test = seen_.kind(child) == "check";
      tell_failure(child, depth, is_test ? "" : join("not ", gist(child), ": "));
    } else if (const Reason* const test = test_passed_by(seen_, child)) {
      add(depth, *test);
    } else if (log.is == NodeState::Is::succeeded && !seen_.running[node]) {
      add(depth, child, "ended", title_of(seen_.twin(), child) + " succeeded").tick =
          log.ended.tick;
    }
  }
}

/// The innermost node that the failure of this one's latest run goes back to.
std::uint32_t Story::culprit(std::uint32_t node) const {
  while (objection_in(seen_.log(node)) == nullptr) {
    const Order order = order_of(node);
    const bool has_several = order == Order::alternatives && seen_.node(node).children.size() > 1;
    if (order == Order::own || has_several) break;
    std::uint32_t last = none;
    for (const std::uint32_t child : seen_.node(node).children) {
      const std::uint32_t body = seen_.body(child);
      if (body == none || !seen_.ended_within(body, node)) continue;
      if (seen_.log(body).is == NodeState::Is::halted) continue;
      if (last == none || seen_.log(last).ended < seen_.log(body).ended) last = body;
    }
    if (last == none || seen_.log(last).is == NodeState::Is::succeeded) break;
    node = last;
  }
  return node;
}

const Reason* Story::objection_now(std::uint32_t node) const {
  for (const Reason& reason : seen_.now[node]) {
    const bool is_inverse = seen_.kind(node) == "conditions";  // Its tests stop it by holding.
    if (reason.holds == false && !is_inverse) return &reason;
  }
  const TwinNode& own = seen_.node(node);
  const std::string& kind = seen_.kind(node);
  const bool passes_on = own.children.size() == 1 && kind != "invert" && kind != "force_success" &&
                         order_of(node) != Order::own;
  if (!passes_on && order_of(node) != Order::steps) return nullptr;
  for (const std::uint32_t child : own.children) {
    if (const Reason* const inner = objection_now(child)) return inner;
    if (seen_.kind(child) != "check") break;  // Anything else may change what follows it.
  }
  return nullptr;
}

void Story::tell_failure(std::uint32_t node, std::uint32_t depth, const std::string& lead) {
  using Is = NodeState::Is;
  if (const Is is = seen_.log(node).is; is != Is::failed && is != Is::skipped) {
    if (const Reason* const objection = objection_now(node)) {
      add(depth, with_changes(seen_, *objection)).text.insert(0, lead);
    } else {
      add(depth, node, "failed", lead + "it failed earlier, for a reason that was not seen");
    }
    return;
  }
  node = culprit(node);
  const NodeLog& log = seen_.log(node);
  if (const Reason* const objection = objection_in(log)) {
    add(depth, *objection).text.insert(0, lead);
    for (const NodeLog::Entry& entry : log.entries) {
      if (&entry.reason != objection && entry.reason.holds != true) add(depth + 1, entry.reason);
    }
    return;
  }
  Reason& told = add(
      depth, node, "failed",
      join(lead, title_of(seen_.twin(), node), log.is == Is::skipped ? " was skipped" : " failed"));
  told.tick = log.ended.tick;
  told.holds = false;
  tell_grounds(node, depth + 1);
  if (depth < deepest_failure) tell_passed_children(node, depth + 1);
}

void Story::tell_experts() {
  const Reason* latest = nullptr;
  for (const NodeLog& log : seen_.diary.nodes) {
    const Reason* const won = log.find("expert");
    if (won != nullptr && (latest == nullptr || won->tick > latest->tick)) latest = won;
  }
  if (latest == nullptr || seen_.running[latest->node]) return;
  bool is_told = false;
  for (const Reason& reason : explanation.reasons) {
    each_term(reason, [&](const TermValue& term) {
      is_told |= term.change && !term.change->because.empty() && term.change->tick == latest->tick;
    });
  }
  if (!is_told) add(0, *latest).text.insert(0, "last of the experts, ");
}

}  // namespace wits::detail
