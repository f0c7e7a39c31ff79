// Why a node does not run: the first place, on the way down to it, where the agent went elsewhere.

#include <charconv>

#include "core/text.hpp"
#include "runtime/why/story.hpp"

namespace wits::detail {
namespace {

/// Of the nodes that share a name, only the first so many are told of.
constexpr std::size_t most_namesakes = 12;

/// The type of motion that a node asks for or carries out; empty for none.
std::string_view motion_of(const Program& twin, std::uint32_t node) {
  const TwinNode& own = twin.index->nodes[node];
  const std::uint32_t parent = twin.nodes[node].parent;
  if (twin.nodes[node].kind == "instruct" && !own.argument("motion").empty())
    return own.argument("motion");
  const bool is_body = parent != NodeInfo::no_parent && twin.nodes[parent].kind == "instruct";
  return is_body ? std::string_view(own.step) : std::string_view();
}

std::vector<std::string_view> names_of_nodes(const Program& twin) {
  std::vector<std::string_view> names{twin.index->root_name};
  for (std::uint32_t node = 0; node < twin.nodes.size(); ++node) {
    names.insert(names.end(),
                 {twin.nodes[node].name, twin.nodes[node].target, motion_of(twin, node)});
    for (const std::string& step : twin.index->nodes[node].steps) names.emplace_back(step);
  }
  std::erase(names, std::string_view());
  return names;
}

}  // namespace

/// A plan node stands for its actions, and any node for its namesakes within it.
std::vector<std::uint32_t> Story::find_named(std::string_view name) const {
  const std::vector<NodeInfo>& nodes = seen_.twin().nodes;
  std::vector<std::uint32_t> found;
  const auto gather = [&](const auto& is_named) {
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
      if (is_named(node) && (found.empty() || std::ranges::count(path_to(node), found.back()) == 0))
        found.push_back(node);
    }
    return !found.empty();
  };
  std::uint32_t id = none;
  if (std::from_chars(name.data(), name.data() + name.size(), id).ptr != name.data() + name.size())
    id = none;
  const auto has_name = [&](std::uint32_t node) {
    return nodes[node].name == name || nodes[node].target == name ||
           motion_of(seen_.twin(), node) == name ||
           (node == seen_.root() && seen_.twin().index->root_name == name) ||
           std::ranges::count(seen_.node(node).steps, name) != 0;
  };
  if (!name.empty() && !gather(has_name))
    gather([&](std::uint32_t node) { return node == id || nodes[node].kind == name; });
  return found;
}

/// The node itself, or the step of its plan that has this name, if that runs; else `none`.
std::uint32_t Story::running_as(std::uint32_t node, std::string_view name) const {
  if (!seen_.running[node]) return none;
  if (std::ranges::count(seen_.node(node).steps, name) == 0) return node;
  for (std::uint32_t inner = node; inner < seen_.running.size(); ++inner) {
    const bool is_named =
        seen_.node(inner).step == name || seen_.twin().nodes[inner].target == name;
    if (seen_.running[inner] && is_named && !seen_.node(inner).is_part) return inner;
  }
  return none;
}

