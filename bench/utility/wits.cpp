// Each frame writes the agents' inputs, steps the runtime and reads the choices, all of it timed.

#include "core/text.hpp"
#include "utility/brains.hpp"
#include "utility/problem.hpp"

namespace wits::bench::utility {
namespace {

std::string curve_text(const ConsiderationData& data) {
  const double a = data.first;
  const double b = data.second;
  const auto y = [&](std::size_t point) { return static_cast<double>(data.heights[point]); };
  switch (data.curve) {
    case ConsiderationData::Curve::linear: return join("linear: {slope: ", a, ", offset: ", b, "}");
    case ConsiderationData::Curve::power: return join("power: ", a);
    case ConsiderationData::Curve::logistic:
      return join("logistic: {steepness: ", a, ", midpoint: ", b, "}");
    default:
      return join("points: [[0, ", y(0), "], [", a, ", ", y(1), "], [", b, ", ", y(2), "], [1, ",
                  y(3), "]]");
  }
}

std::string actions_brain() {
  std::string text = "wits: 1\nblackboard:\n";
  for (std::uint32_t k = 0; k < input_count; ++k) text += join("  v", k, ": 0.0\n");
  text += R"(  chosen: 0
  best: 0.0
behaviors:
  main:
    inertia: 1.25
    choice: chosen
    score: best
    utility:
)";
  for (std::uint32_t action = 0; action < action_count; ++action) {
    text += join("      - do: succeed\n        weight: ", double{action_weight(action)},
                 "\n        considerations:\n");
    for (std::uint32_t i = 0; i < 4; ++i) {
      const ConsiderationData data = consideration_data(action, i);
      text += join("          - {input: v", data.input, ", range: [", double{data.from}, ", ",
                   double{data.to}, "], curve: {", curve_text(data), "}}\n");
    }
  }
  return text;
}

constexpr const char* published = "published: {gain: 0.0, cost: 0.0, appeal: 0.0, falloff: 0.0}\n";

std::string targets_brain() {
  std::string text = join("wits: 1\n", published, R"(
blackboard: {v2: 0.0, v3: 0.0, v4: 0.0, v5: 0.0, v6: 0.0, best: 0.0}
behaviors:
  main:
    inertia: 1
    every: 0
    score: best
    utility:
)");
  for (std::uint32_t need = 2; need < 6; ++need) {
    text += join("      - do: succeed\n        targets: serving_v", need, R"(
        weight: target.appeal
        considerations:
          - {input: v6 - target.cost, range: [0, 64]}
          - {input: "min(target.gain, v)",
                 need, R"x()", range: [0, 40]}
          - {input: v)x",
                 need, R"x(, range: [0, 128], curve: logistic}
          - {input: "distance(self, target)", range: [96, 0], curve: {power: target.falloff}}
)x");
  }
  return text;
}

/// A runtime with some agents, and each decision's values of the keys `v<first>` to `v<last>`.
struct Crowd {
  Crowd(const std::string& text, std::uint32_t size, std::uint32_t first, std::uint32_t last)
      : brain(brain_of(text)) {
    for (std::uint32_t i = 0; i < size; ++i) members.push_back(runtime.spawn(brain));
    for (std::uint32_t k = first; k <= last; ++k) keys.push_back(brain.key<float>(join("v", k)));
    for (const Inputs& one : inputs) {
      rows.insert(rows.end(), one.values.begin() + first, one.values.begin() + last + 1);
    }
  }

  /// Makes every decision. `write` and `read` move the part's own input and its choice, for some
  /// agents and the number of their first decision.
  template <class Write, class Read>
  void decide(Write write, Read read) {
    for (std::size_t frame = 0; frame < decisions; frame += members.size()) {
      in_runs(frame, [&](std::span<const Agent> run, std::size_t first) {
        runtime.set<float>(run, keys, {&rows[first * keys.size()], run.size() * keys.size()});
        write(run, first);
      });
      runtime.step(1.0 / 60);
      in_runs(frame, [&](std::span<const Agent> run, std::size_t first) {
        runtime.get(run, score, {&outcomes.scores[first], run.size()});
        read(run, first);
      });
    }
  }

  /// Two calls for a run of agents fetch their memory once.
  template <class Visit>
  void in_runs(std::size_t frame, Visit visit) {
    constexpr std::size_t longest = 256;
    for (std::size_t at = 0; at < members.size(); at += longest) {
      visit(std::span(members).subspan(at, std::min(longest, members.size() - at)), frame + at);
    }
  }

