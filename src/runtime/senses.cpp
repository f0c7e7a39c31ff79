#include "wits/senses.hpp"

#include "core/math.hpp"
#include "core/text.hpp"
#include "runtime/compiler.hpp"
#include "runtime/engine.hpp"
#include "runtime/perception.hpp"

namespace wits {
namespace detail {
namespace {

constexpr std::array<std::pair<const char*, Kind>, 5> sense_keys = {{{".sensed", Kind::boolean},
                                                                     {".strength", Kind::float32},
                                                                     {".target", Kind::entity},
                                                                     {".position", Kind::vec3},
                                                                     {".count", Kind::int32}}};

void declare_sense(Compiler& compiler, const Node& node) {
  compiler.keys.embody(node.where);
  if (compiler.program.find_key(node.target.text + ".sensed") != no_key) {
    compiler.error(node.target.where, join("the name ", quote(node.target.text), " is taken"),
                   "rename this sense");
  }
  for (const auto& [suffix, kind] : sense_keys)
    compiler.keys.declare(node.target.text + suffix, kind, node.where);
}

std::vector<Symbol> symbols_of(const Text* words) {
  std::vector<Symbol> symbols;
  for (std::string_view rest = words == nullptr ? "" : std::string_view(words->text);
       !rest.empty();) {
    const std::size_t end = std::min(rest.find(','), rest.size());
    const Symbol word(trim(rest.substr(0, end)));
    if (word != Symbol() && std::ranges::count(symbols, word) == 0) symbols.push_back(word);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return symbols;
}

/// What vision and hearing share: their settings and their fading memory.
class Sense : public Pass {
 public:
  Sense(Compiler& compiler, const Bound& bound)
      : service_(compiler.service<Perception>()),
        of_(symbols_of(bound.find("of"))),
        range_(setting(compiler, bound["range"], &usual_range_)),
        fade_(setting(compiler, bound["fade"])) {
    for (std::size_t i = 0; i < sense_keys.size(); ++i) {
      const std::uint32_t key =
          compiler.program.find_key(bound.node.target.text + sense_keys[i].first);
      if (key != no_key) keys_[i] = compiler.program.slots[key];
    }
  }

 protected:
  enum Part : std::uint8_t { sensed, strength, target, position, count };

  /// `usual` gets the value that a new agent has, if that is known.
  static NumberInput setting(Compiler& compiler, const Text& text, float* usual = nullptr) {
    ExpressionFactory& factory = compiler.expressions.factory;
    const Expr number = compiler.expressions.number(text);
    if (number->has_effects)
      compiler.error(text.where, "a sense's setting cannot assign or draw",
                     "keep the value in a key");
    const Value known = number->is_constant     ? factory.value_of(number)
                        : number->key != no_key ? compiler.program.keys[number->key].initial.view()
                                                : Value();
    if (number->is_constant && !(known.number() >= 0))
      compiler.error(text.where, "a sense's setting cannot be negative");
    if (usual != nullptr && known.number() > 0) *usual = static_cast<float>(known.number());
    return factory.input(number);
  }

  template <class T>
  [[nodiscard]] T get(const Worker& worker, Part part) const {
    return load<T>(worker.record + keys_[part].offset);
  }

  template <class T>
  void put(Worker& worker, Part part, const T& value) const {
    if (exchange(worker.record + keys_[part].offset, value)) {
      worker.block->note_change(worker.slot(), keys_[part].bit, worker.tick);
    }
  }

  [[nodiscard]] std::uint32_t offset_of(Part part) const { return keys_[part].offset; }

  /// The memory's strength after `seconds` more of fading.
  float faded(Worker& worker, double seconds) const {
    const auto before = get<float>(worker, strength);
    if (before == 0) return 0;
    const double fade = fade_(worker);
    return fade > 0 ? static_cast<float>(std::max(0.0, before - seconds / fade)) : 0;
  }

  float usual_range_ = 16;
  std::uint32_t service_;
  std::vector<Symbol> of_;
  NumberInput range_;
  NumberInput fade_;

 private:
  std::array<KeySlot, sense_keys.size()> keys_{};
};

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
    for (const Symbol tag : of_) {
      engine.service<Perception>(population, service_).index_tag(engine.world, tag, usual_range_);
    }
  }

  void sense(Worker& worker) const override {
    const Block& block = *worker.block;
    Cone cone;
    const auto first = static_cast<std::uint32_t>((worker.tick + block.first_index) % every_);
    for (std::uint32_t slot = first; slot < block.capacity; slot += every_) {
      // Strides of several records are too long for the processor to foresee.
      const std::byte* const coming = block.record(std::min(slot + 6 * every_, block.capacity - 1));
      __builtin_prefetch(coming + offset_of(sensed), 1);
      __builtin_prefetch(coming + offset_of(strength), 1);
      if (!test_bit(block.alive, slot)) continue;
      worker.point_at(slot);
      const Sighting seen = look(worker, cone);
      put(worker, sensed, seen.count != 0);
      put(worker, count, seen.count);
      put(worker, strength, seen.count != 0 ? 1 : faded(worker, worker.dt * every_));
      if (seen.count == 0) continue;
      put(worker, target, worker.world->agent_at(seen.index));
      put(worker, position, worker.world->position(seen.index));
    }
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
        if (line_of_sight && !line_of_sight(eye, other.position)) return;
        if (seen.count++ == 0 ||
            std::pair(squared, other.id) < std::pair(seen.squared_distance, seen.index)) {
          seen.squared_distance = squared;
          seen.index = other.id;
        }
      };
      worker.service<Perception>(service_).tagged(of_[i]).each_within(eye, range, consider);
    }
    return seen;
  }

