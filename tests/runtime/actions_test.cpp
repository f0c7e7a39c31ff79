#include "core/text.hpp"
#include "runtime/yaml_rig.hpp"

namespace wits::test {
namespace {

using Callbacks = RuntimeTest;

TEST_F(Callbacks, TakeArgumentsByNameOrderOrDefault) {
  enum class Gait { walk, run };
  actions.constant("RUN", static_cast<int>(Gait::run));
  actions
      .add("go",
           [this](Vec3 to, float speed, Gait gait, std::optional<int> limit) {
             note(join(to.x, "/", speed, "/", gait == Gait::run ? "run" : "walk", "/",
                       limit.value_or(-1)));
           })
      .parameters({"to", {"speed", "1.5"}, {"gait", "0"}, "limit"});
  spawn(R"(
blackboard: {home: {type: vec3, value: [4, 0, 0]}, pace: 2}
behaviors:
  main:
    - go: home
    - go: {limit: pace + 1, to: [7, 0, 0], gait: RUN}
    - {action: go, with: [home * 2, pace]})");
  EXPECT_EQ(step(), "4/1.5/walk/-1 7/1.5/run/3 8/2/walk/-1");
}

TEST_F(Callbacks, APrerequisiteMayWaitSkipOrAbort) {
  actions
      .add("act",
           [this](int) {
             note("act");
             return Status::running;
           })
      .prerequisite([](int answer) { return static_cast<Readiness>(answer); })
      .on_halt([this] { note("halt"); });
  const Agent agent =
      spawn("blackboard: {answer: 0, go: true}\nbehaviors: {main: {if: go, act: answer}}");
  const auto ask = [&](Readiness answer) {
    set(agent, "answer", static_cast<int>(answer));
    const std::string calls = step();
    return join(calls, ":", to_string(*runtime.status(agent)));
  };
  EXPECT_EQ(ask(Readiness::skip), ":skipped");
  EXPECT_EQ(ask(Readiness::abort), ":failure");
  EXPECT_EQ(ask(Readiness::wait), ":running");
  set(agent, "go", false);
  EXPECT_EQ(step(), "") << "what never started is not halted";
  set(agent, "go", true);
  EXPECT_EQ(ask(Readiness::ready), "act:running");
  EXPECT_EQ(ask(Readiness::abort), "act:running");
}

TEST_F(Callbacks, EveryKindHearsOfADespawnExactlyOnce) {
  const auto heard = [this](const char* word) { return [this, word] { note(word); }; };
  actions.add("polled", [] { return Status::running; })
      .on_halt(heard("polled"))
      .on_end(heard("end"));
  actions.instruction("told").on_halt(heard("told")).on_end(heard("end"));
  actions
      .batched<int>(
          "batched", [](int&) { return Status::running; },
          [](Agent, int& updates) { return ++updates > 0 ? Status::running : Status::failure; })
      .on_halt([this](int& updates) { note(join("batched", updates)); });
  const Agent busy = spawn(R"(
experts: {one: {importance: 1, do: [{hold: 2}]}}
behaviors: {main: {parallel: [polled, told, batched, {hold: 1}]}})");
  const Agent sleeping = spawn("behaviors: {main: batched}");
  const Agent unborn = spawn("behaviors: {main: polled}");
  runtime.despawn(unborn);
  EXPECT_EQ(step(4), "+2 +1|||");
  runtime.despawn(busy);
  EXPECT_EQ(notes(), "polled told batched3 -1 -2");
  runtime.despawn(sleeping);
  runtime.despawn(sleeping);
  EXPECT_EQ(notes(), "batched3");
  EXPECT_EQ(step(), "");
}

TEST_F(Callbacks, OneWhoseArgumentFaultsWhileItRunsIsHalted) {
  actions.add("follow", [](int) { return Status::running; }).on_halt([this] { note("halt"); });
  const Agent agent =
      spawn("blackboard: {route: [1], at: 0}\nbehaviors: {main: {follow: \"route[at]\"}}");
  step();
  set(agent, "at", 1);
  EXPECT_THAT(faults(), HasSubstr("t.yaml:3:34: there is no item 1"));
  faults();
  EXPECT_EQ(notes(), "halt");
}

TEST_F(Callbacks, BatchedOnesEndEachInItsOwnTime) {
  struct Walk {
    double left;
    std::array<char, 3> padding_made_plain;
  };
  actions.batched<Walk>(
      "walk",
      [](Context& agent, Walk& walk) {
        walk.left = 1 + agent.id().index % 7;
        return Status::running;
      },
      [](Agent, Walk& walk) { return --walk.left == 0 ? Status::success : Status::running; });
  const std::vector<Agent> agents = spawn(
      load("loop: false\nblackboard: {ended: 0}\nbehaviors: {main: [walk, {set: ended = tick}]}"),
      1500);
  step(9);
  for (const Agent agent : agents) ASSERT_EQ(get(agent, "ended").number(), 1 + agent.index % 7);
}

TEST(Faults, ReachTheLogOnceForEachPlace) {
  std::string logged;
  YamlRig rig({.log = [&](const Diagnostic& fault) { logged += to_string(fault) + "\n"; }});
  rig.spawn(rig.load("blackboard: {n: 2147483647}\nbehaviors: {main: {set: n += 1}}"), 2100);
  EXPECT_EQ(rig.faults(), "t.yaml:3:27: 2147483648 is no whole number that an int can hold\n");
  EXPECT_EQ(logged, to_string(rig.runtime.faults()));
}

class Instructions : public RuntimeTest {
 protected:
  Instructions() {
    actions.instruction("walk", {{"to", Kind::string}})
        .on_halt([this] { note("halt"); })
        .on_end([this](Status end) { note(std::string(to_string(end))); });
    actions.instruction("run");
    walker = spawn(R"(
blackboard: {alarm: false, place: "the far side of the glade"}
behaviors:
  main:
    priority:
      - {if: alarm, do: run}
      - [{walk: place}, {say: "'there'"}])");
    step();
    first = runtime.instructions()[0].ticket;
  }

