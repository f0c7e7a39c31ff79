#pragma once

// The two parts of the utility benchmark: 16 actions, and 64 targets.

#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <vector>

namespace wits::bench::utility {

inline constexpr std::uint32_t agents = 10'000;
inline constexpr std::uint32_t decisions = 10 * agents;
inline constexpr std::uint32_t action_count = 16;
inline constexpr std::uint32_t target_count = 64;
inline constexpr std::uint32_t input_count = 12;

enum class Part : std::uint8_t { actions, targets };

struct Inputs {
  std::array<float, input_count> values;
  std::uint32_t current;
};
std::vector<Inputs> make_inputs();

struct ConsiderationData {
  enum class Curve : std::uint8_t { linear, power, logistic, points };

  Curve curve;
  std::uint32_t input;
  float from, to;
  /// Slope and offset; the exponent; steepness and midpoint; or the inner points' x.
  float first, second;
  std::array<float, 4> heights;
};
ConsiderationData consideration_data(std::uint32_t action, std::uint32_t consideration);
float action_weight(std::uint32_t action);

struct TargetData {
  float x, z, gain, price, weight, falloff;
  std::uint32_t need;  ///< Which input.
};
TargetData target_data(std::uint32_t target);

struct Outcomes {
  std::vector<int> choices = std::vector<int>(decisions);  ///< From 1; 0 for none.
  std::vector<float> scores = std::vector<float>(decisions);
};
/// Gives the run its count and its check figures, or an error if those are out of tolerance.
void report(benchmark::State& state, Part part, const Outcomes& outcomes);

}  // namespace wits::bench::utility
