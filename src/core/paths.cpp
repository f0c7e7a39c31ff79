#include "core/paths.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace wits {

std::filesystem::path path_of(std::string_view name) {
#ifdef _WIN32
  // The standard library would throw on a byte that is not UTF-8, where this replaces it.
  const int size = static_cast<int>(name.size());
  std::wstring wide(name.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, name.data(), size, wide.data(), size));
  return wide;
#else
  return name;
#endif
}

std::string name_of_path(const std::filesystem::path& path) {
  const std::u8string name = path.generic_u8string();
  return {reinterpret_cast<const char*>(name.data()), name.size()};
}

}  // namespace wits
