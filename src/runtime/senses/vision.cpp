#include "core/math.hpp"
#include "runtime/engine.hpp"
#include "runtime/senses/sense.hpp"
#include "wits/senses.hpp"

namespace wits {
namespace detail {
namespace {

class Vision final : public Sense {
 public:
  Vision(Compiler& compiler, const Bound& bound)
      : Sense(compiler, bound), cone_(setting(compiler, bound["cone"])) {
    const Value every = compiler.expressions.constant(bound["every"], Kind::int32);
    every_ = static_cast<std::uint32_t>(std::clamp(every.number(), 1.0, 1000.0));
    if (every.is_set() && every_ != every.number())
      compiler.error(bound["every"].where, "'every' is from 1 to 1000 steps");
    if (of_.empty())
      compiler.error(bound.node.where, "vision needs something to look for",
                     "give 'of' a tag or a brain's name");
  }

  void begin_step(Engine& engine, const Population& population) const override {
    const Perception::Lookers lookers{this, &population, every_, usual_range_,
                                      range_.constant().has_value()};
    for (const Symbol tag : of_)
      engine.service<Perception>(population, service_).index_targets(engine.world, tag, lookers);
  }

  void sense(Worker& worker) const override {
    const AgentBits looking = looking_now(*worker.block, worker.tick, every_);
    AgentBits near{};
    for (const Symbol tag : of_) {
      add_bits(near, in_range(worker, looking,
                              worker.service<Perception>(service_).targets(tag, this), 1));
    }
    Cone cone;
    each_concerned(worker, looking, near, [&](bool is_near) {
      const Sighting seen = is_near ? look(worker, cone) : Sighting();
      put(worker, sensed, seen.count != 0);
      put(worker, count, seen.count);
      put(worker, strength, seen.count != 0 ? 1 : faded(worker, worker.dt * every_));
      if (seen.count == 0) return;
      put(worker, target, worker.world->agent_at(seen.index));
      put(worker, position, worker.world->position(seen.index));
    });
  }

 private:
  struct Sighting {
    int count = 0;
    std::uint32_t index = 0;
    float squared_distance = std::numeric_limits<float>::infinity();
  };

  /// Most agents have the same cone, so its cosine is worked out only when that changes.
  struct Cone {
    double degrees = 360;
    float cosine = -1;

    bool contains(double angle, Vec3 facing, Vec3 offset) {
      if (angle != degrees)
        cosine = static_cast<float>(math::cos((degrees = angle) * (math::pi / 360)));
      return degrees >= 360 || dot(facing, offset) >= cosine * length(facing) * length(offset);
    }
  };

  /// Whether an agent was seen already, under a tag before the one at `position_in_of`.
  [[nodiscard]] bool has_earlier_tag(const World& world, std::uint32_t index,
                                     std::size_t position_in_of) const {
    if (position_in_of == 0) return false;
    const std::vector<Symbol>& tags = world.blocks[index / block_size].program->tags;
    return std::ranges::find_first_of(tags, std::span(of_).first(position_in_of)) != tags.end();
  }

  Sighting look(Worker& worker, Cone& cone) const {
    const World& world = *worker.world;
    const auto& line_of_sight = worker.engine->options.line_of_sight;
    const Vec3 eye = world.position(worker.index);
    const auto range = static_cast<float>(range_(worker));
    Sighting seen;
    for (std::size_t i = 0; i < of_.size(); ++i) {
      const auto consider = [&](const SpatialIndex::Point& other, float squared) {
        if (other.id == worker.index || has_earlier_tag(world, other.id, i)) return;
        if (!cone.contains(cone_(worker), world.facing(worker.index), other.position - eye)) return;
        if (line_of_sight && !(worker.tape == nullptr ? line_of_sight(eye, other.position)
                                                      : worker.tape->sees(eye, other.position)))
          return;
        if (seen.count++ == 0 ||
            std::pair(squared, other.id) < std::pair(seen.squared_distance, seen.index)) {
          seen.squared_distance = squared;
          seen.index = other.id;
        }
      };
      worker.service<Perception>(service_)
          .targets(of_[i], this)
          .points.each_within(eye, range, consider);
    }
    return seen;
  }

  NumberInput cone_;
  std::uint32_t every_ = 1;
};

}  // namespace

const NodeKind& vision_kind() {
  static const NodeKind kind{.name = "vision",
                             .parameters = {{"of", word_type},
                                            {"range", Kind::float32, "20"},
                                            {"cone", Kind::float32, "360"},
                                            {"fade", Kind::float64, "3"},
                                            {"every", Kind::int32, "1"}},
                             .declare = Sense::declare,
                             .install = Sense::install<Vision>};
  return kind;
}

}  // namespace detail

Node senses::vision(Text name, const Vision& settings) {
  const auto& [of, range, cone, fade, every] = settings;
  return detail::sense_node(detail::vision_kind(), std::move(name), {of, range, cone, fade, every});
}

}  // namespace wits
