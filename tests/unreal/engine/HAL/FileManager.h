#pragma once

#include "CoreMinimal.h"

// NOLINTBEGIN: The names are the engine's.
struct IFileManager {
  static IFileManager Get() { return {}; }
  /// Takes only patterns that end in their one `*`.
  void FindFiles(TArray<FString>& names, const TCHAR* pattern, bool files, bool folders) {
    std::string folder = engine::narrow(pattern);
    folder.pop_back();
    std::set<std::string> found;
    for (const auto& file : engine::files) {
      if (!file.first.starts_with(folder)) continue;
      const std::string rest = file.first.substr(folder.size());
      const std::size_t slash = rest.find('/');
      if (slash == std::string::npos ? files : folders) found.insert(rest.substr(0, slash));
    }
    for (const std::string& name : found) names.items.emplace_back(UTF8_TO_TCHAR(name));
  }
};
// NOLINTEND
