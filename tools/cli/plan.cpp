#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "plan_report.hpp"

namespace wits::cli {
namespace {

struct PlanArguments {
  std::string domain;
  std::string problem;
  std::string weight = "1";
  std::optional<std::uint64_t> max_work;
  std::optional<std::uint64_t> max_memory;
};

using PlanStatus = pddl::Solution::Status;

/// A plan file as validators read it: one step a line, then a comment.
void print_solution(const pddl::Solution& solution) {
  for (const std::string& step : solution.plan) fmt::print("{}\n", step);
  if (solution.status == PlanStatus::solved) {
    fmt::print("; cost {}, {}\n", number_text(solution.cost),
               counted(solution.plan.size(), "step"));
  } else if (solution.status == PlanStatus::unsolvable) {
    fmt::print("; no plan exists: {}\n", solution.reason);
  } else {
    fmt::print("; no plan found: {}; see --max-work, --max-memory and --weight\n", solution.reason);
  }
}

Result<pddl::Solution> solve_with_progress(const PlanArguments& arguments, double weight) {
  Progress progress("States expanded:");
  pddl::Options options{.weight = weight};
  options.max_work = arguments.max_work.value_or(options.max_work);
  if (arguments.max_memory) options.max_memory_bytes = *arguments.max_memory << 20;
  options.progress = [&progress](std::uint64_t expanded) { progress.update(expanded); };
  return pddl::solve(arguments.domain, arguments.problem, options);
}

Exit plan_files(const PlanArguments& arguments, bool json) {
  const auto weight = parse_number(arguments.weight);
  if (!weight || *weight < 1 || *weight > 1000) {
    return refuse({},
                  join("--weight: ", quote(arguments.weight), " is not a number from 1 to 1000"),
                  "1 gives a cheapest plan", json);
  }
  const auto solution = solve_with_progress(arguments, *weight);
  if (!solution) return conclude(solution.diagnostics(), json);
  report(solution.diagnostics());
  json ? print_json(solution_json(*solution)) : print_solution(*solution);
  if (solution->status == PlanStatus::limit) return Exit::out_of_budget;
  return solution->status == PlanStatus::solved ? Exit::done : Exit::no;
}

}  // namespace

Diagnostics check_pddl(const std::string& path, CheckedFiles together) {
  std::vector<std::string> paths;
  std::ranges::copy_if(together, std::back_inserter(paths),
                       [](const std::string& other) { return has_suffix(other, ".pddl"); });
  // They are checked together, once.
  return path == paths.front() ? pddl::check(paths) : Diagnostics();
}

Command plan_command() {
  const auto arguments = std::make_shared<PlanArguments>();
  const pddl::Options defaults;
  return {
      "plan",
      "Find a cheapest plan for a PDDL problem",
      "wits plan docs/pddl/woodcutter.pddl docs/pddl/firewood.pddl",
      {{"DOMAIN", "", "The domain file", &arguments->domain},
       {"PROBLEM", "", "The problem file", &arguments->problem},
       {"--weight", "W", "Search faster, for a plan that costs at most W times the least",
        &arguments->weight},
       {"--max-work", "N", join("Give up after N units of work (", defaults.max_work, ")"),
        Count{&arguments->max_work, 1}},
       {"--max-memory", "MIB",
        join("Give up when states fill this much memory (", defaults.max_memory_bytes >> 20, ")"),
        Count{&arguments->max_memory, 1, 8192}}},
      [arguments](bool json) { return plan_files(*arguments, json); }};
}

}  // namespace wits::cli
