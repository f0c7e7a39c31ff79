#include "memory/edit.hpp"

#include <array>
#include <cstring>

#include "core/text.hpp"

namespace wits::detail {
namespace {

/// What `edit` makes of the single value `old`.
std::optional<Value> edited(const Edit& edit, const Value& old, Arena& arena) {
  if (edit.operation <= Edit::Operation::replace) return edit.value;
  return calculate(edit.operation, old, edit.value, arena);
}

/// Replaces `removed` items at `first` by `added` copies of `item`, which has the right kind.
Outcome splice(const Cell& cell, std::uint32_t first, std::uint32_t removed, std::uint32_t added,
               const Value& item, Arena& arena) {
  const Value old = cell.read();
  const Kind kind = old.type().kind;
  const std::uint32_t count = old.size() - removed + added;
  if (removed == 0 && added == 0) return Outcome::unchanged;
  if (std::size_t{count} * std::max(item_size(kind), 1U) > max_value_bytes) {
    return Outcome::too_large;
  }
  if (kind == Kind::string || cell.type.kind == Kind::any) {
    const std::span<Value> items = arena.take<Value>(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      items[i] = i < first ? old[i] : i < first + added ? item : old[i - added + removed];
    }
    const std::optional<Value> list = pack_list(kind, items, arena);
    if (!list) return Outcome::too_large;
    return cell.write(old.columns() != 0 ? list->as_grid(old.columns()) : *list, arena);
  }
  const std::optional<std::byte*> items = cell.resize_items(std::max(count, old.size()));
  if (!items) return Outcome::too_large;
  const std::size_t size = item_size(kind);
  if (added != removed) {
    std::memmove(*items + (first + added) * size, *items + (first + removed) * size,
                 (old.size() - first - removed) * size);
  }
  for (std::uint32_t i = first; i < first + added; ++i) write_item(kind, *items + i * size, item);
  return cell.resize_items(count) ? Outcome::changed : Outcome::too_large;
}

Outcome edit_part(const Edit& edit, const Cell& cell, const Value& old, Arena& arena) {
  if (old.type() == Kind::vec3 && edit.index >= 0 && edit.index < 3) {
    std::array parts = {old.vec3().x, old.vec3().y, old.vec3().z};
    const std::optional<Value> part = edited(edit, parts[edit.index], arena);
    if (!part || !part->type().is_number()) return Outcome::wrong_type;
    parts[edit.index] = static_cast<float>(part->number());
    return cell.write(Vec3{parts[0], parts[1], parts[2]}, arena);
  }
  const std::optional<std::uint32_t> position = item_position(old, edit.index, edit.column);
  if (!position) return Outcome::bad_index;
  std::optional<Value> item = edited(edit, old[*position], arena);
  const bool numbers = item && item->type().is_number() && Type(old.type().kind).is_number();
  if (item) item = convert(*item, old.type().kind, arena);
  if (!item) return numbers ? Outcome::out_of_range : Outcome::wrong_type;
  if (*item == old[*position] && cell.type.kind != Kind::any) return Outcome::unchanged;
  return splice(cell, *position, 1, 1, *item, arena);
}

Outcome resize_grid(const Edit& edit, const Cell& cell, const Value& old, Arena& arena) {
  if (edit.index < 0 || edit.column < 0) return Outcome::bad_index;
  const auto most = static_cast<std::int64_t>(max_value_bytes / sizeof(Vec3));
  if (edit.index > most || edit.column > most || edit.index * edit.column > most) {
    return Outcome::too_large;
  }
  const std::span<Value> items = arena.take<Value>(edit.index * edit.column);
  for (std::int64_t i = 0; i < std::ssize(items); ++i) {
    const auto position = item_position(old, i / edit.column, i % edit.column);
    items[i] = position ? old[*position] : Value::zero(old.type().kind);
  }
  const std::optional<Value> list = pack_list(old.type().kind, items, arena);
  return list ? cell.write(list->as_grid(edit.column), arena) : Outcome::too_large;
}

Outcome edit_list(const Edit& edit, const Cell& cell, const Value& old, Arena& arena) {
  const std::uint32_t size = old.size();
  if (edit.operation == Edit::Operation::remove_at) {
    const std::optional<std::uint32_t> position = item_position(old, edit.index, Edit::whole);
    return position ? splice(cell, *position, 1, 0, {}, arena) : Outcome::bad_index;
  }
  if (edit.operation == Edit::Operation::resize) {
    if (edit.index < 0 || edit.column != Edit::whole) return Outcome::bad_index;
    if (edit.index > static_cast<std::int64_t>(max_value_bytes)) return Outcome::too_large;
    const auto wanted = static_cast<std::uint32_t>(edit.index);
    const std::uint32_t kept = std::min(size, wanted);
    return splice(cell, kept, size - kept, wanted - kept, Value::zero(old.type().kind), arena);
  }
  if (edit.operation == Edit::Operation::push && old.type().kind == Kind::none) {
    const auto first = pack_list(edit.value.type().kind, {&edit.value, 1}, arena);
    return first ? cell.write(*first, arena) : Outcome::wrong_type;
  }
  const std::optional<Value> item = convert(edit.value, old.type().kind, arena);
  if (edit.operation == Edit::Operation::push) {
    return item ? splice(cell, size, 0, 1, *item, arena) : Outcome::wrong_type;
  }
  for (std::uint32_t i = 0; item && i < size; ++i) {
    if (old[i] == *item) return splice(cell, i, 1, 0, {}, arena);
  }
  return Outcome::unchanged;
}

}  // namespace

std::optional<std::uint32_t> item_position(const Value& collection, std::int64_t index,
                                           std::int64_t column) {
  if (collection.type().shape != Shape::grid) {
    if (column != Edit::whole || index < 0 || index >= collection.size()) return std::nullopt;
    return static_cast<std::uint32_t>(index);
  }
  if (index < 0 || index >= collection.rows() || column < 0 || column >= collection.columns()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(index * collection.columns() + column);
}

std::optional<Value> concatenate(const Value& a, const Value& b, Arena& arena) {
  const std::string_view left = text_of(a, arena);
  const std::string_view right = text_of(b, arena);
  if (left.size() + right.size() > max_value_bytes) return std::nullopt;
  const std::span<char> text = arena.take<char>(left.size() + right.size());
  std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), text.begin()));
  return std::string_view(text.data(), text.size());
}

