// The village scenarios, in their order.

#include "planning/yard.hpp"

namespace wits::test {
namespace {

using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string planning_for(const std::string& goal, const std::string& sets) {
  return "behaviors:\n  main: {plan: {goal: '" + goal + "', actions: [" + sets + "]}}\n";
}

struct Woodcutter : Yard {
  explicit Woodcutter(const std::string& sets = woodcutting(),
                      const std::string& goal = "wood == 3", const Actions& actions = {})
      : Yard(woodcutter_keys + sets + planning_for(goal, "woodcutter"), actions) {}
  Agent glove = put_tools_and_tree(*this);
};

TEST(AxeGloveTree, FetchesTheToolsThenChops) {
  Woodcutter cutter;
  EXPECT_EQ(cutter.think().cost, 8);
  EXPECT_THAT(to_string(cutter.think().steps),
              AnyOf("move(axe), get_axe, move(glove), get_glove, move(tree), chop x3",
                    "move(glove), get_glove, move(axe), get_axe, move(tree), chop x3"));
  EXPECT_EQ(cutter.finish(), Status::success);
  EXPECT_THAT(cutter.log,
              ElementsAre("go_to", "pick", "go_to", "pick", "go_to", "swing", "swing", "swing"));
  EXPECT_EQ(cutter.get<int>("wood"), 3);
  EXPECT_EQ(cutter.runtime.job_counters().plans, 1U);
}

TEST(AxeGloveTree, LeavesTheTreeAndComesBackUnlessItHasBothTools) {
  Woodcutter cutter;
  cutter.runtime.place(cutter.agent, {0, 0, 19});
  EXPECT_EQ(cutter.think().cost, 8);
  EXPECT_THAT(to_string(cutter.think().steps), testing::EndsWith("move(tree), chop x3"));
  cutter.set("has_axe", true);
  cutter.set("has_glove", true);
  EXPECT_EQ(to_string(cutter.think().steps), "chop x3");
  EXPECT_EQ(cutter.think().cost, 3);
}

TEST(ModalPosition, FollowsThePlanAndNeverMovesTheAgent) {
  Woodcutter cutter(woodcutting(), "at(vec3(500, 0, 0)) && hugged");
  cutter.runtime.place(cutter.agent, {1, 0, 18});
  cutter.step();
  EXPECT_EQ(to_string(cutter.report().steps), "hug, move(vec3(500, 0, 0))");
  EXPECT_EQ(cutter.get<Vec3>("position"), (Vec3{1, 0, 18}));

  Woodcutter swimmer(woodcutting(), "hugged");
  swimmer.runtime.place(swimmer.agent, {500, 0, 0});
  EXPECT_EQ(to_string(swimmer.think().steps), "move(tree), hug");
}

TEST(ModalPosition, TravelCostsItsDistanceAndRainTriplesIt) {
  Woodcutter cutter(woodcutting("rate: 'rain ? 3 : 1'"));
  EXPECT_NEAR(cutter.think().cost, 42.79, 0.005);
  cutter.runtime.place(cutter.agent, {5, 0, 0});
  EXPECT_NEAR(cutter.think().cost, 40.17, 0.005);
  EXPECT_EQ(cutter.think().steps.at(1).action, "get_axe");
  cutter.set("rain", true);
  EXPECT_NEAR(cutter.think().cost, 110.52, 0.005);
}

TEST(BoozeAndTemple, DrinksBeforeEntering) {
  Yard monk(R"(
loop: false
blackboard: {bottles: 0, drunk: 0, pure: false, place: {type: symbol, value: street}}
action_sets:
  monk:
    actions:
      go_to_booze: {effects: place = 'booze'}
      get_booze: {needs: place == 'booze', effects: bottles += 1}
      drink: {needs: bottles >= 1, effects: [bottles -= 1, drunk += 2]}
      drop_all: {effects: bottles = 0}
      purify: {needs: bottles == 0, effects: pure = true}
      enter_temple: {needs: pure, effects: place = 'temple'}
behaviors:
  main: {plan: {goal: drunk >= 3 then place == 'temple', actions: monk}}
)");
  EXPECT_EQ(monk.think().cost, 7);
  EXPECT_EQ(monk.think().steps.back().action, "enter_temple");
  monk.set("bottles", 10);
  EXPECT_EQ(to_string(monk.think().steps), "drink x2, drop_all, purify, enter_temple");
  EXPECT_EQ(monk.think().cost, 5);
  // Entering first would save nothing but break the order.
  monk.set("pure", true);
  monk.set("place", Symbol("temple"));
  EXPECT_EQ(to_string(monk.think().steps), "drink x2, enter_temple");
  EXPECT_EQ(monk.finish(), Status::success);
  EXPECT_EQ(monk.get<int>("bottles"), 8);
}

TEST(Counts, RepeatsAreOneStep) {
  Yard monk(R"(
blackboard: {drunk: 0, wanted: 1, pure: false, devout: false, bottles: 0, tap: true}
action_sets:
  monk:
    actions:
      drink: {if: tap, effects: drunk += 1}
      swig: {if: '!tap', needs: bottles > 0, effects: drunk += 1; bottles -= 1}
      purify: {effects: pure = true}
)" + planning_for("drunk == wanted && (pure || !devout)", "monk"));
  EXPECT_EQ(to_string(monk.think().steps), "drink");
  monk.set("wanted", 3);
  EXPECT_EQ(to_string(monk.think().steps), "drink x3");
  monk.set("tap", false);
  monk.set("bottles", 3);
  EXPECT_EQ(to_string(monk.think().steps), "swig x3");
  monk.set("bottles", 2);
  EXPECT_EQ(monk.think().why, "no sequence of actions reaches the whole goal");
  monk.set("tap", true);
  monk.set("wanted", 10);
  monk.set("devout", true);
  EXPECT_EQ(monk.think().cost, 11);
}

TEST(Fridge, UndoesAndRestoresAGoal) {
  Yard cook(R"(
loop: false
blackboard: {open: false, food: 0}
action_sets:
  kitchen:
    actions:
      open: {effects: open = true}
      close: {effects: open = false}
      take_food: {needs: open, effects: food += 1}
)" + planning_for("food == 1 && !open", "kitchen"));
  EXPECT_EQ(to_string(cook.think().steps), "open, take_food, close");
  EXPECT_EQ(cook.think().cost, 3);
  EXPECT_EQ(cook.finish(), Status::success);
}

TEST(Archer, IsBuiltInCpp) {
  BrainBuilder builder;
  builder.key("armed", false).key("in_range", false).key("shot", false);
  builder.add(planner::action_set(
      "archer",
      {planner::step("equip_bow").with("effects", "armed = true"),
       planner::step("move_to_target").with("effects", "in_range = true"),
       planner::step("shoot").with("needs", "armed && in_range").with("effects", "shot = true")}));
  const Result<Brain> brain = builder.behavior("main", planner::plan("shot", "archer")).build();
  ASSERT_TRUE(brain) << to_string(brain.diagnostics());
  Runtime runtime;
  const Agent archer = runtime.spawn(*brain);
  runtime.step(1);
  EXPECT_EQ(plans_of(runtime, archer).at(0).cost, 3);
  runtime.step(1);
  EXPECT_EQ(runtime.get(archer, brain->key<bool>("shot")), true);
}

constexpr const char* farming = R"(
    select:
      ox: {nearest: ox, to: field, where: ox.willing}
    move: {do: {go_to: destination}}
    actions:
      get_yoke: {needs: 'at(vec3(5, 0, 0))', effects: has_yoke = true}
      yoke_ox: {needs: has_yoke && at(ox), effects: yoked = true}
      lead_ox:
        needs: at(ox)
        expects: [ox.position = field, position = field]
        cost: 1 + distance(ox, field)
      plough: {needs: 'distance(ox, field) <= 50 then yoked && at(ox)', effects: tilled = true}
)";

TEST(OxAndPlough, RebindsTheOxOnEachRequest) {
  Yard farmer(std::string(R"(
actions: {go_to: {to: vec3}}
blackboard: {has_yoke: false, yoked: false, tilled: false, field: {type: vec3, value: [100, 0, 0]}}
published: {willing: true}
action_sets:
  farmer:)") + farming +
              planning_for("tilled", "farmer"));
  EXPECT_EQ(farmer.think().why,
            "nothing achieves 'tilled' while 'plough' is unavailable: no 'ox' was found");
  const Agent in_field = farmer.put("ox", {100, 0, 0});
  const Agent near = farmer.put("ox", {20, 0, 0});
  const Agent far = farmer.put("ox", {-100, 0, 0});
  EXPECT_EQ(farmer.think().cost, 103);
  farmer.runtime.despawn(in_field);
  EXPECT_EQ(farmer.think().cost, 104);
  EXPECT_EQ(to_string(farmer.think().steps),
            "move(vec3(5, 0, 0)), get_yoke, move(ox), lead_ox, yoke_ox, plough");
  farmer.set_willing(near, false);
  EXPECT_EQ(farmer.think().cost, 314);
  farmer.set_willing(far, false);
  EXPECT_THAT(farmer.think().why, HasSubstr("no 'ox' was found"));
  farmer.set_willing(near, true);
  farmer.set_willing(far, true);
  EXPECT_EQ(farmer.think().cost, 104);
}

TEST(ContextConditions, AreAskedOnceAndOnlyOfUsefulActions) {
  bool visible = true;
  std::vector<std::string> asked;
  Actions actions;
  actions.function("sees", [&](Context&, const std::string& what) {
    asked.push_back(what);
    return visible;
  });
  Woodcutter cutter(woodcutting("cost: 1, rate: 0", R"(        if: sees('tree')
        after: rain = true
      gather_sticks: {effects: wood += 1, cost: 4}
      wave: {effects: hugged = true, if: sees('friend'), cost: "sees('price') ? 1 : 2"})"),
                    "wood == 3", actions);
  EXPECT_EQ(cutter.think().cost, 8);
  EXPECT_THAT(asked, ElementsAre("tree"));
  visible = false;
  EXPECT_EQ(to_string(cutter.think().steps), "gather_sticks x3");
  EXPECT_EQ(cutter.think().cost, 12);
  visible = true;
  EXPECT_EQ(cutter.finish(), Status::success);
  EXPECT_TRUE(cutter.get<bool>("rain"));
}

struct Villager : Yard {
  Villager()
      : Yard(std::string(R"(
actions: {go_to: {to: vec3}, pick: , swing: , shoot: , crouch: }
published: {willing: true}
blackboard: {has_axe: false, has_glove: false, hugged: false, wood: 0, has_yoke: false,
  yoked: false, tilled: false, field: {type: vec3, value: [100, 0, 0]}, armed: false,
  in_range: false, safe: false, role: symbol, wants_wood: true, attack: false, brave: false})") +
             woodcutting("cost: 1, rate: 0", "    if: role == 'woodcutter'") +
             "  farmer:\n    if: role == 'farmer'" + farming + R"(
  defence:
    actions:
      equip_bow: {effects: armed = true}
      move_to_target: {effects: in_range = true}
      shoot: {if: brave, needs: armed && in_range, effects: safe = true, do: shoot}
      hide: {if: '!brave', effects: safe = true, do: crouch}
behaviors:
  main:
    priority:
      - {if: attack, plan: {goal: safe, actions: defence}}
      - {if: wants_wood, plan: {goal: wood == 3, actions: [woodcutter, farmer]}}
      - {if: '!wants_wood', plan: {goal: tilled, actions: [woodcutter, farmer]}}
)") {
    put_tools_and_tree(*this);
    put("ox", {20, 0, 0});
    set("role", Symbol("woodcutter"));
  }
};

