#pragma once

#include "stage/play/world.hpp"

namespace wits::stage {

/// A runtime on the side, in which one brain ticks once on a copy of the scene's global keys.
/// That works out expressions between ticks without changing the scene.
class Desk {
 public:
  Desk(const Runtime& scene, std::uint64_t seed, const Brain& brain, Log log);

  /// Writes a key of the brain, if it has one of this name that takes the value.
  void set(std::string_view key, const Value& value);
  /// Ticks the brain at the scene's time, and gives its instructions.
  std::span<const Instruction> work();
  /// Writes the global keys that the brain changed to the scene.
  void hand_in(World& world) const;

 private:
  const Runtime& scene_;
  Brain brain_;
  Runtime runtime_;
  Agent clerk_;
};

}  // namespace wits::stage
