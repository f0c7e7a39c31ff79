#include "history/game.hpp"
#include "wits/plans.hpp"
#include "wits/watched_files.hpp"

namespace wits::test {
namespace {

/// The first root runs until its second instruction has started. Then it is edited.
struct Revision {
  const char* name;
  std::string before;
  std::string after;
  std::string at_once;  ///< The instructions of the next step.
  std::string then;     ///< Those after the running one succeeds.

  friend std::ostream& operator<<(std::ostream& out, const Revision& revision) {
    return out << revision.name;
  }
};

class Edits : public testing::TestWithParam<Revision> {};

TEST_P(Edits, KeepWhatStillExistsAndHaltTheRest) {
  Game game;
  const Brain before = game.brain_of(GetParam().before);
  game.runtime.spawn(before);
  game.step();
  game.finish();
  EXPECT_TRUE(reload(game.runtime, before, game.brain_of(GetParam().after)).ok());
  EXPECT_EQ(game.step(), GetParam().at_once);
  EXPECT_EQ(game.finish(), GetParam().then);
}

const std::string day = "{sequence: [walk, {eat: 1}, sleep]}";
const std::string three_states =
    "{states: {out: {update: walk, transitions: [{to: fed, on: success}]}, fed: {update: eat, "
    "transitions: [{to: tired, on: success}]}, tired: {update: sleep}}}";
const std::string choosing =
    "{sequence: [walk, {utility: [{do: sleep, weight: 0.1}, {do: eat, weight: 0.5}]}, fight]}";

INSTANTIATE_TEST_SUITE_P(
    Reload, Edits,
    testing::Values(
        Revision{"SiblingsAdded", day, "{sequence: [fight, walk, {eat: 1}, {walk: 2}, sleep]}", "",
                 "+walk(2)"},
        Revision{"EarlierSiblingRemoved", day, "{sequence: [{eat: 1}, fight]}", "", "+fight"},
        Revision{"ArgumentChanged", day, "{sequence: [walk, {eat: 2}, sleep]}", "-eat +eat(2)",
                 "+sleep"},
        Revision{"Replaced", day, "{sequence: [walk, fight, sleep]}", "-eat +fight", "+sleep"},
        Revision{"Removed", day, "{sequence: [walk, sleep]}", "-eat +walk", "+sleep"},
        Revision{"GuardAdded", day, "{sequence: [walk, {if: 1 < 2, eat: 1}, sleep]}", "", "+sleep"},
        Revision{"FalseGuardAdded", "{selector: [" + day + ", fight]}",
                 "{selector: [{sequence: [walk, {if: 2 < 1, eat: 1}, sleep]}, fight]}",
                 "-eat +fight", ""},
        Revision{"UrgentBranchAdded", "{priority: [" + day + "]}",
                 "{priority: [fight, " + day + "]}", "-eat +fight", ""},
        Revision{"TimeoutChanged", "{timeout: 50s, do: " + day + "}",
                 "{timeout: 60s, do: " + day + "}", "", "+sleep"},
        Revision{"ParallelBranchAdded", "{parallel: [" + day + "]}",
                 "{parallel: [{wait: 9s}, " + day + "]}", "", "+sleep"},
        Revision{"StateAdded", three_states,
                 "{states: {new: {update: fight}, out: {update: walk, transitions: [{to: fed, on: "
                 "success}]}, fed: {update: eat, transitions: [{to: new, on: success}]}}}",
                 "", "+fight"},
        Revision{"StateRemoved", three_states, "{states: {tired: {update: sleep}}}", "-eat +sleep",
                 ""},
        Revision{"OptionAdded", choosing,
                 "{sequence: [walk, {utility: [{do: walk, weight: 0.2}, {do: sleep, weight: 0.1}, "
                 "{do: eat, weight: 0.6}]}, fight]}",
                 "", "+fight"},
        Revision{"OptionRemoved", choosing,
                 "{sequence: [walk, {utility: [{do: sleep, weight: 0.1}]}, fight]}", "-eat +sleep",
                 "+fight"}),
    [](const auto& edit) { return edit.param.name; });

TEST(Reload, AnEditedBranchOfAParallelRunsThoughItsForerunnerHadFinished) {
  Game game;
  const Brain before = game.brain_of("{parallel: [succeed, sleep]}");
  game.runtime.spawn(before);
  game.step();
  reload(game.runtime, before, game.brain_of("{parallel: [eat, sleep]}"));
  EXPECT_EQ(game.step(), "+eat");
}

TEST(Reload, AnEditIsTracedToItsNodeInABrainWithMotives) {
  const auto text = [](const std::string& first, const std::string& second) {
    return "motives: {hunger: {initial: 0, curve: {power: 2}}, fun: {curve: {power: 3}}}\n"
           "behaviors: {main: {parallel: [{utility: [{serves: hunger, do: fight}, "
           "{do: {sleep: " +
           first + "}, weight: 0.1}]}, {walk: 1}, {eat: " + second + "}]}}";
  };
  Game game;
  const Brain before = game.brain(text("1", "1"));
  game.runtime.spawn(before);
  game.step();
  const Brain after = game.brain(text("1", "2"));
  reload(game.runtime, before, after);
  EXPECT_EQ(game.step(), "-eat +eat(2)");
  reload(game.runtime, after, game.brain(text("2", "2")));
  EXPECT_EQ(game.step(), "-sleep +sleep(2)");
}

TEST(Reload, AnUntouchedPublishedKeyTakesItsNewValueAndASharedKeyThatIsGoneIsDropped) {
  Game game;
  const Brain before = game.brain("published: {cost: 3}\nglobal: {day: 1}");
  const std::array shops{game.runtime.spawn(before), game.runtime.spawn(before)};
  game.runtime.set(shops[1], before.key<int>("cost"), 5);
  EXPECT_THAT(to_string(reload(game.runtime, before, game.brain("published: {cost: 30}"))),
              testing::HasSubstr("no brain has the shared key 'global.day'"));
  EXPECT_EQ(game.show(shops[0], "cost") + " " + game.show(shops[1], "cost"), "30 5");
}

TEST(Reload, APlanIsDroppedWhenItsActionTakesOtherArguments) {
  Game game;
  add_reasoner(game.actions, "whim", [](Context&, Plan& plan) {
    plan.add("stroll", {4});
    return Status::success;
  });
  const auto brain_with = [&](const std::string& parameter) {
    return game.brain(
        join("behaviors:\n  main: {reason: {reasoner: whim, actions: [stroll]}}\n  stroll: "
             "{parameters: [",
             parameter, "], do: sleep}"));
  };
  const Brain before = brain_with("far");
  game.runtime.spawn(before);
  EXPECT_EQ(game.step(2), "+sleep");
  reload(game.runtime, before, brain_with("fast"));
  EXPECT_EQ(game.step(2), "-sleep +sleep");
}

TEST(Reload, KeysOfTheEarlierBrainGoOnWorking) {
  Game game;
  const Brain before = game.brain("blackboard: {meals: 3, gone: 1}");
  const Brain after = game.brain("blackboard: {fresh: 1.5, meals: 0}");
  const Key<int> meals = before.key<int>("meals");
  const Agent cat = game.runtime.spawn(before);
  reload(game.runtime, before, after);
  EXPECT_EQ(game.runtime.get(cat, meals), 3);
  EXPECT_EQ(game.runtime.set(cat, meals, 4), Error::none);
  EXPECT_EQ(game.runtime.get(cat, after.key<int>("meals")), 4);
  EXPECT_EQ(game.runtime.set(cat, before.key<int>("gone"), 4), Error::unknown_key);
  EXPECT_EQ(game.runtime.brain(game.runtime.spawn(before)), after);
}

TEST(Reload, ACooldownOutlastsAnEdit) {
  Game game;
  const Brain before = game.brain_of("{selector: [{cooldown: 100s, do: eat}, sleep]}");
  game.runtime.spawn(before);
  game.step();
  game.finish();
  EXPECT_EQ(game.step(), "+sleep");
  reload(game.runtime, before, game.brain_of("{selector: [{cooldown: 90s, do: eat}, {walk: 1}]}"));
  EXPECT_EQ(game.step(), "-sleep +walk(1)");
  game.finish();
  EXPECT_EQ(game.step(), "+walk(1)");
}

TEST(Reload, ASearchStartsAgainInTheEditedBrain) {
  Game game({.jobs = slow_jobs});
  const Brain before = game.brain(planning_brain);
  game.runtime.spawn(before);
  EXPECT_EQ(game.step(3), "");
  std::string cheaper = planning_brain;
  cheaper.replace(cheaper.find("cost: 2"), 7, "cost: 1");
  EXPECT_EQ(to_string(reload(game.runtime, before, game.brain(cheaper))), "");
  EXPECT_EQ(game.step(2000), "+walk");
}

TEST(Reload, BrainsThatCannotShareARuntimeChangeNothing) {
  Game game;
  const Brain before = game.brain("global: {day: 1}\nbehaviors: {main: walk}");
  game.runtime.spawn(game.brain("global: {day: 1}", "dog"));
  game.runtime.spawn(before);
  game.step();
  const std::uint64_t hash = game.runtime.state_hash();
  EXPECT_THAT(to_string(reload(game.runtime, before, game.brain("global: {day: [1]}"))),
              testing::HasSubstr("another brain declares"));
  EXPECT_EQ(game.runtime.state_hash(), hash);
}

TEST(Reload, AWatcherSeesEachEditOnceItHasSettled) {
  Files disk{{"cat.yaml", "wits: 1\ninclude: [moves.yaml]\nbehaviors: {main: {use: move}}"},
             {"moves.yaml", "wits: 1\nbehaviors: {move: walk}"}};
  Game game;
  Runtime& runtime = game.runtime;
  const Actions& actions = game.actions;
  WatchedFiles files([&disk](const std::string& path) { return reader_of(disk)(path); });
  const Brain cat = *load_brain("cat.yaml", actions, files.reader());
  std::string shown;
  const auto show = [&shown](const Diagnostics& problems) { shown += to_string(problems); };
  const auto look = [&] {
    if (files.changed()) {
      const Result<Brain> edited = load_brain("cat.yaml", actions, files.reader());
      show(edited ? reload(runtime, cat, *edited) : edited.diagnostics());
    }
    return game.step();
  };
  runtime.spawn(cat);
  EXPECT_EQ(look(), "+walk");
  disk["moves.yaml"] = "wits: 1\nbehaviors: {move: wlak}";
  for (int i = 0; i < 4; ++i) EXPECT_EQ(look(), "");
  EXPECT_THAT(std::exchange(shown, ""),
              testing::MatchesRegex("moves.yaml:2:19: [^\n]*'walk'\\?\n"));
  disk["moves.yaml"] = "wits: 1\nbehaviors: {move: eat}";
  EXPECT_EQ(look(), "");
  EXPECT_EQ(look(), "-walk +eat");
}

}  // namespace
}  // namespace wits::test
