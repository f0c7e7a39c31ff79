#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "wits/diagnostics.hpp"

namespace wits {

/// The host's task system: calls `task(0)` to `task(count - 1)`, each once, on any threads and in
/// any order, and returns when all have returned. No task waits for another.
using RunTasks =
    std::function<void(std::uint32_t count, const std::function<void(std::uint32_t)>& task)>;

/// Receives each fault of a step, on the thread that called `step`.
using Log = std::function<void(const Diagnostic&)>;

/// Gives the bytes of a file, or why it cannot. A file pattern asks it for `FOLDER/*`: the names in
/// that folder, one a line, with `/` after those of folders. A host may refuse that.
using ReadFile = std::function<Result<std::string>(const std::string& path)>;

/// The largest file that Wits reads.
inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20;

/// The default ReadFile: a regular file of at most `max_file_bytes`.
Result<std::string> read_file(const std::string& path);

}  // namespace wits
