// The deer's tree.xml, loaded at run time and run through the public API.

#include <optional>
#include <vector>

#include "deer/herd.hpp"
#include "wits/load.hpp"
#include "wits/recording.hpp"

namespace deer {
namespace {

using wits::Context;
using wits::Status;

/// The host's side of the herd, by agent index. A runtime with one brain numbers them in order.
using Bodies = std::vector<Body>;

wits::Actions instant_leaves(Bodies& bodies) {
  wits::Actions actions;
  actions
      .add("Chance",
           [&bodies](Context& agent, int percent) {
             return static_cast<int>(bodies[agent.id().index].below(100)) < percent;
           })
      .parameters({"percent"});
  actions.add("Clear", [](Context& agent, wits::Key<int> key) { agent.set(key, 0); })
      .parameters({"key"});
  actions.add("Play", [&bodies](Context& agent, int clip) { bodies[agent.id().index].play(clip); })
      .parameters({"clip"});
  return actions;
}

auto halt_counter(Bodies& bodies) {
  return [&bodies](Context& agent) { ++bodies[agent.id().index].halts; };
}

Status begin_move(Body& body, Stride& stride, int speed, int least, int most) {
  stride.left = static_cast<std::int16_t>(body.between(least, most));
  stride.aim(body, speed);
  return Status::running;
}

Status continue_move(Body& body, Stride& stride) {
  stride.advance(body);
  return --stride.left == 0 ? Status::success : Status::running;
}

/// `AtLeast` declares its inputs, `Wait` sleeps and `Move` is batched.
wits::Actions sleeping_leaves(Bodies& bodies) {
  wits::Actions actions = instant_leaves(bodies);
  actions.condition("AtLeast", [](int value, int min) { return value >= min; })
      .parameters({"value", "min"});
  actions
      .add("Wait",
           [&bodies](Context& agent, int min, int max) {
             if (!agent.starting()) return Status::success;
             return agent.sleep_ticks(bodies[agent.id().index].between(min, max));
           })
      .parameters({"min", "max"})
      .on_halt(halt_counter(bodies));
  actions
      .batched<Stride>(
          "Move",
          [&bodies](Context& agent, Stride& stride, int speed, int min, int max) {
            return begin_move(bodies[agent.id().index], stride, speed, min, max);
          },
          [&bodies](wits::Agent agent, Stride& stride) {
            return continue_move(bodies[agent.index], stride);
          })
      .parameters({"speed", "min", "max"})
      .on_halt(halt_counter(bodies));
  return actions;
}

/// Plain callbacks, so that every guard and running leaf is called on every step.
wits::Actions polled_leaves(Bodies& bodies) {
  wits::Actions actions = instant_leaves(bodies);
  actions.add("AtLeast", [](int value, int min) { return value >= min; })
      .parameters({"value", "min"});
  actions
      .add<int>("Wait",
                [&bodies](Context& agent, int& left, int min, int max) {
                  left = agent.starting() ? bodies[agent.id().index].between(min, max) : left - 1;
                  return left == 0 ? Status::success : Status::running;
                })
      .parameters({"min", "max"})
      .on_halt(halt_counter(bodies));
  actions
      .add<Stride>("Move",
                   [&bodies](Context& agent, Stride& stride, int speed, int min, int max) {
                     Body& body = bodies[agent.id().index];
                     return agent.starting() ? begin_move(body, stride, speed, min, max)
                                             : continue_move(body, stride);
                   })
      .parameters({"speed", "min", "max"})
      .on_halt(halt_counter(bodies));
  return actions;
}

class WitsHerd final : public Herd {
 public:
  WitsHerd(const wits::Brain& brain, Bodies& bodies, std::uint32_t count, std::uint32_t threads)
      : runtime_({.threads = threads}),
        bodies_(bodies),
        dead_(brain.key<int>("dead")),
        spotted_(brain.key<int>("spotted")),
        heard_(brain.key<int>("heard")) {
    agents_.reserve(count);
    bodies_.reserve(count);
    for (std::uint32_t number = 0; number < count; ++number) {
      agents_.push_back(runtime_.spawn(brain));
      bodies_.emplace_back(number);
    }
  }
  ~WitsHerd() override { bodies_ = Bodies(); }