TEST(Roles, LimitActions) {
  Villager villager;
  EXPECT_EQ(villager.think(1).cost, 8);
  villager.set("role", Symbol("farmer"));
  EXPECT_THAT(villager.think(1).why, HasSubstr("nothing achieves 'wood == 3'"));
  villager.set("wants_wood", false);
  EXPECT_EQ(villager.think(2).cost, 104);
}

TEST(Roles, AnAttackSendsTheBraveToFightAndTheCowardlyToHide) {
  for (const bool brave : {true, false}) {
    Villager villager;
    villager.set("brave", brave);
    villager.endless = {"swing"};
    villager.run_until("swing");
    villager.set("attack", true);
    villager.run_until(brave ? "shoot" : "crouch");
    EXPECT_EQ(villager.report(0).cost, brave ? 3 : 1);
    EXPECT_THAT(villager.log, testing::Contains("stop swing"));
    villager.step();
    villager.set("attack", false);
    villager.runtime.place(villager.agent, {30, 0, 0});
    EXPECT_EQ(to_string(villager.think(1).steps), "move(tree), chop x3");
  }
}

constexpr const char* bowyer = R"(
loop: false
actions: [fetch_string, fetch_stick, haggle]
blackboard: {has_string: false, has_stick: false, laid_out: false, has_bow: false, stored: false,
  trader_near: false, string_exists: true, price: 1}
