#include <gmock/gmock.h>

#include <cstdlib>
#include <utility>

#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

using Settings = std::vector<std::string>;

Files mall_files() {
  Files files;
  for (const char* name :
       {"scene.yaml", "shopper.brain.yaml", "feature.brain.yaml", "director.brain.yaml"}) {
    files[name] = *read_file(std::string(WITS_SOURCE_DIR "/examples/mall/") + name);
  }
  return files;
}

/// The example with no manager, and the quicker steering.
class Mall : public Rehearsal {
 public:
  explicit Mall(Settings settings = {}, std::optional<std::uint32_t> agents = {},
                const StageOptions& options = {})
      : Rehearsal(unmanaged(), {agents, straight(std::move(settings))}, options) {}

  Receipt order(const Order& order) {
    Receipt receipt = stage.order(order);
    EXPECT_TRUE(receipt) << receipt.reason;
    return receipt;
  }
  Agent build(const char* feature, float x, float z) {
    return order({"build", {{"feature", feature}, {"at", Vec3{x, 0, z}}}}).agent;
  }
  /// One who wants nothing and is rich, but for `nature`.
  Agent invite(Vec3 at, const std::vector<Given>& nature) {
    Order invitation{"invite",
                     {{"at", at},
                      {"money", 1000},
                      {"energy", 100},
                      {"hunger", 100},
                      {"shop_desire", 100},
                      {"social", 100},
                      {"frustration", 0}}};
    invitation.arguments.insert(invitation.arguments.end(), nature.begin(), nature.end());
    return order(invitation).agent;
  }

  [[nodiscard]] double global(const std::string& name) const {
    const std::optional<Brain>& globals = stage.scene().globals;
    const Key<> key = globals ? globals->key("global." + name) : Key<>();
    if (!key) throw std::runtime_error("no key " + name);
    return stage.runtime().get(key).value_or(Value()).number();
  }
  [[nodiscard]] std::vector<Agent> features() const {
    std::vector<Agent> found;
    for (const Body& body : stage.state().bodies) {
      if (body.agent && !stage.scene().archetypes[body.archetype].tags.empty()) {
        found.push_back(body.agent);
      }
    }
    return found;
  }
  /// Those whose state machine at the feature is past the approach.
  [[nodiscard]] int inside(Agent feature) const {
    return static_cast<int>(std::ranges::count_if(all("shopper"), [&](Agent shopper) {
      return is_in(shopper, {"enter", "sit", "browse", "pay", "step_out"}, feature);
    }));
  }
  [[nodiscard]] int on_the_way(Agent feature) const {
    return static_cast<int>(std::ranges::count_if(
        all("shopper"), [&](Agent shopper) { return is_in(shopper, {"walk"}, feature); }));
  }

 private:
  [[nodiscard]] bool is_in(Agent shopper, const Settings& actions, Agent feature) const {
    return std::ranges::count(actions, doing(shopper)) > 0 &&
           get<Agent>(shopper, "target") == feature;
  }
  static Files unmanaged() {
    Files files = mall_files();
    std::string& scene = files["scene.yaml"];
    const std::size_t timeline = scene.find("\ntimeline:");
    scene.erase(timeline, scene.find("\nmetrics:") - timeline);
    return files;
  }
  static Settings straight(Settings settings) {
    settings.emplace_back("steering=straight");
    return settings;
  }
};

Settings bare_ground(const char* more = "balance=20000") {
  return {"open=false", "arrivals=0", "trait_share=0", "balance=20000", more};
}

/// What fifty shoppers do in their first seconds.
struct Habits {
  explicit Habits(const char* trait, const char* setting = "inertia=1.2", int length = 18) {
    Mall mall({"trait_share=0", "arrivals=0", setting}, 50);
    for (const Agent shopper : mall.all("shopper")) {
      if (trait != nullptr) mall.order({"tune", {{"who", shopper}, {trait, 1}}});
    }
    std::map<std::uint32_t, Symbol> last;
    for (int second = 0; second < length; ++second) {
      mall.run(1);
      for (const Agent shopper : mall.all("shopper")) {
        const auto wish = mall.get<Symbol>(shopper, "wish");
        ++seconds[wish.id];
        frustration += mall.get<float>(shopper, "frustration");
        if (wish == Symbol()) continue;
        switches += std::exchange(last[shopper.index], wish) != wish ? 1 : 0;
      }
    }
    revenue = mall.global("revenue");
  }

  [[nodiscard]] double on(std::string_view wish) const {
    const auto found = seconds.find(Symbol(wish).id);
    return found == seconds.end() ? 0 : found->second;
  }

  std::map<std::uint64_t, double> seconds;
  double frustration = 0;
  double revenue = 0;
  int switches = 0;
};

