#include <cmath>

#include "support/dice.hpp"
#include "utility/playground.hpp"

namespace wits::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// The scores of one option for some values of `x`. The scalar code must give the same.
std::vector<float> scores_of(const std::string& fields, const std::vector<float>& inputs) {
  const Brain brain = brain_of(
      "blackboard: {x: 0.0, s: 0.0}\nbehaviors:\n  main: {score: s, "
      "utility: [{do: a, " +
      fields + "}]}");
  std::array<std::vector<float>, 2> scores;
  for (const bool simd : {false, true}) {
    const SimdSetting setting(simd);
    Playground world;
    std::vector<Agent> agents;
    for (const float x : inputs) world.set(agents.emplace_back(world.spawn(brain)), "x", x);
    world.step();
    for (const Agent agent : agents)
      scores[simd].push_back(static_cast<float>(world.number(agent, "s")));
  }
  EXPECT_EQ(scores[0], scores[1]) << fields;
  return scores[1];
}

double unit(double x) { return std::clamp(x, 0.0, 1.0); }

struct Curve {
  const char* text;
  double (*formula)(double);
};

const std::array<Curve, 8> curves{{
    {"linear", [](double x) { return x; }},
    {"{linear: {slope: -1.5, offset: 1.25}}", [](double x) { return unit(1.25 - 1.5 * x); }},
    {"{power: 0.3}", [](double x) { return std::pow(x, 0.3); }},
    {"{power: 5}", [](double x) { return std::pow(x, 5); }},
    {"{logistic: {steepness: 14, midpoint: 0.3}}",
     [](double x) { return 1 / (1 + std::exp(-14 * (x - 0.3))); }},
    {"logit", [](double x) { return unit(0.5 + std::log(x / (1 - x)) / 10); }},
    {"{bell: {center: 0.7, width: 0.2}}",
     [](double x) { return std::exp(-(x - 0.7) * (x - 0.7) / 0.08); }},
    {"{points: [[0.25, 1], [0.5, 0.5], [0.5, 0.25], [0.75, 0]]}",
     [](double x) { return x < 0.5 ? unit(1.5 - 2 * x) : unit(0.75 - x); }},
}};

TEST(Scoring, CurvesFollowTheirFormulas) {
  std::vector<float> inputs;
  for (int i = -2; i <= 130; ++i) inputs.push_back(static_cast<float>(i));
  for (const auto& [text, formula] : curves) {
    const auto scores =
        scores_of(join("considerations: {input: x, range: [0, 128], curve: ", text, "}"), inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const double wanted = formula(unit(inputs[i] / 128.0));
      EXPECT_NEAR(scores[i], wanted, wanted == 0 ? 0 : 1e-6) << text << " at " << inputs[i];
    }
  }
}

TEST(Scoring, CompensatesForManyConsiderations) {
  EXPECT_NEAR(scores_of("considerations: [x, x, x, x]", {0.9F})[0], 0.876, 1e-3);
  EXPECT_EQ(scores_of("weight: 3, considerations: [x, x, x]", {1, 0}), (std::vector<float>{3, 0}));
}

TEST(Scoring, OddValuesHaveDefinedResults) {
  using Floats = std::vector<float>;
  const Floats odd{std::nanf(""), infinity, -infinity};
  for (const auto& [text, formula] : curves) {
    const Floats scores = scores_of(join("considerations: {input: x, curve: ", text, "}"), odd);
    EXPECT_EQ(scores[0], 0) << text;
    EXPECT_NEAR(scores[1], formula(1), 1e-6) << text;
    EXPECT_NEAR(scores[2], formula(0), 1e-6) << text;
  }
  EXPECT_EQ(scores_of("weight: x", {-1, std::nanf(""), infinity}), (Floats{0, 0, 1e30F}));
  EXPECT_EQ(scores_of("considerations: {input: x, range: [5, 5]}", {4, 5, 5.001F}),
            (Floats{0, 0, 1}));
  EXPECT_EQ(scores_of("considerations: {input: 1, range: [0, x], output: [1, 0]}", {1, 2}),
            (Floats{0, 0.5}));
  Floats ends;
  for (int end = 1; end < 200; ++end) ends.push_back(static_cast<float>(end));
  EXPECT_THAT(scores_of("considerations: {input: x, range: [0, x]}", ends), testing::Each(1.0F));
}