std::vector<std::uint32_t> Story::path_to(std::uint32_t node) const {
  std::vector<std::uint32_t> path;
  for (; node != none; node = seen_.twin().nodes[node].parent) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

std::size_t Story::reach(std::span<const std::uint32_t> path) const {
  std::size_t at = 0;
  while (at + 1 < path.size() && took_part(path[at + 1], path[at])) ++at;
  // It is the plan that chooses among the actions of its sets.
  while (at + 1 < path.size() && seen_.node(path[at]).is_part && is_in_plan_set(path[at])) --at;
  return at;
}

bool Story::tell_why_not(std::string_view name, Diagnostics& problems) {
  std::vector<std::uint32_t> named = find_named(name);
  if (named.empty()) {
    const std::string hint = did_you_mean(name, names_of_nodes(seen_.twin()));
    problems.error(
        {}, join("the brain ", quote(seen_.twin().name()), " has nothing called ", quote(name)),
        hint.empty() ? "name a behaviour that it uses, a label, an action or a state" : hint);
    return false;
  }
  const auto is_step = [&](std::uint32_t node) {
    return std::ranges::count(seen_.node(node).steps, name) != 0;
  };
  for (const std::uint32_t node : named) {
    const std::uint32_t running = running_as(node, name);
    if (running == none) continue;
    tell_why();
    explanation.summary = join(quote(name), " is running", since_text(running));
    return true;
  }
  const auto nearness = [this](std::uint32_t node) {
    const std::vector<std::uint32_t> path = path_to(node);
    return std::ranges::count_if(path,
                                 [this](std::uint32_t outer) { return seen_.running[outer]; });
  };
  std::ranges::stable_sort(named, std::greater(), nearness);
  std::vector<std::string> obstacles;
  for (const std::uint32_t node : std::span(named).first(std::min(named.size(), most_namesakes))) {
    const std::size_t dates = undated.size();
    const std::string what =
        is_step(node) ? join("step ", quote(name)) : title_of(seen_.twin(), node);
    const bool is_top = seen_.twin().nodes[node].parent == none;
    const std::size_t heading = explanation.reasons.size();
    add(0, node, "wanted", is_top ? what : join(what, ", in ", home_of(seen_.twin(), node)));
    std::string obstacle = tell_obstacle(node, is_step(node) ? name : "");
    if (nearness(node) == nearness(named[0]) && std::ranges::count(obstacles, obstacle) == 0) {
      obstacles.push_back(std::move(obstacle));
    } else {
      explanation.reasons.resize(heading + 1);
      undated.resize(dates);
      add(1, none, "obstacle", std::move(obstacle));
    }
  }
  if (named.size() > most_namesakes)
    add(0, none, "wanted", join("and ", named.size() - most_namesakes, " more of that name"));
  explanation.summary = join(quote(name), " is not running: ");
  for (const std::string& obstacle : obstacles)
    explanation.summary += join(&obstacle == &obstacles.front() ? "" : "; ", obstacle);
  return true;
}

/// Whether the parent's latest run got as far as the child, and that is still what counts.
bool Story::took_part(std::uint32_t child, std::uint32_t parent) const {
  if (seen_.running[child]) return true;
  if (seen_.node(parent).is_part) return !seen_.running[parent] && seen_.kind(parent) != "expert";
  const std::uint32_t body = seen_.body(child);
  if (body == none || order_of(parent) == Order::own || !seen_.ended_within(body, parent))
    return false;
  if (seen_.log(body).is == NodeState::Is::halted) return false;
  const std::vector<std::uint32_t> rivals = running_children(parent);
  return order_of(parent) == Order::other || rivals.empty() || child < rivals.front();
}

std::string Story::tell_obstacle(std::uint32_t wanted, std::string_view step) {
  const std::vector<std::uint32_t> path = path_to(wanted);
  const auto in_few_words = [&](std::string text) {
    return add(1, path[0], "obstacle", std::move(text)).text;
  };
  if (!seen_.status) return in_few_words("the agent has not had its first tick");
  if (seen_.kind(path[0]) == "expert" && !seen_.running[path[0]]) return tell_idle_expert(path[0]);
  if (seen_.node(path[0]).is_part && !seen_.running[path[0]])
    return in_few_words("it is a faculty, and not something that runs");

  const std::size_t at = reach(path);
  const std::size_t first_told = explanation.reasons.size();
  std::string obstacle = at + 1 < path.size() ? tell_choice(std::span(path).subspan(at))
                         : !step.empty()      ? tell_unplanned(wanted, step)
                                              : tell_end(wanted);
  for (const std::uint32_t node : std::span(path).subspan(at + 1)) {
    const Reason* const objection = objection_now(node);
    const auto is_told = [&](const Reason& told) { return told.node == objection->node; };
    if (objection == nullptr) continue;
    if (std::ranges::none_of(std::span(explanation.reasons).subspan(first_told), is_told))
      add(1, with_changes(seen_, *objection)).text.insert(0, "besides, ");
  }
  const std::uint32_t body = seen_.body(wanted);
  if (at + 1 < path.size() && body != none && seen_.log(body).is != NodeState::Is::unseen &&
      seen_.log(body).is != NodeState::Is::running) {
    constexpr std::array endings{"", "", "succeeded", "failed", "was skipped", "was halted"};
    const NodeLog& log = seen_.log(body);
    add(1, body, "ended", join("when last seen, it ", endings[static_cast<std::size_t>(log.is)]))
        .tick = log.ended.tick;
  }
  return obstacle;
}

std::string Story::tell_end(std::uint32_t node) {
  const std::uint32_t body = seen_.body(node);
  const std::size_t first = explanation.reasons.size();
  if (body != none && seen_.log(body).is == NodeState::Is::succeeded) {
    add(1, node, "obstacle", "it has succeeded already").tick = seen_.log(body).ended.tick;
  } else if (node == seen_.root() && seen_.status != Status::failure) {
    add(1, node, "obstacle", join("it ended with ", to_string(*seen_.status)));
  } else {
    tell_failure(body != none ? body : node, 1, "");
  }
  return explanation.reasons[first].text;
}

std::string Story::tell_choice(std::span<const std::uint32_t> path) {
  const std::uint32_t parent = path[0];
  const std::uint32_t child = path[1];
  const std::string& kind = seen_.kind(parent);
  if (seen_.running[parent] && !seen_.since(parent)) undated.push_back(parent);
  if (kind == "utility") return tell_lost_option(parent, child);
  if (kind == "states" && seen_.running[parent]) return tell_other_state(parent, child);
  if (!seen_.node(parent).steps.empty()) {
    const auto is_body = [this](std::uint32_t node) { return !seen_.node(node).step.empty(); };
    const auto body = std::ranges::find_if(path.subspan(1), is_body);
    return tell_unplanned(
        parent, body != path.end() ? seen_.node(*body).step : title_of(seen_.twin(), path.back()));
  }
  if (!running_children(parent).empty()) return tell_rival(parent, child);
  const std::size_t first = explanation.reasons.size();
  if (!seen_.running[parent] && seen_.log(parent).is != NodeState::Is::succeeded) {
    tell_failure(parent, 1, "");
    return explanation.reasons[first].text;
  }
  add(1, parent, "obstacle",
      join(title_of(seen_.twin(), parent),
           seen_.running[parent] ? " has not got to it" : " succeeded without it"));
  tell_grounds(parent, 2);
  tell_passed_children(parent, 2);
  return explanation.reasons[first].text;
}

std::string Story::tell_rival(std::uint32_t parent, std::uint32_t child) {
  const std::uint32_t rival = running_children(parent).front();
  const Order order = order_of(parent);
  const std::size_t first = explanation.reasons.size();
  if (order == Order::alternatives && child < rival) {
    tell_failure(child, 1, "");
    return explanation.reasons[first].text;
  }
  const std::string name = gist(rival);
  std::string text = join(title_of(seen_.twin(), parent), " runs ", name, " in its place");
  if (order == Order::alternatives) text = name + " outranks it";
  if (order == Order::steps)
    text = join(child < rival ? "its sequence has gone on to " : "it comes after ", name);
  if (seen_.kind(parent) == "random") text = join("the draw went to ", name);
  add(1, rival, "obstacle", text + since_text(rival)).tick = seen_.since(rival).value_or(0);
  tell_grounds(parent, 2);
  for (const std::uint32_t branch : {rival, child}) {
    if (!seen_.node(branch).is_part && branch == child) continue;
    const std::size_t before = explanation.reasons.size();
    tell_grounds(branch, 2);
    if (!seen_.node(branch).is_part) continue;
    for (Reason& told : std::span(explanation.reasons).subspan(before))
      told.text.insert(0, join("for ", gist(branch), ", "));
  }
  if (order == Order::other && seen_.kind(parent) != "random") tell_passed_children(parent, 2);
  return text;
}

std::string Story::tell_lost_option(std::uint32_t utility, std::uint32_t option) {
  const Reason* const logged = seen_.log(utility).find("scores");
  const Reason* const present = seen_.told_now(utility, "scores");
  const Reason table = logged != nullptr ? *logged : with_changes(seen_, *present);
  const auto row = std::ranges::find(table.scores, option, &OptionScore::node);
  std::string text =
      row == table.scores.end() ? "it is no option" : join(quote(row->option), " ", row->verdict);
  if (row != table.scores.end() && row->chosen && seen_.body(option) != none && logged != nullptr) {
    text = tell_end(option);
  } else {
    add(1, option, "obstacle", text).tick = table.tick;
  }
  add(2, table, option);
  if (const Reason* const commitment = seen_.told_now(utility, "commitment")) add(2, *commitment);
  return text;
}

std::string Story::tell_other_state(std::uint32_t machine, std::uint32_t state) {
  const std::vector<std::uint32_t> states = running_children(machine);
  const std::uint32_t present = states.empty() ? machine : states.front();
  const std::string text = "the machine is in " + name_of(seen_.twin(), present);
  add(1, present, "obstacle", text + since_text(present)).tick = seen_.since(present).value_or(0);
  tell_grounds(machine, 2);
  const std::string& wanted = seen_.twin().nodes[state].target;
  std::vector<std::uint32_t> sources = seen_.node(machine).children;
  sources.push_back(machine);
  for (const std::uint32_t source : sources) {
    for (const std::uint32_t way : seen_.node(source).children) {
      if (seen_.kind(way) != "transition" || seen_.node(way).argument("to") != wanted) continue;
      const std::string_view on = seen_.node(way).argument("on");
      const std::string_view test = seen_.node(way).argument("if");
      add(1, way, "way",
          join("it is entered from ",
               source == machine ? "any state" : name_of(seen_.twin(), source),
               on.empty() ? "" : join(" on ", on), test.empty() ? "" : join(" if ", test)));
      const Reason* const logged = seen_.running[source] ? seen_.log(way).find("test") : nullptr;
      if (const Reason* const now = seen_.told_now(way, "test")) {
        add(2, with_changes(seen_, *now));
      } else if (logged != nullptr) {
        add(2, *logged);
      }
    }
  }
  return text;
}

std::string Story::tell_unplanned(std::uint32_t plan, std::string_view step) {
  const Reason* const told = seen_.told_now(plan, "plan");
  if (!seen_.running[plan] && seen_.log(plan).is != NodeState::Is::succeeded) return tell_end(plan);
  std::string text = join("the plan does not need ", quote(step));
  if (!seen_.running[plan]) {
    text = "the goal was reached";
  } else if (told != nullptr && told->plan && told->plan->state != PlanReport::State::running) {
    text = told->text;
  } else if (told != nullptr && told->plan) {
    const auto& [node, state, steps, next, cost, why] = *told->plan;
    for (std::size_t at = steps.size(); at-- > 0;) {
      if (steps[at].action != step || (at < next && text.starts_with("it is step"))) continue;
      text = at < next ? join("it was step ", at + 1, " of the plan, and is done")
                       : join("it is step ", at + 1, " of the plan, which is at step ", next + 1);
    }
  }
  add(1, plan, "obstacle", text);
  tell_grounds(plan, 2);
  return text;
}

std::string Story::tell_idle_expert(std::uint32_t expert) {
  const Reason* const present = seen_.told_now(expert, "value");
  const Reason* const logged = seen_.log(expert).find("value");
  const std::size_t first = explanation.reasons.size();
  if (logged != nullptr || present != nullptr) {
    add(1, logged != nullptr ? *logged : with_changes(seen_, *present));
  } else {
    add(1, expert, "obstacle", "it is not the most important expert");
  }
  std::string text = explanation.reasons[first].text;
  for (std::uint32_t other = 0; other < seen_.running.size(); ++other) {
    const Reason* const won = seen_.log(other).find("expert");
    if (won == nullptr || (other != expert && won->tick != seen_.tick)) continue;
    add(1, *won).text.insert(0, other == expert ? "when last seen, " : "");
    if (other != expert) text = won->text;
  }
  return text;
}

}  // namespace wits::detail
