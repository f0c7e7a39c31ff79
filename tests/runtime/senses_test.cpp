#include "core/text.hpp"
#include "memory/spatial_index.hpp"
#include "memory/surroundings.hpp"
#include "runtime/yaml_rig.hpp"
#include "support/dice.hpp"

namespace wits::test {
namespace {

Vec3 somewhere(Dice& dice, double extent) {
  const auto part = [&](double most) { return static_cast<float>(dice.real(-most, most)); };
  return {part(extent), part(extent / 20), part(extent)};
}

TEST(SpatialIndex, FindsWhatBruteForceFinds) {
  constexpr float endless = std::numeric_limits<float>::infinity();
  Dice dice(4);
  detail::SpatialIndex index(std::pmr::new_delete_resource());
  for (int round = 0; round < 200; ++round) {
    const double extent = dice.pick(std::array{0.0, 1e-4, 30.0, 30.0, 3000.0, 1e12});
    std::vector<Vec3> points(dice.below(150));
    index.clear();
    for (std::uint32_t id = 0; id < points.size(); ++id) {
      points[id] = dice.one_in(50) ? Vec3{std::nanf(""), 0, endless} : somewhere(dice, extent);
      index.add(points[id], id);
    }
    index.build(dice.pick(std::array{0.0F, 0.01F, 5.0F, 20.0F, 1e10F}));
    for (int query = 0; query < 10; ++query) {
      const Vec3 center = somewhere(dice, extent);
      const float radius =
          dice.pick(std::array{0.0F, 4.9F, 19.0F, static_cast<float>(extent), endless});
      std::vector<std::uint32_t> found;
      index.each_within(center, radius,
                        [&](const auto& point, float) { found.push_back(point.id); });
      std::ranges::sort(found);
      std::vector<std::uint32_t> wanted;
      for (std::uint32_t id = 0; id < points.size(); ++id) {
        if (dot(points[id] - center, points[id] - center) <= radius * radius) wanted.push_back(id);
      }
      ASSERT_EQ(found, wanted) << round;
      detail::Surroundings near(std::pmr::new_delete_resource());
      near.reset(radius, points.size());
      for (const Vec3 point : points) near.add(point);
      ASSERT_TRUE(wanted.empty() || !near.covers(radius) || near.may_include(center));
    }
  }
}

TEST(Surroundings, IncludeAllWithinReachHoweverFarOutAndAlikeOneByOneOr64AtOnce) {
  Dice dice(11);
  int excluded = 0;
  for (const float distance : {0.0F, 3e3F, -9e4F, 1e5F, -4e7F}) {
    for (int round = 0; round < 200; ++round) {
      constexpr float radius = 3;
      const Vec3 point = Vec3{distance, 0, -distance} + somewhere(dice, 400);
      detail::Surroundings near(std::pmr::new_delete_resource());
      near.reset(radius, round % 2 == 0 ? 1 : 300);
      near.add(point);
      std::array<Vec3, 64> places;
      for (Vec3& place : places) place = point + somewhere(dice, 20);
      places[0] = point + Vec3{radius, 0, 0};
      places[1] = point - Vec3{0, 0, radius};
      places[2].x = std::numeric_limits<float>::quiet_NaN();
      const std::uint64_t all = near.may_include_64(std::as_bytes(std::span(places)).data());
      for (std::size_t i = 0; i < places.size(); ++i) {
        ASSERT_EQ((all >> i & 1) != 0, near.may_include(places[i]));
        ASSERT_TRUE(near.may_include(places[i]) || !(length(places[i] - point) <= radius));
        excluded += near.may_include(places[i]) ? 0 : 1;
      }
    }
  }
  EXPECT_GT(excluded, 10'000);
}

/// `range` is `reach`, which then differs by agent, or a constant.
void expect_sight_to_equal_brute_force(std::size_t lookers, std::size_t wolves,
                                       const std::string& range) {
  const auto clear = [](Vec3 from, Vec3 to) { return (from.x < 0) == (to.x < 0); };
  YamlRig rig({.line_of_sight = clear});
  const Brain brain = rig.load(join(
      "name: deer\nblackboard: {reach: 20.0, angle: 90.0}\n",
      "senses: {sight: {vision: {of: [wolf, hunter, deer], cone: angle, range: ", range, "}}}"));
  const std::vector<Agent> deer = rig.spawn(brain, lookers);
  std::vector<Agent> targets = rig.spawn(rig.load("name: wolf\ntags: [hunter]"), wolves);
  targets.insert(targets.end(), deer.begin(), deer.end());
  Dice dice(5);
  for (const Agent rock : rig.spawn(rig.load("tags: [rock]"), 30))
    rig.runtime.place(rock, somewhere(dice, 90));
  for (const Agent agent : targets)
    rig.runtime.place(agent, somewhere(dice, 90), somewhere(dice, 3));
  for (const Agent agent : deer) {
    if (range == "reach") rig.set(agent, "reach", dice.real(0, 70));
    rig.set(agent, "angle", dice.real(0, 400));
  }
  std::vector<Vec3> places;
  places.reserve(targets.size());
  for (const Agent target : targets) places.push_back(rig.get(target, "position").vec3());
  rig.step();
  for (const Agent agent : deer) {
    const Vec3 eye = rig.get(agent, "position").vec3();
    const Vec3 facing = normalize(rig.get(agent, "facing").vec3());
    const double reach = rig.get(agent, "reach").number();
    const double angle = rig.get(agent, "angle").number();
    std::map<float, Agent> seen;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const double aside = std::acos(dot(facing, normalize(places[i] - eye))) * 180 / M_PI;
      if (targets[i] != agent && distance(eye, places[i]) <= reach && aside <= angle / 2 &&
          clear(eye, places[i]))
        seen[distance(eye, places[i])] = targets[i];
    }
    ASSERT_EQ(rig.get(agent, "sight.count").number(), seen.size());
    ASSERT_EQ(rig.get(agent, "sight.target").entity(),
              seen.empty() ? Agent() : seen.begin()->second);
  }
}

TEST(Vision, SeesWhatBruteForceSeesWhoeverIsFew) {
  for (const char* range : {"reach", "20"}) {
    expect_sight_to_equal_brute_force(100, 100, range);
    expect_sight_to_equal_brute_force(8, 1100, range);
    expect_sight_to_equal_brute_force(200, 5, range);
  }
}

using Senses = RuntimeTest;

TEST_F(Senses, SightFadesAndKeepsTheLastKnownPosition) {
  const Agent deer = spawn(R"(
senses: {sight: {vision: {of: wolf, range: 10, cone: 90, fade: 4s}}}
behaviors: {main: {if: sight.strength > 0, hold: sight.position.x}})");
  const Agent wolf = spawn("tags: [wolf]");
  runtime.place(deer, {}, {1, 0, 0});
  runtime.place(wolf, {-5, 0, 0});
  EXPECT_EQ(step(), "");
  runtime.place(wolf, {10, 0, 0});
  EXPECT_EQ(step(), "+10");
  EXPECT_EQ(show(deer, "sight.sensed", "sight.strength", "sight.count"), "true 1 1");
  runtime.place(wolf, {11, 0, 0});
  step();
  EXPECT_EQ(show(deer, "sight.sensed", "sight.strength", "sight.position"),
            "false 0.75 (10, 0, 0)");
  EXPECT_EQ(step(3), "||-10");

  runtime.place(deer, {20, 0, 0});
  EXPECT_EQ(step(), "+11") << "a zero facing sees all around";
  runtime.despawn(wolf);
  step();
  EXPECT_EQ(show(deer, "sight.sensed"), "false");
}

TEST_F(Senses, LooksAreSpreadOverTheSteps) {
  const Brain brain = load("senses: {sight: {vision: {of: wolf, every: 3}}}");
  const std::vector<Agent> deer = spawn(brain, 1200);
  spawn("tags: [wolf]");
  const auto has_seen = [&](Agent agent) {
    return *runtime.get(agent, brain.key<bool>("sight.sensed"));
  };
  for (int steps = 1; steps <= 3; ++steps) {
    step();
    EXPECT_NEAR(std::ranges::count_if(deer, has_seen), 400 * steps, 1);
  }
}

TEST_F(Senses, HearingAddsUpWhatBruteForceHears) {
  Dice dice(6);
  for (const char* range : {"12", "reach"}) {
    runtime = Runtime();
    const std::vector<Agent> agents =
        spawn(load(join("blackboard: {reach: 12.0}\nsenses: {ears: {hearing: {of: [step, shot], "
                        "threshold: 0.1, range: ",
                        range, "}}}")),
              200);
    for (const Agent agent : agents) runtime.place(agent, somewhere(dice, 300));
    std::vector<Noise> noises;
    for (int i = 0; i < 120; ++i) {
      noises.push_back({somewhere(dice, 300),
                        static_cast<float>(dice.real(0, i % 20 == 0 ? 12 : 2)),
                        Symbol(dice.pick(std::array{"step", "shot", "wind"})), dice.pick(agents)});
      runtime.make_noise(noises.back());
    }
    step();
    for (const Agent agent : agents) {
      const Vec3 ear = get(agent, "position").vec3();
      std::map<float, Vec3> heard;
      double total = 0;
      for (const Noise& noise : noises) {
        const float arriving = noise.loudness - distance(ear, noise.position) / 12;
        if (arriving <= 0.1 || noise.kind == Symbol("wind") || noise.source == agent) continue;
        heard[-arriving] = noise.position;
        total += arriving;
      }
      ASSERT_EQ(get(agent, "ears.count").number(), heard.size());
      ASSERT_NEAR(get(agent, "ears.strength").number(), total, 1e-4);
      ASSERT_EQ(get(agent, "ears.position").vec3(), heard.empty() ? Vec3() : heard.begin()->second);
    }
  }
}

TEST_F(Senses, NoisesBuildUpAndFade) {
  const Agent deer = spawn("senses: {ears: {hearing: {range: 20, fade: 4s}}}");
  const Agent wolf = spawn(
      "senses: {ears: {hearing: }}\nloop: false\nbehaviors: {main: [noise, {wait: 1}, noise]}");
  runtime.place(wolf, {10, 0, 0});
  step();
  for (const char* memory :
       {"true 0.5 1", "true 0.75 2", "false 0.5 2", "false 0.25 2", "false 0 0"}) {
    step();
    EXPECT_EQ(show(deer, "ears.sensed", "ears.strength", "ears.count"), memory);
    EXPECT_EQ(show(wolf, "ears.count"), "0");
  }
  EXPECT_EQ(get(deer, "ears.target").entity(), wolf);
  EXPECT_EQ(runtime.make_noise({.loudness = -1}), Error::out_of_range);
  EXPECT_EQ(runtime.make_noise({.loudness = std::nanf("")}), Error::out_of_range);
}

TEST_F(Senses, AMemoryFadesWhoeverWroteIt) {
  const std::string senses =
      "senses: {ears: {hearing: {fade: 4s}}, sight: {vision: {of: x, fade: 4s}}}\n";
  const Agent told = spawn(senses);
  const Agent fearful =
      spawn(senses + "loop: false\nbehaviors: {main: {set: ears.strength = sight.strength = 1}}");
  step();
  for (const char* name : {"ears.strength", "sight.strength"})
    runtime.set(told, runtime.brain(told)->key<float>(name), 1);
  step(2);
  for (const Agent agent : {told, fearful})
    EXPECT_EQ(show(agent, "ears.strength", "sight.strength"), "0.5 0.5");
}

TEST_F(Senses, ADistantAgentMissesNoNoiseBetweenItsTicks) {
  const Agent deer = spawn(
      "senses: {ears: {hearing: {fade: 0}}}\nbehaviors: {main: {if: ears.sensed, say: tick}}");
  runtime.set_interval(deer, 4);
  step();
  runtime.make_noise({});
  EXPECT_EQ(step(8), "|||4||||");
}

}  // namespace
}  // namespace wits::test
