#pragma once

#include "insight/json.hpp"
#include "wits/recording.hpp"

namespace wits::studio {

using insight::Json;
using Numbers = std::vector<std::pair<std::string, double>>;

struct ActionLook {
  std::string name;
  std::string color;
  bool is_pose = false;  ///< It shows only while no other action runs.
};

/// How the agents of a runtime are shown. As it is, it shows a game: one kind for each brain.
/// It never changes, so any thread may use it.
class Backdrop {
 public:
  virtual ~Backdrop() = default;

  /// A place among the `kinds` of `describe`; nothing leaves the brain's agents out.
  [[nodiscard]] virtual std::optional<std::uint32_t> kind_of(const Runtime& runtime,
                                                             std::uint32_t population) const;
  [[nodiscard]] virtual std::vector<ActionLook> actions(const Runtime& runtime) const;
  /// It differs whenever `describe` does.
  [[nodiscard]] virtual std::uint32_t revision(const Runtime& runtime) const;
  /// The API's Scene.
  [[nodiscard]] virtual Json describe(const Runtime& runtime) const;
  /// NaN for one that has no value.
  [[nodiscard]] virtual Numbers metrics(const Runtime& /*runtime*/) const { return {}; }

 protected:
  /// A Scene with these kinds, and with no map and no commands.
  [[nodiscard]] Json bare_scene(const Runtime& runtime, Json kinds,
                                std::span<const Brain> brains) const;
};

/// What a kind's entry in a Scene says of its brain.
Json traits_of(const Brain& brain);
Json point_json(Vec3 point);

/// All that Studio reads agents from. It never looks into a runtime that a game is stepping.
struct Footage {
  /// The nearest tick that it has; the last if none is asked for.
  [[nodiscard]] std::uint64_t nearest(std::optional<std::uint64_t> tick) const {
    return std::clamp(tick.value_or(recording.last_tick()), first_tick(), recording.last_tick());
  }
  [[nodiscard]] std::uint64_t first_tick() const { return recording.keyframes().front(); }

  Recording recording;
  std::shared_ptr<const Backdrop> backdrop;
  std::string run;
};

}  // namespace wits::studio