TEST(Scoring, ColumnsAgreeWithTheExpressionLanguage) {
  const std::vector<float> inputs{-3, -1, 0, 0.5, 1, 2, 4};
  for (const std::string text :
       {"abs(x) + sqrt(x + 3) / 2", "-x * -x", "clamp(x, 0.25, 2) - min(x, 0) + max(1, x)",
        "(x > 0) + (x >= 1) + (x < 2) + (x <= -1) + (x == 4) + (x != 0)", "0 < x <= 2",
        "x && x - 1 || !(x + 3)", "x - 1 ? 2 : 3", "distance(vec3(x, 1, 2), vec3(0, x, 5))"}) {
    // `+ 0 * time` keeps the whole out of the columns.
    const auto expected = scores_of("weight: '(" + text + ") + 0 * time'", inputs);
    EXPECT_THAT(scores_of("weight: '" + text + "'", inputs),
                testing::Pointwise(testing::FloatEq(), expected))
        << text;
  }
}

TEST(Scoring, AFaultVetoesAndIsReportedOnlyWhereItIsReached) {
  const Brain brain = brain_of(R"(
blackboard: {at: 0, awake: true, weights: [0.5, 1.0]}
behaviors:
  main: {if: awake, utility: [{do: a, considerations: "weights[at]"}, {do: b, weight: 0.1}]})");
  Playground world;
  world.spawn(brain);
  const Agent odd = world.spawn(brain);
  world.set(odd, "at", 7);
  world.set(odd, "awake", false);
  EXPECT_EQ(world.step(), Words{"+a"});
  world.set(odd, "awake", true);
  world.runtime.step(0.1);
  EXPECT_EQ(world.runtime.faults().size(), 1);
  ASSERT_EQ(world.runtime.instructions().size(), 1);
  EXPECT_EQ(world.runtime.instructions()[0].name, "b");
}

/// A random brain and its targets, with a plain scorer in doubles that looks at every candidate.
class RandomProblem {
 public:
  explicit RandomProblem(unsigned seed) : dice_(seed) {
    text_ =
        "blackboard: {v0: 0.0, v1: 0.0, v2: 0.0, s: 0.0, chosen: 0}\npublished: {worth: 0.0}\n"
        "behaviors:\n  main:\n    score: s\n    choice: chosen\n    utility:\n";
    for (int count = 2 + below(4); count > 0; --count) add_option(seed % 2 == 0 ? 0 : below(2));
    for (int count = 1 + below(90); count > 0; --count) targets_.push_back({place(), share()});
    for (Actor& actor : actors_) actor = {place(), {share(), share(), share()}};
  }

  /// Checks each agent's choice, and gives the state's hash.
  std::uint64_t check(bool simd) const {
    Actions actions;
    actions.function("slowly", [](float x) { return x; });
    const Brain brain = brain_of(text_, actions);
    const Brain thing = brain_of("tags: thing\npublished: {worth: 0.0}");
    const SimdSetting setting(simd);
    Playground world;
    for (const auto& [at, worth] : targets_)
      world.set(world.spawn(thing, at.x, at.z), "worth", worth);
    std::vector<Agent> agents;
    for (const auto& [at, values] : actors_) {
      agents.push_back(world.spawn(brain, at.x, at.z));
      for (int k = 0; k < 3; ++k) world.set(agents.back(), join("v", k), values[k]);
    }
    world.step();
    for (std::size_t i = 0; i < agents.size(); ++i) {
      const double best = best_score(actors_[i]);
      EXPECT_NEAR(world.number(agents[i], "s"), best, 1e-4) << text_;
      const auto chosen = static_cast<std::size_t>(world.number(agents[i], "chosen"));
      const Target& target = targets_[world.get(agents[i], "target").entity().index];
      EXPECT_NEAR(chosen == 0 ? 0 : score(options_[chosen - 1], actors_[i], target), best, 1e-4);
    }
    return world.runtime.state_hash();
  }

