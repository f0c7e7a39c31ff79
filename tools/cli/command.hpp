#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "exit.hpp"

namespace wits::cli {

/// Where a whole number goes, and its limits.
struct Count {
  std::optional<std::uint64_t>* value = nullptr;
  std::uint64_t least = 0;
  std::uint64_t most = UINT64_MAX;
};

/// `--name` is an option, or a flag if it fills a bool. Any other name is a positional argument.
/// An option that fills a list takes one value each time it is given.
struct Option {
  std::string name;
  std::string placeholder;  ///< What `--help` shows for the value, such as `N`.
  std::string help;
  std::variant<bool*, std::string*, std::vector<std::string>*, Count> into;
  bool required = false;  ///< Positional arguments always are.
};

/// One command of `wits`. Its options point into storage that `run` keeps alive.
struct Command {
  std::string name;
  std::string summary;
  std::string example;  ///< A whole command line.
  std::vector<Option> options;
  /// `json` is the flag `--json`, which every command has.
  std::function<Exit(bool json)> run;
  /// Whether its first argument is only read, and so may name one of the installed examples.
  bool takes_examples = false;
};

/// `--allow-host`, for the commands that may call other hosts.
inline Option allow_host_option(std::vector<std::string>& into) {
  return {"--allow-host", "HOST[:PORT]", "A host that may be called (none); may be repeated",
          &into};
}

/// Every command, in the order of `--help`.
std::vector<Command> all_commands();

Command run_command();
Command check_command();
Command tree_command();
Command plan_command();
Command think_command();
Command template_command();
Command query_command();
Command update_command();
Command replay_command();
Command why_command();
Command studio_command();
Command test_command();
Command convert_command();
Command new_command();
Command serve_command();

}  // namespace wits::cli
