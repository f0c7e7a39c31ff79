#include "rules/brain/thinker.hpp"

#include "core/text.hpp"
#include "runtime/engine.hpp"

namespace wits::rules {
namespace {

using detail::Worker;

// In deterministic mode a second of the budget stands for about as much work as it would allow.
constexpr double conflicts_a_second = 30'000;
constexpr double rules_a_second = 500'000;

std::string_view kept_text(const Worker& worker, std::uint32_t key) {
  return worker.read(worker.program->slots[key]).text();
}

asp::Budget budget_for(double seconds, bool real_time) {
  const auto span = [](double length) {
    return std::chrono::milliseconds(static_cast<std::int64_t>(length * 1000));
  };
  if (real_time) return {.time = span(seconds)};
  // The clock only ends what no count notices, such as a join that yields nothing.
  return {static_cast<std::uint64_t>(seconds * conflicts_a_second),
          static_cast<std::uint64_t>(seconds * rules_a_second), span(5 + 4 * seconds)};
}

}  // namespace

bool Thinker::is_triggered(Worker& worker) const {
  if (when_ == nullptr || when_->test(worker)) return true;
  worker.watch |= when_->reads;
  return false;
}

void Thinker::write_identity(std::int32_t id, asp::Terms& facts) const {
  facts.function("currentBrainID", 1).number(id);
  for (const std::string& name : configurations_)
    facts.function("objectIndex", 2).constant(name).number(id);
}

Thinker::Facts Thinker::look(Worker& worker) const {
  worker.reads |= fact_reads_;
  const Spelling own = spelling(worker);
  asp::Terms facts;
  facts.reserve(kept_text(worker, facts_key_).size());
  write_identity(own.id_of(worker.agent()), facts);
  bool sound =
      std::ranges::all_of(sensors_, [&](const Sensor& sensor) { return sensor.write(own, facts); });
  if (sound && facts.bytes().size() > max_value_bytes) {
    worker.fault(place_, join("the facts pass the limit of ", max_value_bytes >> 20, " MiB"),
                 "sense less, with 'where'");
    sound = false;
  }
  if (!sound) facts.clear();
  if (facts.bytes() != kept_text(worker, facts_key_)) {
    worker.mark_impure();
    worker.edit(facts_key_, {.value = facts.bytes()}, place_);
    worker.edit(answer_key_, {.value = ""}, place_);
  }
  return kept_state(worker);
}

Thinker::Facts Thinker::kept_state(const Worker& worker) const {
  if (kept_text(worker, facts_key_).empty()) return Facts::faulty;
  return kept_text(worker, answer_key_).empty() ? Facts::open : Facts::answered;
}

std::optional<asp::Request> Thinker::solver_request(const Worker& worker) const {
  std::optional<asp::Terms> facts = asp::Terms::from_bytes(kept_text(worker, facts_key_));
  if (!facts) return std::nullopt;
  return asp::Request{program_, ranges_, std::move(*facts),
                      budget_for(budget_, worker.engine->options.jobs.seconds_per_step > 0)};
}

asp::Answer Thinker::kept_answer(const Worker& worker) const {
  return asp::unpack_answer(kept_text(worker, answer_key_)).value_or(asp::Answer());
}

void Thinker::accept(Worker& worker, asp::Answer answer) const {
  for (Diagnostic problem : std::exchange(answer.diagnostics, {})) {
    // clingo's remarks on predicates without facts would come whenever a list is empty.
    if (problem.severity != Severity::error) continue;
    if (problem.where.file == nullptr) problem.where = place_.location();
    worker.engine->report(std::move(problem));
  }
  const std::string_view remark = remark_on(answer);
  if (why_key_ == detail::no_key && !remark.empty() && answer.outcome != asp::Outcome::error) {
    warn(worker, std::string(remark),
         answer.limit == asp::Limit::none ? "if that is to be expected, give the rule brain a 'why'"
                                          : "raise its 'budget', or simplify the program");
  }
  const Spelling own = spelling(worker);
  for (const asp::Term atom : answer.atoms) {
    const auto takes = [&](const Actuator& actuator) {
      return actuator.takes(own, atom.argument(0));
    };
    if (!atom.is("setOnActuator", 1) || std::ranges::any_of(actuators_, takes)) continue;
    warn(worker, "no actuator takes " + to_string(atom), "'wits template' shows what they take");
  }
  answer.grounded_once = false;  // It is no part of the agent's state.
  if (!worker.edit(answer_key_, {.value = asp::pack(answer)}, place_)) {
    worker.edit(answer_key_, {.value = asp::pack({})}, place_);
  }
}

bool Thinker::actuate(Worker& worker, const asp::Answer& answer) const {
  worker.reads |= actuator_reads_;
  const std::uint32_t faults = worker.faults;
  const Spelling own = spelling(worker);
  for (const Actuator& actuator : actuators_) actuator.apply(own, answer.atoms);
  return worker.faults == faults;
}

std::string_view Thinker::remark_on(const asp::Answer& answer) {
  switch (answer.outcome) {
    case asp::Outcome::unsatisfiable: return "the program has no answer for these facts";
    case asp::Outcome::best_so_far: return "the budget ran out, so the answer is the best so far";
    case asp::Outcome::limit:
      return answer.limit == asp::Limit::memory ? "the solver ran out of memory before any answer"
                                                : "the budget ran out before any answer";
    case asp::Outcome::error: return "there is no answer, because of a fault";
    default: return {};
  }
}

void Thinker::write_remark(Worker& worker, const asp::Answer& answer) const {
  if (why_key_ == detail::no_key) return;
  worker.reads |= worker.program->slots[why_key_].reads;
  if (kept_text(worker, why_key_) == remark_on(answer)) return;
  worker.mark_impure();
  worker.edit(why_key_, {.value = remark_on(answer)}, place_);
}

void Thinker::warn(Worker& worker, std::string message, std::string hint) const {
  worker.engine->report(
      {place_.location(), Severity::warning, std::move(message), std::move(hint)});
}

}  // namespace wits::rules
