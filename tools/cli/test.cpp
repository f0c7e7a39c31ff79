#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "scenario/scenario.hpp"

namespace wits::cli {
namespace {

Result<scenario::Scenario> load_scenario(const std::string& path) {
  return scenario::Scenario::load(path, offer_beside);
}

/// The file itself, or the scenario files anywhere under a folder.
std::vector<std::string> scenario_files(const std::string& path, Diagnostics& problems) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string file = entry->path().string();
    if (has_suffix(file, ".test.yaml") || has_suffix(file, ".test.yml")) files.push_back(file);
  }
  if (error) {
    problems.error(in_file(path), "cannot list the folder: " + error.message());
  } else if (files.empty()) {
    problems.error(in_file(path), "the folder holds no scenario", "their names end in .test.yaml");
  }
  std::sort(files.begin(), files.end());
  return files;
}

Json verdict_json(const scenario::Verdict& verdict) {
  Json differences = Json::array();
  for (const Diagnostic& difference : verdict.differences)
    differences.push_back(diagnostic_json(difference));
  return {{"name", verdict.name},
          {"file", verdict.where.file_name()},
          {"line", verdict.where.line},
          {"passed", verdict.differences.empty()},
          {"differences", std::move(differences)}};
}

void print_verdict(const scenario::Verdict& verdict) {
  fmt::print("{}  {}: {}\n", verdict.differences.empty() ? "pass" : "FAIL",
             verdict.where.file_name(), verdict.name);
  for (const Diagnostic& difference : verdict.differences)
    fmt::print("{}\n", to_string(difference));
}

Exit run_scenarios(const std::vector<std::string>& paths, bool json) {
  Diagnostics problems;
  std::vector<scenario::Scenario> scenarios;
  for (const std::string& path : paths) {
    for (const std::string& file : scenario_files(path, problems)) {
      Result<scenario::Scenario> loaded = load_scenario(file);
      problems.add(loaded.diagnostics());
      if (loaded) scenarios.push_back(std::move(*loaded));
    }
  }
  if (!problems.ok()) return conclude(problems, json);
  report(problems);

  std::size_t failed = 0;
  Json tests = Json::array();
  for (scenario::Scenario& one : scenarios) {
    for (const scenario::Verdict& verdict : one.run()) {
      failed += verdict.differences.empty() ? 0 : 1;
      tests.push_back(verdict_json(verdict));
      if (!json) print_verdict(verdict);
    }
  }
  const std::size_t passed = tests.size() - failed;
  if (json) {
    print_json({{"passed", passed}, {"failed", failed}, {"tests", std::move(tests)}});
  } else {
    fmt::print("{} passed, {} failed.\n", passed, failed);
  }
  return failed == 0 ? Exit::done : Exit::no;
}

}  // namespace

Diagnostics check_scenario(const std::string& path, CheckedFiles /*together*/) {
  return load_scenario(path).diagnostics();
}

Command test_command() {
  const auto paths = std::make_shared<std::vector<std::string>>();
  return {"test",
          "Run scenario tests of brains",
          "wits test examples/deer/deer.test.yaml",
          {{"FILE", "", "Scenario files, or folders to search for *.test.yaml", &*paths}},
          [paths](bool json) { return run_scenarios(*paths, json); }};
}

}  // namespace wits::cli