  void finish(benchmark::State& state, Part part) const {
    report(state, part, outcomes);
    state.counters["bytes_per_agent"] =
        static_cast<double>(runtime.memory_used()) / static_cast<double>(members.size());
  }

  Runtime runtime;
  Brain brain;
  Key<float> score = brain.key<float>("best");
  std::vector<Agent> members;
  std::vector<Key<float>> keys;
  std::vector<Inputs> inputs = make_inputs();
  std::vector<float> rows;
  Outcomes outcomes;
};

void choose_actions(benchmark::State& state, std::uint32_t size) {
  Crowd crowd(actions_brain(), size, 0, input_count - 1);
  const auto chosen = crowd.brain.key<int>("chosen");
  std::vector<int> currents;
  for (const Inputs& one : crowd.inputs) currents.push_back(static_cast<int>(one.current) + 1);
  for ([[maybe_unused]] auto pass : state) {
    crowd.decide(
        [&](auto run, std::size_t first) {
          crowd.runtime.set(run, chosen, {&currents[first], run.size()});
        },
        [&](auto run, std::size_t first) {
          crowd.runtime.get(run, chosen, {&crowd.outcomes.choices[first], run.size()});
        });
  }
  crowd.finish(state, Part::actions);
}

std::vector<Agent> spawn_targets(Runtime& runtime) {
  std::vector<Brain> kinds;
  for (std::uint32_t need = 2; need < 6; ++need) {
    kinds.push_back(brain_of(join("wits: 1\ntags: serving_v", need, "\n", published)));
  }
  std::vector<Agent> targets;
  for (std::uint32_t number = 0; number < target_count; ++number) {
    const TargetData data = target_data(number);
    const Brain& kind = kinds[data.need - 2];
    const Agent target = targets.emplace_back(runtime.spawn(kind));
    runtime.place(target, {data.x, 0, data.z});
    runtime.set(target, kind.key<float>("gain"), data.gain);
    runtime.set(target, kind.key<float>("cost"), data.price);
    runtime.set(target, kind.key<float>("appeal"), data.weight);
    runtime.set(target, kind.key<float>("falloff"), data.falloff);
  }
  return targets;
}

void choose_targets(benchmark::State& state, std::uint32_t size) {
  Crowd crowd(targets_brain(), size, 2, 6);
  const std::vector<Agent> targets = spawn_targets(crowd.runtime);
  const auto target = crowd.brain.key<Agent>("target");
  std::vector<Placement> placements;
  for (const Inputs& one : crowd.inputs) {
    placements.push_back(
        {crowd.members[placements.size() % size], {one.values[0], 0, one.values[1]}});
  }
  std::vector<Agent> chosen(decisions);
  for ([[maybe_unused]] auto pass : state) {
    crowd.decide(
        [&](auto run, std::size_t first) {
          crowd.runtime.place({&placements[first], run.size()});
        },
        [&](auto run, std::size_t first) {
          crowd.runtime.get(run, target, {&chosen[first], run.size()});
        });
  }
  for (std::size_t i = 0; i < decisions; ++i) {
    const auto number = std::ranges::find(targets, chosen[i]) - targets.begin();
    crowd.outcomes.choices[i] = crowd.outcomes.scores[i] > 0 ? static_cast<int>(number) + 1 : 0;
  }
  crowd.finish(state, Part::targets);
}

/// A runtime reads WITS_SIMD when it first meets a utility behaviour.
void without_simd(benchmark::State& state, void (*run)(benchmark::State&, std::uint32_t)) {
  const char* const given = std::getenv("WITS_SIMD");
  const std::string before = given != nullptr ? given : "";
  setenv("WITS_SIMD", "off", 1);
  run(state, agents);
  setenv("WITS_SIMD", before.c_str(), 1);
}

const bool registered = [] {
  for (const auto& [part, run] :
       {std::pair("actions", &choose_actions), std::pair("targets", &choose_targets)}) {
    const auto add = [part = part](const char* who, auto function, auto argument) {
      benchmark::RegisterBenchmark(join("utility/", who, "/", part).c_str(), function, argument)
          ->Unit(benchmark::kMillisecond);
    };
    add("wits", run, agents);
    add("wits_scalar", without_simd, run);
    add("wits_one_agent", run, 1U);
  }
  return true;
}();

}  // namespace
}  // namespace wits::bench::utility
