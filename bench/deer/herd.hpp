#pragma once

// What every implementation of the deer benchmark shares: bodies, stimuli and the measuring.

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace deer {

constexpr std::uint32_t mix(std::uint32_t h) {
  h = (h ^ (h >> 16)) * 0x85EBCA6B;
  h = (h ^ (h >> 13)) * 0xC2B2AE35;
  return h ^ (h >> 16);
}

struct Body {
  explicit Body(std::uint32_t number) : rng(mix(number + 1) | 1) {}

  std::uint32_t below(std::uint32_t limit) {
    rng ^= rng << 13;
    rng ^= rng >> 17;
    rng ^= rng << 5;
    return static_cast<std::uint32_t>((std::uint64_t{rng} * limit) >> 32);
  }
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  void play(int clip) { trace = trace * 31 + clip; }

  std::uint32_t rng;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::uint32_t trace = 0;
  std::uint32_t halts = 0;
};

/// A move under way.
struct Stride {
  void aim(Body& body, int speed) {
    constexpr int across[] = {1, 0, -1, 0};
    constexpr int along[] = {0, 1, 0, -1};
    const std::uint32_t direction = body.below(4);
    dx = static_cast<std::int8_t>(speed * across[direction]);
    dy = static_cast<std::int8_t>(speed * along[direction]);
  }
  void advance(Body& body) const {
    body.x += dx;
    body.y += dy;
  }

  std::int16_t left = 0;
  std::int8_t dx = 0;
  std::int8_t dy = 0;
};

struct Stimulus {
  enum class Sort : std::uint8_t { death, sight, loud_noise, soft_noise };

  std::uint32_t deer;
  Sort sort;
};

class Herd {
 public:
  virtual ~Herd() = default;

  virtual void step(std::span<const Stimulus> stimuli) = 0;
  [[nodiscard]] virtual const Body& body(std::uint32_t deer) const = 0;
};

/// Times whole runs of herds of `state.range(0)` deer, and checks their checksum. Rates are by the
/// processor time of the process, or by the wall clock for a herd that uses several threads.
void measure(benchmark::State& state,
             const std::function<std::unique_ptr<Herd>(std::uint32_t)>& make,
             bool threaded = false);

}  // namespace deer
