#include "wits/value.hpp"

#include <array>
#include <cstring>

#include "core/packing.hpp"
#include "core/text.hpp"

namespace wits {
namespace {

constexpr std::array<std::string_view, 10> kind_names = {
    "none", "bool", "int", "float", "double", "vec3", "symbol", "entity", "string", "any"};

}  // namespace

std::string to_string(Type type) {
  const std::string_view kind = kind_names[static_cast<std::size_t>(type.kind)];
  if (!type.is_collection()) return std::string(kind);
  const char* const shape = type.shape == Shape::list ? "list" : "grid";
  return type.kind == Kind::none ? shape : join(shape, "<", kind, ">");
}

std::optional<Type> parse_type(std::string_view text) {
  Shape shape = Shape::single;
  text = trim(text);
  if ((text.starts_with("list<") || text.starts_with("grid<")) && text.ends_with('>')) {
    shape = text.front() == 'l' ? Shape::list : Shape::grid;
    text = trim(text.substr(5, text.size() - 6));
  }
  for (std::size_t i = 1; i < kind_names.size(); ++i) {
    const Type type(static_cast<Kind>(i), shape);
    if (text == kind_names[i] && !(type.is_collection() && type.kind == Kind::any)) return type;
  }
  return std::nullopt;
}

Value Value::as_grid(std::uint32_t columns) const {
  const Type grid(type_.kind, Shape::grid);
  if (columns == 0 || size() == 0 || size() % columns != 0) return zero(grid);
  return {grid, bytes(), size(), columns};
}

Value Value::zero(Type type) {
  if (has_contents(type)) return {type, {}, 0, 0};
  constexpr std::array<std::byte, sizeof(Vec3)> zeros{};
  return read_item(type.kind, zeros.data());
}

Value Value::operator[](std::size_t index) const {
  if (index >= size()) return {};
  if (type_.kind != Kind::string) {
    return read_item(type_.kind, contents_.data + index * item_size(type_.kind));
  }
  const auto end_of = [&](std::size_t item) {
    std::uint32_t end = 0;
    std::memcpy(&end, contents_.data + item * sizeof(end), sizeof(end));
    return std::min(end, bytes_);  // The contents of a stale view can be anything.
  };
  const std::uint32_t end = end_of(index);
  const std::uint32_t begin = std::min(index == 0 ? size() * 4 : end_of(index - 1), end);
  return {Kind::string, bytes().subspan(begin, end - begin), 0, 0};
}

bool operator==(const Value& a, const Value& b) {
  if (a.type_.is_number() && b.type_.is_number()) return a.number_ == b.number_;
  if (a.type_.is_collection() && b.type_.is_collection()) {
    if (a.size() != b.size() || a.columns() != b.columns()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
  return a.type_ == b.type_ && a.vec3() == b.vec3() && a.symbol() == b.symbol() &&
         a.entity() == b.entity() && a.text() == b.text();
}

OwnedValue::OwnedValue(const Value& value)
    : value_(value), contents_(value.bytes().begin(), value.bytes().end()) {}

std::optional<OwnedValue> OwnedValue::list(Kind kind, std::span<const Value> items) {
  Arena arena;
  return pack_list(kind, items, arena);
}

Value OwnedValue::view() const {
  if (!has_contents(value_.type())) return value_;
  return {value_.type(), contents_, value_.size(), value_.columns()};
}

std::string to_string(const Value& value) {
  Arena arena;
  return std::string(text_of(value, arena));
}

}  // namespace wits
