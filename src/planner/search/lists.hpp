#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::planner {

/// The index that stands for no fact, action, variable or node.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

template <class T>
using Buffer = std::pmr::vector<T>;

/// The base of a class whose buffers are initialised as `Buffer<T> name{memory}`.
struct Buffered {
  explicit Buffered(std::pmr::memory_resource* resource) : memory(resource) {}
  std::pmr::memory_resource* memory;  ///< For construction only.
};

/// Asks the processor to load the first few kilobytes of a table. It must be inlined, or GCC finds
/// that the call does nothing and drops it.
template <class Table>
[[gnu::always_inline]] inline void prefetch(const Table& table) {
  const auto bytes = std::as_bytes(std::span(table));
  const std::size_t size = std::min<std::size_t>(bytes.size(), 4096);
  for (std::size_t at = 0; at < size; at += 64) __builtin_prefetch(bytes.data() + at);
}

/// A list of lists in two flat buffers.
template <class T>
class Lists {
 public:
  explicit Lists(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : items_(memory), starts_(memory) {}

  /// Must come before the first `add` or `end_list`.
  void restart() {
    items_.clear();
    starts_.clear();
    starts_.push_back(0);
  }
  void add(const T& item) { items_.push_back(item); }
  /// Makes a list of the items added since the last one, and gives its index.
  std::uint32_t end_list() {
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
    return static_cast<std::uint32_t>(starts_.size() - 2);
  }

  /// Becomes `count` lists. `each(put)` runs twice and calls `put(list, item)` for every item.
  template <class Each>
  void gather(std::size_t count, Each each) {
    starts_.assign(count + 2, 0);
    each([this](std::uint32_t list, const T&) { ++starts_[list + 2]; });
    for (std::size_t list = 2; list < starts_.size(); ++list) starts_[list] += starts_[list - 1];
    items_.resize(starts_.back());
    each([this](std::uint32_t list, const T& item) { items_[starts_[list + 1]++] = item; });
    starts_.pop_back();
  }

  std::span<const T> operator[](std::size_t list) const {
    return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
  }
  [[gnu::always_inline]] void prefetch() const {
    planner::prefetch(starts_);
    planner::prefetch(items_);
  }
  [[nodiscard]] std::size_t item_count() const { return items_.size(); }
  [[nodiscard]] std::size_t bytes() const {
    return items_.size() * sizeof(T) + starts_.size() * sizeof(std::uint32_t);
  }

 private:
  Buffer<T> items_;
  Buffer<std::uint32_t> starts_;
};

}  // namespace wits::planner