 private:
  struct Actor {
    Vec3 at;
    std::array<float, 3> values;
  };
  struct Target {
    Vec3 at;
    float worth;
  };
  struct Option {
    int rank;
    double weight, within;
    std::vector<std::array<int, 2>> considerations;  ///< The input and the curve.
  };

  int below(int limit) { return dice_.below(limit); }
  float share() { return static_cast<float>(below(257)) / 256; }
  Vec3 place() { return {64 * share(), 0, 64 * share()}; }

  void add_option(int rank) {
    const std::array inputs{"v0",
                            "v1",
                            "slowly(v2)",
                            "target.worth",
                            "distance(self, target) / 64",
                            "slowly(target.worth) * v0"};
    const bool targeted = below(3) != 0;
    Option option{rank, 0.5 + share(), targeted && below(2) == 0 ? 8.1 + below(30) : 1e9};
    text_ +=
        join("      - {do: a, rank: ", rank, ", weight: ", option.weight,
             targeted ? ", targets: thing" : "",
             option.within < 1e9 ? join(", within: ", option.within) : "", ", considerations: [");
    for (int count = 1 + below(3); count > 0; --count) {
      const auto [input, curve] = option.considerations.emplace_back(
          std::array{below(targeted ? 6 : 3), below(curves.size())});
      text_ += join("{input: '", inputs[input], "', curve: ", curves[curve].text, "}, ");
    }
    text_ += "]}\n";
    options_.push_back(option);
  }

  static double score(const Option& option, const Actor& actor, const Target& target) {
    const double away =
        std::hypot(double{actor.at.x - target.at.x}, double{actor.at.z - target.at.z});
    const auto& v = actor.values;
    const std::array<double, 6> inputs{v[0],         v[1],      v[2],
                                       target.worth, away / 64, target.worth * v[0]};
    const double strength = 1 - 1.0 / static_cast<double>(option.considerations.size());
    double product = away <= option.within ? option.weight : 0;
    for (const auto& [input, curve] : option.considerations) {
      const double y = curves[curve].formula(unit(inputs[input]));
      product *= y + (1 - y) * strength * y;
    }
    return product;
  }

  [[nodiscard]] double best_score(const Actor& actor) const {
    std::pair best{0, 0.0};
    for (const Option& option : options_) {
      for (const Target& target : targets_) {
        const double value = score(option, actor, target);
        if (value > 0) best = std::max(best, {option.rank, value});
      }
    }
    return best.second;
  }

  Dice dice_;
  std::string text_;
  std::vector<Option> options_;
  std::vector<Target> targets_;
  std::array<Actor, 21> actors_{};
};

TEST(Scoring, MatchesAnExhaustiveScorerAndItsScalarTwin) {
  for (unsigned seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomProblem problem(seed);
    EXPECT_EQ(problem.check(true), problem.check(false));
  }
}

TEST(Scoring, ACostlyInputIsAskedOnlyWhileItsCandidateCanWin) {
  int calls = 0;
  Actions actions;
  actions.function("visible", [&calls](Vec3 at) { return ++calls, at.x > 3; });
  const Brain thing = brain_of("tags: thing");
  Playground world;
  for (int x = 50; x > 0; --x) world.spawn(thing, static_cast<float>(x));
  const Agent agent = world.spawn(brain_of(R"x(
behaviors:
  main:
    utility:
      - do: a
        targets: thing
        considerations: [visible(target), {input: "distance(self, target)", range: [99, 0]}]
      - {do: b, targets: thing, weight: 0.5, considerations: visible(target)})x",
                                           actions));
  world.step();
  EXPECT_EQ(world.get(world.get(agent, "target").entity(), "position").vec3().x, 4);
  EXPECT_EQ(calls, 4);
}

}  // namespace
}  // namespace wits::test
