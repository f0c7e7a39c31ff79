#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wits {

/// A place in a file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::shared_ptr<const std::string> file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  [[nodiscard]] std::string_view file_name() const { return file ? *file : std::string_view(); }
};

/// The location that stands for a whole file.
Location in_file(std::string name);

enum class Severity : std::uint8_t { warning, error };

struct Diagnostic {
  Location where;
  Severity severity = Severity::error;
  std::string message;  ///< The cause.
  std::string hint;     ///< What to do about it; may be empty.
};

/// Every problem that was found, in order and without repeats.
class Diagnostics {
 public:
  /// Past this many, one last entry says that the rest were left out.
  static constexpr std::size_t limit = 200;

  void add(Diagnostic diagnostic);
  void add(const Diagnostics& others);
  void error(const Location& where, std::string message, std::string hint = {});
  void warning(const Location& where, std::string message, std::string hint = {});

  /// True while there is no error; warnings are allowed.
  [[nodiscard]] bool ok() const { return !failed_; }
  [[nodiscard]] bool full() const { return entries_.size() >= limit; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] auto begin() const { return entries_.begin(); }
  [[nodiscard]] auto end() const { return entries_.end(); }
  const Diagnostic& operator[](std::size_t index) const { return entries_[index]; }

 private:
  std::vector<Diagnostic> entries_;
  bool failed_ = false;
};

/// `file:line:column: message; hint`, with `warning: ` before the message of a warning.
std::string to_string(const Diagnostic& diagnostic);
/// One line for each diagnostic.
std::string to_string(const Diagnostics& diagnostics);

/// A value with any warnings, or the errors that prevented it.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value, Diagnostics warnings = {})
      : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
  Result(Diagnostics errors) : diagnostics_(std::move(errors)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  std::optional<T> value_;
  Diagnostics diagnostics_;
};

/// The hint "did you mean 'x'?" for the candidate nearest to `word`; empty if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace wits
