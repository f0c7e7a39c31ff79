#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "exit.hpp"
#include "wits/diagnostics.hpp"

namespace wits::cli {

/// Its fields keep the order in which they were written.
using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& result);
/// Prints a command's result on standard output.
void print_json(const Json& result);
Json diagnostic_json(const Diagnostic& diagnostic);
/// Prints on standard error.
void report(const Diagnostics& diagnostics);
/// Reports the problems, with `--json` also as `{"ok", "diagnostics"}` on standard output, and
/// gives `bad_input` if there is an error among them.
Exit conclude(const Diagnostics& diagnostics, bool json);
/// The same for one error.
Exit refuse(const Location& where, std::string cause, std::string hint, bool json);

/// The same problems, with the file's name on those that have no place.
Diagnostics placed_in(const std::string& path, const Diagnostics& diagnostics);

/// `1 file`, `2 files`.
std::string counted(std::uint64_t count, std::string_view noun);

/// Replaces the file; gives an error if it cannot.
Diagnostics write_file(const std::string& path, std::string_view contents);

/// A line on standard error, shown only on a terminal and once the work has taken a moment.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Erases the line.
  ~Progress();

  /// A `total` of 0 means that it is not known.
  void update(std::uint64_t done, std::uint64_t total = 0);

 private:
  std::string label_;
  std::chrono::steady_clock::time_point next_;
  bool on_terminal_;
  bool shown_ = false;
};

}  // namespace wits::cli
