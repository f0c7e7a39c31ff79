#pragma once

#include "memory/spatial_index.hpp"
#include "memory/surroundings.hpp"
#include "runtime/service.hpp"

namespace wits::detail {

struct Block;
struct World;

/// Indexes, afresh in each step, the agents and noises that senses look for.
class Perception final : public Service {
 public:
  static constexpr std::string_view name = "perception";

  /// Points, and the ground near them where that is worth knowing.
  struct Field {
    explicit Field(Memory* memory) : points(memory), near(memory) {}

    SpatialIndex points;
    Surroundings near;
    bool has_near = false;
  };

  /// A point's id is its position in World::noises. Loud noises are indexed apart from quiet ones,
  /// so that one of them does not make every listener look far and wide.
  struct Noises : Field {
    using Field::Field;
    float loudest = 0;
  };

  /// One sense of vision, for one population.
  struct Lookers {
    const Pass* sense;
    const Population* population;
    std::uint32_t every;
    float usual_range;
    bool fixed_range;
  };

  explicit Perception(Memory* memory) : targets_(memory), noises_(memory), in_reach_(memory) {}

  void assign(const Service& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  void begin_step(Engine& engine) override;

  // Passes call these before the agents sense.
  void index_targets(const World& world, Symbol tag, const Lookers& lookers);
  void index_noises(const World& world, float usual_range);

  /// The embodied agents with a tag that this sense may see; a point's id is its agent's index.
  [[nodiscard]] const Field& targets(Symbol tag, const Pass* sense) const;
  [[nodiscard]] std::span<const Noises> noises() const { return {noises_.data(), noise_classes_}; }

 private:
  struct Targets {
    Symbol tag;
    const Pass* owner;  ///< Null if it holds all of them, for any sense.
    bool current;
    Field field;
  };

  Vector<Targets> targets_;
  Vector<Noises> noises_;
  std::size_t noise_classes_ = 0;
  Surroundings in_reach_;
};

/// The agents of a block that look in this step, when each looks every so many.
AgentBits looking_now(const Block& block, std::int64_t tick, std::uint32_t every);

/// Those of some agents of a block whom `near` may include.
AgentBits within(const Surroundings& near, const World& world, const Block& block,
                 const AgentBits& agents);

}  // namespace wits::detail
