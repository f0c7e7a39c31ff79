#include "dry_run.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "formats/load/reading.hpp"
#include "formats/xml/reader.hpp"
#include "wits/runtime.hpp"

namespace wits::scenario {
namespace {

constexpr const char* unscripted_hint = "give a leaf its results with --leaves";

/// A trial reading finds the ports of each leaf. What the leaves do is appended to `line`.
Actions scripted_leaves(const DryRun& run, const ReadFile& read, std::string& line) {
  BrainBuilder trial;
  Diagnostics ignored;
  formats::Reading reading{trial, read, ignored, true};
  formats::read_brain_file(run.path, reading);
  Actions actions;
  for (const auto& [id, results] : run.leaves) {
    const detail::Definition* const used = trial.actions.find(id);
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
  BrainBuilder builder(scripted_leaves(run, read, line));
  for (Diagnostic problem : read_brain(run.path, builder, read)) {
    if (problem.hint == xml::unoffered_hint) problem.hint = unscripted_hint;
    problems.add(std::move(problem));
  }
  if (builder.behaviors.empty()) {
    if (problems.ok()) problems.error(in_file(run.path), "this file holds no tree");
    return std::nullopt;
  }
  if (!run.main.empty()) builder.root = {run.main, in_file(run.path)};
  const Result<Brain> brain = builder.build();
  problems.add(brain.diagnostics());
  if (!brain) return std::nullopt;
  for (const NodeInfo& node : brain->nodes()) {
    if (node.kind != "action" || run.leaves.contains(node.target)) continue;
    problems.error(node.where, join(quote(node.target), " has no results"), unscripted_hint);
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
