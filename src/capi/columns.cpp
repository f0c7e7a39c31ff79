// Bulk access. Arrays that lie end to end go straight to the runtime; others are packed first.

#include "capi/keys.hpp"
#include "core/packing.hpp"

namespace wits::capi {
namespace {

/// The most keys that are written in one visit to an agent.
constexpr std::size_t max_row_keys = 32;

/// A column whose key, kind and pointers were checked, with its strides filled in.
struct Column {
  FoundKey key;
  Kind kind = Kind::none;
  std::size_t count = 0;
  const std::byte* agents = nullptr;
  std::size_t agent_stride = 0;
  std::byte* values = nullptr;
  std::size_t value_stride = 0;
  std::size_t value_size = 0;

  [[nodiscard]] Agent agent(std::size_t i) const {
    return detail::load<Agent>(agents + i * agent_stride);
  }
  [[nodiscard]] std::byte* value(std::size_t i) const { return values + i * value_stride; }
};

template <class T>
bool lies_as_array(const std::byte* first, std::size_t stride, std::size_t per_row = 1) {
  return stride == per_row * sizeof(T) && reinterpret_cast<std::uintptr_t>(first) % alignof(T) == 0;
}

/// A host's bool may be any byte, but C++'s may not.
bool are_bools(const std::byte* bytes, std::size_t count) {
  std::uint64_t seen = 0;
  std::size_t i = 0;
  for (; i + sizeof seen <= count; i += sizeof seen) seen |= detail::load<std::uint64_t>(bytes + i);
  for (; i < count; ++i) seen |= static_cast<std::uint64_t>(bytes[i]);
  return (seen & 0xFEFEFEFEFEFEFEFE) == 0;
}

/// Calls `visit` with a value of the C++ type of a kind from bool to entity.
template <class Visit>
Error with_type(Kind kind, const Visit& visit) {
  switch (kind) {
    case Kind::boolean: return visit(bool{});
    case Kind::int32: return visit(int{});
    case Kind::float32: return visit(float{});
    case Kind::float64: return visit(double{});
    case Kind::vec3: return visit(Vec3{});
    case Kind::symbol: return visit(Symbol{});
    default: return visit(Agent{});
  }
}

/// One call's reading or writing.
class Bulk {
 public:
  Bulk(const Instance& wits, RuntimeObject& object) : wits_(wits), object_(object) {}

  void get(const wits_column& given) {
    Column column;
    if (!check(given, column)) {
      for (std::size_t i = 0; i < column.count; ++i)
        std::memset(column.value(i), 0, column.value_size);
    } else if (column.kind == Kind::any) {
      get_values(column);
    } else {
      fail(to_c(with_type(column.kind, [&]<class T>(T) { return get_plain<T>(column); })));
    }
  }

  /// Writes the first column and those that share its rows. Gives how many that were.
  std::size_t set(std::span<const wits_column> given) {
    Column column;
    if (!check(given.front(), column)) return 1;
    if (column.kind == Kind::any) return set_values(column), 1;
    std::array<FoundKey, max_row_keys> keys{column.key};
    std::size_t width = 1;
    while (width < std::min(given.size(), keys.size()) &&
           is_field(given.front(), given[width], width * column.value_size, keys[width])) {
      ++width;
    }
    const auto row = std::span(keys).first(width);
    fail(to_c(with_type(column.kind, [&]<class T>(T) { return set_plain<T>(column, row); })));
    return width;
  }

  [[nodiscard]] wits_error finish() const {
    if (!why_.empty()) refuse(first_, why_);
    return first_;
  }

 private:
  bool fail(wits_error error, std::string why = {}) {
    if (first_ == WITS_OK) why_ = std::move(why);
    first_.add(error);
    return false;
  }

  /// After a failure, `column` still has the values that could be found.
  bool check(const wits_column& given, Column& column) {
    const auto kind = static_cast<Kind>(std::min<wits_kind>(given.kind, WITS_KIND_ANY));
    const std::size_t size = given.kind == WITS_KIND_ANY ? sizeof(wits_value) : item_size(kind);
    if (size == 0)
      return fail(WITS_ERROR_INVALID, "a column's kind is none from bool to entity, nor any");
    if (given.count > UINT32_MAX) return fail(WITS_ERROR_OUT_OF_RANGE);
    if (given.count != 0 && (given.agents == nullptr || given.values == nullptr)) {
      return fail(WITS_ERROR_NULL, "a column's agents or values are null");
    }
    if ((given.value_stride != 0 && given.value_stride < size) ||
        (given.agent_stride != 0 && given.agent_stride < sizeof(Agent))) {
      return fail(WITS_ERROR_INVALID, "a column's stride is less than the size of its items");
    }
    column = {.kind = kind,
              .count = given.count,
              .agents = reinterpret_cast<const std::byte*>(given.agents),
              .agent_stride = given.agent_stride != 0 ? given.agent_stride : sizeof(Agent),
              .values = static_cast<std::byte*>(given.values),
              .value_stride = given.value_stride != 0 ? given.value_stride : size,
              .value_size = size};
    if (const wits_error error = find_key(wits_, given.key, column.key)) return fail(error);
    return kind == Kind::any || column.key.holds(kind) ||
           fail(WITS_ERROR_WRONG_TYPE, mismatch(column.key, kind));
  }

