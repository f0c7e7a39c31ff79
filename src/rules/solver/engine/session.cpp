#include "rules/solver/engine/session.hpp"

#include <map>
#include <mutex>
#include <tuple>

#include "core/text.hpp"
#include "rules/dialect/arithmetic.hpp"
#include "rules/solver/engine/grounding.hpp"
#include "rules/solver/engine/messages.hpp"

namespace wits::asp {

using clingo::Atom;
using clingo::Literal;
using clingo::Size;
using clingo::Symbol;
using clingo::Weighted;

namespace {

/// Before 5.7, clingo keeps the callback of `@` functions in one place for the whole process. Two
/// threads that ground at once would lose their facts, or get each other's.
std::unique_lock<std::mutex> turn_to_ground(const clingo::Api& api) {
  static std::mutex grounder;
  return api.minor_version < 7 ? std::unique_lock(grounder) : std::unique_lock<std::mutex>();
}

}  // namespace

/// What clingo calls. Giving false stops it.
struct Session::Callbacks {
  static Session& of(void* data) { return *static_cast<Session*>(data); }

  static void log(int code, const char* message, void* data) {
    const bool is_error = code == clingo::error_message_code;
    add_clingo_message(message, is_error ? Severity::error : Severity::warning,
                       of(data).diagnostics_);
  }

  static bool rule(bool choice, const Atom* head, Size heads, const Literal* body, Size size,
                   void* data) {
    if (Grounding* const recorder = of(data).recorder_) {
      recorder->add_rule(choice, {head, heads}, {body, size});
    }
    return of(data).count_work(1);
  }

  static bool weight_rule(bool choice, const Atom* head, Size heads, std::int32_t bound,
                          const Weighted* body, Size size, void* data) {
    if (Grounding* const recorder = of(data).recorder_) {
      recorder->add_weight_rule(choice, {head, heads}, bound, {body, size});
    }
    return of(data).count_work(1 + size / 8);
  }

  static bool minimize(std::int32_t level, const Weighted* terms, Size size, void* data) {
    if (Grounding* const recorder = of(data).recorder_) recorder->add_costs(level, {terms, size});
    of(data).levels_.insert(level);
    return true;
  }

  static bool output_term(Symbol symbol, const Literal* condition, Size size, void* data) {
    return of(data).recorder_->add_output(symbol, {condition, size});
  }

  static bool output_atom(Symbol symbol, Atom atom, void* data) {
    const auto literal = static_cast<Literal>(atom);
    return output_term(symbol, &literal, atom == 0 ? 0 : 1, data);
  }

  // A recording has no room for these.
  static bool external(Atom, int, void*) { return false; }
  static bool edge(int, int, const Literal*, Size, void*) { return false; }

  static clingo::Observer observer(const Session& session) {
    clingo::Observer slots{};
    const auto set = [&](Size slot, auto* callback) {
      const bool moved = slot >= clingo::on_external && session.api_.minor_version < 6;
      slots[slot + (moved ? 1 : 0)] = reinterpret_cast<clingo::Callback>(callback);
    };
    set(clingo::on_rule, rule);
    set(clingo::on_weight_rule, weight_rule);
    set(clingo::on_minimize, minimize);
    if (session.recorder_ == nullptr) return slots;
    set(clingo::on_output_atom, output_atom);
    set(clingo::on_output_term, output_term);
    set(clingo::on_external, external);
    set(clingo::on_edge, edge);
    return slots;
  }

  static Calculated work_out(const clingo::Api& api, std::string_view name,
                             std::span<const Symbol> arguments) {
    std::array<std::int32_t, max_nesting + 1> operands;
    const Calculated undefined{0, Calculated::Fault::undefined};
    if (arguments.size() > operands.size() || !name.starts_with(calculation_prefix))
      return undefined;
    name.remove_prefix(calculation_prefix.size());
    if (arguments.size() != name.size() + 1) return undefined;
    for (Size index = 0; index < arguments.size(); ++index) {
      if (api.symbol_type(arguments[index]) != clingo::number) return undefined;
      api.symbol_number(arguments[index], &operands[index]);
    }
    return calculate(name, std::span(operands).first(arguments.size()));
  }

