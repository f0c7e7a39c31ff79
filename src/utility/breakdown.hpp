#pragma once

// For explaining: each option's score, taken apart. It is worked out from the same terms as the
// real scores, so it has the same bits.

#include "utility/compile_option.hpp"

namespace wits::utility {

struct Breakdown {
  /// The results that every option's sheet begins with.
  enum Result : std::uint8_t { score, rank, urgency, inertia, reach, first_factor };
  /// Those that follow for each factor. The last is the curve, over the `carried` source.
  enum Part : std::uint8_t { applied, output, input, from, to, curve, parts };

  struct Piece {
    FactorLabel label;
    bool per_agent;  ///< It does not depend on the target.
  };
  struct Entry {
    std::string name;
    std::uint32_t node;
    Sheet sheet;
    std::vector<Piece> pieces;
  };

  std::vector<Entry> options;
};

/// Call it once the real sheets are laid out, so that they stay as they are in the twin's brain.
std::shared_ptr<const Breakdown> break_down(Draft& draft);

enum class Occasion : std::uint8_t { decided, forced, asked };

/// Gives the witness the table of scores. Call it before the choice is begun.
void tell_scores(const Model& model, detail::Worker& worker, Choice choice, Occasion occasion);

}  // namespace wits::utility
