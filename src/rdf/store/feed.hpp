#pragma once

#include <cstdint>
#include <string_view>

namespace wits::rdf {

/// Hands a text to serd byte by byte, and follows its tokens just enough to tell what serd does
/// not: where a term started, and how deep the brackets are.
class Feed {
 public:
  Feed(std::string_view text, bool is_line_based) : text_(text), is_line_based_(is_line_based) {}

  /// False at the end of the text, or when it nests too deep.
  bool give(char& byte);
  /// After an error, moves to the next statement that stands outside all brackets, if any.
  bool recover();

  /// The byte that serd is looking at.
  [[nodiscard]] std::size_t position() const { return followed_; }
  /// Where the object that serd has just read starts.
  [[nodiscard]] std::size_t object_start() const { return is_line_based_ ? third_term_ : term_; }
  /// Where the last term starts that serd has read, or is reading.
  [[nodiscard]] std::size_t term_start() const { return term_; }
  [[nodiscard]] bool is_too_deep() const;

 private:
  enum class State : std::uint8_t { between, word, iri, string, comment };

  void follow();
  void follow_string(char letter);
  void follow_between(char letter);
  void start_term();

  std::string_view text_;
  bool is_line_based_;
  std::size_t given_ = 0;
  std::size_t followed_ = 0;  // One behind, since serd looks one byte ahead.
  std::size_t skip_ = 0;
  std::size_t marked_ = 0;
  State state_ = State::between;
  std::string_view quotes_;
  char last_ = 0;  // Outside comments, and not a space.
  std::size_t depth_ = 0;
  std::size_t term_ = 0;
  std::size_t third_term_ = 0;
  unsigned terms_on_line_ = 0;
};

}  // namespace wits::rdf
