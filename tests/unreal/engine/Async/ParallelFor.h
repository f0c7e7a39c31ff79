#pragma once

#include "CoreMinimal.h"

// NOLINTBEGIN: The names are the engine's.
inline void ParallelFor(int32 count, const std::function<void(int32)>& body) {
  engine::tasks += count;
  std::vector<std::thread> threads;
  while (count > 0) threads.emplace_back(body, --count);
  for (std::thread& thread : threads) thread.join();
}
// NOLINTEND
