// Spells values without allocating, since scripts join them to texts in warm steps.

#include <array>
#include <charconv>

#include "core/packing.hpp"
#include "core/text.hpp"

namespace wits {
namespace {

/// Writes as much as fits its room, and counts it all.
class Speller {
 public:
  explicit Speller(std::span<char> room) : room_(room) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  void spell(const Value& value) {
    if (value.type().shape == Shape::list) return items(value, 0, value.size());
    if (value.type().shape == Shape::single) return single(value);
    put("[");
    for (std::size_t row = 0; row < value.rows(); ++row) {
      put(row == 0 ? "" : ", ");
      items(value, row * value.columns(), value.columns());
    }
    put("]");
  }

 private:
  void put(std::string_view text) {
    if (size_ + text.size() <= room_.size()) std::ranges::copy(text, room_.data() + size_);
    size_ += text.size();
  }

  template <class Number>
  void put(std::string_view before, Number number) {
    std::array<char, max_number_text> digits{};
    put(before);
    if constexpr (std::floating_point<Number>) {
      put(spell_number(number, digits));
    } else {
      put({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
    }
  }

  void items(const Value& collection, std::size_t first, std::size_t count) {
    put("[");
    for (std::size_t i = 0; i < count; ++i) {
      put(i == 0 ? "" : ", ");
      single(collection[first + i]);
    }
    put("]");
  }

  void single(const Value& value) {
    switch (value.type().kind) {
      case Kind::boolean: return put(value.number() != 0 ? "true" : "false");
      case Kind::float32: return put("", static_cast<float>(value.number()));
      case Kind::int32:
      case Kind::float64: return put("", value.number());
      case Kind::vec3:
        put("(", value.vec3().x);
        put(", ", value.vec3().y);
        put(", ", value.vec3().z);
        return put(")");
      case Kind::symbol: return put("symbol ", value.symbol().id);
      case Kind::entity: return value.entity() ? put("agent ", value.entity().index) : put("none");
      case Kind::string: return put(value.text());
      default: return put("unset");
    }
  }

  std::span<char> room_;
  std::size_t size_ = 0;
};

}  // namespace

std::string_view text_of(const Value& value, Arena& arena) {
  if (value.type() == Kind::string) return value.text();
  // A text that does not fit the first room has been measured for the second.
  for (std::size_t size = max_number_text;;) {
    const std::span<char> room = arena.take<char>(size);
    Speller speller(room);
    speller.spell(value);
    size = speller.size();
    if (size <= room.size()) return {room.data(), size};
  }
}

}  // namespace wits
