#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace wits::test {

struct Outcome {
  int exit = -1;  ///< -1 if a signal ended the program.
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the `wits` command, from the project's root.
Outcome run_wits(std::vector<std::string> arguments);

}  // namespace wits::test
