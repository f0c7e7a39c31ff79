#include "memory/heap.hpp"

#include <bit>
#include <cstring>

#include "core/packing.hpp"

namespace wits::detail {
namespace {

constexpr std::size_t max_heap_bytes = std::size_t{1} << 31;

std::uint32_t size_class_of(std::uint32_t size) {
  return size == 0 ? 0 : std::bit_width(std::max(size, 16U) - 1);
}

}  // namespace

std::optional<std::uint32_t> Heap::resize(std::uint32_t place, std::uint32_t old_size,
                                          std::uint32_t new_size) {
  if (new_size > max_value_bytes) return std::nullopt;
  const std::uint32_t old_class = size_class_of(old_size);
  const std::uint32_t new_class = size_class_of(new_size);
  if (old_class == new_class) return place;
  const std::optional<std::uint32_t> moved = new_size == 0 ? 0 : allocate(new_class);
  if (!moved || old_size == 0) return moved;
  std::memmove(at(*moved), at(place), std::min(old_size, new_size));
  std::memcpy(at(place), &free_[old_class], sizeof(std::uint32_t));
  free_[old_class] = place + 1;
  return moved;
}

std::optional<std::uint32_t> Heap::allocate(std::uint32_t size_class) {
  if (free_[size_class] != 0) {
    const std::uint32_t place = free_[size_class] - 1;
    std::memcpy(&free_[size_class], at(place), sizeof(std::uint32_t));
    return place;
  }
  const std::size_t place = bytes_.size();
  const std::size_t end = place + (std::size_t{1} << size_class);
  if (end > max_heap_bytes) return std::nullopt;
  if (end > bytes_.capacity()) {
    Bytes larger(bytes_.memory());
    larger.reserve(std::min(2 * end, max_heap_bytes));
    larger = bytes_;
    std::swap(larger, bytes_);
    retired_.push_back(std::move(larger));
  }
  bytes_.resize(end);
  return static_cast<std::uint32_t>(place);
}

}  // namespace wits::detail
