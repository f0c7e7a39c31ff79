#include <filesystem>
#include <fstream>

#include "core/read_file.hpp"
#include "core/text.hpp"

namespace wits {

Result<std::string> read_file(const std::string& path) {
  return read_file_up_to(path, max_file_bytes);
}

Result<std::string> read_file_up_to(const std::string& path, std::size_t limit) {
  const auto refuse = [&](std::string cause, std::string hint) {
    Diagnostics diagnostics;
    diagnostics.error(in_file(path), std::move(cause), std::move(hint));
    return diagnostics;
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return refuse("cannot read the file: " + error.message(), "check the path");
  if (size > limit) {
    return refuse(join("the file is larger than the limit of ", limit >> 20, " MiB"),
                  "split it into smaller files");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
    return refuse("cannot read the file", "check its permissions");
  }
  return bytes;
}

}  // namespace wits
