// The baseline, as ThinkEngine decides: write a fact file, start clingo, read what it prints.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/text.hpp"
#include "rules/problem.hpp"

extern char** environ;

namespace wits::bench {
namespace {

/// No shell stands between.
std::string output_of_clingo(std::string program, std::string facts) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  std::string name = "clingo";
  const std::array<char*, 4> words{name.data(), program.data(), facts.data(), nullptr};
  pid_t child = 0;
  const bool started = posix_spawnp(&child, words[0], &files, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  std::string output;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(ends[0], chunk.data(), chunk.size())) > 0;) {
    output.append(chunk.data(), size);
  }
  close(ends[0]);
  if (started) waitpid(child, nullptr, 0);
  return output;
}

/// Of the last answer, which is the best.
std::optional<std::int64_t> printed_cost(const std::string& output) {
  if (output.find("UNSATISFIABLE") != std::string::npos) return 0;
  constexpr std::string_view label = "\nOptimization: ";
  const std::size_t at = output.rfind(label);
  if (at == std::string::npos) return std::nullopt;
  std::istringstream costs(output.substr(at + label.size()));
  std::int64_t sum = 0;
  for (std::int64_t cost = 0; costs >> cost;) sum += cost;
  return sum;
}

void decide_by_spawning(benchmark::State& state, const RuleProblem& problem) {
  const auto facts = std::filesystem::temp_directory_path() / join("wits-bench-", getpid(), ".lp");
  measure_decisions(state, problem, [&](const std::vector<Reading>& readings) {
    std::ofstream(facts) << to_fact_file(facts_of(readings));
    return printed_cost(output_of_clingo(problem.file(".asp"), facts));
  });
  std::filesystem::remove(facts);
}

[[maybe_unused]] const bool spawn_registered = register_rules("spawn", decide_by_spawning);

}  // namespace
}  // namespace wits::bench