std::optional<Value> calculate(Edit::Operation operation, const Value& a, const Value& b,
                               Arena& arena) {
  const bool adding = operation == Edit::Operation::add;
  const bool scaling =
      operation == Edit::Operation::multiply || operation == Edit::Operation::divide;
  if (a.type().is_number() && b.type().is_number()) {
    const double x = a.number();
    const double y = b.number();
    return adding                                   ? x + y
           : !scaling                               ? x - y
           : operation == Edit::Operation::multiply ? x * y
                                                    : x / y;
  }
  if (a.type() == Kind::vec3 && b.type() == Kind::vec3 && !scaling) {
    return adding ? a.vec3() + b.vec3() : a.vec3() - b.vec3();
  }
  if (a.type() == Kind::vec3 && b.type().is_number() && scaling) {
    const auto factor = static_cast<float>(b.number());
    return operation == Edit::Operation::multiply ? a.vec3() * factor : a.vec3() / factor;
  }
  if (a.type().is_number() && b.type() == Kind::vec3 && operation == Edit::Operation::multiply) {
    return b.vec3() * static_cast<float>(a.number());
  }
  if ((a.type() == Kind::vec3 || b.type() == Kind::vec3) && !scaling) {
    const std::optional<Value> first = convert(a, Kind::vec3, arena);
    const std::optional<Value> second = convert(b, Kind::vec3, arena);
    return first && second ? calculate(operation, *first, *second, arena) : std::nullopt;
  }
  if (a.type() == Kind::string && b.type() == Kind::string && adding) {
    return concatenate(a, b, arena);
  }
  // An entry may hold a number as text, which is how SetBlackboard writes one.
  const bool text_first = a.type() == Kind::string && b.type().is_number();
  if (text_first || (b.type() == Kind::string && a.type().is_number())) {
    if (const auto number = convert_leniently(text_first ? a : b, Kind::float64, arena)) {
      return calculate(operation, text_first ? *number : a, text_first ? b : *number, arena);
    }
  }
  return std::nullopt;
}

Outcome apply(const Edit& edit, const Cell& cell, Arena& arena) {
  const bool whole = edit.index == Edit::whole;
  if (edit.operation == Edit::Operation::set && whole) return cell.write(edit.value, arena);
  const Value old = cell.read();
  if (!old.is_set()) return Outcome::unset;
  if (edit.operation <= Edit::Operation::divide) {
    if (!whole) return edit_part(edit, cell, old, arena);
    const std::optional<Value> value = edited(edit, old, arena);
    return value ? cell.write(*value, arena) : Outcome::wrong_type;
  }
  if (edit.operation == Edit::Operation::clear) return cell.write(Value::zero(old.type()), arena);
  if (old.type().shape == Shape::list) return edit_list(edit, cell, old, arena);
  if (old.type().shape == Shape::grid && edit.operation == Edit::Operation::resize) {
    return resize_grid(edit, cell, old, arena);
  }
  return Outcome::wrong_type;
}

std::string explain(Outcome outcome, const Edit& edit, std::string_view name, Type type) {
  const std::string key = join(quote(name), " (", to_string(type), ")");
  switch (outcome) {
    case Outcome::out_of_range:
      return join("the result is no whole number that ", key, " can hold");
    case Outcome::bad_index:
      return join(key, " has no place ", edit.index,
                  edit.column == Edit::whole ? "" : join(", ", edit.column));
    case Outcome::too_large:
      return join(key, " would pass the limit of ", max_value_bytes >> 20, " MiB");
    case Outcome::unset: return join(quote(name), " is not set, and only := can create it");
    default:
      return join("the ", to_string(edit.value.type()), " ", quote(to_string(edit.value)),
                  " does not fit ", key);
  }
}

}  // namespace wits::detail
