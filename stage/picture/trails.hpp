#pragma once

#include <deque>

#include "stage/play/stage.hpp"

namespace wits::stage {

/// The recent paths of some of the walkers in a view, for a picture. Its cost does not grow with
/// the scene or with the length of the run.
class Trails {
 public:
  static constexpr std::uint32_t seconds_kept = 30;

  struct Mark {
    Vec3 position;
    std::uint32_t action;  ///< What it was doing on the way here.
  };
  struct Trail {
    Agent agent;
    std::uint32_t archetype;
    std::deque<Mark> marks;
  };

  /// Chooses the view and whom to follow.
  explicit Trails(const Stage& stage);

  /// Call it after each tick.
  void follow(const Stage& stage);

  /// The whole map, or a part of it if it has too much on it to make out.
  [[nodiscard]] const Area& view() const { return view_; }
  [[nodiscard]] std::span<const Trail> all() const { return trails_; }

 private:
  void recruit(const Stage& stage);

  Area view_;
  bool whole_;  ///< Then the view grows with the map.
  std::vector<Trail> trails_;
};

}  // namespace wits::stage
