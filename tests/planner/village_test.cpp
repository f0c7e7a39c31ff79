#include "planner/workshop.hpp"

namespace wits::planner {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

struct Woodcutter : Workshop {
  enum Place { start, axe, glove, tree, ocean };
  enum class Moves { cost_one, cost_distance };

  explicit Woodcutter(Moves moves = Moves::cost_one) {
    places = {{0, 0, 0}, {7, 0, 7}, {-7, 0, 7}, {0, 0, 19}, {500, 0, 0}};
    values[rate] = 1;
    for (const Place place : {axe, glove, tree, ocean}) {
      Action go("goTo " + names[place]);
      add(moves == Moves::cost_one ? go.set(position, place)
                                   : go.go(position, place, value_of(rate)).cost(0));
    }
    add(Action("get axe").needs(near(position, axe)).set(has_axe, 1));
    add(Action("get glove").needs(near(position, glove)).set(has_glove, 1));
    const Fact ready = then({is(has_axe), is(has_glove)}, {near(position, tree)});
    chop = add(Action("chop").needs(ready).add(wood, 1).asks_context());
    add(Action("hug").needs(near(position, tree)).set(hugged, 1).asks_context());
    goal = {exactly(wood, 3)};
  }

  std::vector<std::string> names{"start", "axe", "glove", "tree", "ocean"};
  Variable position = symbol("position", names);
  Variable has_axe = flag("has_axe");
  Variable has_glove = flag("has_glove");
  Variable hugged = flag("hugged");
  Variable wood = number("wood");
  Variable rate = number("rate");
  ActionId chop = 0;
};

TEST(AxeGloveTree, FetchesTheToolsThenChops) {
  Woodcutter cutter;
  EXPECT_EQ(cutter.least_cost(), 8);
  EXPECT_THAT(cutter.solve(),
              AnyOf("goTo axe, get axe, goTo glove, get glove, goTo tree, chop x3",
                    "goTo glove, get glove, goTo axe, get axe, goTo tree, chop x3"));
}

TEST(AxeGloveTree, LeavesTheTreeAndComesBack) {
  Woodcutter cutter;
  cutter.places[Woodcutter::start] = {0, 0, 19};
  EXPECT_EQ(cutter.least_cost(), 8);
}

TEST(AxeGloveTree, ChopsAtOnceWhenReady) {
  Woodcutter cutter;
  cutter.places[Woodcutter::start] = {1, 0, 18};
  cutter.values[cutter.has_axe] = cutter.values[cutter.has_glove] = 1;
  EXPECT_EQ(cutter.solve(), "chop x3");
  EXPECT_EQ(cutter.least_cost(), 3);
}

TEST(AxeGloveTree, GoingToTheTreeFirstIsInvalid) {
  EXPECT_EQ(Woodcutter().fault_of({"goTo tree", "goTo axe", "get axe", "goTo glove", "get glove",
                                   "chop", "chop", "chop"}),
            "'chop' needs 'distance(position, tree) <= 2', which would be false");
}

TEST(AxeGloveTree, KeepsTheOrderWhenTheToolsLieAtTheTree) {
  Woodcutter cutter;
  cutter.places = {{}, {0, 0, 19}, {0, 0, 19}, {0, 0, 19}, {500, 0, 0}};
  EXPECT_THAT(cutter.fault_of({"goTo tree", "get axe", "get glove", "chop"}),
              HasSubstr("has_axe and has_glove then distance(position, tree) <= 2"));
  EXPECT_EQ(cutter.least_cost(), 7);
}

TEST(AxeGloveTree, ReplansWithoutTheAxeWhenTheGloveMoves) {
  Woodcutter cutter(Woodcutter::Moves::cost_distance);
  cutter.places[Woodcutter::start] = cutter.places[Woodcutter::glove];
  cutter.values[cutter.has_axe] = 1;
  const std::vector<std::string> rest{"get glove", "goTo tree", "chop", "chop", "chop"};
  EXPECT_EQ(cutter.fault_of(rest), "");
  cutter.places[Woodcutter::glove] = {-30, 0, 0};
  EXPECT_THAT(cutter.fault_of(rest), HasSubstr("'get glove' needs"));
  EXPECT_EQ(cutter.solve(), "goTo glove, get glove, goTo tree, chop x3");
}

TEST(ModalPosition, FollowsThePlan) {
  Woodcutter cutter;
  cutter.places[Woodcutter::start] = {0, 0, 19};
  cutter.goal = {cutter.is(cutter.hugged)};
  EXPECT_EQ(cutter.fault_of({"hug"}), "");
  EXPECT_THAT(cutter.fault_of({"goTo ocean", "hug"}), HasSubstr("'hug' needs"));
  EXPECT_EQ(cutter.fault_of({"goTo ocean", "goTo tree", "hug"}), "");
  cutter.values[cutter.position] = Woodcutter::ocean;
  EXPECT_EQ(cutter.solve(), "goTo tree, hug");
  EXPECT_EQ(cutter.values[cutter.position], Woodcutter::ocean);
}

TEST(ModalPosition, TravelCostsItsDistance) {
  Woodcutter cutter(Woodcutter::Moves::cost_distance);
  EXPECT_NEAR(cutter.least_cost(), 42.79, 0.005);
  cutter.places[Woodcutter::start] = {5, 0, 0};
  EXPECT_NEAR(cutter.least_cost(), 40.17, 0.005);
  EXPECT_EQ(cutter.solve(), "goTo axe, get axe, goTo glove, get glove, goTo tree, chop x3");
  cutter.values[cutter.rate] = 3;
  EXPECT_NEAR(cutter.least_cost(), 110.52, 0.005);
}

TEST(BoozeAndTemple, DrinksBeforeEntering) {
  Workshop monk;
  const Variable place = monk.symbol("place", {"start", "booze", "temple"});
  const Variable bottles = monk.number("bottles");
  const Variable drunk = monk.number("drunk");
  const Variable pure = monk.flag("pure");
  monk.add(Action("goToBooze").set(place, 1));
  monk.add(Action("getBooze").needs(monk.exactly(place, 1)).add(bottles, 1));
  monk.add(Action("drink").needs(monk.at_least(bottles, 1)).subtract(bottles, 1).add(drunk, 2));
  monk.add(Action("dropAll").set(bottles, 0));
  monk.add(Action("purify").needs(monk.exactly(bottles, 0)).set(pure, 1));
  monk.add(Action("enterTemple").needs(monk.is(pure)).set(place, 2));
  monk.goal = {monk.then({monk.at_least(drunk, 3)}, {monk.exactly(place, 2)})};

  EXPECT_EQ(monk.least_cost(), 7);
  EXPECT_EQ(monk.fault_of(
                {"purify", "goToBooze", "getBooze", "getBooze", "drink", "enterTemple", "drink"}),
            "the goal needs 'drunk >= 3 then place = temple', which would be false");
  monk.values[bottles] = 10;
  EXPECT_EQ(monk.solve(), "drink x2, dropAll, purify, enterTemple");
  EXPECT_EQ(monk.least_cost(), 5);
}

TEST(Counts, RepeatsAreOneStep) {
  Workshop monk;
  const Variable drunk = monk.number("drunk");
  const Variable wanted = monk.number("wanted");
  const Variable pure = monk.flag("pure");
  monk.add(Action("drink").add(drunk, 1));
  monk.add(Action("purify").set(pure, 1));
  monk.goal = {monk.test(value_of(drunk), Compare::equal, value_of(wanted))};
  const Fact is_pure = monk.is(pure);

  monk.values[wanted] = 1;
  EXPECT_EQ(monk.solve(), "drink");
  monk.values[wanted] = 3;
  EXPECT_EQ(monk.solve(), "drink x3");
  monk.values[wanted] = 10;
  monk.goal.push_back(is_pure);
  EXPECT_EQ(monk.least_cost(), 11);
  EXPECT_THAT(monk.solve(), AnyOf("drink x10, purify", "purify, drink x10"));
}

TEST(Counts, EachRepeatUsesUpItsInput) {
  Workshop monk;
  const Variable drunk = monk.number("drunk");
  const Variable bottles = monk.number("bottles");
  monk.add(Action("drink").needs(monk.at_least(bottles, 1)).subtract(bottles, 1).add(drunk, 1));
  monk.goal = {monk.exactly(drunk, 3)};
  monk.values[bottles] = 3;
  EXPECT_EQ(monk.solve(), "drink x3");
  monk.values[bottles] = 2;
  EXPECT_EQ(monk.solve(), "no sequence of actions reaches the whole goal");
  EXPECT_EQ(monk.search.status(), SearchStatus::unsolvable);
}

TEST(Fridge, UndoesAndRestoresAGoal) {
  Workshop cook;
  const Variable open = cook.flag("open");
  const Variable food = cook.number("food");
  cook.add(Action("open").set(open, 1));
  cook.add(Action("close").set(open, 0));
  cook.add(Action("takeFood").needs(cook.is(open)).add(food, 1));
  cook.goal = {cook.exactly(food, 1), cook.is(open, false)};
  EXPECT_EQ(cook.solve(), "open, takeFood, close");
  EXPECT_EQ(cook.least_cost(), 3);
}

TEST(Archer, NeedsBothPreparations) {
  Workshop archer;
  const Variable armed = archer.flag("armed");
  const Variable in_range = archer.flag("in_range");
  const Variable shot = archer.flag("shot");
  archer.add(Action("equipBow").set(armed, 1));
  archer.add(Action("moveToTarget").set(in_range, 1));
  archer.add(Action("shoot").needs(archer.is(armed)).needs(archer.is(in_range)).set(shot, 1));
  archer.goal = {archer.is(shot)};
  EXPECT_EQ(archer.least_cost(), 3);
}

struct Farmer : Workshop {
  enum Place { start, yoke, field, pasture };

