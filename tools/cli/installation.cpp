#include "installation.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace wits::cli {
namespace {

/// Empty if it is not installed.
std::filesystem::path installed_folder(const char* name) {
  std::error_code error;
  const auto programs = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
  return error ? "" : std::filesystem::canonical(programs / WITS_DATA / name, error);
}

void find_example(std::string& path) {
  namespace fs = std::filesystem;
  constexpr std::string_view prefix = "examples/";
  const fs::path inside = path.substr(path.starts_with(prefix) ? prefix.size() : 0);
  if (inside.empty() || inside.is_absolute() || *inside.begin() == "." || *inside.begin() == "..")
    return;
  // A file that is missing from the user's own copy of an example is missing.
  const fs::path own = fs::path(path.starts_with(prefix) ? prefix : "") / *inside.begin();
  const fs::path examples = installed_folder("examples");
  std::error_code ignored;
  if (examples.empty() || exists(fs::symlink_status(own, ignored)) ||
      !fs::exists(examples / inside, ignored)) {
    return;
  }
  path = examples / inside;
  fmt::print(stderr, "Using the example {}\n", path);
}

}  // namespace

std::string installation_text() {
  std::string lines;
  for (const char* const name : {"examples", "schemas", "docs"}) {
    const std::filesystem::path folder = installed_folder(name);
    if (!folder.empty()) lines += fmt::format("\n  {:10}{}", name, folder.string());
  }
  return lines.empty() ? lines : "\n\nFolders:" + lines;
}

void find_examples(const Option& argument) {
  if (const auto* paths = std::get_if<std::vector<std::string>*>(&argument.into)) {
    for (std::string& path : **paths) find_example(path);
  } else {
    find_example(*std::get<std::string*>(argument.into));
  }
}

}  // namespace wits::cli
