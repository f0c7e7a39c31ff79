#include "check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "formats/ajan/reader.hpp"
#include "stage/scene/load.hpp"
#include "wits/recording.hpp"
#include "wits/save.hpp"

namespace wits::cli {
namespace {

struct Checker {
  std::string_view suffix;
  Diagnostics (*check)(const std::string& path, CheckedFiles together);
};

Diagnostics check_ajan(const std::string& path, CheckedFiles together) {
  return ajan::check_ajan_file(path, together, read_file);
}

/// Whether it fits any brains shows only when it is loaded into them.
Diagnostics check_save(const std::string& path, CheckedFiles /*together*/) {
  const Result<std::string> save = read_save(path);
  Diagnostics problems = save.diagnostics();
  if (!save) return problems;
  const Result<std::string_view> opened = host_data_of(*save);
  for (Diagnostic problem : opened.diagnostics()) {
    problem.where = in_file(path);
    problems.add(std::move(problem));
  }
  return problems;
}

Diagnostics check_recording(const std::string& path, CheckedFiles /*together*/) {
  const Result<Recording> recording = Recording::open(path);
  Diagnostics problems = recording.diagnostics();
  if (recording) problems.add(Replay::start(*recording).diagnostics());
  return problems;
}

/// The first whose suffix fits is used, so `.test.yaml` would stand before `.yaml`.
const std::vector<Checker>& checkers() {
  static const std::vector<Checker> table{
      {".test.yaml", check_scenario}, {".test.yml", check_scenario}, {".pddl", check_pddl},
      {".yaml", check_yaml},          {".yml", check_yaml},          {".xml", check_xml},
      {".btproj", check_xml},         {".asp", check_rules},         {".lp", check_rules},
      {".rq", check_sparql},          {".ru", check_sparql},         {".nt", check_rdf_data},
      {".nq", check_rdf_data},        {".ttl", check_ajan},          {".trig", check_ajan},
      {".ttl.gz", check_ajan},        {".trig.gz", check_ajan},      {".nt.gz", check_rdf_data},
      {".nq.gz", check_rdf_data},     {".save", check_save},         {".rec", check_recording},
  };
  return table;
}

Diagnostics check_file(const std::string& path, CheckedFiles together) {
  std::string known;
  for (const Checker& checker : checkers()) {
    if (has_suffix(path, checker.suffix)) return checker.check(path, together);
    known += join(known.empty() ? "" : ", ", checker.suffix);
  }
  Diagnostics diagnostics;
  diagnostics.error(in_file(path), "Wits does not read this kind of file",
                    "it knows files by their ending: " + known);
  return diagnostics;
}

Exit check_files(std::vector<std::string> paths, bool json) {
  for (std::string& path : paths) path = stage::scene_file(path);
  Diagnostics diagnostics;
  for (const std::string& path : paths) diagnostics.add(check_file(path, paths));
  const Exit exit = conclude(diagnostics, json);
  if (!json) {
    const auto errors = static_cast<std::size_t>(
        std::count_if(diagnostics.begin(), diagnostics.end(),
                      [](const Diagnostic& one) { return one.severity == Severity::error; }));
    fmt::print("Checked {}: {}, {}.\n", counted(paths.size(), "file"), counted(errors, "error"),
               counted(diagnostics.size() - errors, "warning"));
  }
  return exit;
}

}  // namespace

bool has_suffix(std::string_view path, std::string_view suffix) {
  return path.size() >= suffix.size() &&
         std::equal(suffix.rbegin(), suffix.rend(), path.rbegin(),
                    [](char wanted, char found) { return wanted == lower_case(found); });
}

Command check_command() {
  const auto paths = std::make_shared<std::vector<std::string>>();
  return {"check",
          "Load files and report every problem in them",
          "wits check examples/deer/scene.yaml",
          {{"FILE", "", "Files that see each other's declarations, or a scene's folder", &*paths}},
          [paths](bool json) { return check_files(*paths, json); }};
}

}  // namespace wits::cli