TEST(Mall, EachTraitChangesWhatShoppersDo) {
  const Habits usual(nullptr);
  EXPECT_LT(Habits("insomniac").on("rest"), 0.7 * usual.on("rest"));
  EXPECT_GT(Habits("glutton").on("eat"), 1.2 * usual.on("eat"));
  const Habits shopaholic("shopaholic");
  EXPECT_GT(shopaholic.on("shop"), usual.on("shop"));
  EXPECT_GT(shopaholic.on("shop") + shopaholic.on("window_shop"),
            1.1 * (usual.on("shop") + usual.on("window_shop")));
  EXPECT_LT(Habits("introvert").on("meet"), 0.7 * usual.on("meet"));
  EXPECT_GT(Habits("irritable").frustration, 1.3 * usual.frustration);
  EXPECT_LT(Habits("penny_pincher").revenue, 0.85 * usual.revenue);
}

TEST(Mall, InertiaCutsSwitches) {
  const int without = Habits(nullptr, "inertia=1", 40).switches;
  const int usual = Habits(nullptr, "inertia=1.2", 40).switches;
  EXPECT_LT(usual, without);
}

/// The score of a seat that has been made free, so that only its gain counts.
float keenness(const char* seat, int need) {
  Mall mall(bare_ground());
  const Agent feature = mall.build(seat, 24, 16);
  mall.set(feature, "price", 0.0F);
  const Agent shopper = mall.invite({24, 0, 8}, {{"energy", 100 - need}});
  mall.run(0.1);
  EXPECT_EQ(mall.get<Agent>(shopper, "target"), feature);
  return mall.get<float>(shopper, "keenness");
}

TEST(Mall, ABenchTiesWithAChairWhenTheNeedIsFive) {
  EXPECT_GT(keenness("bench", 5), 0);
  EXPECT_EQ(keenness("bench", 5), keenness("massage_chair", 5));
  EXPECT_FLOAT_EQ(2.5F * keenness("bench", 50), keenness("massage_chair", 50));
}

TEST(Mall, AShopperWithFiveDollarsPrefersTheFreeBench) {
  for (const int money : {5, 200}) {
    Mall mall(bare_ground());
    const Agent bench = mall.build("bench", 18, 16);
    const Agent chair = mall.build("massage_chair", 30, 16);
    for (int i = 0; i < 8; ++i) mall.invite({24, 0, 16}, {{"energy", 30}, {"money", money}});
    mall.run(0.5);
    EXPECT_EQ(mall.on_the_way(money == 5 ? bench : chair), 8) << money;
  }
}

TEST(Mall, AVisitIsEnteringStayingPayingAndLeaving) {
  for (const auto& [feature, stay, price] :
       {std::tuple{"massage_parlour", "sit", 45}, {"clothing_outlet", "browse", 59}}) {
    Mall mall(bare_ground());
    mall.build(feature, 24, 16);
    const Agent shopper = mall.invite({24, 0, 6}, {{"shop_desire", 30}, {"energy", 70}});
    Settings seen;
    while (mall.get<float>(shopper, "shop_desire") <= 30 && mall.stage.state().tick < 1800) {
      const std::string now = mall.doing(shopper);
      if (!now.empty() && (seen.empty() || seen.back() != now)) seen.push_back(now);
      mall.stage.tick();
    }
    EXPECT_THAT(seen, testing::ElementsAre("walk", "enter", stay, "pay", "step_out"));
    EXPECT_EQ(mall.get<float>(shopper, "money"), 1000 - price);
    EXPECT_EQ(mall.global("revenue"), price);
    EXPECT_EQ(mall.get<float>(shopper, "energy") > 70, price == 45) << "it serves two motives";
  }
}

TEST(Mall, ShoppersLeaveWhenFrustratedOrBrokeAndWantingNothingFree) {
  Mall mall(bare_ground());
  const Agent bench = mall.build("bench", 8, 16);
  const Agent hungry = mall.invite({5, 0, 5}, {{"hunger", 0}, {"frustration", 50}});
  const Agent broke = mall.invite({5, 0, 25}, {{"money", 0}});
  const Agent tired = mall.invite({5, 0, 16}, {{"money", 0}, {"energy", 35}});
  mall.run(6);
  EXPECT_FALSE(mall.stage.runtime().alive(broke));
  EXPECT_EQ(mall.get<Agent>(tired, "target"), bench);
  EXPECT_GT(mall.get<float>(hungry, "frustration"), 55);
  mall.run(40);
  EXPECT_EQ(mall.metric("left_frustrated"), 1);
  EXPECT_EQ(mall.metric("left_broke"), 2);
  EXPECT_EQ(mall.metric("shoppers"), 0);
}

