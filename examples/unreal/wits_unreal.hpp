#pragma once

// Gives Wits Unreal's allocator, tasks, log and files. See docs/unreal.md.

#include "CoreMinimal.h"
// The engine's own headers come after that one.
#include "Async/ParallelFor.h"
#include "Async/TaskGraphInterfaces.h"
#include "HAL/FileManager.h"
#include "Misc/FileHelper.h"

THIRD_PARTY_INCLUDES_START
#pragma push_macro("check")
#pragma push_macro("min")
#pragma push_macro("max")
#undef check
#undef min
#undef max
#include <wits/pddl.hpp>
#include <wits/wits.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")
#pragma pop_macro("check")
THIRD_PARTY_INCLUDES_END

DECLARE_LOG_CATEGORY_EXTERN(LogWits, Log, All);

namespace wits_unreal {

class EngineMemory final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    return FMemory::Malloc(bytes, static_cast<uint32>(alignment));
  }
  void do_deallocate(void* memory, std::size_t, std::size_t) override { FMemory::Free(memory); }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

inline void run_tasks(std::uint32_t count, const std::function<void(std::uint32_t)>& task) {
  ParallelFor(static_cast<int32>(count), [&](int32 index) { task(static_cast<uint32>(index)); });
}

inline void write_log(const wits::Diagnostic& fault) {
  UE_LOG(LogWits, Warning, TEXT("%s"), UTF8_TO_TCHAR(wits::to_string(fault).c_str()));
}

/// `memory` must outlive the runtime.
inline wits::RuntimeOptions runtime_options(EngineMemory& memory) {
  wits::RuntimeOptions options;
  options.threads = static_cast<uint32>(FTaskGraphInterface::Get().GetNumWorkerThreads()) + 1;
  options.run_tasks = run_tasks;
  options.memory = &memory;
  options.log = write_log;
  return options;
}

/// What matches `FOLDER/*`, one name a line, with `/` after those of folders.
inline std::string list_folder(const FString& pattern) {
  std::string lines;
  for (const bool folders : {false, true}) {
    TArray<FString> names;
    IFileManager::Get().FindFiles(names, *pattern, !folders, folders);
    for (const FString& name : names) {
      lines.append(TCHAR_TO_UTF8(*name)).append(folders ? "/\n" : "\n");
    }
  }
  return lines;
}

/// Reads through the engine, and so from a packaged game's archives too.
inline wits::Result<std::string> read_file(const std::string& path) {
  const FString name(UTF8_TO_TCHAR(path.c_str()));
  if (path == "*" || path.ends_with("/*")) return list_folder(name);
  TArray<uint8> bytes;
  if (FFileHelper::LoadFileToArray(bytes, *name)) {
    return std::string(bytes.GetData(), bytes.GetData() + bytes.Num());
  }
  wits::Diagnostics problems;
  problems.error(wits::in_file(path), "cannot read the file", "is its folder packaged?");
  return problems;
}

/// Unreal counts centimetres and has Z up. Wits has Y up, and these give it metres.
inline wits::Vec3 to_wits(const FVector& point) {
  return {static_cast<float>(point.X / 100), static_cast<float>(point.Z / 100),
          static_cast<float>(point.Y / 100)};
}
inline FVector to_unreal(wits::Vec3 point) {
  return {point.x * 100.0, point.z * 100.0, point.y * 100.0};
}

}  // namespace wits_unreal
