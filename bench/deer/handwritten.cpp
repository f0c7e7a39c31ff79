// The baseline: the deer's decisions as a state machine written by hand, every deer every step.

#include <algorithm>
#include <vector>

#include "deer/herd.hpp"

namespace deer {
namespace {

/// From the most urgent to the least.
enum class Doing : std::uint8_t { playing_dead, fleeing, startled, wandering, resting, nothing };

struct Deer {
  Body body;
  Stride stride;
  Doing doing = Doing::nothing;
  std::uint8_t dead = 0;
  std::uint8_t spotted = 0;
  std::uint8_t heard = 0;

  void tick() {
    if ((dead | spotted | heard) != 0) {
      const Doing urge = dead != 0                    ? Doing::playing_dead
                         : spotted != 0 || heard >= 2 ? Doing::fleeing
                                                      : Doing::startled;
      if (urge != doing) return react(urge);
    }
    if (doing == Doing::nothing) return pass_time();
    if (doing == Doing::fleeing || doing == Doing::wandering) stride.advance(body);
    if (--stride.left == 0) finish();
  }

  void begin(Doing what, int clip, int least, int most, int speed = 0) {
    doing = what;
    body.play(clip);
    stride.left = static_cast<std::int16_t>(body.between(least, most));
    if (speed != 0) stride.aim(body, speed);
  }

  void react(Doing urge) {
    if (doing != Doing::nothing) ++body.halts;
    if (urge == Doing::playing_dead) return begin(urge, 1, 60, 60);
    if (urge == Doing::fleeing) return begin(urge, 2, 30, 60, 3);
    begin(urge, 3, 20, 40);
  }

  void pass_time() {
    if (body.below(100) < 33) return begin(Doing::resting, 4, 30, 50);
    if (body.below(100) < 50) return begin(Doing::wandering, 5, 30, 50, 1);
    begin(Doing::resting, 6, 30, 50);
  }

  void finish() {
    if (doing == Doing::wandering) {
      doing = Doing::resting;
      stride.left = static_cast<std::int16_t>(body.between(5, 10));
      return;
    }
    if (doing == Doing::playing_dead) dead = 0;
    if (doing == Doing::fleeing) spotted = 0;
    if (doing == Doing::fleeing || doing == Doing::startled) heard = 0;
    doing = Doing::nothing;
  }
};

class HandwrittenHerd final : public Herd {
 public:
  explicit HandwrittenHerd(std::uint32_t count) {
    deer_.reserve(count);
    for (std::uint32_t number = 0; number < count; ++number) deer_.push_back({Body(number)});
  }

  void step(std::span<const Stimulus> stimuli) override {
    for (const auto [number, sort] : stimuli) {
      Deer& deer = deer_[number];
      switch (sort) {
        case Stimulus::Sort::death: deer.dead = 1; break;
        case Stimulus::Sort::sight: deer.spotted = 1; break;
        case Stimulus::Sort::loud_noise: deer.heard = 2; break;
        case Stimulus::Sort::soft_noise: deer.heard = std::max<std::uint8_t>(deer.heard, 1); break;
      }
    }
    for (Deer& deer : deer_) deer.tick();
  }

  [[nodiscard]] const Body& body(std::uint32_t deer) const override { return deer_[deer].body; }

 private:
  std::vector<Deer> deer_;
};

void handwritten(benchmark::State& state) {
  measure(state, [](std::uint32_t count) { return std::make_unique<HandwrittenHerd>(count); });
}

BENCHMARK(handwritten)->Name("deer/handwritten")->Arg(100)->Arg(10'000)->Arg(1'000'000);

}  // namespace
}  // namespace deer
