#include "core/allocator.hpp"

#include <utility>

namespace wits {

Bytes& Bytes::operator=(const Bytes& other) {
  if (this == &other) return *this;
  size_ = 0;
  reserve(other.size_);
  size_ = other.size_;
  std::copy_n(other.data_, size_, data_);
  return *this;
}

Bytes::~Bytes() {
  if (data_ != nullptr) allocator_.deallocate(data_, capacity_);
}

void Bytes::reserve(std::size_t capacity) {
  if (capacity <= capacity_) return;
  Bytes larger(allocator_.memory);
  larger.data_ = allocator_.allocate(capacity);
  larger.capacity_ = capacity;
  larger.size_ = size_;
  std::copy_n(data_, size_, larger.data_);
  swap(larger);
}

void Bytes::resize(std::size_t size) {
  reserve(size);
  if (size > size_) std::fill(data_ + size_, data_ + size, std::byte{0});
  size_ = size;
}

void Bytes::swap(Bytes& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
  std::swap(allocator_, other.allocator_);
}

}  // namespace wits
