#include "core/text.hpp"
#include "runtime/yaml_rig.hpp"
#include "support/dice.hpp"

namespace wits::test {
namespace {

class Keys : public RuntimeTest {
 protected:
  /// The host writes a key of each scope, and a callback copies it to another.
  template <class T>
  void expect_round_trip(const std::string& type, const T& value) {
    actions.add("copy", [](Context& agent, const T& given, Key<T> to) { agent.set(to, given); });
    for (const char* section : {"blackboard", "published", "global"}) {
      const std::string prefix = section == std::string("global") ? "global." : "";
      runtime = Runtime();
      const Brain brain =
          load(join(section, ": {a: ", type, ", b: ", type, "}\n",
                    "behaviors: {main: {use: copying}, copying: {action: copy, with: [", prefix,
                    "a, ", prefix, "b]}}"));
      const Agent agent = runtime.spawn(brain);
      EXPECT_EQ(get(agent, prefix + "b"), Value::zero(*parse_type(type)));
      EXPECT_EQ(runtime.set(agent, brain.key<T>(prefix + "a"), value), Error::none);
      step();
      const T copied = runtime.get(agent, brain.key<T>(prefix + "b")).value();
      EXPECT_EQ(ValueTraits<T>::to(copied), ValueTraits<T>::to(value)) << section << " " << type;
    }
  }
};

TEST_F(Keys, HoldEveryTypeInEveryScope) {
  const std::array points = {Vec3{1, 2, 3}, Vec3{4, 5, 6}};
  const std::array<Value, 4> words = {"a", "", "longer than sixteen bytes", "é"};
  const OwnedValue texts = *OwnedValue::list(Kind::string, words);
  expect_round_trip("bool", true);
  expect_round_trip("int", -7);
  expect_round_trip("float", 0.1F);
  expect_round_trip("double", 0.1);
  expect_round_trip("vec3", points[0]);
  expect_round_trip("symbol", Symbol("calm"));
  expect_round_trip("entity", Agent{3, 5});
  expect_round_trip("string", std::string("a\0b", 3));
  expect_round_trip("list<vec3>", std::span<const Vec3>(points));
  expect_round_trip<Value>("list<string>", texts);
  expect_round_trip<Value>("grid<string>", texts.view().as_grid(2));
  expect_round_trip<Value>("any", texts);
}

TEST_F(Keys, RefuseWhatDoesNotFit) {
  const Brain brain = load("blackboard: {n: 3, s: string}\ngroups: {herd: {size: 0}}");
  const Brain other = load("blackboard: {n: 3}");
  const Agent agent = runtime.spawn(brain);
  EXPECT_FALSE(brain.key<int>("m") || brain.key<float>("n"));
  EXPECT_EQ(runtime.set(agent, brain.key<int>("m"), 1), Error::unknown_key);
  EXPECT_EQ(runtime.set(agent, other.key<int>("n"), 1), Error::unknown_key);
  EXPECT_EQ(runtime.get(agent, other.key<int>("n")), std::nullopt);
  EXPECT_EQ(runtime.set(brain.key<int>("n"), 1), Error::unknown_key);
  EXPECT_EQ(runtime.place(agent, {}), Error::unknown_key);
  EXPECT_EQ(runtime.set(agent, brain.key("n"), "three"), Error::wrong_type);
  EXPECT_EQ(runtime.set(agent, brain.key("n"), Value()), Error::wrong_type);
  EXPECT_EQ(runtime.set(agent, brain.key("n"), 0.5), Error::out_of_range);
  EXPECT_EQ(runtime.set(agent, brain.key("s"), std::string((16 << 20) + 1, 'x')),
            Error::out_of_range);
  EXPECT_EQ(runtime.set(Group{Group::limit}, brain.key<int>("herd.size"), 1), Error::out_of_range);
  EXPECT_EQ(show(agent, "n", "s"), "3 ");
}

TEST_F(Keys, OfAnotherBrainAreAFaultInACallback) {
  const Brain other = load("blackboard: {n: 3}");
  actions.add("peek", [&](Context& agent) { return agent.get(other.key<int>("n")) == 0; });
  const Agent agent = spawn("blackboard: {n: 3}\nbehaviors: {main: peek}");
  EXPECT_THAT(faults(), HasSubstr("a key of another brain"));
  EXPECT_EQ(runtime.status(agent), Status::success);
}

TEST_F(Keys, AreReadAndWrittenInBulk) {
  const Brain brain = load("blackboard: {n: 0}\nbehaviors: {main: {if: n == 40, hold: n}}");
  const std::vector<Agent> agents = spawn(brain, 50);
  step();
  runtime.despawn(agents[3]);
  std::vector<int> written(agents.size());
  for (int i = 0; i < 50; ++i) written[i] = i;
  std::vector<int> read(agents.size(), -1);
  EXPECT_EQ(runtime.set(std::span(agents), brain.key<int>("n"), written), Error::stale_agent);
  EXPECT_EQ(runtime.get(std::span(agents), brain.key<int>("n"), read), Error::stale_agent);
  written[3] = 0;
  EXPECT_EQ(read, written);
  EXPECT_EQ(step(), "+40");
  read.pop_back();
  EXPECT_EQ(runtime.get(std::span(agents), brain.key<int>("n"), read), Error::out_of_range);
}

TEST_F(Keys, SharedWritesLandAtTheEndOfTheStepInAgentOrder) {
  const std::vector<Agent> agents = spawn(load(R"(
blackboard: {id: 0, saw: 0}
global: {total: 0, last: 0, queue: list<int>}
behaviors:
  main:
    set:
      - global.total += 1; saw = global.total
      - global.last = id; push(global.queue, id)
)"),
                                          3);
  for (int i = 0; i < 3; ++i) set(agents[i], "id", i + 1);
  step(2);
  EXPECT_EQ(show(agents[2], "saw", "global.total", "global.last", "global.queue"),
            "3 6 3 [1, 2, 3, 1, 2, 3]");
}

TEST_F(Keys, AGroupSharesItsOwnAcrossBrains) {
  const std::string keys = "groups: {herd: {alarm: false, home: \"glade\"}}\n";
  const Brain follower = load(keys + "behaviors: {main: {if: herd.alarm, hold: herd}}");
  const std::vector<Agent> agents = spawn(follower, 2);
  set(agents[1], "herd", 500);
  step();
  set(spawn(keys + "loop: false\nbehaviors: {main: {set: herd.alarm = true}}"), "herd", 500);
  EXPECT_EQ(step(2), "|+500");
  EXPECT_EQ(runtime.get(Group{0}, follower.key<bool>("herd.alarm")), false);
  EXPECT_EQ(runtime.get(Group{499}, follower.key<std::string>("herd.home")), "glade");
  EXPECT_EQ(runtime.get(Group{900}, follower.key<std::string>("herd.home")), "glade");
  set(agents[0], "herd", 500);
  EXPECT_EQ(step(), "+500");
  runtime.set(Group{500}, follower.key<bool>("herd.alarm"), false);
  EXPECT_EQ(step(), "-500 -500");
}

TEST_F(Keys, AGroupOutOfRangeReadsAsNewAndCannotBeWritten) {
  const Agent agent = spawn(
      "groups: {herd: {size: 4}}\nbehaviors: {main: [{say: herd.size}, {set: herd.size = 1}]}");
  set(agent, "herd", -1);
  EXPECT_THAT(faults(), HasSubstr("there is no group -1"));
  EXPECT_EQ(notes(), "4");
  EXPECT_EQ(runtime.set(agent, key(agent, "herd.size"), 1), Error::out_of_range);
}

TEST_F(Keys, AGlobalCanBeSetBeforeAnyAgentLives) {
  const Brain brain = load("global: {day: 1}\nbehaviors: {main: {say: global.day}}");
  EXPECT_EQ(runtime.get(brain.key<int>("global.day")), 1);
  EXPECT_EQ(runtime.set(brain.key<int>("global.day"), 9), Error::none);
  runtime.spawn(brain);
  EXPECT_EQ(step(), "9");
}

TEST_F(Keys, OthersSeePublishedOnesAsTheStepBegan) {
  const Agent wolf = spawn("published: {health: 5}\nbehaviors: {main: {set: health -= 1}}");
  const Agent deer = spawn(
      "published: {health: 1}\nblackboard: {foe: entity}\nbehaviors: {main: {say: foe.health}}");
  set(deer, "foe", wolf);
  EXPECT_EQ(step(2), "5|4");
  runtime.despawn(wolf);
  EXPECT_EQ(step(), "0");
}

TEST_F(Keys, TwoBrainsMustAgreeOnASharedType) {
  ASSERT_TRUE(spawn("global: {day: 1}"));
  EXPECT_FALSE(spawn("global: {day: 1.5}"));
  EXPECT_THAT(to_string(runtime.faults()), HasSubstr("t.yaml:2:10: another brain declares"));
}

/// Random edits of a list, a grid and a text, beside the same on standard containers.
class Collections : public RuntimeTest,
                    public testing::WithParamInterface<std::tuple<const char*, bool>> {
 protected:
  struct Model {
    std::vector<int> list;
    std::vector<std::vector<int>> grid;
    std::string text;

    /// False if the edit is a fault.
    bool edit(int which, int i, int j, int item);
  };

  /// Items are numbers, or texts of many lengths.
  static std::string spelt(int item) {
    return std::get<bool>(GetParam()) ? std::string(item * 3, static_cast<char>('a' + item))
                                      : std::to_string(item);
  }

  template <class Item>
  static std::string spelt(const std::vector<Item>& items) {
    std::string text = "[";
    for (const Item& item : items) text += (&item == items.data() ? "" : ", ") + spelt(item);
    return text + "]";
  }
};

constexpr std::array collection_edits = {
    "push(l, item)", "push(l, l[i])",    "remove(l, item)",   "remove_at(l, i)", "l[i] = item",
    "l[i] = l[j]",   "resize(l, i + j)", "l = l; t = t",      "resize(g, i, j)", "g[i, j] = item",
    "t = t .. i",    "t += 'abc'",       "clear(l); clear(t)"};

bool Collections::Model::edit(int which, int i, int j, int item) {
  const auto has = [](const auto& items, int at) { return at >= 0 && at < std::ssize(items); };
  const bool indexes = which == 1 || (which >= 3 && which <= 5);
  if ((indexes && !has(list, i)) || (which == 5 && !has(list, j))) return false;
  if ((which == 6 && i + j < 0) || (which == 8 && std::min(i, j) < 0)) return false;
  if (which == 9 && !(has(grid, i) && has(grid[i], j))) return false;
  switch (which) {
    case 0: list.push_back(item); break;
    case 1: list.push_back(list[i]); break;
    case 2:
      if (const auto found = std::ranges::find(list, item); found != list.end()) list.erase(found);
      break;
    case 3: list.erase(list.begin() + i); break;
    case 4: list[i] = item; break;
    case 5: list[i] = list[j]; break;
    case 6: list.resize(i + j); break;
    case 7: break;
    case 8:
      grid.resize(j == 0 ? 0 : i);
      for (std::vector<int>& row : grid) row.resize(j);
      break;
    case 9: grid[i][j] = item; break;
    case 10: text += std::to_string(i); break;
    case 11: text += "abc"; break;
    default: *this = {{}, grid, {}};
  }
  return true;
}

TEST_P(Collections, BehaveLikeStandardContainers) {
  const auto [section, of_text] = GetParam();
  const std::string type = of_text ? "string" : "int";
  const bool own = section == std::string("blackboard");
  std::string text = join("blackboard:\n  {which: 0, i: 0, j: 0, item: ", type,
                          own ? ", " : "}\npublished: {", "l: list<", type, ">, g: grid<", type,
                          ">, t: string}\nbehaviors:\n  main:\n    selector:\n");
  for (std::size_t which = 0; which < collection_edits.size(); ++which)
    text += join("      - {if: which == ", which, ", set: \"", collection_edits[which], "\"}\n");
  const std::vector<Agent> agents = spawn(load(text), 3);
  std::vector<Model> models(agents.size());
  Dice dice(2);
  for (int round = 0; round < 400; ++round) {
    bool all_fit = true;
    for (std::size_t n = 0; n < agents.size(); ++n) {
      const int which = dice.below(collection_edits.size() - (dice.one_in(4) ? 0 : 1));
      const int i = dice.between(-1, 6);
      const int j = dice.between(-1, 6);
      const int item = dice.below(9);
      for (const auto& [name, value] : {std::pair("which", which), {"i", i}, {"j", j}})
        set(agents[n], name, value);
      set(agents[n], "item", of_text ? Value(spelt(item)) : Value(item));
      all_fit = models[n].edit(which, i, j, item) && all_fit;
    }
    ASSERT_EQ(faults().empty(), all_fit) << round << to_string(runtime.faults());
    for (std::size_t n = 0; n < agents.size(); ++n) {
      ASSERT_EQ(show(agents[n], "l", "g", "t"),
                join(spelt(models[n].list), " ", spelt(models[n].grid), " ", models[n].text))
          << round;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Of, Collections, testing::Combine(testing::Values("blackboard", "published"), testing::Bool()),
    [](const auto& row) {
      return join(std::get<0>(row.param), std::get<1>(row.param) ? "_texts" : "_ints");
    });

}  // namespace
}  // namespace wits::test