  NumberInput cone_;
  std::uint32_t every_ = 1;
};

class Hearing final : public Sense {
 public:
  Hearing(Compiler& compiler, const Bound& bound)
      : Sense(compiler, bound),
        threshold_(setting(compiler, bound["threshold"])),
        number_(compiler.program.passes.size()) {}

  void begin_step(Engine& engine, const Population& population) const override {
    engine.service<Perception>(population, service_).index_noises(engine.world, usual_range_);
  }

  void sense(Worker& worker) const override {
    const auto noises = worker.service<Perception>(service_).noises();
    Block& block = *worker.block;
    if (block.remembering.size() <= number_) block.remembering.resize(number_ + 1);
    AgentBits& remembering = block.remembering[number_];
    const AgentBits near = within_earshot(worker, noises);
    AgentBits concerned;
    for (std::size_t word = 0; word < near.size(); ++word) {
      concerned[word] = (near[word] | remembering[word]) & block.alive[word];
    }
    remembering = {};
    each_bit(concerned, [&](std::uint32_t slot) {
      __builtin_prefetch(block.record(slot) + offset_of(count), 1);
    });
    each_bit(concerned, [&](std::uint32_t slot) {
      worker.point_at(slot);
      const Heard heard = test_bit(near, slot) ? listen(worker, noises) : Heard();
      if (heard.count == 0 && get<int>(worker, count) == 0 && get<float>(worker, strength) == 0)
        return;
      remember(worker, heard);
      set_bit(remembering, slot);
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

  /// All who may hear something, found from positions alone: most records are then never touched.
  [[nodiscard]] AgentBits within_earshot(const Worker& worker,
                                         std::span<const Perception::Noises> noises) const {
    const Block& block = *worker.block;
    const std::optional<double> range = range_.constant();
    AgentBits near{};
    for (const Perception::Noises& alike : noises) {
      if (alike.index.empty()) continue;
      if (!range || !alike.index.marks_reach(static_cast<float>(*range) * alike.loudest))
        return block.alive;
      each_bit(block.alive, [&](std::uint32_t slot) {
        if (alike.index.may_be_near(worker.world->position(block.first_index + slot)))
          set_bit(near, slot);
      });
    }
    return near;
  }

  Heard listen(Worker& worker, std::span<const Perception::Noises> noises) const {
    Heard heard;
    for (const auto& [index, loudest] : noises) {
      if (index.empty()) continue;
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
      index.each_within(worker.world->position(worker.index), range * loudest, consider);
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
  std::size_t number_;  ///< Its place in Block::remembering.
};

template <class Installed>
void install_senses(Compiler& compiler, std::span<const Node* const> nodes) {
  for (const Node* node : nodes) {
    const Compiler::Visit visit(compiler, *node);
    if (visit.bound)
      compiler.program.passes.push_back(std::make_unique<Installed>(compiler, *visit.bound));
  }
}

Node sense_node(const NodeKind& kind, Text name, std::vector<Text> settings) {
  Node node = make_node(kind, std::move(settings));
  node.where = name.where;
  node.target = std::move(name);
  return node;
}

}  // namespace

const NodeKind& vision_kind() {
  static const NodeKind kind{.name = "vision",
                             .parameters = {{"of", word_type},
                                            {"range", Kind::float32, "20"},
                                            {"cone", Kind::float32, "360"},
                                            {"fade", Kind::float64, "3"},
                                            {"every", Kind::int32, "1"}},
                             .declare = declare_sense,
                             .install = install_senses<Vision>};
  return kind;
}

const NodeKind& hearing_kind() {
  static const NodeKind kind{.name = "hearing",
                             .parameters = {Parameter("of", word_type).or_none(),
                                            {"range", Kind::float32, "20"},
                                            {"fade", Kind::float64, "3"},
                                            {"threshold", Kind::float32, "0"}},
                             .declare = declare_sense,
                             .install = install_senses<Hearing>};
  return kind;
}

}  // namespace detail

Node senses::vision(Text name, Vision settings) {
  auto& [of, range, cone, fade, every] = settings;
  return detail::sense_node(detail::vision_kind(), std::move(name), {of, range, cone, fade, every});
}

Node senses::hearing(Text name, Hearing settings) {
  auto& [of, range, fade, threshold] = settings;
  return detail::sense_node(detail::hearing_kind(), std::move(name), {of, range, fade, threshold});
}

}  // namespace wits