TEST(Mall, CrowdsFrustrate) {
  Mall mall(bare_ground());
  const Agent alone = mall.invite({5, 0, 5}, {{"frustration", 20}});
  const Agent jostled = mall.invite({40, 0, 25}, {{"frustration", 20}});
  for (int i = 0; i < 30; ++i) mall.invite({40, 0, 25}, {});
  mall.run(3);
  EXPECT_LT(mall.get<float>(alone, "frustration"), 20);
  EXPECT_GT(mall.get<float>(jostled, "frustration"), 21);
}

void expect_balanced_books(const Mall& mall) {
  double held = 0;
  for (const Agent shopper : mall.all("shopper")) {
    if (mall.get<bool>(shopper, "arrived")) held += mall.get<float>(shopper, "money");
  }
  EXPECT_EQ(mall.global("brought"), held + mall.global("taken_home") + mall.global("revenue"));
  EXPECT_EQ(mall.global("balance"),
            1500 + mall.global("revenue") - mall.global("invested") - mall.global("bills"));
}

TEST(Mall, ConservesMoney) {
  Mall mall({"billing_cycle=20", "least_money=0", "letdown=30"});
  for (std::size_t second = 0; second < 45; ++second) {
    const std::vector<Agent> shoppers = mall.all("shopper");
    if (second % 3 == 0) mall.order({"fund", {{"who", shoppers[second]}, {"money", 2}}});
    if (second % 5 == 0) mall.order({"dismiss", {{"who", shoppers[second + 1]}}});
    if (second == 12) mall.order({"sell", {{"feature", "fancy_pantsy"}}});
    if (second == 14) mall.build("taco_bar", 35, 4.5F);
    mall.run(1);
    expect_balanced_books(mall);
  }
  for (const char* key : {"revenue", "taken_home", "bills", "left_frustrated", "left_broke"}) {
    EXPECT_GT(mall.global(key), 0) << key;
  }
}

TEST(Mall, SellingAShopStrandsNobodyAndLeaksNoClaim) {
  Mall mall({"arrivals=0"});
  const Agent shop = mall.first("clothing_outlet");
  while (mall.inside(shop) < 3 && mall.stage.state().tick < 1200) mall.run(0.25);
  ASSERT_GE(mall.inside(shop), 3);
  ASSERT_GT(mall.on_the_way(shop), 0);
  std::vector<Agent> customers = mall.all("shopper");
  std::erase_if(customers, [&](Agent one) { return mall.get<Agent>(one, "target") != shop; });

  EXPECT_EQ(mall.order({"sell", {{"feature", shop}}}).price, -875);
  const Agent successor = mall.build("clothing_outlet", 13, 4.5F);
  EXPECT_EQ(mall.get<int>(successor, "users"), 0);
  mall.run(0.25);
  EXPECT_EQ(mall.inside(shop) + mall.on_the_way(shop), 0);
  for (const Agent customer : customers) EXPECT_NE(mall.doing(customer), "");

  mall.run(5);
  for (const Agent shopper : mall.all("shopper")) mall.order({"dismiss", {{"who", shopper}}});
  mall.stage.tick();
  for (const Agent feature : mall.features()) EXPECT_EQ(mall.get<int>(feature, "users"), 0);
  EXPECT_TRUE(mall.stage.faults().empty());
}

TEST(Mall, PopularityGrowsWithNumberAndLuxuryAndBringsShoppers) {
  const auto visitors_with = [](const Settings& features) {
    Mall mall(bare_ground("arrivals=4"));
    float x = -5;
    for (const std::string& feature : features) mall.build(feature.c_str(), x += 14, 5);
    mall.run(12);
    return mall.metric("visitors");
  };
  EXPECT_EQ(visitors_with({}), 0);
  EXPECT_LT(visitors_with({"bench"}), visitors_with({"bench", "bench", "bench"}));
  EXPECT_LT(visitors_with({"bench"}), visitors_with({"fancy_pantsy"}));
}

TEST(Mall, ExpansionAddsGroundAndRaisesTheCap) {
  Mall mall({"balance=3100", "arrivals=100"});
  mall.run(3);
  EXPECT_EQ(mall.metric("shoppers"), 100);
  const Order bench{"build", {{"feature", "bench"}, {"at", Vec3{56, 0, 16}}}};
  EXPECT_EQ(mall.stage.order(bench).refusal, Refusal::place_taken);
  EXPECT_EQ(mall.order({"expand"}).price, 3000);
  mall.order(bench);
  EXPECT_EQ(mall.stage.order({"expand"}).refusal, Refusal::cannot_afford);
  mall.run(3);
  EXPECT_EQ(mall.metric("shoppers"), 140);
}

