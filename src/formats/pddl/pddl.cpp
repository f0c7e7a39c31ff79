#include "wits/pddl.hpp"

#include <chrono>
#include <utility>

#include "core/text.hpp"
#include "formats/pddl/ground.hpp"
#include "formats/pddl/task_files.hpp"
#include "planner/search/search.hpp"

namespace wits::pddl {
namespace {

constexpr std::uint64_t work_between_reports = 50'000'000;

std::optional<Document> load_document(const std::string& path, const ReadFile& read,
                                      Diagnostics& diagnostics) {
  auto text = read(path);
  diagnostics.add(text.diagnostics());
  if (!text) return std::nullopt;
  auto document = parse(std::move(*text), path);
  diagnostics.add(document.diagnostics());
  if (!document) return std::nullopt;
  return std::move(*document);
}

bool is_kind(const Document& document, bool domain, Diagnostics& diagnostics) {
  if (document.is_domain() == domain) return true;
  diagnostics.error(
      document.at(document.definition.items[1]),
      domain ? "expected a domain, not a problem" : "expected a problem, not a domain",
      "give the domain first, then the problem");
  return false;
}

/// The domain that a problem names or, failing that, the only one.
const Document* domain_for(const Document& problem, const std::vector<Document>& domains) {
  const Form* const name = problem.domain_named();
  for (const Document& domain : domains) {
    if (name != nullptr && domain.name() == name->word) return &domain;
  }
  return domains.size() == 1 ? domains.data() : nullptr;
}

double microseconds_since(std::chrono::steady_clock::time_point& start) {
  const auto before = std::exchange(start, std::chrono::steady_clock::now());
  return std::chrono::duration<double, std::micro>(start - before).count();
}

/// Where to report a search that failed on its input.
Location place_of(const planner::Failure& failure, const Model& model, const Ground& task) {
  if (failure.action == planner::none) return {};
  const std::string_view name = task.domain.action_names[failure.action];
  for (const Schema& schema : model.schemas) {
    if (name.substr(1, name.find_first_of(" )") - 1) == schema.name) return schema.where;
  }
  return {};
}

Result<Solution> solve_model(const Model& model, const Options& options, Diagnostics diagnostics) {
  using planner::SearchStatus;
  Solution solution;
  auto clock = std::chrono::steady_clock::now();
  const auto task = ground(model);
  diagnostics.add(task.diagnostics());
  if (!task) return diagnostics;
  planner::Request request = task->request();
  request.weight = options.weight;
  request.limits = {options.max_work, options.max_memory_bytes};
  planner::Search search;
  search.start(task->domain, request);
  solution.prepare_us = microseconds_since(clock);
  while (search.advance(work_between_reports) == SearchStatus::searching) {
    if (options.progress) options.progress(search.expanded());
  }
  solution.search_us = microseconds_since(clock);

  solution.reason = describe(task->domain, search.failure());
  if (search.status() == SearchStatus::error) {
    diagnostics.error(place_of(search.failure(), model, *task), solution.reason);
    return diagnostics;
  }
  if (search.status() == SearchStatus::unsolvable) solution.status = Solution::Status::unsolvable;
  if (search.status() == SearchStatus::limit) solution.status = Solution::Status::limit;
  for (const auto [action, count] : search.plan()) {
    solution.plan.insert(solution.plan.end(), count, task->domain.action_names[action]);
  }
  solution.cost = search.cost();
  solution.expanded = search.expanded();
  return {std::move(solution), std::move(diagnostics)};
}

}  // namespace

Result<Model> read_task_files(const std::string& domain_path, const std::string& problem_path,
                              const ReadFile& read, bool needs_goal) {
  Diagnostics diagnostics;
  const auto domain = load_document(domain_path, read, diagnostics);
  const auto problem = load_document(problem_path, read, diagnostics);
  const bool has_domain = domain && is_kind(*domain, true, diagnostics);
  const bool has_problem = problem && is_kind(*problem, false, diagnostics);
  auto model = read_model(has_domain ? &*domain : nullptr, has_problem ? &*problem : nullptr);
  diagnostics.add(model.diagnostics());
  if (needs_goal && model && problem && has_problem && !model->goal) {
    diagnostics.error(problem->at(problem->definition), "this problem has no (:goal ...)");
  }
  if (!diagnostics.ok()) return diagnostics;
  return {*std::move(model), std::move(diagnostics)};
}

Result<Solution> solve(const std::string& domain_path, const std::string& problem_path,
                       const Options& options) {
  const Result<Model> model = read_task_files(domain_path, problem_path, options.read, true);
  if (!model) return model.diagnostics();
  return solve_model(*model, options, model.diagnostics());
}

Diagnostics check(const std::vector<std::string>& paths, const ReadFile& read) {
  Diagnostics diagnostics;
  std::vector<Document> domains;
  std::vector<Document> problems;
  for (const std::string& path : paths) {
    if (auto document = load_document(path, read, diagnostics)) {
      (document->is_domain() ? domains : problems).push_back(std::move(*document));
    }
  }
  for (const Document& domain : domains)
    diagnostics.add(read_model(&domain, nullptr).diagnostics());
  for (const Document& problem : problems) {
    const Document* const domain = domain_for(problem, domains);
    const auto model = read_model(domain, &problem);
    diagnostics.add(model.diagnostics());
    if (!model) continue;
    // Without a goal, the file can still give a brain its objects.
    if (!model->goal) {
      diagnostics.warning(problem.at(problem.definition), "this problem has no (:goal ...)");
    }
    if (domain != nullptr) diagnostics.add(ground(*model).diagnostics());
  }
  return diagnostics;
}

}  // namespace wits::pddl
