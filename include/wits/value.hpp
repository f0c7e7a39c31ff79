#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wits/vec3.hpp"

namespace wits {

/// A handle to an agent, which the blackboard calls an entity. It goes stale at despawning.
struct Agent {
  /// Small, and constant while the agent lives, so it can index the host's own arrays.
  /// Indices are reused, and each brain takes them in runs of 1,024.
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< 0 in the null handle.

  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Agent, Agent) = default;
};

/// A name that compares as one integer. The same text gives the same symbol everywhere.
struct Symbol {
  std::uint64_t id = 0;  ///< The text's FNV-1a hash; 0 for the empty text.

  constexpr Symbol() = default;
  explicit constexpr Symbol(std::string_view name) : id(name.empty() ? 0 : 0xCBF29CE484222325) {
    for (const char letter : name) id = (id ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  }
  friend constexpr bool operator==(Symbol, Symbol) = default;
};

enum class Kind : std::uint8_t {
  none,
  boolean,
  int32,
  float32,
  float64,
  vec3,
  symbol,
  entity,
  string,
  any,  ///< A key that takes values of every type and may be unset. No value has this kind.
};

enum class Shape : std::uint8_t { single, list, grid };

struct Type {
  Kind kind = Kind::none;
  Shape shape = Shape::single;

  constexpr Type() = default;
  constexpr Type(Kind of, Shape as = Shape::single) : kind(of), shape(as) {}

  /// Booleans count, as 0 and 1.
  [[nodiscard]] constexpr bool is_number() const {
    return shape == Shape::single && kind >= Kind::boolean && kind <= Kind::float64;
  }
  [[nodiscard]] constexpr bool is_collection() const { return shape != Shape::single; }
  friend constexpr bool operator==(Type, Type) = default;
};

/// The spelling of brain files: `bool`, `int`, `float`, `double`, `vec3`, `symbol`, `entity`,
/// `string`, `any`, `list<int>`, `grid<bool>`.
std::string to_string(Type type);
std::optional<Type> parse_type(std::string_view text);

/// Any value of the blackboard. Like a string_view, it does not own a text's or a collection's
/// contents; one read from a runtime is good until that runtime next changes.
class Value {
 public:
  constexpr Value() : number_(0) {}
  constexpr Value(bool value) : type_(Kind::boolean), number_(value ? 1 : 0) {}
  constexpr Value(int value) : type_(Kind::int32), number_(value) {}
  constexpr Value(float value) : type_(Kind::float32), number_(value) {}
  constexpr Value(double value) : type_(Kind::float64), number_(value) {}
  constexpr Value(Vec3 value) : type_(Kind::vec3), vec3_(value) {}
  constexpr Value(Symbol value) : type_(Kind::symbol), symbol_(value) {}
  constexpr Value(Agent value) : type_(Kind::entity), entity_(value) {}
  Value(std::string_view text) : Value(Kind::string, std::as_bytes(std::span(text)), 0, 0) {}
  Value(const char* text) : Value(std::string_view(text)) {}
  Value(const std::string& text) : Value(std::string_view(text)) {}
  /// A list of bool, int, float, double, Vec3, Symbol or Agent. OwnedValue makes lists of text.
  template <class T>
  Value(std::span<const T> items)
      : Value({Value(T{}).type().kind, Shape::list}, std::as_bytes(items),
              static_cast<std::uint32_t>(items.size()), 0) {}
  /// A text or a collection from its contents: its items as C++ lays them out. Those of a
  /// collection of texts come only from `bytes`, in a form that may change.
  Value(Type type, std::span<const std::byte> bytes, std::uint32_t count, std::uint32_t columns)
      : type_(type),
        bytes_(static_cast<std::uint32_t>(bytes.size())),
        contents_{bytes.data(), count, columns} {}

  /// This list's items as a grid, row by row. Empty unless `columns` divides their number.
  [[nodiscard]] Value as_grid(std::uint32_t columns) const;
  /// False, zero or empty; unset for `any`.
  static Value zero(Type type);

  [[nodiscard]] constexpr Type type() const { return type_; }
  [[nodiscard]] constexpr bool is_set() const { return type_ != Type(); }

