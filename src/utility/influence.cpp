// The faculty that keeps an influence map, and the function that reads it.

#include "core/text.hpp"
#include "runtime/engine.hpp"
#include "utility/influence_map.hpp"
#include "utility/kinds.hpp"
#include "utility/settings.hpp"
#include "utility/targets.hpp"

namespace wits::utility {

using namespace detail;

namespace {

/// A runtime's maps. Brains that declare a map with the same settings share it.
class Influences final : public Service {
 public:
  static constexpr std::string_view name = "influence";

  explicit Influences(Memory* memory) : maps(memory), sources(memory), room(memory) {}

  void assign(const Service& other) override {
    const Vector<InfluenceMap>& theirs = static_cast<const Influences&>(other).maps;
    while (maps.size() < theirs.size()) maps.emplace_back(0, maps.get_allocator().memory);
    maps = theirs;
  }
  void hash(Hasher& hasher) const override {
    for (const InfluenceMap& map : maps) map.hash(hasher);
  }
  void save(ArchiveWriter& out, const World& /*world*/) const override {
    out.number(maps.size());
    for (const InfluenceMap& map : maps) map.save(out);
  }
  void load(ArchiveReader& in, const Loading& loading) override {
    for (std::uint32_t left = in.count(); left != 0 && in.ok(); --left) {
      maps.emplace_back(0, maps.get_allocator().memory).load(in);
    }
    // The next step builds those that are still wanted.
    if (std::ranges::count(loading.edited, 1) != 0) maps.clear();
  }

  Vector<InfluenceMap> maps;
  Vector<InfluenceMap::Emitter> sources;
  Vector<float> room;
};

/// From the settings as written, so that the function can be compiled before the map is.
std::uint64_t identity_of(const Node& node) {
  Hasher hasher;
  for (const auto& [name, value] : node.arguments) {
    hasher.add(Symbol(name.text).id);
    hasher.add(Symbol(value.text).id);
  }
  return hasher.value();
}

class Influence final : public Pass {
 public:
  Influence(Compiler& compiler, const Bound& bound)
      : service_(compiler.service<Influences>()), identity_(identity_of(bound.node)) {
    constexpr double finest = 32;
    for (const Text& tag : words_of(&bound["of"])) tags_.emplace_back(tag.text);
    if (tags_.empty()) {
      compiler.error(bound.node.where, "an influence map needs sources",
                     "give 'of' a tag or a brain's name");
    }
    const double radius = constant_of(compiler, bound, "radius", 1e-3, 1e6);
    const double cell = bound.find("cell") != nullptr
                            ? constant_of(compiler, bound, "cell", radius / finest, radius)
                            : radius / 3;
    stamp_ = {static_cast<float>(radius),
              static_cast<float>(constant_of(compiler, bound, "falloff", 0.01, 64)),
              static_cast<float>(cell)};
    every_ = constant_of(compiler, bound, "every", 0, 1e6);
    read_strength(compiler, bound["strength"]);
  }

  void begin_step(Engine& engine, const Population& population) const override {
    auto& all = engine.service<Influences>(population, service_);
    auto map = std::ranges::find(all.maps, identity_, &InfluenceMap::identity);
    if (map == all.maps.end()) map = all.maps.emplace(map, identity_, engine.options.memory);
    const World& world = engine.world;
    const Frame clock{.tick = world.tick, .now = world.now};
    if (!clock.is_due(map->next_rebuild)) return;
    map->next_rebuild = every_ > 0 ? clock.after_seconds(every_) : clock.after_ticks(1);
    all.sources.clear();
    const auto tagged = [this](const Program& program) { return has_any_tag(program, tags_); };
    each_embodied(world, tagged, [&](Agent agent) {
      const Vec3 at = world.position(agent.index);
      const auto strength = static_cast<float>(
          key_ ? world.read(population.columns[*key_], agent.index).number() : strength_);
      constexpr float farthest = 1e9F;
      if (std::abs(at.x) < farthest && std::abs(at.z) < farthest && std::abs(strength) < farthest) {
        all.sources.push_back({at, strength});
      }
    });
    map->rebuild(stamp_, all.sources, all.room);
  }

 private:
  void read_strength(Compiler& compiler, const Text& text) {
    const Expr strength = compiler.expressions.number(text);
    if (strength->is_constant) {
      strength_ = compiler.expressions.factory.value_of(strength).number();
    } else if (strength->key != no_key &&
               compiler.program.slots[strength->key].scope == Scope::published) {
      key_ = compiler.program.slots[strength->key].offset;
    } else if (!strength->is_invalid) {
      compiler.error(text.where, "'strength' is a constant or a key that the sources publish",
                     "declare the key as published, in this brain too");
    }
  }

  std::uint32_t service_;
  std::uint64_t identity_;
  std::vector<Symbol> tags_;
  InfluenceMap::Stamp stamp_{};
  double every_ = 0;
  double strength_ = 1;
  std::optional<std::uint32_t> key_;  ///< The strength's position in Program::shared_keys.
};

void declare_influence(Compiler& compiler, const Node& node) {
  if (is_declared_twice(compiler, node)) return;
  compiler.keys.embody(node.where);
  const std::uint32_t service = compiler.service<Influences>();
  const std::uint64_t identity = identity_of(node);
  ExpressionFactory& factory = compiler.expressions.factory;
  compiler.expressions.faculty_functions[node.target.text] = [=, &factory](Expr given, Spot spot) {
    const Expr place = factory.as_type(given, Kind::vec3);
    return factory.make({Kind::float32, spot, {place}, Purity::volatile_one}, [=](Worker& worker) {
      const auto& maps = worker.service<Influences>(service).maps;
      const auto map = std::ranges::find(maps, identity, &InfluenceMap::identity);
      const Vec3 at = place->value(worker).vec3();
      return map == maps.end() ? 0.0F : map->at(at);
    });
  };
}

void install_influences(Compiler& compiler, std::span<const Node* const> nodes) {
  for (const Node* node : nodes) {
    const Compiler::Visit visit(compiler, *node);
    if (!visit.bound) continue;
    compiler.program.passes.push_back(std::make_unique<Influence>(compiler, *visit.bound));
  }
}

}  // namespace

const InfluenceMap* influence_map_of(const World& world, const Node& faculty) {
  for (const OwnedService& service : world.services) {
    if (service.type() != &service_type<Influences>) continue;
    for (const InfluenceMap& map : static_cast<const Influences&>(*service).maps) {
      if (map.identity == identity_of(faculty)) return &map;
    }
  }
  return nullptr;
}

const NodeKind& influence_kind() {
  static const NodeKind kind{.name = "influence",
                             .parameters = {{"of", word_type},
                                            {"radius", Kind::float32},
                                            {"strength", Kind::float32, "1"},
                                            {"falloff", Kind::float32, "1"},
                                            maybe("cell"),
                                            {"every", Kind::float32, "250ms"}},
                             .declare = declare_influence,
                             .install = install_influences};
  return kind;
}

}  // namespace wits::utility
