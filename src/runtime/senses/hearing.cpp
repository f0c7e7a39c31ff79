#include "runtime/engine.hpp"
#include "runtime/senses/sense.hpp"
#include "wits/senses.hpp"

namespace wits {
namespace detail {
namespace {

class Hearing final : public Sense {
 public:
  Hearing(Compiler& compiler, const Bound& bound)
      : Sense(compiler, bound), threshold_(setting(compiler, bound["threshold"])) {}

  void begin_step(Engine& engine, const Population& population) const override {
    engine.service<Perception>(population, service_).index_noises(engine.world, usual_range_);
  }

  void sense(Worker& worker) const override {
    const auto noises = worker.service<Perception>(service_).noises();
    const AgentBits& alive = worker.block->alive;
    AgentBits near{};
    for (const Perception::Noises& alike : noises)
      add_bits(near, in_range(worker, alive, alike, alike.loudest));
    each_concerned(worker, alive, near, [&](bool is_near) {
      const Heard heard = is_near ? listen(worker, noises) : Heard();
      if (heard.count != 0 || !is_blank(worker)) remember(worker, heard);
    });
  }

 private:
  struct Heard {
    int count = 0;
    std::uint32_t loudest_noise = 0;
    float loudest = 0;
    /// In fixed point, whose sum does not depend on the order in which noises are found.
    std::int64_t total = 0;
  };
  static constexpr double fixed_one = 0x1p24;
  static constexpr float deafening = 1e3F;

  Heard listen(Worker& worker, std::span<const Perception::Noises> noises) const {
    Heard heard;
    for (const Perception::Noises& alike : noises) {
      if (alike.points.empty()) continue;
      const auto range = static_cast<float>(range_(worker));
      const auto consider = [&](const SpatialIndex::Point& point, float squared) {
        const Noise& noise = worker.world->noises[point.id];
        const float arriving = std::min(noise.loudness - std::sqrt(squared) / range, deafening);
        if (!(arriving > 0 && arriving > threshold_(worker)) || noise.source == worker.agent())
          return;
        if (!of_.empty() && std::ranges::count(of_, noise.kind) == 0) return;
        ++heard.count;
        heard.total += static_cast<std::int64_t>(arriving * fixed_one);
        if (std::pair(-arriving, point.id) < std::pair(-heard.loudest, heard.loudest_noise)) {
          heard.loudest = arriving;
          heard.loudest_noise = point.id;
        }
      };
      alike.points.each_within(worker.world->position(worker.index), range * alike.loudest,
                               consider);
    }
    return heard;
  }

  void remember(Worker& worker, const Heard& heard) const {
    const RecordHeader& header = worker.header();
    // An agent that ticks only now and then keeps `sensed` until it has had a tick.
    const bool had_tick = (worker.tick + header.interval - 1) % header.interval == header.phase;
    const bool now = heard.count != 0 || (!had_tick && get<bool>(worker, sensed));
    const float left = faded(worker, worker.dt);
    const bool blank = left == 0 && (had_tick || !get<bool>(worker, sensed));
    put(worker, sensed, now);
    put(worker, count, (blank ? 0 : std::min(get<int>(worker, count), 1 << 30)) + heard.count);
    put(worker, strength, left + static_cast<float>(static_cast<double>(heard.total) / fixed_one));
    if (heard.count == 0) return;
    put(worker, target, worker.world->noises[heard.loudest_noise].source);
    put(worker, position, worker.world->noises[heard.loudest_noise].position);
  }

  NumberInput threshold_;
};

}  // namespace

const NodeKind& hearing_kind() {
  static const NodeKind kind{.name = "hearing",
                             .parameters = {Parameter("of", word_type).or_none(),
                                            {"range", Kind::float32, "20"},
                                            {"fade", Kind::float64, "3"},
                                            {"threshold", Kind::float32, "0"}},
                             .declare = Sense::declare,
                             .install = Sense::install<Hearing>};
  return kind;
}

}  // namespace detail

Node senses::hearing(Text name, const Hearing& settings) {
  const auto& [of, range, fade, threshold] = settings;
  return detail::sense_node(detail::hearing_kind(), std::move(name), {of, range, fade, threshold});
}

}  // namespace wits
