#include "core/packing.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/text.hpp"
#include "wits/detail/frame.hpp"

namespace wits {
namespace {

using detail::load;
using detail::store;

/// Processors disagree on the bits of a NaN that they make, which a state hash would show.
template <class Real>
Real canonical(Real number) {
  return std::isnan(number) ? std::numeric_limits<Real>::quiet_NaN() : number;
}

std::optional<Value> pack_strings(std::span<const Value> items, Arena& arena) {
  std::size_t size = items.size() * sizeof(std::uint32_t);
  std::size_t end = size;
  for (const Value& item : items) {
    if (item.type() != Kind::string) return std::nullopt;
    size += item.text().size();
  }
  if (size > max_value_bytes) return std::nullopt;
  const std::span<std::byte> bytes = arena.take(size);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::span<const std::byte> text = items[i].bytes();
    std::copy(text.begin(), text.end(), bytes.data() + end);
    end += text.size();
    store(bytes.data() + i * sizeof(std::uint32_t), static_cast<std::uint32_t>(end));
  }
  return Value({Kind::string, Shape::list}, bytes, static_cast<std::uint32_t>(items.size()), 0);
}

/// `count` numbers of a collection, from `first` on: x, y and z, or x and z on the ground.
std::optional<Value> point_in(const Value& numbers, std::size_t first, std::size_t count) {
  if ((count != 2 && count != 3) || !Type(numbers.type().kind).is_number()) return std::nullopt;
  const auto part = [&](std::size_t i) { return static_cast<float>(numbers[first + i].number()); };
  return Vec3{part(0), count == 3 ? part(1) : 0, part(count - 1)};
}

std::optional<Value> rows_as_points(const Value& grid, Arena& arena) {
  const std::span<Value> points = arena.take<Value>(grid.rows());
  for (std::size_t row = 0; row < points.size(); ++row) {
    const std::optional<Value> point = point_in(grid, row * grid.columns(), grid.columns());
    if (!point) return std::nullopt;
    points[row] = *point;
  }
  return pack_list(Kind::vec3, points, arena);
}

bool is_grid_for_points(Type from, Type to) {
  return from.shape == Shape::grid && Type(from.kind).is_number() &&
         to == Type(Kind::vec3, Shape::list);
}

std::optional<Value> convert_collection(const Value& value, Type to, Arena& arena) {
  if (value.size() == 0) return Value::zero(to);
  if (is_grid_for_points(value.type(), to)) return rows_as_points(value, arena);
  if (value.type().shape != to.shape) return std::nullopt;
  const std::span<Value> items = arena.take<Value>(value.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = value[i];
  const std::optional<Value> list = pack_list(to.kind, items, arena);
  return list && to.shape == Shape::grid ? list->as_grid(value.columns()) : list;
}

std::optional<Value> parse_items(std::string_view text, Kind kind, Arena& arena) {
  if (text.ends_with(';')) text.remove_suffix(1);
  const auto count = text.empty() ? 0 : 1 + std::count(text.begin(), text.end(), ';');
  const std::span<Value> items = arena.take<Value>(static_cast<std::size_t>(count));
  for (Value& item : items) {
    const std::size_t end = std::min(text.find(';'), text.size());
    const std::optional<Value> read = convert_leniently(text.substr(0, end), kind, arena);
    if (!read) return std::nullopt;
    item = *read;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pack_list(kind, items, arena);
}

std::optional<double> parse_truth_or_number(std::string_view text) {
  if (text == "true" || text == "True" || text == "TRUE") return 1;
  if (text == "false" || text == "False" || text == "FALSE") return 0;
  return parse_number(text);
}

}  // namespace

Value read_item(Kind kind, const std::byte* from) {
  switch (kind) {
    case Kind::boolean: return *from != std::byte{0};
    case Kind::int32: return load<int>(from);
    case Kind::float32: return load<float>(from);
    case Kind::float64: return load<double>(from);
    case Kind::vec3: return load<Vec3>(from);
    case Kind::symbol: return load<Symbol>(from);
    case Kind::entity: return load<Agent>(from);
    default: return {};
  }
}

void write_item(Kind kind, std::byte* to, const Value& value) {
  const Vec3 point = value.vec3();
  switch (kind) {
    case Kind::boolean: return store(to, value.number() != 0);
    case Kind::int32: return store(to, static_cast<int>(value.number()));
    case Kind::float32: return store(to, canonical(static_cast<float>(value.number())));
    case Kind::float64: return store(to, canonical(value.number()));
    case Kind::vec3:
      return store(to, Vec3{canonical(point.x), canonical(point.y), canonical(point.z)});
    case Kind::symbol: return store(to, value.symbol());
    case Kind::entity: return store(to, value.entity());
    default: return;
  }
}

std::optional<Value> number_as(Kind kind, double number) {
  switch (kind) {
    case Kind::boolean: return Value(number != 0);
    case Kind::float32: return Value(static_cast<float>(number));
    case Kind::int32:
      if (number >= -0x1p31 && number < 0x1p31 && static_cast<int>(number) == number) {
        return Value(static_cast<int>(number));
      }
      return std::nullopt;
    default: return Value(number);
  }
}

bool is_convertible(Type from, Type to) {
  if (from == to || from.kind == Kind::any || to.kind == Kind::any) return true;
  if (from.is_number() && to.is_number()) return from.kind <= Kind::int32 || to.kind > Kind::int32;
  if (from == Kind::string) return to == Kind::symbol;
  if (!from.is_collection()) return false;
  if (to == Kind::vec3) return from.shape == Shape::list && Type(from.kind).is_number();
  if (from.kind == Kind::none) return to.is_collection();  // The literal [].
  if (is_grid_for_points(from, to)) return true;
  return from.shape == to.shape && is_convertible(from.kind, to.kind);
}

std::optional<Value> convert(const Value& value, Type to, Arena& arena) {
  const Type from = value.type();
  if (from == to || to.kind == Kind::any) return value;
  if (from.is_number() && to.is_number()) return number_as(to.kind, value.number());
  if (from == Kind::string && to == Kind::symbol) return Symbol(value.text());
  if (!from.is_collection()) return std::nullopt;
  if (to.is_collection()) return convert_collection(value, to, arena);
  if (to != Kind::vec3 || from.shape != Shape::list) return std::nullopt;
  return point_in(value, 0, value.size());
}

std::optional<Value> convert_leniently(const Value& value, Type to, Arena& arena) {
  if (std::optional<Value> converted = convert(value, to, arena)) return converted;
  if (to == Kind::string && value.is_set()) return text_of(value, arena);
  if (value.type().is_number() && (to.shape == Shape::list || to == Kind::symbol)) {
    return convert_leniently(text_of(value, arena), to, arena);
  }
  if (value.type() != Kind::string) return std::nullopt;
  if (to.is_number()) {
    const std::optional<double> number = parse_truth_or_number(trim(value.text()));
    return number ? number_as(to.kind, *number) : std::nullopt;
  }
  if (to.shape != Shape::list && to != Kind::vec3) return std::nullopt;
  const auto list = parse_items(value.text(), to.is_collection() ? to.kind : Kind::float32, arena);
  // In a port's text, two numbers may as well be x and y.
  if (!list || (to == Kind::vec3 && list->size() != 3)) return std::nullopt;
  return convert(*list, to, arena);
}

std::optional<Value> pack_list(Kind kind, std::span<const Value> items, Arena& arena) {
  if (kind == Kind::string) return pack_strings(items, arena);
  const std::size_t size = item_size(kind);
  if (size == 0 || items.size() * size > max_value_bytes) return std::nullopt;
  const std::span<std::byte> bytes = arena.take(items.size() * size);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::optional<Value> item = convert(items[i], kind, arena);
    if (!item) return std::nullopt;
    write_item(kind, bytes.data() + i * size, *item);
  }
  return Value({kind, Shape::list}, bytes, static_cast<std::uint32_t>(items.size()), 0);
}

}  // namespace wits