action_sets:
  top:
    actions:
      gather: {expects: laid_out = true, do: {plan: {goal: laid_out, actions: fine}}}
      craft: {needs: laid_out, effects: has_bow = true}
      deposit: {needs: has_bow, effects: stored = true}
      trade: {if: trader_near, effects: stored = true, cost: price, do: haggle}
  fine:
    actions:
      get_string: {if: string_exists, effects: has_string = true, do: fetch_string}
      get_stick: {effects: has_stick = true, do: fetch_stick}
      lay_out: {needs: has_string && has_stick, effects: laid_out = true}
behaviors:
  main: {plan: {goal: stored, actions: top}}
)";

TEST(Layers, AreRefinedWhenReached) {
  Yard yard(bowyer);
  yard.set("trader_near", true);
  EXPECT_EQ(to_string(yard.think().steps), "trade");
  yard.set("trader_near", false);
  EXPECT_EQ(to_string(yard.think().steps), "gather, craft, deposit");
  EXPECT_EQ(yard.think().cost, 3);
  EXPECT_EQ(yard.think(1).state, PlanReport::State::idle);
  EXPECT_EQ(yard.finish(), Status::success);
  EXPECT_EQ(yard.report(1).cost, 3);
  EXPECT_THAT(yard.log, testing::UnorderedElementsAre("fetch_string", "fetch_stick"));
}

