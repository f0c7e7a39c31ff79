#pragma once

#include <span>

#include "core/allocator.hpp"
#include "wits/value.hpp"

namespace wits {

/// Room for short-lived plain data. Nothing moves until `reset`, which keeps the room for reuse.
class Arena {
 public:
  explicit Arena(Memory* memory = std::pmr::new_delete_resource())
      : current_(memory), filled_(memory) {}

  /// Uninitialised, and aligned to 16.
  template <class T = std::byte>
  std::span<T> take(std::size_t count) {
    const std::size_t size = (count * sizeof(T) + 15) & ~std::size_t{15};
    if (used_ + size > current_.capacity()) grow(size);
    used_ += size;
    return {reinterpret_cast<T*>(current_.data() + used_ - size), count};
  }

  /// Frees, when it ends, what was taken while it lasted.
  class Loan {
   public:
    explicit Loan(Arena& arena)
        : arena_(arena), chunk_(arena.current_.data()), used_(arena.used_) {}
    Loan(const Loan&) = delete;
    ~Loan() { arena_.used_ = arena_.current_.data() == chunk_ ? used_ : 0; }

   private:
    Arena& arena_;
    const std::byte* chunk_;
    std::size_t used_;
  };

  /// The same value, with its contents in here.
  Value keep(const Value& value);

  void reset() {
    used_ = 0;
    if (!filled_.empty()) filled_.clear();
  }
  /// After a reset: makes room for `size` bytes in advance.
  void reserve(std::size_t size) { current_.reserve(size); }
  [[nodiscard]] std::size_t used() const;
  [[nodiscard]] std::size_t capacity() const { return current_.capacity(); }

 private:
  void grow(std::size_t size);

  Bytes current_;
  std::size_t used_ = 0;
  Vector<Bytes> filled_;
};

}  // namespace wits
