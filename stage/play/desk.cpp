#include "stage/play/desk.hpp"

#include "runtime/engine.hpp"

namespace wits::stage {

Desk::Desk(const Runtime& scene, std::uint64_t seed, const Brain& brain, Log log)
    : scene_(scene), brain_(brain), runtime_({.seed = seed, .log = std::move(log)}) {
  constexpr double longest_step = 86'400;
  while (scene.time() - runtime_.time() > longest_step) runtime_.step(longest_step);
  clerk_ = runtime_.spawn(brain);
  const detail::World& world = detail::insides(scene).world;
  for (std::uint32_t number = 0; number < world.columns.size(); ++number) {
    const detail::Column& column = world.columns[number];
    const Key<> key = column.scope == Scope::global ? brain.key(column.name) : Key<>();
    if (key && brain.keys()[detail::insides(key).index].scope == Scope::global)
      runtime_.set(clerk_, key, world.read(number, 0));
  }
}

void Desk::set(std::string_view key, const Value& value) {
  runtime_.set(clerk_, brain_.key(key), value);
}

std::span<const Instruction> Desk::work() {
  runtime_.step(scene_.time() - runtime_.time());
  return runtime_.instructions();
}

void Desk::hand_in(World& world) const {
  for (const KeyInfo& key : brain_.keys()) {
    if (key.scope != Scope::global) continue;
    const std::optional<Value> value = runtime_.get(brain_.key(key.name));
    const Key<> theirs = world.global(key.name);
    if (value && value != world.runtime.get(theirs)) world.runtime.set(theirs, *value);
  }
}

}  // namespace wits::stage