TEST(Mall, BillsGoByFeaturesAndANegativeBalanceLoses) {
  Mall mall({"open=false", "arrivals=0", "billing_cycle=2", "balance=510", "upkeep=120"});
  mall.build("bench", 18, 16);
  mall.build("hot_dog_stand", 30, 16);
  mall.run(2.5);
  EXPECT_EQ(mall.metric("balance"), 510 - 150 - 2 * 120);
  mall.order({"sell", {{"feature", "hot_dog_stand"}}});
  mall.run(2);
  EXPECT_EQ(mall.metric("balance"), 120 + 50 - 120);
  EXPECT_EQ(mall.stage.ending(), nullptr);
  mall.run(2);
  ASSERT_NE(mall.stage.ending(), nullptr);
  EXPECT_EQ(mall.stage.ending()->name, "bankrupt");
}

TEST(Mall, ADeveloperSpawnsTunesAndDespawns) {
  Mall mall(bare_ground());
  const Agent shopper = mall.invite({7, 0, 9}, {{"hunger", 12}, {"glutton", 1}});
  EXPECT_EQ(mall.position(shopper), (Vec3{7, 0, 9}));
  mall.order({"tune", {{"who", shopper}, {"social", 33}, {"irritable", 0.5}}});
  mall.order({"fund", {{"who", shopper}, {"money", 5}}});
  for (const auto& [key, value] : {std::pair{"hunger", 12.0F},
                                   {"glutton", 1.0F},
                                   {"social", 33.0F},
                                   {"irritable", 0.5F},
                                   {"money", 5.0F}}) {
    EXPECT_EQ(mall.get<float>(shopper, key), value) << key;
  }
  mall.order({"dismiss", {{"who", shopper}}});
  EXPECT_FALSE(mall.stage.runtime().alive(shopper));
}

TEST(Mall, ScalesToTenShoppersAnObject) {
  const Result<Scene> scene = load_files(mall_files(), {10'000});
  ASSERT_TRUE(scene);
  std::map<Archetype::Part, std::uint32_t> counts;
  for (const Archetype& kind : scene->archetypes) counts[kind.part] += kind.layout.total();
  EXPECT_EQ(counts[Archetype::Part::walker], 10'000U);
  EXPECT_EQ(counts[Archetype::Part::object], 1'000U);
}

TEST(Mall, TheManagerGetsThroughTheTimeline) {
  Rehearsal mall(mall_files(), {{}, {"steering=straight"}});
  mall.run(96);
  ASSERT_EQ(mall.stage.journal().size(), mall.stage.scene().timeline.size());
  for (const JournalEntry& entry : mall.stage.journal()) {
    EXPECT_TRUE(entry.receipt) << entry.receipt.reason;
  }
  EXPECT_EQ(mall.stage.ending(), nullptr);
  EXPECT_TRUE(mall.stage.faults().empty());
}

/// Enough shoppers for several blocks, all of whom ask for a place at the start.
std::uint64_t hash_of_a_rush(std::uint32_t threads) {
  Mall mall({}, 1200, {.seed = 3, .threads = threads});
  bool filled = false;
  for (int tick = 0; tick < 240; ++tick) {
    mall.stage.tick();
    if (tick == 120) mall.order({"sell", {{"feature", "taco_bar"}}});
    if (tick > 5 && tick % 40 != 0) continue;
    std::map<std::uint32_t, int> visitors;
    for (const Agent shopper : mall.all("shopper")) {
      const std::string doing = mall.doing(shopper);
      if (doing == "walk" || doing == "enter" || doing == "sit" || doing == "browse") {
        ++visitors[mall.get<Agent>(shopper, "target").index];
      }
    }
    for (const Agent feature : mall.features()) {
      const int capacity = mall.get<int>(feature, "capacity");
      EXPECT_LE(visitors[feature.index], mall.get<int>(feature, "users"));
      EXPECT_LE(mall.get<int>(feature, "users"), capacity);
      filled = filled || visitors[feature.index] == capacity;
    }
  }
  EXPECT_TRUE(filled);
  return mall.stage.state_hash();
}

TEST(Mall, KeepsCapacitiesAndOneHashOnAnyThreadsAndWithoutVectors) {
  const std::uint64_t hash = hash_of_a_rush(1);
  EXPECT_EQ(hash_of_a_rush(2), hash);
  EXPECT_EQ(hash_of_a_rush(7), hash);
  setenv("WITS_SIMD", "off", 1);  // NOLINT(concurrency-mt-unsafe): no other thread runs now.
  EXPECT_EQ(hash_of_a_rush(1), hash);
  unsetenv("WITS_SIMD");  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace
}  // namespace wits::stage
