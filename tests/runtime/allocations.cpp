#include "runtime/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {
std::atomic<std::size_t> allocations_made = 0;
}  // namespace

std::size_t wits::test::allocation_count() { return allocations_made; }

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define WITS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define WITS_SANITIZED
#endif
#endif

#ifdef WITS_SANITIZED

// A sanitizer has its own operator new, and calls this for each allocation.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void __sanitizer_malloc_hook(const volatile void* /*place*/, std::size_t /*size*/) {
  ++allocations_made;
}

#else

// The forms for arrays and the ones that do not throw call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations_made;
  const auto unit = static_cast<std::size_t>(alignment);
  void* const place = std::aligned_alloc(unit, (size / unit + 1) * unit);
  return place != nullptr ? place : throw std::bad_alloc();
}
void* operator new(std::size_t size) {
  return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* place) noexcept { std::free(place); }
void operator delete(void* place, std::size_t /*size*/) noexcept { std::free(place); }
void operator delete(void* place, std::align_val_t /*alignment*/) noexcept { std::free(place); }
void operator delete(void* place, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(place);
}

#endif