  void step(std::span<const Stimulus> stimuli) override {
    for (std::vector<wits::Agent>& agents : struck_) agents.clear();
    for (const auto [number, sort] : stimuli)
      struck_[static_cast<std::size_t>(sort)].push_back(agents_[number]);
    const auto& [dying, sighting, loudly_hearing, softly_hearing] = struck_;
    write(dying, dead_, 1);
    write(sighting, spotted_, 1);
    write(loudly_hearing, heard_, 2);
    values_.resize(softly_hearing.size());
    runtime_.get<int>(softly_hearing, heard_, values_);
    for (int& heard : values_) heard = std::max(heard, 1);
    runtime_.set<int>(softly_hearing, heard_, values_);
    runtime_.step(1.0 / 60);
  }

  [[nodiscard]] const Body& body(std::uint32_t deer) const override { return bodies_[deer]; }
  [[nodiscard]] wits::Runtime& runtime() { return runtime_; }
  void record() { recorder_.emplace(*wits::Recorder::start(runtime_)); }

 private:
  void write(std::span<const wits::Agent> agents, const wits::Key<int>& key, int value) {
    values_.assign(agents.size(), value);
    runtime_.set<int>(agents, key, values_);
  }

  wits::Runtime runtime_;
  std::optional<wits::Recorder> recorder_;
  std::array<std::vector<wits::Agent>, 4> struck_;  ///< By the sort of stimulus.
  std::vector<int> values_;
  std::vector<wits::Agent> agents_;
  Bodies& bodies_;
  wits::Key<int> dead_;
  wits::Key<int> spotted_;
  wits::Key<int> heard_;
};

template <auto leaves, std::uint32_t threads, bool recorded = false>
void with_wits(benchmark::State& state) {
  Bodies bodies;
  const auto brain = wits::load_brain(WITS_SOURCE_DIR "/bench/deer/tree.xml", leaves(bodies));
  if (!brain) return state.SkipWithError(to_string(brain.diagnostics()).c_str());
  measure(
      state,
      [&](std::uint32_t count) {
        auto herd = std::make_unique<WitsHerd>(*brain, bodies, count, threads);
        if (recorded) herd->record();
        return herd;
      },
      threads > 1 || recorded);
}

/// Two snapshots a few steps apart take turns, so that each copy has something to change.
template <bool restores>
void roll_back(benchmark::State& state) {
  Bodies bodies;
  const auto brain =
      wits::load_brain(WITS_SOURCE_DIR "/bench/deer/tree.xml", sleeping_leaves(bodies));
  if (!brain) return state.SkipWithError(to_string(brain.diagnostics()).c_str());
  WitsHerd herd(*brain, bodies, static_cast<std::uint32_t>(state.range(0)), 1);
  std::array<wits::Snapshot, 2> snapshots;
  for (wits::Snapshot& snapshot : snapshots) {
    for (int step = 0; step < 100; ++step) herd.step({});
    herd.runtime().snapshot(snapshot);
  }
  std::size_t turn = 0;
  for ([[maybe_unused]] const auto run : state) {
    wits::Snapshot& snapshot = snapshots[turn++ % 2];
    restores ? herd.runtime().restore(snapshot) : herd.runtime().snapshot(snapshot);
  }
  state.SetItemsProcessed(state.iterations());
}

BENCHMARK(with_wits<sleeping_leaves, 1>)->Name("deer/wits")->Arg(100)->Arg(10'000)->Arg(1'000'000);
BENCHMARK(with_wits<sleeping_leaves, 2>)->Name("deer/wits_2_threads")->Arg(1'000'000);
BENCHMARK(with_wits<sleeping_leaves, 1, true>)->Name("deer/wits_recorded")->Arg(10'000);
BENCHMARK(roll_back<false>)->Name("history/snapshot")->Arg(10'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(roll_back<true>)->Name("history/restore")->Arg(10'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(with_wits<polled_leaves, 1>)
    ->Name("deer/wits_polled")
    ->Arg(100)
    ->Arg(10'000)
    ->Arg(1'000'000);

}  // namespace
}  // namespace deer
