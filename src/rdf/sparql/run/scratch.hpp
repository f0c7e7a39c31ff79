#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "core/arena.hpp"

namespace wits::rdf {

/// The memory of one run. What is given back is reused; `reset` frees everything and keeps the
/// room, so what lives in here needs no destructor.
class Scratch final : public Memory {
 public:
  explicit Scratch(Memory* memory) : arena_(memory) {}

  /// Uninitialised.
  template <class T>
  T* take(std::size_t count) {
    used_ += count * sizeof(T);
    return arena_.take<T>(count).data();
  }
  template <class T, class... Arguments>
  T& make(Arguments&&... arguments) {
    return *new (take<T>(1)) T(std::forward<Arguments>(arguments)...);
  }
  /// The same for the same run, whatever ran before.
  [[nodiscard]] std::size_t used() const { return used_; }
  void reset() {
    arena_.reset();
    used_ = 0;
    has_free_ = 0;
  }

 private:
  static unsigned order_of(std::size_t bytes) {
    return static_cast<unsigned>(std::bit_width((bytes - 1) | 15));
  }
  [[nodiscard]] void* first_free(unsigned order) const {
    return (has_free_ >> order & 1) != 0 ? free_[order] : nullptr;
  }

  void* do_allocate(std::size_t bytes, std::size_t) override {
    const unsigned order = order_of(bytes);
    void* const block = first_free(order);
    if (block == nullptr) return take<std::byte>(std::size_t{1} << order);
    std::memcpy(&free_[order], block, sizeof block);
    return block;
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t) override {
    const unsigned order = order_of(bytes);
    void* const next = first_free(order);
    std::memcpy(block, &next, sizeof next);
    free_[order] = block;
    has_free_ |= std::uint64_t{1} << order;
  }
  [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override {
    return this == &other;
  }

  Arena arena_;
  std::size_t used_ = 0;
  std::uint64_t has_free_ = 0;  // Which of `free_` are in use, so that a reset need not clear them.
  std::array<void*, 64> free_{};
};

}  // namespace wits::rdf
