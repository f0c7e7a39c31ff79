#include "stage/play/stage.hpp"

#include <array>
#include <bit>

#include "runtime/engine.hpp"
#include "stage/keep/saved_stage.hpp"
#include "stage/play/cast.hpp"
#include "stage/play/tasks.hpp"

namespace wits::stage {
namespace {

/// Mixes in every word of an item, none of which may be padding.
template <class T>
void mix_into(std::uint64_t& hash, const T& item) {
  for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(item)) {
    hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15, 29);
  }
}

template <class T>
void mix_into(std::uint64_t& hash, const std::vector<T>& items) {
  for (const T& item : items) mix_into(hash, item);
}

std::uint64_t hash_of(const Runtime& runtime, const State& state) {
  std::uint64_t hash = runtime.state_hash();
  mix_into(hash, state.tick);
  mix_into(hash, std::array{state.next_cue, state.retry_tick, state.ending});
  mix_into(hash, state.dice.state);
  // A saved stage has no unused slots, so they must not count.
  for (std::size_t slot = 0; slot < state.bodies.size(); ++slot) {
    if (!state.bodies[slot].agent) continue;
    mix_into(hash, state.motions[slot]);
    mix_into(hash, state.bodies[slot]);
    if (!state.routes.empty()) mix_into(hash, state.routes[slot]);
  }
  mix_into(hash, state.census);
  mix_into(hash, state.counts);
  return hash;
}

}  // namespace

Stage::Stage(Scene scene, const StageOptions& options)
    : world_(std::make_unique<World>(std::move(scene), RuntimeOptions{.seed = options.seed,
                                                                      .threads = options.threads,
                                                                      .jobs = options.jobs,
                                                                      .solver = options.solver})) {}

Result<Stage> Stage::open(Scene scene, const StageOptions& options) {
  Stage stage(std::move(scene), options);
  const Diagnostics problems = set_up(*stage.world_);
  if (!problems.ok()) return problems;
  stage.world_->publish_census();
  follow_timeline(*stage.world_, stage.journal_);
  return stage;
}

TickTime Stage::tick() {
  using Clock = std::chrono::steady_clock;
  if (ending() != nullptr) return {};
  const auto began = Clock::now();
  runtime().step(tick_seconds);
  const auto stepped = Clock::now();
  follow_instructions(*world_);
  move_bodies(*world_);
  ++world_->state.tick;
  const auto moved = Clock::now();
  deliver_outbox();
  world_->publish_census();
  const auto delivered = Clock::now();
  follow_timeline(*world_, journal_);
  return {stepped - began + (delivered - moved), moved - stepped + (Clock::now() - delivered)};
}

const Ending* Stage::ending() const {
  return state().ending == none ? nullptr : &scene().endings[state().ending];
}

Receipt Stage::order(const Order& order) { return take_order(*world_, order, Intent::carry_out); }

Receipt Stage::preview(const Order& order) const {
  return take_order(*world_, order, Intent::preview);
}

void Stage::deliver_outbox() {
  Outbox& outbox = world_->outbox;
  Runtime& wits = runtime();
  wits.place(outbox.places);
  for (const auto& [ticket, status] : outbox.outcomes) wits.complete(ticket, status);
  for (const Noise& noise : outbox.noises) wits.make_noise(noise);
  outbox.places.clear();
  outbox.outcomes.clear();
  outbox.noises.clear();
}

Agent Stage::place(std::string_view archetype, std::optional<Vec3> at) {
  const std::uint32_t number = scene().find_archetype(Symbol(archetype));
  const Agent agent = number == none ? Agent{} : enter(*world_, number, at);
  world_->publish_census();
  return agent;
}

void Stage::remove(Agent agent) {
  leave(*world_, agent);
  world_->publish_census();
}

std::uint64_t Stage::state_hash() const { return hash_of(runtime(), state()); }

std::uint64_t Stage::state_hash(const Runtime& runtime, std::string_view own_state) {
  const Result<SavedStage> saved = read_stage(own_state);
  return saved ? hash_of(runtime, saved->state) : runtime.state_hash();
}

std::uint64_t Stage::seed() const { return detail::insides(runtime()).world.seed; }

}  // namespace wits::stage
