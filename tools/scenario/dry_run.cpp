#include "dry_run.hpp"

#include <algorithm>
#include <cctype>

#include "casting.hpp"
#include "core/text.hpp"
#include "formats/load/reading.hpp"
#include "formats/xml/reader.hpp"
#include "runtime/node_kind.hpp"
#include "wits/runtime.hpp"

namespace wits::scenario {
namespace {

constexpr const char* unscripted_hint = "give a leaf its results with --leaves";
constexpr const char* control_hint =
    "a control or decorator of your own needs a C++ host, so it cannot be dry-run";

/// Finds the leaves that the file uses, and their ports.
BrainBuilder trial_reading(const DryRun& run, const ReadFile& read) {
  BrainBuilder trial(run.host.actions);
  Diagnostics ignored;
  formats::Reading reading{trial, read, ignored, true};
  formats::read_brain_file(run.path, reading);
  return trial;
}

void note_leaves(const Node& node, std::set<std::string_view>& leaves) {
  if (node.kind == &detail::action_kind() && node.children.empty()) leaves.insert(node.target.text);
  for (const Node& child : node.children) note_leaves(child, leaves);
}

/// Hints for the scripted names that the file does not use, and that are near one without results.
std::map<std::string, std::string> misspelt_leaves(const DryRun& run, const BrainBuilder& trial) {
  std::set<std::string_view> used;
  for (const auto& behavior : trial.behaviors) note_leaves(behavior.body, used);
  for (const Node& faculty : trial.faculties) note_leaves(faculty, used);
  std::vector<std::string_view> unscripted;
  for (const std::string_view id : used) {
    if (!run.leaves.contains(std::string(id))) unscripted.push_back(id);
  }
  std::map<std::string, std::string> hints;
  for (const auto& [id, results] : run.leaves) {
    const std::string hint = used.contains(id) ? "" : did_you_mean(id, unscripted);
    if (!hint.empty()) hints.emplace(id, hint);
  }
  return hints;
}

/// What the leaves do is appended to `line`.
Actions scripted_leaves(const DryRun& run, const BrainBuilder& trial, std::string& line) {
  Actions actions = run.host.actions;
  for (const auto& [id, results] : run.leaves) {
    const detail::Definition* const used = detail::insides(trial.actions).find(id);
    if (used != nullptr && used->min_children > 0) continue;
    const auto tick = [&line, id = id, results = results,
                       next = std::make_shared<std::size_t>()](Arguments) {
      const char result = results[(*next)++ % results.size()];
      line += join(id, ":", result, " ");
      return result == 'S' ? Status::success : result == 'F' ? Status::failure : Status::running;
    };
    actions.add(id, tick)
        .parameters(used != nullptr ? used->parameters : std::vector<Parameter>())
        .on_halt([&line, id = id] { line += id + ":halt "; });
  }
  return actions;
}

std::optional<Brain> load_for(const DryRun& run, const ReadFile& read, std::string& line,
                              Diagnostics& problems) {
  const BrainBuilder trial = trial_reading(run, read);
  for (const auto& [id, hint] : misspelt_leaves(run, trial)) {
    problems.error(in_file("--leaves"), "the tree has no leaf " + quote(id), hint);
  }
  if (!problems.ok()) return std::nullopt;
  BrainBuilder builder(scripted_leaves(run, trial, line));
  for (Diagnostic problem : read_brain(run.path, builder, read)) {
    if (problem.hint == xml::unoffered_hint) problem.hint = unscripted_hint;
    if (problem.hint == xml::unoffered_control_hint) problem.hint = control_hint;
    problems.add(std::move(problem));
  }
  if (builder.behaviors.empty()) {
    if (problems.ok()) problems.error(in_file(run.path), "this file holds no tree");
    return std::nullopt;
  }
  if (!run.main.empty()) builder.root = {run.main, in_file(run.path)};
  if (!formats::has_clear_root(builder)) {
    const bool is_yaml = formats::extension_of(run.path).starts_with(".y");
    problems.error(builder.behaviors.front().name.where, "it is not clear which tree to run",
                   join("name it with ", is_yaml ? "'root'" : "main_tree_to_execute in <root>",
                        ", or with --main"));
    return std::nullopt;
  }
  borrow_keys_and_tags(run.host, builder);
  const Result<Brain> brain = builder.build();
  problems.add(brain.diagnostics());
  if (!brain) return std::nullopt;
  for (const NodeInfo& node : brain->nodes()) {
    if (node.kind != "action") continue;
    if (detail::insides(builder.actions).find(node.target)->max_children > 0) {
      problems.error(node.where, join(quote(node.target), " has children"), control_hint);
    } else if (!run.leaves.contains(node.target)) {
      problems.error(node.where, join(quote(node.target), " has no results"), unscripted_hint);
    }
  }
  return *brain;
}

std::string in_capitals(std::string_view word) {
  std::string capitals(word);
  std::ranges::transform(word, capitals.begin(), [](unsigned char c) { return std::toupper(c); });
  return capitals;
}

}  // namespace

Result<DryRunLog> dry_run(const DryRun& run, const ReadFile& read) {
  Diagnostics problems;
  std::string line;
  const std::optional<Brain> brain = load_for(run, read, line, problems);
  problems = formats::in_reading_order(problems);
  if (!brain || !problems.ok()) return problems;

  DryRunLog log;
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  for (std::uint64_t tick = 0; tick < run.ticks; ++tick) {
    runtime.step(dry_run_step);
    log.faults.add(runtime.faults());
    const Status status = runtime.status(agent).value_or(Status::skipped);
    log.ticks.push_back(join(std::exchange(line, {}), "-> ", in_capitals(to_string(status))));
  }
  for (const KeyInfo& key : brain->keys()) {
    const std::optional<Value> value = runtime.get(agent, brain->key(key.name));
    if (!key.internal && value) log.blackboard.emplace(key.name, *value);
  }
  return {std::move(log), std::move(problems)};
}

}  // namespace wits::scenario
