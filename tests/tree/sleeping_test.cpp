// Random trees run three ways: plainly, sleeping, and traced. WITS_TREES sets how many.

#include <gtest/gtest.h>

#include "core/text.hpp"
#include "tree/plain.hpp"
#include "tree/troupe.hpp"

namespace wits::test {
namespace {

/// What is wrong with the nesting of a step's trace; empty if nothing is.
std::string nesting_fault(const Runtime& runtime, std::span<const NodeInfo> nodes) {
  const auto is_within = [&](std::uint32_t node, std::uint32_t outer) {
    while (node != NodeInfo::no_parent && node != outer) node = nodes[node].parent;
    return node == outer;
  };
  std::vector<TraceEvent> open;
  for (const TraceEvent& event : runtime.trace()) {
    if (!open.empty() &&
        (open.back().agent != event.agent || !is_within(event.node, open.back().node)))
      return join("node ", event.node, " is traced inside node ", open.back().node);
    if (event.what == TraceEvent::What::entered) open.push_back(event);
    if (event.what != TraceEvent::What::returned) continue;
    if (open.empty() || open.back().node != event.node)
      return join("node ", event.node, " was not entered");
    open.pop_back();
  }
  return open.empty() ? "" : join("node ", open.back().node, " never returned");
}

/// Does the same to a plain world and to two runtimes, and stops at their first difference.
class Trial {
 public:
  Trial(std::uint64_t seed, int size)
      : dice_(seed),
        sketch_(random_sketch(dice_, size)),
        plain_{.loop = sketch_.loop},
        sleeping_(sketch_, seed),
        traced_(sketch_, seed) {
    for (std::size_t i = 0; i < Troupe::size; ++i) {
      PlainAgent& agent = plain_.agents.emplace_back(
          PlainAgent{&plain_, Puppet(seed * Troupe::size + i), random_stream(seed, i)});
      agent.root.emplace(sketch_.root, agent, key_a);
      for (const Sketch& expert : sketch_.experts) agent.experts.emplace_back(expert, agent, key_a);
    }
  }

  /// The story of the run up to a difference; empty if there is none.
  std::string run(int steps) {
    if (!sleeping_.problems.ok()) return listing(sleeping_.builder) + to_string(sleeping_.problems);
    const Brain brain = *traced_.runtime.brain(traced_.agents[0]);
    for (const Agent agent : traced_.agents) traced_.runtime.set_tracing(agent, true);
    const int calm = dice_.between(2, 6);
    for (int step = 0; step <= steps && difference_.empty(); ++step) {
      for (std::size_t i = 0; i < Troupe::size; ++i) {
        if (step == 0 || dice_.one_in(calm)) meddle(i);
        if (dice_.one_in(calm)) complete(i);
        if (step == steps) despawn(i);
      }
      advance(dice_.pick(std::array{0.0, 0.125, 0.125, 0.125, 0.125, 0.25, 0.25, 0.5, 5.0}));
      expect_same("trace", nesting_fault(traced_.runtime, brain.nodes()), "");
    }
    return difference_.empty() ? "" : listing(sleeping_.builder) + story_ + difference_;
  }

 private:
  std::array<Troupe*, 2> troupes() { return {&sleeping_, &traced_}; }

  void expect_same(const std::string& what, const std::string& found, const std::string& wanted) {
    if (found != wanted)
      difference_ += join(what, "\n   found: ", found, "\n  wanted: ", wanted, "\n");
  }

  void meddle(std::size_t i) {
    PlainAgent& agent = plain_.agents[i];
    if (!agent.alive) return;
    const int value = dice_.below(4);
    if (dice_.one_in(25)) return set_interval(i, value + 1);
    if (dice_.one_in(25)) {
      traced_.runtime.set_tracing(traced_.agents[i], value != 0);
    } else if (dice_.one_in(12)) {
      story_ += join("  ", i, " is sent ", value, "\n");
      agent.deliver(value);
      for (Troupe* troupe : troupes())
        troupe->runtime.send(troupe->agents[i], Symbol("ping"), value);
    } else {
      const auto key = static_cast<Slot>(dice_.between(key_a, dice_.one_in(2) ? global : key_c));
      story_ += join("  ", i, " is given ", slot_names[key], " = ", value, "\n");
      agent.cell(key) = value;
      for (Troupe* troupe : troupes())
        troupe->runtime.set(troupe->agents[i], troupe->keys[key], value);
    }
  }