TEST(Layers, AFailureBelowReplansAbove) {
  Yard alone(bowyer);
  alone.set("string_exists", false);
  EXPECT_EQ(alone.finish(), Status::failure);
  EXPECT_EQ(alone.report().why, "'gather' failed");
  EXPECT_EQ(alone.report(1).why, "nothing achieves 'has_string' while 'get_string' is unavailable");

  Yard dear(bowyer);
  dear.set("string_exists", false);
  dear.set("trader_near", true);
  dear.set("price", 50);
  EXPECT_EQ(dear.finish(), Status::success);
  EXPECT_THAT(dear.log, ElementsAre("haggle"));
}

TEST(Layers, NestThreeDeep) {
  Yard general(R"(
loop: false
actions: [train, build, march]
blackboard: {workers: 0, barracks: false, army: false, won: false}
action_sets:
  war:
    actions:
      base: {expects: barracks = true, do: {plan: {goal: barracks, actions: town}}}
      army: {needs: barracks, effects: army = true}
      attack: {needs: army, effects: won = true, do: march}
  town:
    actions:
      workers: {expects: workers = 2, do: {plan: {goal: workers >= 2, actions: orders}}}
      barracks: {needs: workers >= 2, effects: barracks = true, do: build}
  orders:
    actions:
      train: {effects: workers += 1, do: train}
behaviors:
  main: {plan: {goal: won, actions: war}}
)");
  EXPECT_EQ(general.finish(), Status::success);
  EXPECT_THAT(general.log, ElementsAre("train", "train", "build", "march"));
  EXPECT_EQ(general.runtime.job_counters().plans, 3U);
}

TEST(Execution, ReplansWithoutTheAxeWhenTheGloveMoves) {
  Woodcutter cutter(woodcutting("rate: 1"));
  cutter.runtime.place(cutter.agent, {5, 0, 0});
  cutter.run_until("pick");
  cutter.run_until("go_to");
  ASSERT_TRUE(cutter.get<bool>("has_axe"));
  cutter.runtime.place(cutter.glove, {-30, 0, 0});
  const PlanReport again = cutter.think();
  EXPECT_EQ(to_string(again.steps), "move(glove), get_glove, move(tree), chop x3");
  EXPECT_NEAR(again.cost, 63.55, 0.005);
  EXPECT_EQ(cutter.finish(), Status::success);
  EXPECT_EQ(cutter.runtime.job_counters().replans, 1U);
}

}  // namespace
}  // namespace wits::test
