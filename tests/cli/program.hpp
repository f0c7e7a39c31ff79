#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/folder.hpp"

namespace wits::test {

struct Outcome {
  int exit = -1;  ///< -1 if a signal ended the program.
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// The `wits` command, started in the project's root.
class Running {
 public:
  explicit Running(std::vector<std::string> arguments);
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  /// Waits for it to print this on standard error. False after a minute.
  [[nodiscard]] bool says(const std::string& words) const;
  /// As Ctrl-C does.
  Outcome interrupt();
  Outcome wait();

 private:
  Folder folder_;
  pid_t child_ = 0;  ///< 0 once it has ended.
};

/// Runs it to its end.
Outcome run_wits(std::vector<std::string> arguments);

}  // namespace wits::test
