#include "wits/pddl.hpp"

#include "fuzz/target.hpp"
#include "wits/planner.hpp"

namespace wits::fuzz {
namespace {

/// The input is a domain and then a problem.
void plan_pddl(std::string_view input) {
  const Bundle files(input, "domain.pddl");
  if (!pddl::check(files.paths, files.read).ok()) return;
  const std::string& domain = files.paths.front();
  const std::string& problem = files.paths.back();
  const pddl::Options options{.max_work = 100'000, .read = files.read};
  const Result<pddl::Solution> solution = pddl::solve(domain, problem, options);
  if (!accepted(solution) || solution->status == pddl::Solution::Status::limit) return;

  BrainBuilder builder;
  const Result<Node> actions = pddl::action_set("set", domain, problem, builder, files.read);
  if (!accepted(actions)) return;
  Node plan = planner::plan("", "set").with("max_work", "1e5");
  std::erase_if(plan.arguments, [](const Argument& one) { return one.value.text.empty(); });
  builder.add(*actions).behavior("main", std::move(plan));
  if (const Result<Brain> brain = builder.build(); accepted(brain)) step_brain(*brain);
}

Texts pddl_pairs() {
  Texts pairs;
  const Texts files = sample_files(".pddl");
  for (const std::string& domain : files) {
    for (const std::string& problem : files) pairs.push_back(domain + problem);
  }
  return pairs;
}

}  // namespace

const Registered pddl_target(
    {.name = "pddl", .run = plan_pddl, .seeds = pddl_pairs, .pages = {"pddl.md"}});

}  // namespace wits::fuzz
