#pragma once

#include "formats/yaml/document.hpp"
#include "wits/node.hpp"

namespace wits::yaml {

using Names = std::vector<std::string_view>;

/// What to say about a key that is none of `known`: a slip of YAML syntax or the nearest name.
/// Empty if there is neither.
std::string hint_for_key(std::string_view key, const Names& known);
/// `a, b or c`.
std::string one_of(const Names& names);

/// Takes values out of a document and reports those of the wrong shape. `what` names the value in
/// a message, such as `'range'` or `a state`.
class Checker {
 public:
  explicit Checker(Diagnostics& problems) : problems_(problems) {}

  [[nodiscard]] Diagnostics& problems() const { return problems_; }

  /// Whether the document is a map with `wits: 1`, or one that merely lacks it (an error too).
  /// When false, there is no sense in reading on.
  bool version(const Item& document) const;

  /// Whether it is a map, or empty. Each key outside `known` is reported.
  bool fields(const Item& item, const Names& known, std::string_view what) const;
  /// Null, and reported, if the map lacks the key.
  const Item* required(const Item& map, std::string_view key, std::string_view what) const;

  /// The entries of a map; an empty value has none.
  std::span<const Entry> entries(const Item& item, std::string_view what) const;
  /// The items of a list. An empty value has none, and anything else is a list of itself.
  static std::span<const Item> one_or_many(const Item& item);
  std::span<const Item> items(const Item& item, std::string_view what) const;

  std::optional<Text> text(const Item& item, std::string_view what) const;
  /// A scalar as written, or a list as a list literal: `[1, [2, 3]]`.
  std::optional<Text> expression(const Item& item, std::string_view what) const;
  /// The expressions of a list with `separator` between them, spaced as in the file so that a
  /// problem in the whole is reported at the right line and column.
  std::optional<Text> joined(const Item& list, std::string_view what, char separator) const;
  std::optional<double> number(const Item& item, std::string_view what) const;
  std::optional<std::int64_t> integer(const Item& item, std::string_view what, std::int64_t least,
                                      std::int64_t most) const;
  /// `true` or `false`; also `yes`, `no`, `on` and `off`, in any letter case.
  std::optional<bool> boolean(const Item& item, std::string_view what) const;
  /// The position of the value among `choices`.
  std::optional<std::size_t> choice(const Item& item, std::string_view what,
                                    const Names& choices) const;

  /// Reports "`what` must be `wanted`, not ...".
  void expected(const Item& item, std::string_view what, std::string_view wanted,
                std::string hint = {}) const;

 private:
  Diagnostics& problems_;
};

}  // namespace wits::yaml
