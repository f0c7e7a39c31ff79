#include "rules/brain/shape.hpp"

#include <algorithm>
#include <charconv>

#include "core/syntax.hpp"
#include "core/text.hpp"

namespace wits::rules {
namespace {

constexpr std::uint32_t max_shape_depth = 100;

bool is_shape_letter(char c) { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }
bool is_shape_word_part(char c) { return is_shape_letter(c) || c == '_' || (c >= '0' && c <= '9'); }

}  // namespace

class ShapeParser {
 public:
  ShapeParser(const Text& source, std::uint32_t positions, Diagnostics& problems)
      : source_(source), rest_(source.text), positions_(positions), problems_(problems) {}

  std::optional<FactShape> whole() {
    Tree tree;

    if (!term(tree, 0)) return std::nullopt;
    const std::string_view all(source_.text.data(), rest_.data());
    take('.');
    if (!trim(rest_).empty() || tree.name.empty()) {
      fail("expected one fact");
      return std::nullopt;
    }
    shape_.text = trim(all);
    shape_.predicate = tree.name;
    shape_.arity = static_cast<std::uint32_t>(tree.arguments.size());
    flatten(tree);
    return std::move(shape_);
  }

 private:
  /// A function, a gap or a plain value.
  struct Tree {
    std::string_view name;
    std::vector<Tree> arguments;
    std::optional<std::uint32_t> gap;
    asp::Terms value;
  };

  bool fail(std::string cause) {
    const auto offset = static_cast<std::uint32_t>(rest_.data() - source_.text.data());
    problems_.error(locate(source_.text, source_.where, offset), std::move(cause),
                    "write it like 'wall(map,objectIndex(Index),Index1,Index2,Value)'");
    return false;
  }

  bool take(char mark) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool term(Tree& tree, std::uint32_t depth) {
    if (depth > max_shape_depth)
      return fail(join("a fact nests deeper than the limit of ", max_shape_depth));
    if (take('"')) return quoted(tree);
    int number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error == std::errc::result_out_of_range) return fail("this integer does not fit 32 bits");
    if (error == std::errc()) {
      rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
      tree.value.number(number);
      return true;
    }
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_shape_word_part));
    if (word.empty()) return fail("expected a name, a number or a string");
    if (asp::is_name(word)) {
      tree.name = word;
    } else if (!variable(tree, word)) {
      return false;
    }
    rest_.remove_prefix(word.size());
    if (tree.gap || !take('(')) return true;
    do {
      if (!term(tree.arguments.emplace_back(), depth + 1)) return false;
    } while (take(','));
    return take(')') || fail("expected ',' or ')'");
  }

  bool quoted(Tree& tree) {
    const std::size_t end = rest_.find_first_of("\"\\");
    if (end == std::string_view::npos || rest_[end] != '"') {
      return fail("a string here must end with a quote, and hold no backslash");
    }
    tree.value.string(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return true;
  }

  bool variable(Tree& tree, std::string_view word) {
    if (word == "Index") tree.gap = FactShape::id_gap;
    if (word == "Value") tree.gap = FactShape::value_gap;
    std::string known = "Index";
    for (std::uint32_t position = 0; position < positions_; ++position) {
      if (word == join("Index", position + 1)) tree.gap = position;
      known += join(", Index", position + 1);
    }
    return tree.gap || fail(join(quote(word), " is none of ", known, " and Value"));
  }

  void flatten(const Tree& tree) {
    if (tree.gap) {
      shape_.pieces_.push_back({std::string(shape_.end_.bytes()), *tree.gap});
      shape_.end_.clear();
    } else if (tree.name.empty()) {
      shape_.end_.append(tree.value.bytes());
    } else {
      shape_.end_.function(tree.name, static_cast<std::uint32_t>(tree.arguments.size()));
      for (const Tree& argument : tree.arguments) flatten(argument);
    }
  }

  const Text& source_;
  std::string_view rest_;
  std::uint32_t positions_;
  Diagnostics& problems_;
  FactShape shape_;
};

std::optional<FactShape> FactShape::parse(const Text& text, std::uint32_t positions,
                                          Diagnostics& problems) {
  return ShapeParser(text, positions, problems).whole();
}

std::optional<FactShape::Match> FactShape::match(asp::Term term) const {
  Match found;
  std::string_view rest = term.bytes();
  for (const Piece& piece : pieces_) {
    if (!rest.starts_with(piece.before)) return std::nullopt;
    rest.remove_prefix(piece.before.size());
    found[piece.gap] = (*asp::TermList(rest).begin()).bytes();
    rest.remove_prefix(found[piece.gap].size());
  }
  return rest == end_.bytes() ? std::optional(found) : std::nullopt;
}

bool FactShape::has_gap(std::uint32_t gap) const {
  return std::ranges::count(pieces_, gap, &Piece::gap) != 0;
}

std::string name_in_facts(std::string_view name) {
  std::string spelt;
  for (const char letter : name) {
    if (spelt.empty()) {
      if (is_shape_letter(letter)) spelt += lower_case(letter);
    } else if (letter == '.' || is_shape_word_part(letter)) {
      spelt += letter == '.' ? '_' : letter;
    }
  }
  return spelt;
}

}  // namespace wits::rules
