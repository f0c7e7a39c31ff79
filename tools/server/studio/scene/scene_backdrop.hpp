#pragma once

#include "server/studio/core/backdrop.hpp"
#include "stage/scene/scene.hpp"

namespace wits::studio {

/// Shows a runtime as the scene that it plays.
class SceneBackdrop final : public Backdrop {
 public:
  /// `edition` tells it from the scene's other versions.
  SceneBackdrop(stage::Scene scene, std::span<const stage::Obstacle> obstacles,
                std::uint32_t edition);

  [[nodiscard]] std::optional<std::uint32_t> kind_of(const Runtime& runtime,
                                                     std::uint32_t population) const override;
  [[nodiscard]] std::vector<ActionLook> actions(const Runtime& runtime) const override;
  [[nodiscard]] std::uint32_t revision(const Runtime& runtime) const override;
  [[nodiscard]] Json describe(const Runtime& runtime) const override;
  [[nodiscard]] Numbers metrics(const Runtime& runtime) const override;

 private:
  [[nodiscard]] Vec3 map_size(const Runtime& runtime) const;
  [[nodiscard]] Json parameter_json(const stage::CommandParameter& parameter) const;
  [[nodiscard]] Json command_json(const stage::SceneCommand& command) const;

  stage::Scene scene_;
  std::vector<stage::Obstacle> scenery_;
  std::uint32_t edition_;
};

}  // namespace wits::studio
