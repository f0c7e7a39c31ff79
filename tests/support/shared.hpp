#pragma once

#include <cstdlib>
#include <filesystem>

namespace wits::test {

/// A path in the folder of public test files. A test skips when it does not exist.
inline std::filesystem::path shared_path(const std::filesystem::path& inside) {
  const char* const folder = std::getenv("WITS_SHARED");
  return std::filesystem::path(folder != nullptr ? folder : WITS_SOURCE_DIR "/../shared") / inside;
}

}  // namespace wits::test
