#pragma once

// Wits's names of files are UTF-8 everywhere. On Windows, a path's own conversions are not.

#include <filesystem>
#include <string>

namespace wits {

std::filesystem::path path_of(std::string_view name);
/// With `/` between its parts.
std::string name_of_path(const std::filesystem::path& path);

}  // namespace wits
