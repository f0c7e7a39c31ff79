#pragma once

#include "memory/spatial_index.hpp"
#include "runtime/service.hpp"

namespace wits::detail {

struct World;

/// Indexes, afresh in each step, the agents and noises that senses look for.
class Perception final : public Service {
 public:
  explicit Perception(Memory* memory) : tagged_(memory), noises_(memory) {}

  void assign(const Service& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  void begin_step(Engine& engine) override;

  /// Passes call these before the agents sense. The first call of a step chooses the cell size.
  void index_tag(const World& world, Symbol tag, float usual_range);
  void index_noises(const World& world, float usual_range);

  /// The embodied agents that have a tag; a point's id is its agent's index.
  [[nodiscard]] const SpatialIndex& tagged(Symbol tag) const;
  /// A point's id is its position in World::noises. Loud noises are indexed apart from quiet ones,
  /// so that one of them does not make every listener look far and wide.
  struct Noises {
    SpatialIndex index;
    float loudest = 0;
  };
  [[nodiscard]] std::span<const Noises> noises() const { return {noises_.data(), noise_classes_}; }

 private:
  struct Tagged {
    Symbol tag;
    bool current;
    SpatialIndex index;
  };

  Vector<Tagged> tagged_;
  Vector<Noises> noises_;
  std::size_t noise_classes_ = 0;
};

}  // namespace wits::detail
