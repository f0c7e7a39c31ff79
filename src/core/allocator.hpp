#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits {

using Memory = std::pmr::memory_resource;

/// Allocates from the host's memory. Unlike std::pmr's allocator it follows a container into its
/// copies, so state can be snapshotted by plain copying.
template <class T>
struct Allocator {
  using value_type = T;
  static constexpr std::size_t alignment = std::max<std::size_t>(alignof(T), 16);

  Allocator(Memory* from) : memory(from) {}
  template <class Other>
  Allocator(const Allocator<Other>& other) : memory(other.memory) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
  T* allocate(std::size_t count) {
    return static_cast<T*>(memory->allocate(count * sizeof(T), alignment));
  }
  void deallocate(T* items, std::size_t count) {
    memory->deallocate(items, count * sizeof(T), alignment);
  }
  // NOLINTEND(bugprone-sizeof-expression)
  friend bool operator==(Allocator, Allocator) = default;

  Memory* memory;
};

template <class T>
using Vector = std::vector<T, Allocator<T>>;

/// Raw bytes that are copied and zeroed in bulk, which a vector with an allocator does not do.
class Bytes {
 public:
  explicit Bytes(Memory* memory) : allocator_(memory) {}
  Bytes(const Bytes& other) : allocator_(other.allocator_) { *this = other; }
  Bytes(Bytes&& other) noexcept : allocator_(other.allocator_) { swap(other); }
  Bytes& operator=(const Bytes& other);
  Bytes& operator=(Bytes&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Bytes();

  /// New bytes are zero. It takes no more room than asked for.
  void resize(std::size_t size);
  void reserve(std::size_t capacity);

  [[nodiscard]] std::byte* data() { return data_; }
  [[nodiscard]] const std::byte* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] Memory* memory() const { return allocator_.memory; }

 private:
  void swap(Bytes& other) noexcept;

  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Allocator<std::byte> allocator_;
};

constexpr std::uint32_t align_up(std::uint32_t size, std::uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace wits
