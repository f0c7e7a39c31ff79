#pragma once

// Ground terms as flat bytes. Equal terms have equal bytes, in every process and on every machine.
//
// A term is its kind in one byte, and then: for a number, four bytes; for a string, a count and the
// letters; for a function, its name as a string, a count and the arguments. A count takes seven
// bits a byte, lowest first.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace wits::asp {

/// A constant is a function without arguments, and a tuple is one without a name.
enum class TermKind : std::uint8_t {
  infimum,
  number,
  string,
  function,
  negated,  ///< A function with classical negation: `-open(door)`.
  supremum,
  interval,  ///< Only in `Ranges::possible`: each number between two.
  one_of,    ///< Only in `Ranges::possible`: each of its arguments.
};

/// Terms nest no deeper than this.
inline constexpr std::uint32_t max_term_depth = 1000;

class TermList;

/// A view of one well-formed term.
class Term {
 public:
  explicit Term(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] TermKind kind() const { return static_cast<TermKind>(bytes_[0]); }
  /// A number, or an interval's first.
  [[nodiscard]] std::int32_t number() const;
  /// An interval's last number.
  [[nodiscard]] std::int32_t last() const;
  /// A string's letters, or a function's name; empty for other kinds.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::uint32_t arity() const;
  [[nodiscard]] TermList arguments() const;
  [[nodiscard]] Term argument(std::uint32_t index) const;
  [[nodiscard]] bool is(std::string_view name, std::uint32_t count) const {
    return kind() == TermKind::function && text() == name && arity() == count;
  }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  bool operator==(const Term& other) const { return bytes_ == other.bytes_; }

 private:
  std::string_view bytes_;
};

/// A view of well-formed terms that lie end to end.
class TermList {
 public:
  class Iterator {
   public:
    explicit Iterator(std::string_view rest) : rest_(rest), size_(first_size(rest)) {}
    Term operator*() const { return Term(rest_.substr(0, size_)); }
    Iterator& operator++() { return *this = Iterator(rest_.substr(size_)); }
    bool operator==(const Iterator& other) const { return rest_.size() == other.rest_.size(); }

   private:
    static std::size_t first_size(std::string_view bytes);

    std::string_view rest_;
    std::size_t size_;
  };

  explicit TermList(std::string_view bytes = {}) : bytes_(bytes) {}
  [[nodiscard]] Iterator begin() const { return Iterator(bytes_); }
  [[nodiscard]] Iterator end() const { return Iterator({}); }
  [[nodiscard]] bool empty() const { return bytes_.empty(); }

 private:
  std::string_view bytes_;
};

/// Facts, or an answer's atoms. Write each term from left to right:
/// `terms.function("at", 2).constant("frog").number(3)` adds `at(frog,3)`.
class Terms {
 public:
  /// Nothing unless `bytes` are well-formed terms.
  static std::optional<Terms> from_bytes(std::string_view bytes);

  Terms& number(std::int32_t value) {
    bytes_ += static_cast<char>(TermKind::number);
    return add_word(value);
  }
  /// clingo's strings cannot hold a NUL, so a fact with one is refused when it is solved.
  Terms& string(std::string_view text);
  Terms& constant(std::string_view name) { return function(name, 0); }
  /// The next `arity` terms are its arguments.
  Terms& function(std::string_view name, std::uint32_t arity, bool negated = false);
  Terms& infimum();
  Terms& supremum();
  Terms& interval(std::int32_t first, std::int32_t last);
  /// The next `count` terms are the alternatives.
  Terms& one_of(std::uint32_t count);
  /// Adds bytes that were written as above: whole terms, or the start that many facts share.
  Terms& append(std::string_view bytes) {
    bytes_ += bytes;
    return *this;
  }

  void clear() { bytes_.clear(); }
  void reserve(std::size_t size) { bytes_.reserve(size); }
  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] TermList::Iterator begin() const { return TermList(bytes_).begin(); }
  [[nodiscard]] TermList::Iterator end() const { return TermList().end(); }
  bool operator==(const Terms& other) const { return bytes_ == other.bytes_; }

 private:
  Terms& add_word(std::int32_t value) {
    const auto bits = static_cast<std::uint32_t>(value);
    const char word[] = {char(bits), char(bits >> 8), char(bits >> 16), char(bits >> 24)};
    bytes_.append(word, sizeof word);
    return *this;
  }
  void add_count(std::size_t count);

  std::string bytes_;
};

/// Whether `name` can be written as a constant or a function's name.
bool is_name(std::string_view name);

/// A term as clingo spells it.
std::string to_string(Term term);
/// One fact a line, each with its full stop.
std::string to_fact_file(const Terms& facts);

}  // namespace wits::asp
