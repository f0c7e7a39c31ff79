#include "capi/handles.hpp"
#include "core/packing.hpp"

namespace wits::capi {
namespace {

// These numbers are promised, and C++'s are cast to them.
static_assert(WITS_KIND_BOOL == int(Kind::boolean) && WITS_KIND_INT == int(Kind::int32) &&
              WITS_KIND_FLOAT == int(Kind::float32) && WITS_KIND_DOUBLE == int(Kind::float64) &&
              WITS_KIND_VEC3 == int(Kind::vec3) && WITS_KIND_SYMBOL == int(Kind::symbol) &&
              WITS_KIND_ENTITY == int(Kind::entity) && WITS_KIND_STRING == int(Kind::string) &&
              WITS_KIND_ANY == int(Kind::any) && WITS_SHAPE_GRID == int(Shape::grid));
static_assert(WITS_RUNNING == int(Status::running) && WITS_SUCCESS == int(Status::success) &&
              WITS_FAILURE == int(Status::failure) && WITS_SKIPPED == int(Status::skipped));
static_assert(WITS_SKIP == int(Readiness::skip) && WITS_WAIT == int(Readiness::wait) &&
              WITS_ABORT == int(Readiness::abort) && WITS_SCOPE_GROUP == int(Scope::group) &&
              WITS_SCOPE_GLOBAL == int(Scope::global));
static_assert(sizeof(wits_value) == 24 && sizeof(bool) == 1);

constexpr std::size_t end_size = sizeof(std::uint32_t);

/// Whether each text ends after the one before it, and the last where the contents do.
bool are_packed_texts(std::span<const std::byte> bytes, std::size_t count) {
  std::size_t last = count * end_size;
  if (count > bytes.size() / end_size) return false;
  for (std::size_t i = 0; i < count; ++i) {
    const auto end = detail::load<std::uint32_t>(bytes.data() + i * end_size);
    if (end < last) return false;
    last = end;
  }
  return last == bytes.size();
}

bool are_items(Kind kind, std::span<const std::byte> bytes, std::uint32_t count) {
  if (kind == Kind::string) return are_packed_texts(bytes, count);
  if (std::uint64_t{count} * item_size(kind) != bytes.size()) return false;
  return kind != Kind::boolean ||
         std::ranges::all_of(bytes, [](std::byte truth) { return truth <= std::byte{1}; });
}

/// With `thorough`, it looks at each item.
wits_error contents_from_c(const wits_value& value, Type type, bool thorough, Value& converted) {
  const auto& [count, columns, data] = value.as.contents;
  if (value.size > max_value_bytes) return WITS_ERROR_OUT_OF_RANGE;
  if (value.size != 0 && data == nullptr) return WITS_ERROR_NULL;
  const std::span bytes(static_cast<const std::byte*>(data), value.size);
  if (!type.is_collection()) {
    converted = {type, bytes, 0, 0};
    return WITS_OK;
  }
  const std::uint64_t least = type.kind == Kind::string ? end_size : item_size(type.kind);
  const bool is_grid = type.shape == Shape::grid && count != 0;
  if (count * least > value.size || (thorough && !are_items(type.kind, bytes, count)) ||
      (is_grid && (columns == 0 || count % columns != 0))) {
    return WITS_ERROR_INVALID;
  }
  converted = {type, bytes, count, is_grid ? columns : 0};
  return WITS_OK;
}

}  // namespace

std::optional<Type> from_c(wits_type type) {
  if (type.kind > WITS_KIND_ANY || type.shape > WITS_SHAPE_GRID) return std::nullopt;
  if (type.shape != WITS_SHAPE_SINGLE && type.kind == WITS_KIND_ANY) return std::nullopt;
  return Type(static_cast<Kind>(type.kind), static_cast<Shape>(type.shape));
}

wits_error to_c(Error error) {
  switch (error) {
    case Error::none: return WITS_OK;
    case Error::stale_agent: return WITS_ERROR_STALE_AGENT;
    case Error::unknown_key: return WITS_ERROR_UNKNOWN_KEY;
    case Error::unknown_event: return WITS_ERROR_UNKNOWN_EVENT;
    case Error::wrong_type: return WITS_ERROR_WRONG_TYPE;
    case Error::out_of_range: return WITS_ERROR_OUT_OF_RANGE;
    case Error::stale_ticket: return WITS_ERROR_STALE_TICKET;
    case Error::in_step: return WITS_ERROR_IN_CALLBACK;
    default: return WITS_ERROR_INVALID;
  }
}

wits_location to_c(const Location& where) {
  return {where.file ? where.file->c_str() : "", where.line, where.column};
}

wits_diagnostic to_c(const Diagnostic& diagnostic, const std::string& line) {
  const bool is_error = diagnostic.severity == Severity::error;
  return {to_c(diagnostic.where), diagnostic.message.c_str(), diagnostic.hint.c_str(), line.c_str(),
          std::uint32_t{is_error ? WITS_SEVERITY_ERROR : WITS_SEVERITY_WARNING}};
}

wits_value to_c(const Value& value) {
  const Type type = value.type();
  wits_value made = wits_zero(WITS_KIND_NONE);
  made.type = to_c(type);
  if (type.is_number()) {
    made.as.number = value.number();
  } else if (has_contents(type)) {
    made.size = static_cast<std::uint32_t>(value.bytes().size());
    const void* const data = value.bytes().data();
    made.as.contents = {value.size(), value.columns(), data != nullptr ? data : ""};
  } else if (type.kind == Kind::vec3) {
    made.as.vec3 = to_c(value.vec3());
  } else if (type.kind == Kind::symbol) {
    made.as.symbol = value.symbol().id;
  } else {
    made.as.entity = to_c(value.entity());
  }
  return made;
}

wits_error from_c(const wits_value& value, Value& converted) {
  const std::optional<Type> type = from_c(value.type);
  if (!type || type->kind == Kind::any) return WITS_ERROR_INVALID;
  if (has_contents(*type)) {
    // Only an empty collection, such as the expression `[]`, has no kind.
    if (type->kind == Kind::none && value.as.contents.count != 0) return WITS_ERROR_INVALID;
    return contents_from_c(value, *type, true, converted);
  }
  switch (type->kind) {
    case Kind::none: converted = {}; return WITS_OK;
    case Kind::vec3: converted = from_c(value.as.vec3); return WITS_OK;
    case Kind::symbol: converted = from_c(value.as.symbol); return WITS_OK;
    case Kind::entity: converted = from_c(value.as.entity); return WITS_OK;
    default: break;
  }
  const std::optional<Value> number = number_as(type->kind, value.as.number);
  converted = number.value_or(Value());
  return number ? WITS_OK : WITS_ERROR_OUT_OF_RANGE;
}

}  // namespace wits::capi

