#include <algorithm>

#include "core/text.hpp"
#include "judge.hpp"
#include "rdf/beliefs/setup.hpp"
#include "scenario.hpp"

namespace wits::scenario {
namespace {

/// Seen from above, on which side of the line from `a` to `b` a point lies: 1, -1, or 0 on it.
int side_of(Vec3 a, Vec3 b, Vec3 point) {
  const float area = (b.x - a.x) * (point.z - a.z) - (b.z - a.z) * (point.x - a.x);
  return area > 0 ? 1 : area < 0 ? -1 : 0;
}

/// A wall's ends block too, so that nobody sees through the corner of two.
bool blocks(const Wall& wall, Vec3 from, Vec3 to) {
  return side_of(wall.from, wall.to, from) * side_of(wall.from, wall.to, to) < 0 &&
         side_of(from, to, wall.from) * side_of(from, to, wall.to) <= 0;
}

Runtime runtime_for(const Suite& suite, std::uint64_t seed) {
  const auto in_sight = [&suite](Vec3 from, Vec3 to) {
    return std::ranges::none_of(suite.walls,
                                [&](const Wall& wall) { return blocks(wall, from, to); });
  };
  return Runtime({.seed = seed, .line_of_sight = in_sight});
}

/// Runs one test, as the host of its agents.
class Rehearsal final : public Performer {
 public:
  Rehearsal(const Suite& suite, std::uint64_t seed)
      : now_{suite, runtime_for(suite, seed), std::vector<Agent>(suite.cast.size())} {
    now_.agents[0] = now_.runtime.spawn(suite.cast[0].brain);
    for (const Member& member : suite.cast) scripts_.push_back(member.scripts);
  }

  /// Gives what differed.
  std::vector<Diagnostic> play(const Step& step) {
    judge_.emplace(step, now_);
    move_agents(step);
    give_inputs(step);
    for (std::uint64_t i = 0; i < step.ticks && troubles_.empty(); ++i) {
      now_.runtime.step(now_.suite.dt);
      for (Diagnostic fault : now_.runtime.faults()) {
        if (fault.severity == Severity::warning) continue;
        if (fault.where.line == 0) fault.where = step.where;
        fault.message = "the brain had a fault: " + fault.message;
        troubles_.push_back(std::move(fault));
      }
    }
    return troubles_.empty() ? judge_->differences() : troubles_;
  }

  Status tick(const std::string& action, Context& agent, Run& run, Arguments arguments) override {
    if (agent.starting()) run.serial = start(action, agent, arguments);
    const Performance& performance = now_.running.at(run.serial);
    judge_->ticked(performance);
    const Outcome& outcome = performance.outcome;
    const Status result =
        agent.tick() - performance.started < outcome.after ? Status::running : outcome.result;
    if (result == Status::running) return result;
    for (const Assignment& set : outcome.sets) agent.set(set.key, now_.value_of(set.given));
    now_.running.erase(run.serial);
    return result;
  }

  void halt(Run& run) override {
    if (const auto ended = now_.running.extract(run.serial)) judge_->halted(ended.mapped());
  }

 private:
  std::uint32_t start(const std::string& action, const Context& agent, Arguments arguments) {
    const Role role =
        std::find(now_.agents.begin(), now_.agents.end(), agent.id()) - now_.agents.begin();
    Performance performance{.role = role, .action = action, .started = agent.tick()};
    const auto& parameters =
        detail::insides(now_.suite.cast[role].description.actions).find(action)->parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      performance.arguments.emplace_back(parameters[i].direction == Direction::in ? arguments[i]
                                         : arguments.key(i) ? agent.get(arguments.key(i))
                                                            : Value());
    }
    if (const auto found = scripts_[role].find(action); found != scripts_[role].end()) {
      Script& script = found->second;
      performance.outcome = script.front();
      if (script.size() > 1) script.erase(script.begin());
    }
    judge_->started(performance);
    now_.running.emplace(++serial_, std::move(performance));
    return serial_;
  }

  void attempt(Error error, const Location& where) {
    if (error != Error::none)
      troubles_.push_back(
          {where, Severity::error, join("this cannot be done: ", to_string(error))});
  }

  void move_agents(const Step& step) {
    const auto place = [&](const Placement& one) {
      if (one.at)
        attempt(now_.runtime.place(now_.agents[one.role], *one.at, one.facing), one.where);
    };
    for (const Placement& one : step.spawns) {
      now_.agents[one.role] = now_.runtime.spawn(now_.suite.cast[one.role].brain);
      if (!now_.agents[one.role]) {
        troubles_.insert(troubles_.end(), now_.runtime.faults().begin(),
                         now_.runtime.faults().end());
      }
      place(one);
    }
    std::for_each(step.places.begin(), step.places.end(), place);
    for (const Placement& one : step.despawns)
      attempt(now_.runtime.despawn(now_.agents[one.role]), one.where);
  }

  void give_inputs(const Step& step) {
    const Agent agent = now_.agents[step.agent];
    const auto agent_in = [&](std::optional<Role> role) {
      return role ? now_.agents[*role] : Agent();
    };
    for (const auto& [name, key, given] : step.sets)
      attempt(now_.runtime.set(agent, key, now_.value_of(given)), name.where);
    if (step.update) {
      const Diagnostics problems = beliefs::placed_in(
          *step.update, beliefs::Store(now_.runtime, agent).update(step.update->text));
      troubles_.insert(troubles_.end(), problems.begin(), problems.end());
    }
    for (const auto& [action, script] : step.scripts) scripts_[step.agent][action] = script;
    for (const auto& [action, result] : step.finishes) finish(step.agent, action, result);
    for (const auto& [event, value, from] : step.messages) {
      attempt(now_.runtime.send(agent, Symbol(event.text), now_.value_of(value), agent_in(from)),
              event.where);
    }
    for (auto [noise, from] : step.noises) {
      noise.source = agent_in(from);
      attempt(now_.runtime.make_noise(noise), step.where);
    }
  }

  void finish(Role role, const Text& action, Status result) {
    std::string others;
    bool found = false;
    for (auto& [serial, run] : now_.running) {
      if (run.role != role) continue;
      others += join(others.empty() ? "running now: " : ", ", run.action);
      if (run.action != action.text) continue;
      run.outcome.result = result;
      run.outcome.after = 0;
      found = true;
    }
    if (found) return;
    troubles_.push_back(
        {action.where, Severity::error,
         join("expected ", quote(action.text), " to be running, so that it could finish"),
         others.empty() ? "no action is running" : others});
  }

  Situation now_;
  std::vector<Scripts> scripts_;  ///< By role; the outcomes that are still to come.
  std::optional<Judge> judge_;
  std::vector<Diagnostic> troubles_;  ///< What kept a step from being played out.
  std::uint32_t serial_ = 0;
};

}  // namespace

std::uint64_t Scenario::ticks() const {
  std::uint64_t total = 0;
  for (const Test& test : suite_->tests) {
    for (const Step& step : test.steps) total += step.ticks;
  }
  return total;
}

std::vector<Verdict> Scenario::run() {
  std::vector<Verdict> verdicts;
  for (const Test& test : suite_->tests) {
    Rehearsal rehearsal(*suite_, test.seed);
    suite_->performer = &rehearsal;
    Verdict verdict{test.name.text, test.name.where};
    for (const Step& step : test.steps) {
      if (verdict.differences.empty()) verdict.differences = rehearsal.play(step);
    }
    suite_->performer = nullptr;
    verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

}  // namespace wits::scenario