 public:
  Agent walker;
  Ticket first;
};

TEST_F(Instructions, AreListedOnceAndResumeOnCompletion) {
  set(walker, "place", "elsewhere, and just as far away");
  EXPECT_EQ(orders(), "+walk(the far side of the glade)");
  EXPECT_EQ(runtime.instructions()[0].action, detail::insides(actions).find("walk")->id);
  EXPECT_EQ(step(), "");
  EXPECT_EQ(orders(), "");
  EXPECT_EQ(runtime.complete(first, Status::running), Error::out_of_range);
  EXPECT_EQ(runtime.complete(first, Status::success), Error::none);
  EXPECT_EQ(runtime.complete(first, Status::failure), Error::stale_ticket);
  EXPECT_EQ(step(), "success there");
}

TEST_F(Instructions, StopBeforeTheirSuccessorStartsAndIgnoreLateResults) {
  set(walker, "alarm", true);
  EXPECT_EQ(step(), "halt");
  EXPECT_EQ(orders(), "-walk +run");
  EXPECT_EQ(runtime.instructions()[0].ticket, first);
  set(walker, "alarm", false);
  step();
  // The new walk has the old one's place, but not its ticket.
  EXPECT_EQ(runtime.complete(first, Status::success), Error::stale_ticket);
  EXPECT_EQ(runtime.complete({walker, 99, 1}, Status::success), Error::stale_ticket);
  EXPECT_EQ(runtime.complete({walker}, Status::success), Error::stale_ticket);
  EXPECT_EQ(step(), "");
}

TEST_F(Instructions, ThatTheHostHasFinishedAreNotStopped) {
  runtime.complete(first, Status::failure);
  set(walker, "alarm", true);
  EXPECT_EQ(step(), "failure");
  EXPECT_EQ(orders(), "+run");
}

TEST_F(Instructions, OfADespawnedAgentAreStoppedInTheNextStep) {
  const Brain brain = *runtime.brain(walker);
  runtime.despawn(walker);
  EXPECT_EQ(notes(), "halt");
  runtime.spawn(brain);
  step();
  EXPECT_EQ(orders(), "-walk +walk(the far side of the glade)");
  EXPECT_EQ(runtime.complete(first, Status::success), Error::stale_ticket);
  step();
  EXPECT_EQ(orders(), "");
}

TEST_F(Instructions, ThatStartAndStopInOneStepKeepThatOrder) {
  spawn("behaviors: {main: {parallel: [run, fail]}}");
  spawn("behaviors: {main: {parallel: [despawn, run]}}");
  step();
  EXPECT_EQ(orders(), "+run -run +run -run");
}

TEST_F(Instructions, BelongToOneAgent) {
  const Agent other = runtime.spawn(*runtime.brain(walker));
  step();
  EXPECT_EQ(runtime.complete({other, first.slot, first.serial}, Status::success),
            Error::stale_ticket);
}

}  // namespace
}  // namespace wits::test
