#include <filesystem>
#include <fstream>

#include "core/text.hpp"
#include "wits/host.hpp"

namespace wits {

Result<std::string> read_file(const std::string& path) {
  const auto refuse = [&](std::string cause, std::string hint) {
    Diagnostics diagnostics;
    diagnostics.error(in_file(path), std::move(cause), std::move(hint));
    return diagnostics;
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return refuse("cannot read the file: " + error.message(), "check the path");
  if (size > max_file_bytes) {
    return refuse(join("the file is larger than the limit of ", max_file_bytes >> 20, " MiB"),
                  "split it into smaller files");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
    return refuse("cannot read the file", "check its permissions");
  }
  return bytes;
}

}  // namespace wits
