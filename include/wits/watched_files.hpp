#pragma once

#include <map>
#include <optional>

#include "wits/host.hpp"

namespace wits {

/// Remembers the files that loading read, so that a host can tell when to load and `reload` again.
/// It goes by their contents, and so works through any ReadFile.
class WatchedFiles {
 public:
  /// Nothing stands for a file that could not be read.
  using Contents = std::map<std::string, std::optional<std::string>>;

  explicit WatchedFiles(ReadFile read = read_file) : read_(std::move(read)) {}
  WatchedFiles(const WatchedFiles&) = delete;
  WatchedFiles& operator=(const WatchedFiles&) = delete;

  /// Give this to `load_brain`. It must not outlive the watcher.
  [[nodiscard]] ReadFile reader();
  /// Reads every file again. True once for each edit, at the second call that sees it, so that a
  /// file is not taken while an editor is still writing it. Call it a few times a second.
  bool changed();
  /// As `reader` last gave them, or as they were when `changed` was last true.
  [[nodiscard]] const Contents& contents() const { return known_; }

 private:
  ReadFile read_;
  Contents known_;
  Contents last_seen_;
};

}  // namespace wits
