#include "judge.hpp"

#include <algorithm>
#include <cmath>

#include "core/packing.hpp"
#include "core/text.hpp"
#include "rdf/beliefs/setup.hpp"

namespace wits::scenario {
namespace {

constexpr std::size_t history_limit = 8;

/// A key that takes any type may hold a text as a symbol, or numbers as points.
Value comparable(const Value& value, const Value& with, Arena& arena) {
  if (value.type() == Kind::string && with.type() == Kind::symbol) return Symbol(value.text());
  if (with.type().kind == Kind::vec3) return convert(value, with.type(), arena).value_or(value);
  if (value.type() == Kind::string && with.type().is_number()) {
    if (const std::optional<double> number = parse_number(value.text())) return *number;
  }
  return value;
}

bool is_near(const Value& actual, const Value& wanted, std::optional<double> within) {
  Arena arena;
  const Value a = comparable(actual, wanted, arena);
  const Value b = comparable(wanted, actual, arena);
  if (a == b) return true;
  const auto close = [&](double gap, double size) {
    return std::isfinite(gap) && gap <= within.value_or(1e-6 * std::max(1.0, size));
  };
  if (a.type().is_number() && b.type().is_number()) {
    return close(std::abs(a.number() - b.number()),
                 a.type() == Kind::int32 ? 0 : std::abs(b.number()));
  }
  if (a.type() == Kind::vec3 && b.type() == Kind::vec3) {
    const Vec3 gap = a.vec3() - b.vec3();
    return close(std::hypot(gap.x, gap.y, gap.z), std::hypot(b.vec3().x, b.vec3().y, b.vec3().z));
  }
  if (!a.type().is_collection() || !b.type().is_collection()) return a == b;
  bool same = a.size() == b.size() && a.columns() == b.columns();
  for (std::size_t i = 0; same && i < a.size(); ++i) same = is_near(a[i], b[i], within);
  return same;
}

std::string times_text(std::uint64_t count) { return count == 1 ? "once" : join(count, " times"); }

}  // namespace

Judge::Judge(const Step& step, const Situation& now)
    : expect_(step.expect), role_(step.agent), now_(now) {
  for (const auto& [serial, run] : now_.running) {
    if (run.role == role_) history_.push_back(show(run) + " was running");
  }
}

bool Judge::fits(const Wanted& wanted, const Value& value) const {
  Arena arena;
  const Value number = comparable(value, 0.0, arena);
  // A float's 0.1 is a little more than a double's.
  const auto rounded = [&](double bound) {
    return value.type() == Kind::float32 ? static_cast<float>(bound) : bound;
  };
  if ((wanted.min || wanted.max) && !number.type().is_number()) return false;
  return (!wanted.min || number.number() >= rounded(*wanted.min)) &&
         (!wanted.max || number.number() <= rounded(*wanted.max)) &&
         (!wanted.near || is_near(value, now_.value_of(*wanted.near), wanted.within));
}

bool Judge::fits(const Pattern& pattern, const Performance& run) const {
  return run.role == role_ && pattern.action.text == run.action &&
         std::all_of(pattern.arguments.begin(), pattern.arguments.end(), [&](const auto& argument) {
           return fits(argument.second, run.arguments[argument.first]);
         });
}

std::string Judge::show(const Value& value) const {
  if (!value.is_set()) return "unset";
  if (value.type() == Kind::entity) {
    if (!value.entity()) return "none";
    const auto found = std::find(now_.agents.begin(), now_.agents.end(), value.entity());
    if (found != now_.agents.end()) return now_.suite.cast[found - now_.agents.begin()].name;
  }
  const std::string_view symbol = now_.suite.cast[role_].brain.symbol_name(value.symbol());
  return symbol.empty() ? to_string(value) : std::string(symbol);
}

std::string Judge::show(const Performance& run) const {
  const auto& parameters =
      detail::insides(now_.suite.cast[role_].description.actions).find(run.action)->parameters;
  std::string given;
  for (std::size_t i = 0; i < run.arguments.size(); ++i) {
    if (!run.arguments[i].view().is_set()) continue;
    given += join(given.empty() ? "" : ", ", parameters[i].name, ": ", show(run.arguments[i]));
  }
  return given.empty() ? run.action : join(run.action, "(", given, ")");
}

std::string Judge::now() const {
  const double seconds = static_cast<double>(now_.runtime.tick()) * now_.suite.dt;
  return join(std::round(seconds * 1000) / 1000, "s");
}

std::string Judge::history() const {
  if (history_.empty()) return "no action ran in this step";
  std::string text = "in this step: ";
  for (std::size_t i = 0; i < history_.size(); ++i) {
    text += join(i == 0 ? "" : ", ", i < history_limit ? history_[i] : "...");
    if (i == history_limit) break;
  }
  return text;
}

void Judge::remember(const Performance& run, std::string_view what) {
  if (run.role == role_ && history_.size() <= history_limit)
    history_.push_back(join(show(run), what, now()));
}

void Judge::count(const std::vector<Pattern>& patterns, const Performance& run) {
  for (const Pattern& pattern : patterns) counts_[&pattern] += fits(pattern, run) ? 1 : 0;
}

void Judge::started(const Performance& run) {
  remember(run, " started at ");
  count(expect_.starts, run);
  if (next_in_order_ < expect_.in_order.size() && fits(expect_.in_order[next_in_order_], run)) {
    ++next_in_order_;
  }
}

void Judge::halted(const Performance& run) {
  remember(run, " was halted at ");
  count(expect_.halts, run);
}

void Judge::ticked(const Performance& run) {
  if (run.role != role_) return;
  count(expect_.runs, run);
  for (const Pattern& pattern : expect_.never) {
    if (!fits(pattern, run) || counts_[&pattern]++ > 0) continue;
    differ(pattern.action.where,
           join("expected ", pattern.text, " never to run, but ", show(run), " ran at ", now()));
  }
  const auto allows = [&](const Pattern& pattern) { return fits(pattern, run); };
  if (expect_.only &&
      std::none_of(expect_.only->value.begin(), expect_.only->value.end(), allows) &&
      counts_[&expect_.only]++ == 0) {
    differ(expect_.only->where,
           join("expected no other action to run, but ", show(run), " ran at ", now()));
  }
}

void Judge::differ(const Location& where, std::string message, std::string hint) {
  differences_.push_back({where, Severity::error, std::move(message), std::move(hint)});
}

void Judge::check_counts(const std::vector<Pattern>& patterns, std::string_view verb) {
  for (const Pattern& pattern : patterns) {
    const std::uint64_t count = counts_[&pattern];
    if (pattern.times ? count == *pattern.times : count > 0) continue;
    differ(pattern.action.where,
           join("expected ", pattern.text, " to ", verb,
                pattern.times ? join(" ", times_text(*pattern.times), ", not ", times_text(count))
                              : ""),
           history());
  }
}

void Judge::check_state() {
  const Agent agent = now_.agents[role_];
  const bool alive = now_.runtime.alive(agent);
  if (expect_.alive && expect_.alive->value != alive) {
    differ(expect_.alive->where,
           alive ? "expected the agent to be gone" : "expected the agent to be alive", history());
  }
  const std::optional<Status> status = now_.runtime.status(agent);
  if (expect_.status && status != expect_.status->value) {
    differ(expect_.status->where,
           join("expected the root to give ", to_string(expect_.status->value), ", but it gave ",
                status ? to_string(*status) : "nothing"),
           history());
  }
  for (const auto& [name, key, wanted] : expect_.keys) {
    const Value value = now_.runtime.get(agent, key).value_or(Value());
    if (fits(wanted, value)) continue;
    differ(wanted.where, join("expected ", quote(name), " to be ", wanted.text, ", but at ", now(),
                              alive ? " it is " + show(value) : " the agent is gone"));
  }
}

void Judge::check_beliefs() {
  // Asking changes nothing, though a Store can.
  const beliefs::Store mind(const_cast<Runtime&>(now_.runtime), now_.agents[role_]);
  for (const Text& ask : expect_.believes) {
    const Result<bool> holds = mind.ask(ask.text);
    if (holds && !*holds) differ(ask.where, "expected this to hold at " + now(), history());
    const Diagnostics problems = beliefs::placed_in(ask, holds.diagnostics());
    if (!holds) differences_.insert(differences_.end(), problems.begin(), problems.end());
  }
}

std::vector<Diagnostic> Judge::differences() {
  for (const auto& [serial, run] : now_.running) count(expect_.running, run);
  check_counts(expect_.starts, "start");
  check_counts(expect_.runs, "run");
  check_counts(expect_.halts, "be halted");
  check_counts(expect_.running, "be running at " + now());
  if (next_in_order_ < expect_.in_order.size()) {
    const Pattern& missed = expect_.in_order[next_in_order_];
    differ(missed.action.where,
           join("expected ", missed.text, " to start",
                next_in_order_ == 0 ? "" : " after " + expect_.in_order[next_in_order_ - 1].text),
           history());
  }
  check_state();
  check_beliefs();
  std::stable_sort(differences_.begin(), differences_.end(),
                   [](const auto& a, const auto& b) { return a.where.line < b.where.line; });
  return std::move(differences_);
}

}  // namespace wits::scenario
