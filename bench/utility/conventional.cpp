// The usual design: an object for each consideration, virtual calls, and libm.

#include <algorithm>
#include <cmath>
#include <memory>

#include "utility/problem.hpp"

namespace wits::bench::utility {
namespace {

float unit(float x) { return std::min(std::max(x, 0.0F), 1.0F); }

class Consideration {
 public:
  virtual ~Consideration() = default;
  [[nodiscard]] virtual float score(const Inputs& agent) const = 0;
};

template <class Function>
std::unique_ptr<Consideration> consideration_of(Function function) {
  class Made final : public Consideration {
   public:
    explicit Made(Function body) : body_(body) {}
    [[nodiscard]] float score(const Inputs& agent) const override { return body_(agent.values); }

   private:
    Function body_;
  };
  return std::make_unique<Made>(function);
}

struct Option {
  float weight;
  std::vector<std::unique_ptr<Consideration>> considerations;
};

std::unique_ptr<Consideration> curve_of(const ConsiderationData& data) {
  const auto on_range = [&data](auto curve) {
    return consideration_of([curve, input = data.input, from = data.from,
                             span = data.to - data.from](const auto& values) {
      return curve(unit((values[input] - from) / span));
    });
  };
  const float a = data.first;
  const float b = data.second;
  switch (data.curve) {
    case ConsiderationData::Curve::linear: return on_range([=](float x) { return a * x + b; });
    case ConsiderationData::Curve::power: return on_range([=](float x) { return std::pow(x, a); });
    case ConsiderationData::Curve::logistic:
      return on_range([=](float x) { return 1 / (1 + std::exp(-a * (x - b))); });
    default:
      return on_range([xs = std::array{0.0F, a, b, 1.0F}, ys = data.heights](float x) {
        std::size_t i = 0;
        while (i < 2 && x > xs[i + 1]) ++i;
        return ys[i] + (ys[i + 1] - ys[i]) * (x - xs[i]) / (xs[i + 1] - xs[i]);
      });
  }
}

std::vector<Option> action_options() {
  std::vector<Option> options;
  for (std::uint32_t action = 0; action < action_count; ++action) {
    Option& option = options.emplace_back(Option{action_weight(action)});
    for (std::uint32_t i = 0; i < 4; ++i) {
      option.considerations.push_back(curve_of(consideration_data(action, i)));
    }
  }
  return options;
}

std::vector<Option> target_options() {
  std::vector<Option> options;
  for (std::uint32_t number = 0; number < target_count; ++number) {
    const TargetData target = target_data(number);
    Option& option = options.emplace_back(Option{target.weight});
    const auto add = [&](auto body) { option.considerations.push_back(consideration_of(body)); };
    add([=](const auto& v) { return (v[6] - target.price) / 64; });
    add([=](const auto& v) { return std::min(target.gain, v[target.need]) / 40; });
    add([=](const auto& v) { return 1 / (1 + std::exp(-10 * (v[target.need] / 128 - 0.5F))); });
    add([=](const auto& v) {
      const float x = v[0] - target.x;
      const float z = v[1] - target.z;
      return std::pow(1 - unit(std::sqrt(x * x + z * z) / 96), target.falloff);
    });
  }
  return options;
}

void conventional(benchmark::State& state, Part part) {
  const std::vector<Option> options = part == Part::actions ? action_options() : target_options();
  const float momentum = part == Part::actions ? 1.25F : 1;
  const std::vector<Inputs> inputs = make_inputs();
  Outcomes outcomes;
  for ([[maybe_unused]] auto pass : state) {
    for (std::uint32_t decision = 0; decision < decisions; ++decision) {
      const Inputs& agent = inputs[decision];
      int choice = 0;
      float best = 0;
      for (std::uint32_t i = 0; i < options.size(); ++i) {
        float score = options[i].weight * (i == agent.current ? momentum : 1);
        for (const auto& consideration : options[i].considerations) {
          const float y = unit(consideration->score(agent));
          score *= y + (1 - y) * 0.75F * y;
        }
        if (score > best) {
          best = score;
          choice = static_cast<int>(i) + 1;
        }
      }
      outcomes.choices[decision] = choice;
      outcomes.scores[decision] = best;
    }
    benchmark::ClobberMemory();
  }
  report(state, part, outcomes);
}

BENCHMARK_CAPTURE(conventional, actions, Part::actions)
    ->Name("utility/conventional/actions")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(conventional, targets, Part::targets)
    ->Name("utility/conventional/targets")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wits::bench::utility