  // Each gives zero for a value of another type.
  [[nodiscard]] constexpr double number() const { return type_.is_number() ? number_ : 0; }
  [[nodiscard]] constexpr Vec3 vec3() const { return type_ == Kind::vec3 ? vec3_ : Vec3{}; }
  [[nodiscard]] constexpr Symbol symbol() const {
    return type_ == Kind::symbol ? symbol_ : Symbol{};
  }
  [[nodiscard]] constexpr Agent entity() const { return type_ == Kind::entity ? entity_ : Agent{}; }
  [[nodiscard]] std::string_view text() const {
    if (type_ != Kind::string) return {};
    return {reinterpret_cast<const char*>(contents_.data), bytes_};
  }

  /// The number of items in a list or a grid.
  [[nodiscard]] std::uint32_t size() const { return type_.is_collection() ? contents_.count : 0; }
  [[nodiscard]] std::uint32_t columns() const {
    return type_.shape == Shape::grid ? contents_.columns : 0;
  }
  [[nodiscard]] std::uint32_t rows() const { return columns() == 0 ? 0 : size() / columns(); }
  /// An item, counting a grid row by row; unset past the end.
  Value operator[](std::size_t index) const;
  /// The packed contents of a text or a collection.
  [[nodiscard]] std::span<const std::byte> bytes() const {
    if (bytes_ == 0) return {};
    return {contents_.data, bytes_};
  }

  /// Exact equality; numbers of different kinds compare by value.
  friend bool operator==(const Value& a, const Value& b);

 private:
  struct Contents {
    const std::byte* data;
    std::uint32_t count;
    std::uint32_t columns;
  };

  Type type_;
  std::uint32_t bytes_ = 0;
  union {
    double number_;
    Vec3 vec3_;
    Symbol symbol_;
    Agent entity_;
    Contents contents_;
  };
};

/// A Value that keeps its own copy of the contents.
class OwnedValue {
 public:
  OwnedValue() = default;
  OwnedValue(const Value& value);
  /// A list of `kind`; nothing if an item does not convert to it.
  static std::optional<OwnedValue> list(Kind kind, std::span<const Value> items);

  [[nodiscard]] Value view() const;
  operator Value() const { return view(); }

 private:
  Value value_;
  std::vector<std::byte> contents_;
};

/// For people: `3`, `true`, `(1, 0, 2)`, `[1, 2]`, or the text itself.
std::string to_string(const Value& value);

/// How a C++ type travels through the blackboard. Specialise it to use a type of your own as a
/// parameter or a key: give the `type` it is stored as, `from(Value)` and `to(T)`.
template <class T>
struct ValueTraits;

template <class T>
requires std::same_as<T, bool> || std::same_as<T, int> || std::floating_point<T>
struct ValueTraits<T> {
  static constexpr Type type = Value(T{}).type();
  static T from(const Value& value) { return static_cast<T>(value.number()); }
  static Value to(T value) { return value; }
};

template <class T>
requires std::is_enum_v<T>
struct ValueTraits<T> {
  static constexpr Type type = Kind::int32;
  static T from(const Value& value) { return static_cast<T>(static_cast<int>(value.number())); }
  static Value to(T value) { return static_cast<int>(value); }
};

template <>
struct ValueTraits<Vec3> {
  static constexpr Type type = Kind::vec3;
  static Vec3 from(const Value& value) { return value.vec3(); }
  static Value to(Vec3 value) { return value; }
};

template <>
struct ValueTraits<Symbol> {
  static constexpr Type type = Kind::symbol;
  static Symbol from(const Value& value) { return value.symbol(); }
  static Value to(Symbol value) { return value; }
};

template <>
struct ValueTraits<Agent> {
  static constexpr Type type = Kind::entity;
  static Agent from(const Value& value) { return value.entity(); }
  static Value to(Agent value) { return value; }
};

template <class T>
requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct ValueTraits<T> {
  static constexpr Type type = Kind::string;
  static T from(const Value& value) { return T(value.text()); }
  static Value to(const T& value) { return value; }
};

template <class T>
struct ValueTraits<std::span<const T>> {
  static constexpr Type type{Value(T{}).type().kind, Shape::list};
  static std::span<const T> from(const Value& value) {
    return {reinterpret_cast<const T*>(value.bytes().data()), value.size()};
  }
  static Value to(std::span<const T> items) { return items; }
};

template <>
struct ValueTraits<Value> {
  static constexpr Type type = Kind::any;
  static Value from(const Value& value) { return value; }
  static Value to(const Value& value) { return value; }
};

}  // namespace wits