  static bool call(const clingo::Span* span, const char* name, const Symbol* arguments, Size size,
                   void* data, clingo::GiveSymbols give, void* give_data) {
    Session& session = of(data);
    if (int group = 0;
        std::string_view(name) == "given" && session.api_.symbol_number(*arguments, &group)) {
      return give(session.given_[group].data(), session.given_[group].size(), give_data);
    }
    const Calculated result = work_out(session.api_, name, {arguments, size});
    if (result.fault == Calculated::Fault::none) {
      Symbol symbol = 0;
      session.api_.symbol_create_number(result.value, &symbol);
      return give(&symbol, 1, give_data) && session.count_work(0);
    }
    const Location where{{}, std::uint32_t(span->first_line), std::uint32_t(span->first_column)};
    if (result.fault == Calculated::Fault::overflow) {
      session.diagnostics_.error(where, "the result does not fit in 32 bits",
                                 "use a smaller scale");
      return false;
    }
    session.diagnostics_.warning(where,
                                 "operation undefined, so this instance of the rule is dropped",
                                 "it divides by zero, or calculates with what is not an integer");
    return session.count_work(0);
  }
};

Session::Session(const clingo::Api& api) : api_(api) {
  // A sensor that has nothing to say leaves its predicate undefined.
  const char* const option = "--warn=no-atom-undefined";
  check(api_.control_new(&option, 1, Callbacks::log, this, 100, &control_));
}

Session::~Session() {
  if (control_ != nullptr) api_.control_free(control_);
}

void Session::check(bool succeeded) {
  if (succeeded) return;
  failed_ = true;
  if (limit_ != Limit::none || !diagnostics_.ok()) return;
  if (api_.error_code() == clingo::out_of_memory_error) {
    limit_ = Limit::memory;
    return;
  }
  const char* const message = api_.error_message();
  add_clingo_message(message != nullptr ? message : "", Severity::error, diagnostics_);
  if (diagnostics_.ok()) diagnostics_.error({}, "clingo failed without a message");
}

bool Session::count_work(std::uint64_t rules) {
  rules_ += rules;
  if (budget_.rules != 0 && rules_ > budget_.rules) {
    limit_ = Limit::rules;
  } else if (++callbacks_ % 256 == 0 && deadline_.passed()) {
    limit_ = Limit::time;
  }
  return limit_ == Limit::none;
}

void Session::parse(const std::string& text, Grounding* recorder) {
  recorder_ = recorder;
  const clingo::Observer observer = Callbacks::observer(*this);
  if (ok()) check(api_.control_register_observer(control_, &observer, recorder != nullptr, this));
  if (ok()) check(api_.control_add(control_, "base", nullptr, 0, text.c_str()));
  // Grounding no part does all that can be done without the facts.
  const auto turn = turn_to_ground(api_);
  if (ok()) check(api_.control_ground(control_, nullptr, 0, nullptr, nullptr));
}

void Session::add(const std::function<bool(clingo::Backend*)>& write) {
  clingo::Backend* backend = nullptr;
  if (!ok()) return;
  check(api_.control_backend(control_, &backend) && api_.backend_begin(backend) && write(backend) &&
        api_.backend_end(backend));
}

// Facts from the backend are no facts to clingo 5.4's grounder, which then goes wrong. So each
// predicate gets a rule, `p(X0) :- p(X0) = @given(0).`, and the call gives its symbols.
void Session::add_facts(std::span<const Symbol> facts) {
  std::map<std::tuple<const char*, Size, bool>, Size> groups;  // clingo keeps each name once.
  std::string rules;
  for (const Symbol fact : facts) {
    const char* name = nullptr;
    const Symbol* arguments = nullptr;
    Size arity = 0;
    bool negated = false;
    api_.symbol_name(fact, &name);
    api_.symbol_arguments(fact, &arguments, &arity);
    api_.symbol_is_negative(fact, &negated);
    const auto [group, is_new] = groups.try_emplace({name, arity, negated}, given_.size());
    if (is_new) {
      const std::string atom = general_atom(name, arity, negated);
      rules += arity == 0 ? atom + "." : join(atom, ":-", atom, "=@given(", given_.size(), ").");
      given_.emplace_back();
    }
    given_[group->second].push_back(fact);
  }
  if (ok() && !rules.empty()) check(api_.control_add(control_, "base", nullptr, 0, rules.c_str()));
}

void Session::limit(const Budget& budget, const Deadline& deadline) {
  budget_ = budget;
  deadline_ = deadline;
  if (!ok() || budget.conflicts == 0) return;
  const std::string most = std::to_string(std::min<std::uint64_t>(budget.conflicts, INT32_MAX));
  clingo::Configuration* options = nullptr;
  std::uint32_t key = 0;
  check(api_.control_configuration(control_, &options) && api_.configuration_root(options, &key) &&
        api_.configuration_map_at(options, key, "solve.solve_limit", &key) &&
        api_.configuration_value_set(options, key, most.c_str()));
}

void Session::ground() {
  const clingo::ProgramPart base{"base", nullptr, 0};
  const auto turn = turn_to_ground(api_);
  if (ok()) check(api_.control_ground(control_, &base, 1, Callbacks::call, this));
}

void Session::search(Alarm& alarm, const OnModel& on_model) {
  if (!ok()) return;
  OnModel note = [&](const clingo::Model* model) {
    Size costs = 0;
    api_.model_cost_size(model, &costs);
    found_ = true;
    has_cost_ = costs > 0;
    on_model(model);
  };
  const clingo::OnEvent on_event = [](int type, void* event, void* data, bool*) {
    if (type == clingo::model_event && event != nullptr) {
      (*static_cast<OnModel*>(data))(static_cast<const clingo::Model*>(event));
    }
    return true;
  };
  alarm.set(deadline_, [this] { api_.control_interrupt(control_); });
  clingo::Search* handle = nullptr;
  unsigned result = 0;
  check(api_.control_solve(control_, 0, nullptr, 0, on_event, &note, &handle) &&
        api_.solve_handle_get(handle, &result));
  const bool rang = alarm.clear();
  if (handle != nullptr) api_.solve_handle_close(handle);
  const bool complete = (result & clingo::exhausted_result) != 0 || (found_ && !has_cost_);
  if (ok() && !complete && recorder_ == nullptr) limit_ = rang ? Limit::time : Limit::conflicts;
}

Answer Session::verdict() const {
  Answer answer{.limit = limit_, .diagnostics = diagnostics_};
  if (limit_ != Limit::none) {
    answer.outcome = found_ ? Outcome::best_so_far : Outcome::limit;
  } else if (ok()) {
    answer.outcome = !found_     ? Outcome::unsatisfiable
                     : has_cost_ ? Outcome::optimal
                                 : Outcome::satisfiable;
  }
  return answer;
}

}  // namespace wits::asp