  /// Whether `next` is a good column whose values lie `offset` bytes into the rows of `first`.
  bool is_field(const wits_column& first, const wits_column& next, std::size_t offset,
                FoundKey& key) const {
    const auto address = [](const void* at) { return reinterpret_cast<std::uintptr_t>(at); };
    return address(next.values) == address(first.values) + offset && next.agents == first.agents &&
           next.kind == first.kind && next.count == first.count &&
           next.agent_stride == first.agent_stride && next.value_stride == first.value_stride &&
           offset + item_size(static_cast<Kind>(next.kind)) <= first.value_stride &&
           find_key(wits_, next.key, key) == WITS_OK && key.holds(static_cast<Kind>(next.kind));
  }

  std::span<const Agent> agents_of(const Column& column) {
    if (lies_as_array<Agent>(column.agents, column.agent_stride)) {
      return {reinterpret_cast<const Agent*>(column.agents), column.count};
    }
    // Columns mostly share their agents.
    if (packed_.agents != column.agents || packed_.agent_stride != column.agent_stride ||
        packed_.count != column.count) {
      packed_ = column;
      object_.packed_agents.resize(column.count);
      Agent* const agents = object_.packed_agents.data();
      for (std::size_t i = 0, count = column.count; i < count; ++i) agents[i] = column.agent(i);
    }
    return std::span(object_.packed_agents).first(column.count);
  }

  template <class T>
  std::span<T> room_for(std::size_t count) {
    object_.packed_values.reset();
    return object_.packed_values.take<T>(count);
  }

  template <class T>
  Error get_plain(const Column column) {
    const bool direct = lies_as_array<T>(column.values, column.value_stride);
    const std::span<T> values = direct
                                    ? std::span(reinterpret_cast<T*>(column.values), column.count)
                                    : room_for<T>(column.count);
    const Error error = object_.runtime->get(agents_of(column), column.key.as<T>(), values);
    for (std::size_t i = 0; !direct && i < column.count; ++i)
      detail::store(column.value(i), values[i]);
    packed_ = {};  // What was read may be the agents of a later column.
    // An `any` key that holds something else, or nothing, is told apart only here.
    const bool is_loose = error == Error::unknown_key && column.key.info().type == Kind::any;
    return is_loose ? Error::wrong_type : error;
  }

  template <class T>
  std::span<const T> rows_of(const Column column, std::size_t width) {
    const std::size_t total = column.count * width;
    if (lies_as_array<T>(column.values, column.value_stride, width) &&
        (!std::same_as<T, bool> || are_bools(column.values, total))) {
      return {reinterpret_cast<const T*>(column.values), total};
    }
    const std::span<T> rows = room_for<T>(total);
    for (std::size_t k = 0; k < width; ++k) {
      for (std::size_t i = 0; i < column.count; ++i) {
        const std::byte* const field = column.value(i) + k * sizeof(T);
        if constexpr (std::same_as<T, bool>) {
          rows[i * width + k] = *field != std::byte{0};
        } else {
          rows[i * width + k] = detail::load<T>(field);
        }
      }
    }
    return rows;
  }

  template <class T>
  Error set_plain(const Column& column, std::span<const FoundKey> row) {
    Runtime& runtime = *object_.runtime;
    const std::span<const T> values = rows_of<T>(column, row.size());
    if (row.size() == 1) return runtime.set(agents_of(column), column.key.as<T>(), values);
    std::array<Key<T>, max_row_keys> keys;
    for (std::size_t k = 0; k < row.size(); ++k) keys[k] = row[k].as<T>();
    return runtime.set<T>(agents_of(column), std::span(keys).first(row.size()), values);
  }

  void get_values(const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) {
      Value held;
      first_.add(get_of_agent(*object_.runtime, column.agent(i), column.key, held));
      detail::store(column.value(i), to_c(held));
    }
  }

  void set_values(const Column& column) {
    for (std::size_t i = 0; i < column.count; ++i) {
      first_.add(set_of_agent(*object_.runtime, column.agent(i), column.key,
                              detail::load<wits_value>(column.value(i))));
    }
  }

  const Instance& wits_;
  RuntimeObject& object_;
  Column packed_;  ///< The column whose agents RuntimeObject::packed_agents holds.
  FirstError first_;
  std::string why_;
};

}  // namespace
}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_get_columns(wits_runtime runtime, const wits_column* columns, size_t count) {
  return run(runtime.instance, [&](Instance& wits) {
    Bulk bulk(wits, wits.get<RuntimeObject>(runtime));
    for (const wits_column& column : array_of(columns, count, "columns")) bulk.get(column);
    return bulk.finish();
  });
}

wits_error wits_set_columns(wits_runtime runtime, const wits_column* columns, size_t count) {
  return run(runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(runtime);
    object.own();
    Bulk bulk(wits, object);
    for (auto rest = array_of(columns, count, "columns"); !rest.empty();) {
      rest = rest.subspan(bulk.set(rest));
    }
    return bulk.finish();
  });
}
