#include <filesystem>
#include <fstream>

#include "core/paths.hpp"
#include "core/read_file.hpp"
#include "core/text.hpp"

namespace wits {
namespace {

/// Links to folders are not marked as folders, so a search through them always ends.
std::string names_in_folder(const std::filesystem::path& folder, std::error_code& error) {
  std::string names;
  std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const bool is_folder = is_directory(entry->symlink_status(error));
    names += join(name_of_path(entry->path().filename()), is_folder ? "/\n" : "\n");
  }
  return names;
}

}  // namespace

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
  if (path == "*" || path.ends_with("/*")) {
    std::string names = names_in_folder(path_of(path).parent_path(), error);
    if (!error) return names;
    return refuse("cannot list the folder: " + error.message(), "check the path");
  }
  const std::uintmax_t size = std::filesystem::file_size(path_of(path), error);
  if (error) return refuse("cannot read the file: " + error.message(), "check the path");
  if (size > limit) {
    return refuse(join("the file is larger than the limit of ", limit >> 20, " MiB"),
                  "split it into smaller files");
  }
  std::string bytes(size, '\0');
  std::ifstream file(path_of(path), std::ios::binary);
  if (!file.read(bytes.data(), std::streamsize(size))) {
    return refuse("cannot read the file", "check its permissions");
  }
  return bytes;
}

}  // namespace wits
