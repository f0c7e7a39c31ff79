#pragma once

#include "CoreMinimal.h"

// NOLINTBEGIN: The names are the engine's.
struct FTaskGraphInterface {
  static FTaskGraphInterface Get() { return {}; }
  int32 GetNumWorkerThreads() { return 2; }
};
// NOLINTEND
