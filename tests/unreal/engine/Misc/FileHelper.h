#pragma once

#include "CoreMinimal.h"

// NOLINTBEGIN: The names are the engine's.
struct FFileHelper {
  static bool LoadFileToArray(TArray<uint8>& bytes, const TCHAR* name) {
    const auto file = engine::files.find(engine::narrow(name));
    if (file == engine::files.end()) return false;
    bytes.items.assign(file->second.begin(), file->second.end());
    return true;
  }
};
// NOLINTEND
