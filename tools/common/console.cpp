#include "console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>

namespace wits::cli {
namespace {

constexpr std::chrono::milliseconds progress_period{200};
constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

Json diagnostic_json(const Diagnostic& diagnostic) {
  const std::string& hint = diagnostic.hint;
  return {{"file", diagnostic.where.file_name()},
          {"line", diagnostic.where.line},
          {"column", diagnostic.where.column},
          {"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
          {"message", hint.empty() ? diagnostic.message : diagnostic.message + "; " + hint}};
}

std::string json_text(const Json& result) {
  return result.dump(2, ' ', false, Json::error_handler_t::replace);
}

void print_json(const Json& result) { fmt::print("{}\n", json_text(result)); }

void report(const Diagnostics& diagnostics) { fmt::print(stderr, "{}", to_string(diagnostics)); }

Exit conclude(const Diagnostics& diagnostics, bool json) {
  report(diagnostics);
  if (json) {
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) list.push_back(diagnostic_json(diagnostic));
    print_json({{"ok", diagnostics.ok()}, {"diagnostics", std::move(list)}});
  }
  return diagnostics.ok() ? Exit::done : Exit::bad_input;
}

Exit refuse(const Location& where, std::string cause, std::string hint, bool json) {
  Diagnostics diagnostics;
  diagnostics.error(where, std::move(cause), std::move(hint));
  return conclude(diagnostics, json);
}

Diagnostics placed_in(const std::string& path, const Diagnostics& diagnostics) {
  Diagnostics placed;
  for (Diagnostic one : diagnostics) {
    if (!one.where.file) one.where = in_file(path);
    placed.add(std::move(one));
  }
  return placed;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Diagnostics write_file(const std::string& path, std::string_view contents) {
  Diagnostics diagnostics;
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file) {
    diagnostics.error(in_file(path),
                      "cannot write the file: " + std::generic_category().message(errno),
                      "check the path");
  }
  return diagnostics;
}

Progress::Progress(std::string label)
    : label_(std::move(label)),
      next_(std::chrono::steady_clock::now() + progress_period),
      on_terminal_(isatty(STDERR_FILENO) == 1) {}

Progress::~Progress() {
  if (shown_) std::fputs(erase_line.data(), stderr);
}

void Progress::update(std::uint64_t done, std::uint64_t total) {
  if (!on_terminal_ || std::chrono::steady_clock::now() < next_) return;
  next_ = std::chrono::steady_clock::now() + progress_period;
  shown_ = true;
  fmt::print(stderr, "{}{} {}", erase_line, label_, done);
  if (total == 0) return;
  fmt::print(stderr, " of {} ({:.0f}%)", total,
             100 * static_cast<double>(done) / static_cast<double>(total));
}

}  // namespace wits::cli
