#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "formats/xml/reader.hpp"
#include "scenario/dry_run.hpp"

namespace wits::cli {
namespace {

constexpr std::uint64_t max_tree_ticks = 1'000'000;

struct TreeOptions {
  scenario::DryRun run;
  std::string leaves = "{}";
  std::optional<std::uint64_t> ticks;
};

/// Gives what is wrong with the text, if anything.
std::string read_leaves(const std::string& text, std::map<std::string, std::string>& leaves) {
  const auto all = nlohmann::json::parse(text, nullptr, false);
  if (!all.is_object()) return "this is not a JSON object";
  for (const auto& [id, results] : all.items()) {
    const std::string letters = results.is_string() ? results.get<std::string>() : "";
    if (letters.empty() || letters.find_first_not_of("SFR") != std::string::npos) {
      return join("the results of ", quote(id), " must be a text of the letters S, F and R");
    }
    leaves.emplace(id, letters);
  }
  return {};
}

Json entry_as_json(const Value& value) {
  if (value.type().is_collection()) {
    Json items = Json::array();
    for (std::uint32_t i = 0; i < value.size(); ++i) items.push_back(entry_as_json(value[i]));
    return items;
  }
  if (!value.type().is_number()) return to_string(value);
  const double number = value.number();
  const bool whole = std::abs(number) < 0x1p53 && std::floor(number) == number;
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

void print_dry_run(const scenario::DryRunLog& log, bool json) {
  if (json) {
    Json blackboard = Json::object();
    for (const auto& [name, value] : log.blackboard) blackboard[name] = entry_as_json(value);
    return print_json({{"ticks", log.ticks}, {"blackboard", blackboard}});
  }
  for (const std::string& line : log.ticks) fmt::print("{}\n", line);
  if (!log.blackboard.empty()) fmt::print("\n");
  for (const auto& [name, value] : log.blackboard) fmt::print("{} = {}\n", name, to_string(value));
}

Exit dry_run_tree(TreeOptions options, bool json) {
  if (const std::string wrong = read_leaves(options.leaves, options.run.leaves); !wrong.empty()) {
    return refuse(in_file("--leaves"), wrong, R"(write one like '{"Open": "RRS"}')", json);
  }
  const Result<BrainBuilder> offer = offer_unless_xml(options.run.path);
  if (!offer) return conclude(offer.diagnostics(), json);
  options.run.host = *offer;
  options.run.ticks = options.ticks.value_or(0);
  const Result<scenario::DryRunLog> log = scenario::dry_run(options.run);
  if (!log) return conclude(log.diagnostics(), json);
  report(log.diagnostics());
  print_dry_run(*log, json);
  report(log->faults);
  return log->faults.ok() ? Exit::done : Exit::bad_input;
}

}  // namespace

Diagnostics check_xml(const std::string& path, CheckedFiles together) {
  return xml::check_xml_brain(path, together);
}

Command tree_command() {
  const auto options = std::make_shared<TreeOptions>();
  return {"tree",
          "Dry-run a tree with scripted leaves",
          R"(wits tree door.xml --leaves '{"IsOpen": "F", "Open": "RRS"}' --ticks 4)",
          {{"FILE", "", "A BehaviorTree.CPP file, a Groot2 project or a brain", &options->run.path},
           {"--main", "ID", "The tree to run, if not the file's own choice", &options->run.main},
           {"--leaves", "JSON", "For each leaf, the results of its ticks in a cycle: S, F and R",
            &options->leaves},
           {"--ticks", "N", "How often to tick the root; 60 make a simulated second",
            Count{&options->ticks, 0, max_tree_ticks}, true}},
          [options](bool json) { return dry_run_tree(*options, json); }};
}

}  // namespace wits::cli
