// The code of docs/embedding.md, which excerpts.py compares with this file.

#include <gtest/gtest.h>

#include <map>

#include "wits/wits.hpp"

namespace {

using namespace wits;

Brain brain_of(const Actions& actions, Node main) {
  BrainBuilder builder(actions);
  builder.key("health", 100).key("spot", Vec3{3, 0, 4}).behavior("main", std::move(main));
  Result<Brain> brain = builder.build();
  EXPECT_TRUE(brain) << to_string(brain.diagnostics());
  return *brain;
}

TEST(EmbeddingPage, BuildsABrainInCode) {
  Actions actions;
  std::string done;
  actions.add("flee", [&](Vec3) { done += "flee "; });
  actions.add("eat", [&] { done += "eat "; });

  BrainBuilder builder(actions);
  builder.key("fear", 0.0F).key("danger", Vec3{});
  builder.behavior("main", tree::priority({
                               tree::guard("fear > 0.5", action("flee", {"danger"})),
                               tree::sequence({action("eat"), tree::wait("2s")}),
                           }));
  const Result<Brain> brain = builder.build();

  ASSERT_TRUE(brain);
  Runtime runtime;
  const Agent agent = runtime.spawn(*brain);
  runtime.step(0.1);
  runtime.set(agent, brain->key<float>("fear"), 1);
  runtime.step(0.1);
  EXPECT_EQ(done, "eat flee ");
}

TEST(EmbeddingPage, CallbacksKeepStateAndHearOfHalts) {
  Actions actions;
  int dropped = 0;

  struct Digging {
    int strokes = 0;
  };
  actions
      .add<Digging>("dig",
                    [](Context& agent, Digging& digging, int depth) {
                      if (++digging.strokes > depth) return Status::success;
                      return agent.sleep_seconds(0.5);
                    })
      .parameters({{"depth", "3"}})
      .on_halt([&](Context&) { ++dropped; });
  actions.condition("below", [](int value, int limit) { return value < limit; });

  const Brain brain =
      brain_of(actions, tree::reactive_sequence({action("below", {"health", 101}), action("dig")}));
  Runtime runtime;
  const Agent agent = runtime.spawn(brain);
  for (int step = 0; step < 4; ++step) runtime.step(0.5);
  EXPECT_EQ(runtime.status(agent), Status::success);
  runtime.step(0.5);
  runtime.despawn(agent);
  EXPECT_EQ(dropped, 1);
}

TEST(EmbeddingPage, BatchesAnAction) {
  Actions actions;
  std::vector<Vec3> positions(1);

  struct Glide {
    Vec3 stride;
    int left;
  };
  actions.batched<Glide>(
      "glide",
      [&](Context& agent, Glide& glide, Vec3 to, int steps) {
        glide = {(to - positions[agent.id().index]) / static_cast<float>(steps), steps};
        return Status::running;
      },
      [&](Agent agent, Glide& glide) {
        positions[agent.index] = positions[agent.index] + glide.stride;
        return --glide.left == 0 ? Status::success : Status::running;
      });

  Runtime runtime;
  runtime.spawn(brain_of(actions, action("glide", {"spot", 4})));
  for (int step = 0; step < 5; ++step) runtime.step(0.1);
  EXPECT_EQ(positions[0], (Vec3{3, 0, 4}));
}

TEST(EmbeddingPage, FollowsInstructions) {
  Actions actions;
  std::map<std::uint32_t, std::pair<Ticket, Vec3>> walking;

  actions.instruction("go_to", {{"to", Kind::vec3}, {"speed", Kind::float32, "1.5"}});

  Runtime runtime;
  const Agent agent = runtime.spawn(brain_of(actions, action("go_to", {"spot"})));

  runtime.step(1.0 / 60);
  for (const Instruction& instruction : runtime.instructions()) {
    const std::uint32_t who = instruction.ticket.agent.index;
    if (instruction.order == Instruction::Order::start) {
      walking[who] = {instruction.ticket, instruction.arguments[0].vec3()};
    } else {
      walking.erase(who);
    }
  }

  const auto [ticket, goal] = walking.at(agent.index);
  EXPECT_EQ(goal, (Vec3{3, 0, 4}));
  EXPECT_EQ(runtime.complete(ticket, Status::success), Error::none);
  runtime.step(1.0 / 60);
  EXPECT_EQ(runtime.status(agent), Status::success);
}

TEST(EmbeddingPage, AddsAControl) {
  Actions actions;

  actions
      .add<std::uint32_t>("take_turns",
                          [](std::uint32_t& turn, Children& children) {
                            const Status status = children.tick(turn % children.size());
                            if (status != Status::running) ++turn;
                            return status;
                          })
      .keep_state();

  const Brain brain = brain_of(
      actions, action("take_turns", {}, {tree::set("health += 1"), tree::set("health *= 2")}));
  Runtime runtime;
  const Agent agent = runtime.spawn(brain);
  for (int step = 0; step < 3; ++step) runtime.step(0.1);
  EXPECT_EQ(runtime.get(agent, brain.key<int>("health")), 203);
}

TEST(EmbeddingPage, RollsBack) {
  Runtime runtime;
  runtime.spawn(brain_of({}, tree::set("health = random_int(1, 1000)")));

  Snapshot snapshot;
  runtime.snapshot(snapshot);
  runtime.step(1.0 / 60);
  const std::uint64_t hash = runtime.state_hash();
  runtime.restore(snapshot);
  runtime.step(1.0 / 60);  // The same step again, with the same hash.

  EXPECT_EQ(runtime.state_hash(), hash);
}

}  // namespace
