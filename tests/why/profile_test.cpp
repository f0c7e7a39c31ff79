#include <nlohmann/json.hpp>

#include "insight/json.hpp"
#include "why/subject.hpp"

namespace wits::test {
namespace {

const std::string napper = R"(
name: napper
blackboard: {tired: true}
behaviors:
  main: {priority: [{if: "!tired", use: work}, {use: nap}]}
  nap: {name: "<\"zz\">", wait: 2s}
  work: [{say: 1}, {say: 2}])";

Profile profile_nappers(const ProfileOptions& options, std::uint32_t threads = 1, int agents = 4) {
  Subject subject;
  subject.runtime = Runtime({.threads = threads});
  const Brain brain = subject.brain_of(napper);
  for (int i = 0; i < agents; ++i) subject.runtime.spawn(brain);
  EXPECT_EQ(start_profile(subject.runtime, options), Error::none);
  subject.step(6);
  return profile_of(subject.runtime);
}

const NodeProfile& nap_in(const Profile& profile) { return profile.brains.at(0).nodes.back(); }

TEST(Profile, CountsOnlyTheTicksThatReallyHappen) {
  const Profile profile = profile_nappers({});
  EXPECT_EQ(profile.steps, 6U);
  // Each agent wakes at the ticks 1, 3, 4 and 6.
  EXPECT_EQ(profile.brains.at(0).agent_ticks, 16U);
  EXPECT_EQ(nap_in(profile).ticks, 16U);
  EXPECT_EQ(nap_in(profile).succeeded, 8U);
  EXPECT_EQ(nap_in(profile).behavior, "nap");
  EXPECT_TRUE(profile.spans.empty());
}

TEST(Profile, AddsTimesUpAndFindsWhatNeverRan) {
  const Profile profile = profile_nappers({});
  const BrainProfile& brain = profile.brains.at(0);
  double by_node = 0;
  double by_behavior = 0;
  for (const NodeProfile& node : brain.nodes) by_node += node.own_seconds;
  for (const BehaviorProfile& behavior : brain.behaviors) by_behavior += behavior.own_seconds;
  EXPECT_NEAR(brain.nodes[0].total_seconds, by_node, 1e-12);
  EXPECT_NEAR(by_behavior, by_node, 1e-12);
  ASSERT_EQ(brain.never_ran.size(), 1U);
  EXPECT_EQ(brain.nodes[brain.never_ran[0]].title, "behaviour 'work'");
  EXPECT_EQ(insight::json_of(profile)["brains"][0]["nodes"][0]["ticks"], 16);
}

TEST(Profile, TimesASample) {
  EXPECT_EQ(nap_in(profile_nappers({.sample = 3})).ticks, 8U);
  Runtime runtime;
  EXPECT_EQ(start_profile(runtime, {.sample = 0}), Error::out_of_range);
  EXPECT_TRUE(profile_of(runtime).brains.empty());
}

TEST(Profile, CountsTheSameOnSeveralThreads) {
  EXPECT_EQ(nap_in(profile_nappers({.sample = 7, .max_spans = 999}, 2, 2100)).ticks, 4U * 300);
}

TEST(Profile, WritesNestedSpansUpToALimit) {
  for (const std::size_t limit : {5, 40, 1000}) {
    const Profile profile = profile_nappers({.max_spans = limit});
    EXPECT_LE(profile.spans.size(), limit);
    const auto events = nlohmann::json::parse(insight::chrome_trace(profile)).at("traceEvents");
    EXPECT_EQ(events.size(), profile.spans.size() + 1);
    EXPECT_THAT(events.dump(), says(R"("name":"wait '<\"zz\">'")"));
    std::vector<double> ends;
    for (const auto& event : events) {
      if (event["ph"] != "X") continue;
      const double begin = event["ts"];
      const double end = begin + event["dur"].get<double>();
      while (!ends.empty() && ends.back() <= begin + 1e-4) ends.pop_back();
      EXPECT_TRUE(ends.empty() || end <= ends.back() + 1e-4) << event;
      ends.push_back(end);
    }
  }
}

}  // namespace
}  // namespace wits::test
