#pragma once

#include "memory/spatial_index.hpp"
#include "runtime/world.hpp"

namespace wits::planner {

/// Where the entities are that selectors choose from. A tag is indexed when the first job of a step
/// asks for it, so a step without requests pays nothing.
class Candidates final : public detail::Service {
 public:
  static constexpr std::string_view name = "plan_candidates";

  static constexpr float cell_size = 16;

  explicit Candidates(Memory* memory) : tags_(memory) {}

  void assign(const Service& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  void begin_step(detail::Engine& engine) override;

  /// A point's id is its agent's index.
  const detail::SpatialIndex& tagged(const detail::World& world, Symbol tag);

 private:
  struct Tagged {
    Symbol tag;
    bool current;
    detail::SpatialIndex index;
  };

  Vector<Tagged> tags_;
};

}  // namespace wits::planner
