#include "core/arena.hpp"

namespace wits {

Value Arena::keep(const Value& value) {
  const std::span<const std::byte> contents = value.bytes();
  if (contents.empty()) return value;
  const std::span<std::byte> copy = take(contents.size());
  std::copy(contents.begin(), contents.end(), copy.begin());
  return {value.type(), copy, value.size(), value.columns()};
}

std::size_t Arena::used() const {
  std::size_t total = used_;
  for (const Bytes& chunk : filled_) total += chunk.capacity();
  return total;
}

void Arena::grow(std::size_t size) {
  // Large enough for all that was taken so far, so after a reset the same work fits in one piece.
  Bytes larger(current_.memory());
  larger.reserve(std::max<std::size_t>(2 * (used() + size), 256));
  std::swap(larger, current_);
  if (larger.capacity() != 0) filled_.push_back(std::move(larger));
  used_ = 0;
}

}  // namespace wits
