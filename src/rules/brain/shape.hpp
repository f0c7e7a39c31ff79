#pragma once

#include <array>

#include "rules/solver/terms.hpp"
#include "wits/node.hpp"

namespace wits::rules {

/// The most positions that nested collections may add to a fact.
inline constexpr std::uint32_t max_positions = 8;

/// A fact with gaps, as ThinkEngine's templates write it:
/// `wall(map,objectIndex(Index),Index1,Value)`.
class FactShape {
 public:
  /// A gap's number: `Index1` is 0, and these two follow the positions.
  static constexpr std::uint32_t id_gap = max_positions;
  static constexpr std::uint32_t value_gap = max_positions + 1;
  /// What stands in each gap of a term that matched; empty where the shape has no such gap.
  using Match = std::array<std::string_view, value_gap + 1>;

  /// `positions` is how many of `Index1`, `Index2` and so on there are.
  static std::optional<FactShape> parse(const Text& text, std::uint32_t positions,
                                        Diagnostics& problems);

  /// Adds a fact. `fill(gap, to)` adds the term for a gap, or gives false to stop.
  template <class Fill>
  bool write(asp::Terms& to, Fill fill) const {
    for (const Piece& piece : pieces_) {
      if (!fill(piece.gap, to.append(piece.before))) return false;
    }
    to.append(end_.bytes());
    return true;
  }
  [[nodiscard]] std::optional<Match> match(asp::Term term) const;
  [[nodiscard]] bool has_gap(std::uint32_t gap) const;

  std::string text;
  std::string predicate;
  std::uint32_t arity = 0;

 private:
  friend class ShapeParser;

  struct Piece {
    std::string before;
    std::uint32_t gap;
  };

  std::vector<Piece> pieces_;
  asp::Terms end_;
};

/// A name as ThinkEngine spells it in facts: `Asteroid(Clone)` is `asteroidClone`. A dot becomes
/// `_`.
std::string name_in_facts(std::string_view name);

}  // namespace wits::rules
