#pragma once

// Stand-ins for the little of Unreal Engine that examples/unreal calls. They keep count of their
// use.

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <vector>

// NOLINTBEGIN: The names are the engine's.
using int32 = std::int32_t;
using uint8 = std::uint8_t;
using uint32 = std::uint32_t;
using TCHAR = char16_t;

namespace engine {
inline std::atomic<int> allocations;
inline std::atomic<int> frees;
inline std::atomic<int> tasks;
inline std::vector<std::string> log;
inline std::map<std::string, std::string> files;

// Only ASCII is used here.
inline std::u16string widen(const std::string& text) { return {text.begin(), text.end()}; }
inline std::string narrow(const std::u16string& text) { return {text.begin(), text.end()}; }
}  // namespace engine

template <class T>
struct TArray {
  std::vector<T> items;
  int32 Num() const { return static_cast<int32>(items.size()); }
  const T* GetData() const { return items.data(); }
  auto begin() const { return items.begin(); }
  auto end() const { return items.end(); }
};

struct FString {
  FString(const TCHAR* from) : text(from) {}
  const TCHAR* operator*() const { return text.c_str(); }
  std::u16string text;
};

struct FVector {
  FVector(double x, double y, double z) : X(x), Y(y), Z(z) {}
  double X, Y, Z;
};

struct FMemory {
  static void* Malloc(std::size_t count, uint32 alignment) {
    ++engine::allocations;
    return std::aligned_alloc(alignment, (count / alignment + 1) * alignment);
  }
  static void Free(void* memory) {
    ++engine::frees;
    std::free(memory);
  }
};

#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define UTF8_TO_TCHAR(text) engine::widen(text).c_str()
#define TCHAR_TO_UTF8(text) engine::narrow(text).c_str()
#define DECLARE_LOG_CATEGORY_EXTERN(name, verbosity, most) extern std::vector<std::string>& name
#define DEFINE_LOG_CATEGORY(name) std::vector<std::string>& name = engine::log
#define UE_LOG(category, verbosity, format, text) category.push_back(engine::narrow(text))

// The engine's macros with common names. Wits's headers must compile among them.
#define TEXT(text) u##text
#define check(condition) \
  { (condition) ? void() : std::abort(); }
#define verify(condition) check(condition)
#define ensure(condition) (!!(condition))
#define unimplemented() check(false)
#define PI (3.1415926535897932f)
#define INDEX_NONE (-1)
// NOLINTEND
