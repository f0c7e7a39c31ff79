#pragma once

#include <array>
#include <optional>

#include "core/allocator.hpp"

namespace wits::detail {

/// Holds the contents of texts and collections. Places are offsets, so the whole is plain data.
/// A place's room is its size rounded up to a power of two, which makes growing by one cheap.
class Heap {
 public:
  explicit Heap(Memory* memory) : bytes_(memory), retired_(memory) {}
  Heap(const Heap& other) : Heap(other.bytes_.memory()) { *this = other; }
  Heap(Heap&&) noexcept = default;
  /// A copy leaves the retired bytes out.
  Heap& operator=(const Heap& other) {
    bytes_ = other.bytes_;
    free_ = other.free_;
    return *this;
  }

  /// Gives the place of `old_size` bytes room for `new_size`, keeping the bytes that fit.
  /// A size of 0 has no place. Nothing if the heap is full.
  std::optional<std::uint32_t> resize(std::uint32_t place, std::uint32_t old_size,
                                      std::uint32_t new_size);

  [[nodiscard]] std::byte* at(std::uint32_t place) { return bytes_.data() + place; }
  [[nodiscard]] const std::byte* at(std::uint32_t place) const { return bytes_.data() + place; }

  /// Growing keeps the old bytes, so that views of them stay safe to read until this is called.
  void release_retired() {
    if (!retired_.empty()) retired_.clear();
  }
  [[nodiscard]] std::size_t capacity() const { return bytes_.capacity(); }

 private:
  std::optional<std::uint32_t> allocate(std::uint32_t size_class);

  Bytes bytes_;
  Vector<Bytes> retired_;
  /// For each size class, 1 + the first free place; each free place holds the next likewise.
  std::array<std::uint32_t, 26> free_{};
};

}  // namespace wits::detail
