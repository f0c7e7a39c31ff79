#pragma once

// The bytes of saves and recordings. Whole numbers are LEB128, and plain data is little-endian.

#include <bit>
#include <string>
#include <vector>

#include "core/arena.hpp"

namespace wits::detail {

static_assert(std::endian::native == std::endian::little, "plain data is copied as it lies");

/// Data that is the same on every machine: it has no pointers, no `size_t` and no padding.
template <class T>
concept Flat = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

class ArchiveWriter {
 public:
  void number(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out_.push_back(static_cast<char>(number | 0x80));
    out_.push_back(static_cast<char>(number));
  }
  void signed_number(std::int64_t signed_value) {
    const auto bits = static_cast<std::uint64_t>(signed_value);
    number(bits << 1 ^ (signed_value < 0 ? ~std::uint64_t{0} : 0));
  }
  /// With no size before it.
  void raw(std::span<const std::byte> bytes) {
    if (!bytes.empty()) out_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }
  void bytes(std::span<const std::byte> bytes) {
    number(bytes.size());
    raw(bytes);
  }
  void text(std::string_view text) { bytes(std::as_bytes(std::span(text))); }
  template <Flat T>
  void plain(const T& item) {
    raw(std::as_bytes(std::span(&item, 1)));
  }
  /// A vector or a span of Flat items.
  template <class List>
  void list(const List& items) {
    number(items.size());
    raw(std::as_bytes(std::span(items)));
  }
  void agent(Agent agent) {
    number(agent.index);
    number(agent.generation);
  }
  void type(Type type) { plain(type); }
  void value(const Value& value);

  [[nodiscard]] std::string_view written() const { return out_; }
  [[nodiscard]] std::size_t size() const { return out_.size(); }
  void make_room(std::size_t more) { out_.reserve(out_.size() + more); }
  /// It keeps its room.
  void clear() { out_.clear(); }
  [[nodiscard]] std::string take() && { return std::move(out_); }

 private:
  std::string out_;
};

/// Reads bytes that nothing vouches for. After the first mistake it gives zeros and empty lists, so
/// a caller need only ask `ok` at the end, and before it uses a number as an index.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::span<const std::byte> bytes) : rest_(bytes) {}
  explicit ArchiveReader(std::string_view bytes) : rest_(std::as_bytes(std::span(bytes))) {}

  std::uint64_t number();
  std::int64_t signed_number() {
    const std::uint64_t bits = number();
    return static_cast<std::int64_t>(bits >> 1 ^ (~(bits & 1) + 1));
  }
  /// A number that must be less than `limit`.
  std::uint32_t below(std::uint64_t limit);
  std::uint32_t word() { return below(std::uint64_t{1} << 32); }
  bool flag() { return below(2) != 0; }
  /// How many items follow, each of at least `item_bytes`. It is safe to make room for them.
  std::uint32_t count(std::size_t item_bytes = 1);

  std::span<const std::byte> raw(std::size_t size);
  std::span<const std::byte> bytes() { return raw(count()); }
  std::string_view text();
  template <Flat T>
  T plain() {
    T item{};
    fill(std::as_writable_bytes(std::span(&item, 1)));
    return item;
  }
  /// Into a vector of Flat items.
  template <class List>
  void list(List& items) {
    items.resize(count(sizeof(typename List::value_type)));
    fill(std::as_writable_bytes(std::span(items)));
  }
  void fill(std::span<std::byte> room) { std::ranges::copy(raw(room.size()), room.begin()); }
  Agent agent() { return {word(), word()}; }
  Type type();
  /// Its contents lie in the arena.
  Value value(Arena& arena);

  /// Notes a mistake unless `holds`. Gives `ok`.
  bool expect(bool holds) {
    if (!holds) fail();
    return ok_;
  }
  void fail() {
    ok_ = false;
    rest_ = {};
  }
  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

 private:
  std::span<const std::byte> rest_;
  bool ok_ = true;
};

}  // namespace wits::detail
