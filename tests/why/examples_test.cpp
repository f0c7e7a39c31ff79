#include <nlohmann/json.hpp>

#include "insight/json.hpp"
#include "runtime/engine.hpp"
#include "stage/play/stage.hpp"
#include "stage/scene/load.hpp"
#include "why/subject.hpp"

namespace wits::test {
namespace {

stage::Stage open_example(const std::string& name, std::uint32_t threads = 1) {
  Result<stage::Scene> scene = stage::load_scene("examples/" + name, {.agents = 12});
  if (!scene) throw std::runtime_error(to_string(scene.diagnostics()));
  return *stage::Stage::open(*std::move(scene), {3, threads});
}

std::vector<Agent> agents_in(const Runtime& runtime) {
  std::vector<Agent> agents;
  for (const detail::Block& block : detail::insides(runtime).world.blocks)
    detail::each_bit(block.alive, [&](std::uint32_t slot) { agents.push_back(block.agent(slot)); });
  return agents;
}

/// Each score that is above 0 is the product of its factors, and the best of a rank has won.
void check_scores(const Reason& reason) {
  for (const OptionScore& score : reason.scores) {
    double product = 1;
    for (const ScoreFactor& factor : score.factors) product *= factor.output;
    if (score.score > 0) {
      EXPECT_NEAR(product, score.score, 1e-5) << score.option;
    }
    if (reason.text.starts_with("chose")) {
      EXPECT_THAT(score.verdict,
                  testing::Not(testing::AnyOf(says("would win"), says("lost by -"))));
    }
  }
}

void question(const Runtime& runtime, Agent agent, std::size_t turn) {
  const Mind mind = mind_of(runtime, agent).value();
  for (const NodeState& node : mind.nodes) std::ranges::for_each(node.reasons, check_scores);
  EXPECT_EQ(insight::json_of(mind, *runtime.brain(agent))["nodes"].size(), mind.nodes.size());
  std::vector<std::uint32_t> leaves;
  running_leaves(runtime, agent, leaves);
  const Explanation explanation = *why(runtime, agent);
  for (const std::uint32_t leaf : leaves) {
    EXPECT_THAT(explanation.reasons, testing::Contains(testing::Field(&Reason::node, leaf)));
    EXPECT_TRUE(mind.nodes[leaf].tick) << to_string(explanation);
  }
  for (std::size_t node = turn % 47; node < mind.nodes.size(); node += 47) {
    const std::string text = Subject::told(why_not(runtime, agent, std::to_string(node)));
    EXPECT_THAT(text, says(mind.nodes[node].is == NodeState::Is::running ? "' is running"
                                                                         : "' is not running: "));
    EXPECT_THAT(text, testing::Not(says("running: \n")));
  }
}

class WhyOfExample : public testing::TestWithParam<const char*> {};

TEST_P(WhyOfExample, ChangesNoResultOnSeveralThreads) {
  stage::Stage plain = open_example(GetParam());
  stage::Stage observed = open_example(GetParam(), 2);
  Runtime& runtime = observed.runtime();
  start_profile(runtime, {.sample = 2, .max_spans = 1000});
  count_plan_failures(runtime);
  std::map<std::string, std::vector<Agent>> watched;
  for (std::size_t tick = 0; tick < 450; ++tick) {
    for (const Agent agent : agents_in(runtime)) {
      if (runtime.status(agent) || runtime.brain(agent)->nodes().size() < 4) continue;
      std::vector<Agent>& fellows = watched[runtime.brain(agent)->name()];
      if (fellows.size() < 2) watch(runtime, fellows.emplace_back(agent));
    }
    plain.tick();
    observed.tick();
    if (tick % 90 != 89) continue;
    for (const auto& [name, fellows] : watched) {
      const Agent agent = fellows[tick / 90 % fellows.size()];
      if (runtime.alive(agent)) question(runtime, agent, tick);
    }
    ASSERT_EQ(observed.state_hash(), plain.state_hash()) << tick;
  }
  EXPECT_FALSE(watched.empty());
}

INSTANTIATE_TEST_SUITE_P(Why, WhyOfExample, testing::Values("deer", "mall", "village"));

}  // namespace
}  // namespace wits::test
