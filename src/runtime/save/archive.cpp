#include "runtime/save/archive.hpp"

#include <array>
#include <utility>

#include "core/packing.hpp"
#include "wits/detail/frame.hpp"

namespace wits::detail {
namespace {

/// Whether the ends of a collection of texts rise, and lie within it.
bool has_sound_ends(std::span<const std::byte> bytes, std::uint32_t count) {
  std::size_t end = std::size_t{count} * sizeof(std::uint32_t);
  if (end > bytes.size()) return false;
  for (std::size_t i = 0; i < count; ++i) {
    const auto next = load<std::uint32_t>(bytes.data() + i * sizeof(std::uint32_t));
    if (next < std::exchange(end, next)) return false;
  }
  return end == bytes.size();
}

bool is_sound_collection(Type type, std::span<const std::byte> bytes, std::uint32_t count,
                         std::uint32_t columns) {
  if (type.shape == Shape::grid ? count != 0 && (columns == 0 || count % columns != 0)
                                : columns != 0) {
    return false;
  }
  if (type.kind == Kind::string) return has_sound_ends(bytes, count);
  const auto is_truth = [](std::byte item) { return item <= std::byte{1}; };
  if (type.kind == Kind::boolean && !std::ranges::all_of(bytes, is_truth)) return false;
  const std::size_t size = item_size(type.kind);
  return bytes.size() == count * size && (size != 0 || count == 0);
}

}  // namespace

void ArchiveWriter::value(const Value& value) {
  type(value.type());
  if (value.type().is_collection()) {
    number(value.size());
    number(value.columns());
  }
  if (has_contents(value.type())) return bytes(value.bytes());
  std::array<std::byte, sizeof(Vec3)> item{};
  write_item(value.type().kind, item.data(), value);
  raw(std::span(item).first(item_size(value.type().kind)));
}

std::uint64_t ArchiveReader::number() {
  std::uint64_t number = 0;
  for (std::size_t at = 0; at < rest_.size() && at < 10; ++at) {
    const auto part = static_cast<std::uint64_t>(rest_[at]);
    number |= (part & 0x7F) << 7 * at;
    if (part >= 0x80) continue;
    rest_ = rest_.subspan(at + 1);
    return number;
  }
  fail();
  return 0;
}

std::uint32_t ArchiveReader::below(std::uint64_t limit) {
  const std::uint64_t read = number();
  return expect(read < limit && read <= ~0U) ? static_cast<std::uint32_t>(read) : 0;
}

std::uint32_t ArchiveReader::count(std::size_t item_bytes) {
  const std::uint32_t read = word();
  return expect(read <= rest_.size() / item_bytes) ? read : 0;
}

std::span<const std::byte> ArchiveReader::raw(std::size_t size) {
  if (!expect(size <= rest_.size())) return {};
  return std::exchange(rest_, rest_.subspan(size)).first(size);
}

std::string_view ArchiveReader::text() {
  const std::span<const std::byte> letters = bytes();
  return {reinterpret_cast<const char*>(letters.data()), letters.size()};
}

Type ArchiveReader::type() {
  const auto read = plain<Type>();
  return expect(read.kind <= Kind::any && read.shape <= Shape::grid) ? read : Type();
}

Value ArchiveReader::value(Arena& arena) {
  const Type held = type();
  if (!expect(held.kind != Kind::any)) return {};
  if (!has_contents(held)) {
    const std::span<const std::byte> item = raw(item_size(held.kind));
    return item.empty() ? Value() : read_item(held.kind, item.data());
  }
  const std::uint32_t items = held.is_collection() ? word() : 0;
  const std::uint32_t columns = held.is_collection() ? word() : 0;
  const std::span<const std::byte> contents = bytes();
  const bool sound = contents.size() <= max_value_bytes &&
                     (!held.is_collection() || is_sound_collection(held, contents, items, columns));
  return expect(sound) ? arena.keep({held, contents, items, columns}) : Value();
}

}  // namespace wits::detail
