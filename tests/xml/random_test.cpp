// Wits, whose agents sleep, against an interpreter that ticks every node on every tick.

#include <algorithm>

#include "wits/load.hpp"
#include "wits/runtime.hpp"
#include "xml/random_trees.hpp"
#include "xml/trees.hpp"

namespace wits::test {
namespace {

/// Fewer where Wits is not optimised. WITS_RANDOM_TREES asks for another number.
#ifdef NDEBUG
constexpr unsigned usual_trees = 3000;
#else
constexpr unsigned usual_trees = 200;
#endif

Actions logging_leaves(Leaves& leaves, std::string& events) {
  Actions actions;
  const auto on_halt = [&events](const std::string& id) {
    return [&events, id] { events += id + ":halt "; };
  };
  for (auto& [id, results] : leaves) add_scripted_leaf(actions, id, results, events);
  actions.condition("Odd", [](int value) { return value % 2 != 0; }).parameters({"value"});
  const auto nap = [&events](Context& agent, int ticks) {
    if (!agent.starting()) return Status::success;
    events += "Nap:start ";
    return agent.sleep_ticks(ticks);
  };
  actions.add("Nap", nap).parameters({"ticks"}).on_halt(on_halt("Nap"));
  struct Stride {
    int left;
  };
  const auto set_out = [&events](Stride& stride, int ticks) {
    events += "Walk:start ";
    stride.left = ticks;
    return Status::running;
  };
  const auto walk = [](Agent, Stride& stride) {
    return --stride.left == 0 ? Status::failure : Status::running;
  };
  actions.batched<Stride>("Walk", set_out, walk).parameters({"ticks"}).on_halt(on_halt("Walk"));
  return actions;
}

/// One tree in both engines.
class Twins {
 public:
  Twins(const std::string& xml, const std::string& for_wits, Leaves leaves)
      : plain_(xml, leaves),
        leaves_(std::move(leaves)),
        brain_(load_brain("tree.xml", logging_leaves(leaves_, events_),
                          reader_of({{"tree.xml", for_wits}}))) {
    EXPECT_EQ(to_string(brain_.diagnostics()), "");
    if (brain_) agent_ = runtime_.spawn(*brain_);
  }

  void write(const std::string& name, const Value& value) {
    if (!brain_ || !brain_->key(name)) return;
    runtime_.set(agent_, brain_->key(name), value);
    plain_.blackboard.write(name, as_plain(value));
  }

  /// Whether they still agree.
  bool tick() {
    runtime_.step(plain::tick_ms / 1000.0);
    EXPECT_EQ(to_string(runtime_.faults()), "");
    std::string status(to_string(runtime_.status(agent_).value_or(Status::skipped)));
    std::ranges::transform(status, status.begin(), [](char c) { return c - 'a' + 'A'; });
    ours_.ticks.push_back(join(std::exchange(events_, {}), "-> ", status));
    theirs_.ticks.push_back(plain_.tick());
    return ours_.ticks.back() == theirs_.ticks.back();
  }

  void compare() {
    if (!brain_) return;
    for (const KeyInfo& key : brain_->keys()) {
      const std::optional<Value> value = runtime_.get(agent_, brain_->key(key.name));
      if (value && !key.internal) ours_.entries.emplace(key.name, as_plain(*value));
    }
    theirs_.entries = entries_of(plain_.blackboard);
    EXPECT_EQ(ours_, theirs_);
  }

 private:
  plain::Tree plain_;
  Leaves leaves_;
  std::string events_;
  Result<Brain> brain_;
  Runtime runtime_;
  Agent agent_;
  Course ours_;
  Course theirs_;
};

void compare_on(unsigned seed, bool through_yaml) {
  RandomTrees random(seed);
  const std::string xml = random.file();
  SCOPED_TRACE(join("seed ", seed, "\n", xml));
  Leaves leaves;
  for (int i = 0; i < 10; ++i) leaves[i % 2 == 0 ? "A" : "B"] += random.pick({"S", "F", "R"});
  Twins twins(xml, through_yaml ? round_trip(xml) : xml, leaves);
  for (const char* const name : {"a", "b", "c"}) twins.write(name, random.below(4));
  twins.write("r", 1.5);
  twins.write("s", "go");
  for (int tick = 0; tick < 40 && twins.tick(); ++tick) {
    if (random.below(4) != 0) continue;
    const std::string name = random.pick({"a", "b", "c"});
    twins.write(name, random.below(4));
  }
  twins.compare();
}

TEST(XmlRandomTrees, RunAsThePlainInterpreterDoes) {
  const char* const asked = std::getenv("WITS_RANDOM_TREES");
  const auto trees = static_cast<unsigned>(asked != nullptr ? std::stoul(asked) : usual_trees);
  for (unsigned seed = 0; seed < trees && !HasFailure(); ++seed) compare_on(seed, false);
}

TEST(XmlRandomTrees, RunTheSameThroughYaml) {
  for (unsigned seed = 0; seed < usual_trees / 10 && !HasFailure(); ++seed) compare_on(~seed, true);
}

}  // namespace
}  // namespace wits::test
