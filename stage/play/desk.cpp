#include "stage/play/desk.hpp"

namespace wits::stage {

Desk::Desk(const World& world, const Brain& brain, Log log)
    : world_(world),
      brain_(brain),
      runtime_({.seed = world.state.dice.state, .log = std::move(log)}) {
  constexpr double longest_step = 86'400;
  while (world.runtime.time() - runtime_.time() > longest_step) runtime_.step(longest_step);
  clerk_ = runtime_.spawn(brain);
  for (const KeyInfo& key : brain.keys()) {
    if (key.scope != Scope::global) continue;
    if (const auto value = world.runtime.get(world.global(key.name))) set(key.name, *value);
  }
}

void Desk::set(std::string_view key, const Value& value) {
  runtime_.set(clerk_, brain_.key(key), value);
}

std::span<const Instruction> Desk::work() {
  runtime_.step(world_.runtime.time() - runtime_.time());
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
