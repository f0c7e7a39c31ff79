#include "utility/problem.hpp"

#include <cmath>

#include "core/text.hpp"

namespace wits::bench::utility {
namespace {

std::uint32_t mix(std::uint32_t h) {
  h = (h ^ h >> 16) * 0x85EBCA6B;
  h = (h ^ h >> 13) * 0xC2B2AE35;
  return h ^ h >> 16;
}
std::uint32_t hash(std::uint32_t seed, std::uint32_t a, std::uint32_t b) {
  return mix(mix(mix(seed) + a) + b);
}
float share(std::uint32_t seed, std::uint32_t a, std::uint32_t b) {
  return static_cast<float>(hash(seed, a, b) >> 24) / 256;
}

/// What double precision gives: the sum of scores, and how often none and each option is chosen.
struct Expected {
  double sum;
  std::vector<int> counts;
};

Expected expected(Part part) {
  if (part == Part::actions) {
    return {79962.3726,
            {0, 2663, 556, 9966, 9075, 4284, 3608, 9613, 1780, 6568, 4817, 4150, 13395, 1676, 10799,
             7521, 9529}};
  }
  return {39162.8905,
          {578,  10368, 58,   481,  0,    825, 12715, 286, 9038, 50,    15,  2692, 248,
           2939, 4142,  0,    0,    3436, 0,   0,     0,   1579, 18,    395, 6334, 305,
           0,    489,   1541, 1530, 1079, 335, 950,   0,   2896, 4,     0,   694,  0,
           0,    222,   764,  0,    136,  0,   1683,  243, 1787, 11527, 612, 1486, 673,
           1455, 0,     2430, 2100, 1262, 177, 328,   8,   606,  716,   0,   2014, 3751}};
}

}  // namespace

std::vector<Inputs> make_inputs() {
  std::vector<Inputs> all(decisions);
  for (std::uint32_t decision = 0; decision < decisions; ++decision) {
    for (std::uint32_t k = 0; k < input_count; ++k) {
      all[decision].values[k] = static_cast<float>(hash(1, decision, k) >> 16) / 512;
    }
    all[decision].current = hash(1, decision, input_count) % action_count;
  }
  return all;
}

float action_weight(std::uint32_t action) { return 1 + share(3, action, 0) / 2; }

ConsiderationData consideration_data(std::uint32_t action, std::uint32_t consideration) {
  const auto r = [&](std::uint32_t n) { return share(2, 4 * action + consideration, n); };
  const float p = r(3);
  const float q = r(4);
  const std::uint32_t curve = (action + consideration) % 4;
  ConsiderationData data{static_cast<ConsiderationData::Curve>(curve),
                         (5 * action + 3 * consideration) % input_count,
                         16 * r(0),
                         128 - 16 * r(1),
                         std::array{0.5F + p, 0.25F + 2.75F * p, 4 + 12 * p, 0.125F + p / 4}[curve],
                         std::array{q / 2 - 0.125F, 0.0F, 0.25F + q / 2, 0.625F + q / 4}[curve]};
  if (r(2) < 0.5F) std::swap(data.from, data.to);
  for (std::uint32_t n = 0; n < 4; ++n) data.heights[n] = 0.25F + 0.75F * r(5 + n);
  return data;
}

TargetData target_data(std::uint32_t target) {
  const auto r = [&](std::uint32_t n) { return share(4, target, n); };
  return {128 * r(0),      128 * r(1),   8 + 32 * r(2), 64 * r(3),
          0.5F + r(4) / 2, 1 + 2 * r(5), 2 + target % 4};
}

void report(benchmark::State& state, Part part, const Outcomes& outcomes) {
  auto [wanted_sum, counts] = expected(part);
  double sum = 0;
  for (const float score : outcomes.scores) sum += score;
  for (const int choice : outcomes.choices) --counts.at(choice);
  int misplaced = 0;
  for (const int count : counts) misplaced += std::abs(count);
  const std::string figures =
      join("sum ", std::round(sum * 1e4) / 1e4, ", histogram off by ", misplaced);
  if (!(std::abs(sum - wanted_sum) <= 0.05) || misplaced > 40) state.SkipWithError(figures.c_str());
  state.SetItemsProcessed(state.iterations() * decisions);
  state.SetLabel(figures);
}

}  // namespace wits::bench::utility