using namespace wits::capi;

wits_symbol wits_symbol_of(const char* name) { return name == nullptr ? 0 : wits::Symbol(name).id; }

wits_value wits_list(wits_kind kind, const void* items, size_t count) {
  const std::size_t each = kind < WITS_KIND_ANY ? item_size(static_cast<wits::Kind>(kind)) : 0;
  if (each == 0) return wits_zero(WITS_KIND_ANY);
  count = std::min(count, wits::max_value_bytes + 1);
  wits_value list = wits_zero(kind);
  list.type.shape = WITS_SHAPE_LIST;
  list.size = static_cast<std::uint32_t>(count * each);
  list.as.contents = {static_cast<std::uint32_t>(count), 0, items};
  return list;
}

wits_error wits_pack_texts(const char* const* texts, size_t count, void* room, size_t room_size,
                           wits_value* list) {
  if (list == nullptr) return WITS_ERROR_NULL;
  *list = wits_zero(WITS_KIND_NONE);
  if (count != 0 && (texts == nullptr || room == nullptr)) return WITS_ERROR_NULL;
  room_size = std::min(room_size, wits::max_value_bytes);
  if (count > room_size / end_size) return WITS_ERROR_OUT_OF_RANGE;
  auto* const bytes = static_cast<std::byte*>(room);
  std::size_t end = count * end_size;
  for (std::size_t i = 0; i < count; ++i) {
    if (texts[i] == nullptr) return WITS_ERROR_NULL;
    const std::size_t size = std::strlen(texts[i]);
    if (size > room_size - end) return WITS_ERROR_OUT_OF_RANGE;
    std::memcpy(bytes + end, texts[i], size);
    end += size;
    wits::detail::store(bytes + i * end_size, static_cast<std::uint32_t>(end));
  }
  *list = to_c(wits::Value({wits::Kind::string, wits::Shape::list}, {bytes, end},
                           static_cast<std::uint32_t>(count), 0));
  return WITS_OK;
}

wits_error wits_item(const wits_value* collection, size_t index, wits_value* item) {
  if (collection == nullptr || item == nullptr) return clear(item), WITS_ERROR_NULL;
  const wits_value given = *collection;
  *item = wits_zero(WITS_KIND_NONE);
  const std::optional<wits::Type> type = from_c(given.type);
  if (!type || !type->is_collection()) return WITS_ERROR_WRONG_TYPE;
  wits::Value items;
  if (const wits_error error = contents_from_c(given, *type, false, items)) return error;
  if (index >= items.size()) return WITS_ERROR_OUT_OF_RANGE;
  const auto* const truths = static_cast<const unsigned char*>(given.as.contents.data);
  *item = type->kind == wits::Kind::boolean ? wits_bool(truths[index] != 0) : to_c(items[index]);
  return WITS_OK;
}

wits_error wits_value_text(wits_instance* instance, const wits_value* value, wits_text* text) {
  clear(text);
  return run(instance, [&](Instance& wits) {
    *needed(text, "text") = wits.answer_text(to_string(checked(value, "the value")));
  });
}
