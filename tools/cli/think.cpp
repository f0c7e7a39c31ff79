#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <future>
#include <memory>
#include <nlohmann/json.hpp>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "rules/solver/solver.hpp"

namespace wits::cli {
namespace {

constexpr std::uint64_t default_think_ms = 5000;

struct ThinkArguments {
  std::vector<std::string> files;
  bool all = false;
  bool in_process = false;
  std::optional<std::uint64_t> max_time;
  std::optional<std::uint64_t> max_conflicts;
  std::optional<std::uint64_t> max_rules;
  std::optional<std::uint64_t> max_memory;
};

Result<std::shared_ptr<const asp::Program>> load_rules(std::span<const std::string> paths) {
  const auto sources = asp::read_sources(paths);
  if (!sources) return sources.diagnostics();
  return asp::Program::compile(*sources);
}

/// A program that decides nothing is not a brain's, and is shown as clingo would show it.
bool decides(const asp::Program& program) {
  return std::ranges::any_of(program.supplied(), [](const asp::Predicate& head) {
    return asp::is_decision(head.name, head.arity);
  });
}

std::vector<std::string> spelt_atoms(const asp::Answer& answer) {
  std::vector<std::string> atoms;
  for (const asp::Term atom : answer.atoms) atoms.push_back(to_string(atom));
  std::ranges::sort(atoms);
  return atoms;
}

std::string_view limit_name(asp::Limit limit) {
  constexpr std::array names{"", "conflicts", "rules", "time", "memory"};
  return names[static_cast<std::size_t>(limit)];
}

std::string_view status_name(asp::Outcome outcome) {
  constexpr std::array names{"satisfiable", "optimal", "unsatisfiable", "limit", "limit"};
  return names[static_cast<std::size_t>(outcome)];
}

Json answer_json(const asp::Answer& answer) {
  Json sums = Json::array();
  Json levels = Json::array();
  for (const asp::Cost& cost : answer.cost) {
    sums.push_back(cost.sum);
    levels.push_back(cost.level);
  }
  return {{"status", status_name(answer.outcome)},
          {"answer", spelt_atoms(answer)},
          {"cost", sums},
          {"levels", levels},
          {"found", answer.found()},
          {"limit", answer.limit == asp::Limit::none ? Json() : Json(limit_name(answer.limit))}};
}

/// A file of facts: one atom a line, then a comment.
void print_answer(const asp::Answer& answer) {
  for (const std::string& atom : spelt_atoms(answer)) fmt::print("{}.\n", atom);
  std::string summary(status_name(answer.outcome));
  if (answer.limit != asp::Limit::none) {
    summary = join("stopped by --max-", limit_name(answer.limit),
                   answer.found() ? ": the best answer so far" : " before any answer was found");
  }
  for (const asp::Cost& cost : answer.cost) {
    summary += join(&cost == answer.cost.data() ? ", cost " : " ", cost.sum, "@", cost.level);
  }
  fmt::print("% {}\n", summary);
}

asp::Answer think_with_progress(const ThinkArguments& arguments,
                                std::shared_ptr<const asp::Program> program) {
  asp::SolverOptions options{.in_process = arguments.in_process, .workers = 1};
  if (arguments.max_memory) options.max_memory_bytes = *arguments.max_memory << 20;
  asp::Request request;
  request.show = arguments.all || !decides(*program) ? asp::Show::shown : asp::Show::decisions;
  request.program = std::move(program);
  request.budget = {arguments.max_conflicts.value_or(0), arguments.max_rules.value_or(0),
                    std::chrono::milliseconds(arguments.max_time.value_or(default_think_ms))};
  asp::Solver solver(options);
  auto answer = std::async(std::launch::async, [&] { return solver.solve(std::move(request)); });
  Progress progress("Seconds of thought:");
  for (std::uint64_t seconds = 1;
       answer.wait_for(std::chrono::seconds(1)) != std::future_status::ready;) {
    progress.update(seconds++);
  }
  return answer.get();
}

Exit think_files(const ThinkArguments& arguments, bool json) {
  const auto program = load_rules(arguments.files);
  if (!program) return conclude(program.diagnostics(), json);
  const asp::Answer answer = think_with_progress(arguments, *program);
  Diagnostics diagnostics = program.diagnostics();
  diagnostics.add(answer.diagnostics);
  if (answer.outcome == asp::Outcome::error) return conclude(diagnostics, json);
  report(diagnostics);
  json ? print_json(answer_json(answer)) : print_answer(answer);
  if (answer.limit != asp::Limit::none) return Exit::out_of_budget;
  return answer.found() ? Exit::done : Exit::no;
}

}  // namespace

Diagnostics check_rules(const std::string& path, CheckedFiles together) {
  std::vector<std::string> paths;
  bool has_brain = false;
  for (const std::string& other : together) {
    const bool is_rules = has_suffix(other, ".asp") || has_suffix(other, ".lp");
    if (is_rules) paths.push_back(other);
    has_brain |= has_suffix(other, ".yaml") || has_suffix(other, ".yml");
  }
  // They are checked together, once.
  if (path != paths.front()) return {};
  const auto program = load_rules(paths);
  Diagnostics diagnostics = program.diagnostics();
  if (!program) return diagnostics;
  diagnostics.add(asp::Solver({.workers = 1}).check(*program));
  // A brain knows its sensors, and gives this warning itself.
  const std::array<asp::Predicate, 2> given{{{"currentBrainID", 1}, {"objectIndex", 2}}};
  if (!has_brain) diagnostics.add((*program)->warn_of_unsupplied(given));
  return diagnostics;
}

Command think_command() {
  const auto arguments = std::make_shared<ThinkArguments>();
  return {"think",
          "Solve ASP files, facts included, as a rule brain would",
          "wits think docs/asp/guard.asp docs/asp/facts.lp",
          {{"FILE", "", "Rules and facts, in clingo's or DLV2's spelling", &arguments->files},
           {"--all", "", "Print what #show selects, or every atom, and not only the decisions",
            &arguments->all},
           {"--max-time", "MS",
            join("Stop after this many milliseconds; 0 for never (", default_think_ms, ")"),
            Count{&arguments->max_time, 0, UINT32_MAX}},
           {"--max-conflicts", "N", "Stop the search after N conflicts, alike on every run",
            Count{&arguments->max_conflicts, 1, INT32_MAX}},
           {"--max-rules", "N", "Stop grounding after N rules, alike on every run",
            Count{&arguments->max_rules, 1}},
           {"--max-memory", "MIB",
            join("Cap the solver's memory (", asp::SolverOptions().max_memory_bytes >> 20, ")"),
            Count{&arguments->max_memory, 32, 1 << 20}},
           {"--in-process", "", "Start no worker: for trusted rules, as memory has no cap",
            &arguments->in_process}},
          [arguments](bool json) { return think_files(*arguments, json); }};
}

}  // namespace wits::cli