  void set_interval(std::size_t i, int steps) {
    PlainAgent& agent = plain_.agents[i];
    if (agent.interval == steps) return;
    story_ += join("  ", i, " is given the interval ", steps, "\n");
    agent.interval = steps;
    agent.phase = given_interval_[steps]++ % steps;
    for (Troupe* troupe : troupes()) troupe->runtime.set_interval(troupe->agents[i], steps);
  }

  /// Reports a result for one of the agent's last instructions, which may have ended long ago.
  void complete(std::size_t i) {
    auto& runs = plain_.agents[i].runs;
    const int count = static_cast<int>(sleeping_.tickets[i].size());
    if (count == 0) return;
    const int run = std::max(0, count - (dice_.one_in(2) ? 1 : dice_.between(1, 3)));
    const auto result = static_cast<Status>(dice_.between(1, dice_.one_in(3) ? 3 : 2));
    const Error wanted = runs[run] == Status::running ? Error::none : Error::stale_ticket;
    if (wanted == Error::none) {
      runs[run] = result;
      story_ += join("  ", i, "'s instruction ", run, " gives ", to_string(result), "\n");
    }
    for (Troupe* troupe : troupes()) {
      expect_same("completing",
                  join(to_string(troupe->runtime.complete(troupe->tickets[i][run], result))),
                  join(to_string(wanted)));
    }
  }

  void despawn(std::size_t i) {
    story_ += join("  ", i, " is despawned\n");
    plain_.despawn(plain_.agents[i], false);
    plain_.commit();
    for (Troupe* troupe : troupes()) troupe->runtime.despawn(troupe->agents[i]);
  }

  void advance(double dt) {
    story_ += join("step ", plain_.tick, ", to ", plain_.time + dt, " s\n");
    plain_.step(dt);
    for (Troupe* troupe : troupes()) {
      troupe->step(dt);
      if (!troupe->runtime.faults().empty()) difference_ += to_string(troupe->runtime.faults());
    }
    for (std::size_t i = 0; i < Troupe::size; ++i) {
      const std::string wanted = account(plain_.agents[i]);
      story_ += join("  ", i, ": ", wanted, "\n");
      expect_same(join("sleeping agent ", i), account(sleeping_, i), wanted);
      expect_same(join("traced agent ", i), account(traced_, i), wanted);
    }
    if (sleeping_.runtime.state_hash() != traced_.runtime.state_hash())
      difference_ += "tracing changed the state's hash\n";
  }

  /// What an agent did since the last account, its result and its keys.
  static std::string account(PlainAgent& agent) {
    std::string text =
        std::exchange(agent.puppet.journal, {}) + "| " + std::exchange(agent.instructions, {});
    if (!agent.alive) return text;
    text.append("| ").append(agent.status ? to_string(*agent.status) : "new").append(" ");
    for (int key = 0; key < parameter; ++key)
      text += static_cast<char>('0' + agent.read(static_cast<Slot>(key)));
    return text;
  }

  static std::string account(Troupe& troupe, std::size_t i) {
    const Agent agent = troupe.agents[i];
    std::string text = std::exchange(troupe.puppets[i].journal, {}) + "| " +
                       std::exchange(troupe.instructions[i], {});
    if (!troupe.runtime.alive(agent)) return text;
    const std::optional<Status> status = troupe.runtime.status(agent);
    text.append("| ").append(status ? to_string(*status) : "new").append(" ");
    for (const Key<int>& key : troupe.keys)
      text += static_cast<char>('0' + troupe.runtime.get(agent, key).value_or(9));
    return text;
  }

  Dice dice_;
  BrainSketch sketch_;
  PlainWorld plain_;
  Troupe sleeping_;
  Troupe traced_;
  std::array<int, 5> given_interval_{};
  std::string story_;
  std::string difference_;
};

class RandomTrees : public testing::TestWithParam<int> {};

TEST_P(RandomTrees, SleepingAndTracingEqualTickingEverything) {
  const char* const asked = std::getenv("WITS_TREES");  // NOLINT(concurrency-mt-unsafe)
  const int trees = asked != nullptr ? std::stoi(asked) : 40;
  for (int number = 0; number < trees; ++number) {
    const std::string story = Trial(GetParam() * 1'000'000 + number, GetParam()).run(40);
    ASSERT_TRUE(story.empty()) << "tree " << number << "\n" << story;
  }
}

INSTANTIATE_TEST_SUITE_P(OfSize, RandomTrees, testing::Values(4, 7, 12, 20, 40),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace wits::test
