// Random trees are saved, reloaded, edited and replayed at every step. WITS_TREES sets how many.

#include <gtest/gtest.h>

#include "core/text.hpp"
#include "support/rig.hpp"
#include "tree/troupe.hpp"
#include "wits/recording.hpp"
#include "wits/save.hpp"

namespace wits::test {
namespace {

constexpr int steps_per_tree = 24;

/// Does at random what a host may do between steps, then steps. Equal dice do the same.
void meddle_and_step(Troupe& troupe, Dice& dice) {
  for (std::size_t i = 0; i < Troupe::size; ++i) {
    const Agent agent = troupe.agents[i];
    const int value = dice.below(4);
    if (dice.one_in(3)) troupe.runtime.set(agent, troupe.keys[dice.between(key_a, global)], value);
    if (dice.one_in(6))
      troupe.runtime.set<int>(std::array{agent}, troupe.keys[key_b], std::array{value});
    if (dice.one_in(12)) troupe.runtime.send(agent, Symbol("ping"), value);
    if (dice.one_in(30)) troupe.runtime.set_interval(agent, value + 1);
    if (dice.one_in(80)) troupe.runtime.despawn(agent);
    if (dice.one_in(3) && !troupe.tickets[i].empty()) {
      troupe.runtime.complete(troupe.tickets[i].back(),
                              value < 2 ? Status::success : Status::failure);
    }
  }
  troupe.step(dice.pick(std::array{0.0, 0.125, 0.125, 0.25, 0.5, 5.0}));
}

/// All that the host has seen of a troupe.
std::string seen_of(const Troupe& troupe) {
  std::string text;
  for (std::size_t i = 0; i < Troupe::size; ++i) {
    text += join(troupe.puppets[i].journal, "| ", troupe.instructions[i], "|");
    for (const Key<int>& key : troupe.keys)
      text += join(" ", troupe.runtime.get(troupe.agents[i], key).value_or(9));
    text += "\n";
  }
  return text;
}

/// Removes, repeats, moves or changes one node somewhere, where that leaves a valid tree.
void edit_somewhere(Sketch& node, Dice& dice) {
  const int count = static_cast<int>(node.children.size());
  const bool is_list = node.op >= Op::sequence && node.op <= Op::juggle && node.op != Op::parallel;
  if (count != 0 && !dice.one_in(3)) return edit_somewhere(node.children[dice.below(count)], dice);
  if (!is_list) {
    node.condition.number = dice.below(4);
    if (count == 0 && node.op >= Op::instant && node.op <= Op::instruction) node.id += 100;
    return;
  }
  const auto chosen = node.children.begin() + dice.below(count);
  if (count > 1 && dice.one_in(2)) {
    node.children.erase(chosen);
  } else if (dice.one_in(2)) {
    std::rotate(node.children.begin(), chosen, node.children.end());
  } else {
    node.children.insert(chosen, Sketch{.op = Op::instruction, .id = 77});
  }
}

class RandomHistory : public testing::TestWithParam<int> {
 protected:
  /// Calls `trial(sketch, seed)` until one fails.
  template <class Trial>
  void each_tree(const Trial& trial) {
    const char* const asked = std::getenv("WITS_TREES");  // NOLINT(concurrency-mt-unsafe)
    for (int number = 0; number < (asked != nullptr ? std::stoi(asked) : 8) && !HasFailure();
         ++number) {
      const auto seed = static_cast<std::uint64_t>(GetParam()) * 1'000'000 + number;
      Dice dice(seed);
      const BrainSketch sketch = random_sketch(dice, GetParam());
      SCOPED_TRACE(join("tree ", number, "\n", listing(Troupe(sketch, seed).builder)));
      trial(sketch, seed);
    }
  }
};

TEST_P(RandomHistory, LoadingASaveAtEveryStepChangesNothing) {
  each_tree([](const BrainSketch& sketch, std::uint64_t seed) {
    Troupe plain(sketch, seed);
    Troupe loaded(sketch, seed);
    const std::array brains{*loaded.runtime.brain(loaded.agents[0])};
    std::array<Dice, 2> dice{Dice(seed), Dice(seed)};
    for (int step = 0; step < steps_per_tree; ++step) {
      meddle_and_step(plain, dice[0]);
      meddle_and_step(loaded, dice[1]);
      const std::string save = *save_runtime(loaded.runtime);
      loaded.runtime = Runtime();
      ASSERT_EQ(to_string(load_runtime(loaded.runtime, save, brains).diagnostics()), "");
      ASSERT_EQ(seen_of(loaded), seen_of(plain)) << "step " << step;
      ASSERT_EQ(loaded.runtime.state_hash(), plain.runtime.state_hash()) << "step " << step;
    }
  });
}

TEST_P(RandomHistory, ReloadingWithAnotherLayoutAtEveryStepInterruptsNothing) {
  each_tree([](const BrainSketch& sketch, std::uint64_t seed) {
    Troupe plain(sketch, seed);
    Troupe reloaded(sketch, seed);
    const Brain first = *reloaded.runtime.brain(reloaded.agents[0]);
    std::array<Dice, 2> dice{Dice(seed), Dice(seed)};
    for (int step = 0; step < steps_per_tree; ++step) {
      meddle_and_step(plain, dice[0]);
      meddle_and_step(reloaded, dice[1]);
      reloaded.builder.keys.insert(reloaded.builder.keys.begin(),
                                   {join("new", step), Scope::agent, Kind::float64});
      ASSERT_EQ(to_string(reload(reloaded.runtime, first, Rig::built(reloaded.builder.build()))),
                "");
      ASSERT_EQ(seen_of(reloaded), seen_of(plain)) << "step " << step;
    }
  });
}

TEST_P(RandomHistory, AfterAnyEditsEveryInstructionEndsOnce) {
  each_tree([](BrainSketch sketch, std::uint64_t seed) {
    Troupe troupe(sketch, seed);
    const Brain first = *troupe.runtime.brain(troupe.agents[0]);
    Dice dice(seed);
    std::vector<Ticket> open;
    const auto follow_instructions = [&] {
      for (const Instruction& order : troupe.runtime.instructions()) {
        order.order == Instruction::Order::start ? open.push_back(order.ticket) : [&] {
          EXPECT_EQ(std::erase(open, order.ticket), 1);
        }();
      }
    };
    for (int step = 0; step < steps_per_tree; ++step) {
      for (const Agent agent : troupe.agents)
        troupe.runtime.set(agent, troupe.keys[dice.below(3)], dice.below(4));
      troupe.step(0.25);
      follow_instructions();
      if (!open.empty() && dice.one_in(3) &&
          troupe.runtime.complete(open.back(), Status::success) == Error::none)
        open.pop_back();
      edit_somewhere(sketch.root, dice);
      BrainBuilder edited(troupe.builder.actions);
      describe(sketch, edited);
      ASSERT_TRUE(reload(troupe.runtime, first, Rig::built(edited.build())).ok());
    }
    for (const Agent agent : troupe.agents) troupe.runtime.despawn(agent);
    troupe.step(0);
    follow_instructions();
    EXPECT_TRUE(open.empty());
  });
}

TEST_P(RandomHistory, AReplayWithoutTheHostReachesEveryRecordedState) {
  each_tree([](const BrainSketch& sketch, std::uint64_t seed) {
    Troupe plain(sketch, seed);
    Troupe recorded(sketch, seed);
    Recorder recorder =
        *Recorder::start(recorded.runtime, {.keep_seconds = 1e6, .keyframe_steps = 7});
    std::array<Dice, 2> dice{Dice(seed), Dice(seed)};
    for (int step = 0; step < steps_per_tree; ++step) {
      meddle_and_step(plain, dice[0]);
      meddle_and_step(recorded, dice[1]);
      ASSERT_EQ(seen_of(recorded), seen_of(plain)) << "step " << step;
    }
    const Recording recording = *recorder.recording();
    for (const std::uint64_t from : {0, 9, 21}) {
      Result<Replay> replay = Replay::start(recording);
      ASSERT_EQ(to_string(replay.diagnostics()), "");
      ASSERT_EQ(to_string(replay->seek(from)), "");
      for (const Agent agent : recorded.agents) replay->runtime().set_tracing(agent, from != 0);
      while (replay->step()) {
      }
      ASSERT_EQ(to_string(replay->diagnostics()), "");
      ASSERT_FALSE(replay->difference())
          << from << ": " << replay->difference()->tick << " " << replay->difference()->key << " "
          << replay->difference()->message;
      ASSERT_EQ(replay->runtime().state_hash(), plain.runtime.state_hash());
    }
  });
}

INSTANTIATE_TEST_SUITE_P(OfSize, RandomHistory, testing::Values(5, 12, 30),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace wits::test