  Farmer() {
    places = {{0, 0, 0}, {5, 0, 0}, {100, 0, 0}, {}};
    values[ox] = pasture;
    add(Action("getYoke").go(farmer, yoke).set(has_yoke, 1));
    add(Action("yokeOx").needs(is(has_yoke)).go(farmer, value_of(ox)).set(yoked, 1));
    add(Action("leadOx")
            .go(farmer, value_of(ox))
            .set(farmer, field)
            .set(ox, field)
            .cost(1 + distance(value_of(ox), field)));
    const Fact ready = then({near(ox, field, 50)}, {is(yoked)});
    add(Action("plough").needs(ready).go(farmer, value_of(ox)).set(tilled, 1));
    goal = {is(tilled)};
  }

  /// Binds "the ox" to the willing one nearest the field.
  double cost_with(const std::vector<float>& willing) {
    const std::uint8_t any = willing.empty() ? 0 : 1;
    allowed = {1, any, any, any};
    const auto way = [](float x) { return std::abs(x - 100); };
    if (any != 0) places[pasture].x = std::ranges::min(willing, {}, way);
    return least_cost();
  }

  Variable farmer = number("farmer");
  Variable ox = number("ox");
  Variable has_yoke = flag("has_yoke");
  Variable yoked = flag("yoked");
  Variable tilled = flag("tilled");
};

TEST(OxAndPlough, RebindsTheOxOnEachRequest) {
  Farmer farmer;
  EXPECT_EQ(farmer.cost_with({}), -1);
  EXPECT_EQ(farmer.solve(), "nothing achieves 'tilled' while 'plough' is unavailable");
  EXPECT_EQ(farmer.cost_with({100, 20, -100}), 103);
  EXPECT_EQ(farmer.solve(), "getYoke, yokeOx, plough");
  EXPECT_EQ(farmer.cost_with({20, -100}), 104);
  EXPECT_EQ(farmer.solve(), "getYoke, leadOx, yokeOx, plough");
  EXPECT_NE(farmer.fault_of({"getYoke", "yokeOx", "leadOx", "plough"}), "");
  EXPECT_EQ(farmer.cost_with({-100}), 314);
  EXPECT_EQ(farmer.solve(), "getYoke, leadOx, yokeOx, plough");
  EXPECT_EQ(farmer.cost_with({}), -1);
  EXPECT_EQ(farmer.cost_with({20, -100}), 104);
}

TEST(ContextConditions, AreAskedOnceAndOnlyOfUsefulActions) {
  Woodcutter cutter;
  cutter.add(Action("gatherSticks").add(cutter.wood, 1).cost(4));
  std::optional<double> answer = 0;
  std::vector<ActionId> asked;
  cutter.context = [&](ActionId action) {
    asked.push_back(action);
    return answer;
  };
  EXPECT_EQ(cutter.least_cost(), 8);

  answer = std::nullopt;
  asked.clear();
  EXPECT_EQ(cutter.solve(), "gatherSticks x3");
  EXPECT_EQ(cutter.search.cost(), 12);
  EXPECT_THAT(asked, testing::ElementsAre(cutter.chop));

  answer = 1;
  EXPECT_EQ(cutter.least_cost(), 11);
}

}  // namespace
}  // namespace wits::planner
