#pragma once

#include <atomic>
#include <memory_resource>

namespace wits::test {

/// A host's memory resource that keeps count.
class CountedMemory final : public std::pmr::memory_resource {
 public:
  std::atomic<std::size_t> allocations = 0;
  std::atomic<std::size_t> bytes = 0;  ///< In use now.

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    ++allocations;
    bytes += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* place, std::size_t size, std::size_t alignment) override {
    bytes -= size;
    std::pmr::new_delete_resource()->deallocate(place, size, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

}  // namespace wits::test
