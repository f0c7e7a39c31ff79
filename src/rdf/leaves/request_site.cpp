#include "rdf/leaves/request_site.hpp"

#include "core/text.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/leaves/fetching.hpp"
#include "runtime/why/account.hpp"
#include "wits/why.hpp"

namespace wits::beliefs {
namespace {

/// The rest of a dataset is for projections, an extra graph and an update's target.
constexpr std::size_t most_stores_read = 5;
static_assert(most_stores_read + 3 <= rdf::Dataset::max_stores);

std::string_view form_name(rdf::Form form) {
  constexpr std::array<std::string_view, 5> names{"an ASK", "a SELECT", "a CONSTRUCT", "a DESCRIBE",
                                                  "an update"};
  return names[static_cast<std::size_t>(form)];
}

bool check_form(detail::Compiler& compiler, const Text& text, rdf::Form form,
                std::span<const rdf::Form> wanted) {
  if (std::ranges::find(wanted, form) != wanted.end()) return true;
  std::string listed;
  for (const rdf::Form one : wanted) listed += join(listed.empty() ? "" : " or ", form_name(one));
  compiler.error(text.where, join("this is ", form_name(form), ", where ", listed, " is needed"));
  return false;
}

std::vector<std::vector<std::string>> rows_of(rdf::Engine& engine, std::size_t columns) {
  std::vector<std::vector<std::string>> rows(std::min(engine.size(), detail::Account::most_rows));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const rdf::Term term = engine.term(row, column);
      rows[row].push_back(term ? rdf::to_string(term) : "");
    }
  }
  return rows;
}

void tell_answer(const detail::Account& account, const rdf::Request& request, rdf::Engine& engine) {
  if (request.form() == rdf::Form::update) {
    return account.say(
        join("the update removed ", engine.removed(), " and added ", engine.added(), " triples"));
  }
  account.reason().holds = engine.truth();
  if (request.form() == rdf::Form::ask) {
    account.say(engine.truth() ? "the query holds" : "the query does not hold");
    std::vector<std::vector<std::string>> rows;
    for (std::uint32_t number = 0; engine.truth() && number < request.variables().size();
         ++number) {
      const std::string& name = request.variables()[number];
      const rdf::Term term = name.empty() ? rdf::Term() : engine.witness(number);
      if (term) rows.push_back({"?" + name, rdf::to_string(term)});
    }
    if (!rows.empty()) account.table("bindings", {"variable", "term"}, std::move(rows));
    return;
  }
  if (request.form() != rdf::Form::select) {
    account.say(
        join("the query made ", engine.size(), engine.size() == 1 ? " triple" : " triples"));
    return account.table("triples", {"subject", "predicate", "object"}, rows_of(engine, 3));
  }
  account.say(join("the query found ", engine.size(), engine.size() == 1 ? " row" : " rows"));
  std::vector<std::string> columns;
  for (const std::string& column : request.columns()) columns.push_back("?" + column);
  account.table("bindings", columns, rows_of(engine, columns.size()));
}

}  // namespace

struct RequestSite::Run {
  Sources sources;
  std::span<const rdf::Binding> bindings;
};

std::optional<RequestSite> RequestSite::compile(detail::Compiler& compiler, const Text& text,
                                                const Options& options) {
  Setup& setup = Setup::of(compiler);
  compiler.expressions.parsed_bytes += text.text.size();
  const Result<rdf::Request> compiled =
      rdf::compile_request(text.text, {.prefixes = setup.prefixes()});
  compiler.diagnostics.add(placed_in(text, compiled.diagnostics(), options.brain_file));
  if (!compiled || !check_form(compiler, text, compiled->form(), options.forms))
    return std::nullopt;

  RequestSite site(*compiled, setup, compiler.program.texts.emplace_back(text));
  site.choose_sources(options.from);
  if (site.from_.size() > most_stores_read) {
    compiler.error(text.where, join("a request reads at most ", most_stores_read, " stores"));
    return std::nullopt;
  }
  if (compiled->calls_out() && !options.may_call_out) {
    compiler.error(text.where, "SERVICE and LOAD cannot stand in this request",
                   "fetch what it needs with 'infer' or 'update' first");
    return std::nullopt;
  }
  if (compiled->calls_out()) site.replies_ = declare_node_key(compiler, "replies", Kind::string);
  if (text.text.find("wits:self") != std::string::npos) {
    compiler.diagnostics.warning(text.where,
                                 "wits:self stands for the agent only in first knowledge",
                                 "in a request, write ?self");
  }
  if (options.brain_file) site.self_ = compiled->variable("self");
  if (!compiled->is_repeatable()) site.reads_ |= detail::impure;
  // Templates may make blank nodes.
  site.draws_ = !compiled->is_repeatable() || compiled->form() > rdf::Form::select;
  if (compiled->form() == rdf::Form::ask) site.answer_ = setup.asks++;
  Hasher digest;
  digest.add(Symbol(text.text).id);
  for (const rdf::Prefix& prefix : setup.prefixes())
    digest.add(Symbol(prefix.name + prefix.iri).id);
  site.digest_ = digest.value();
  return site;
}

void RequestSite::choose_sources(const std::vector<Place>& from) {
  const auto add = [this](const Place& place) {
    if (std::ranges::find(from_, place) == from_.end()) from_.push_back(place);
    reads_ |= place.bit;
  };
  std::ranges::for_each(from, add);
  if (std::ranges::find(from, setup_->own()) == from.end()) return;
  std::ranges::for_each(setup_->beneath(), add);
  const std::span<const std::string> predicates = request_.predicates();
  for (const Setup::Projection& projection : setup_->projections()) {
    if (request_.reads_any_predicate() ||
        std::ranges::find(predicates, projection.predicate) != predicates.end()) {
      projections_.push_back(projection);
      reads_ |= projection.object.value->reads;
    }
  }
}

bool RequestSite::bind(std::string_view variable, const TermExpression& value) {
  const std::size_t before = inputs_.size();
  if (const auto whole = request_.variable(variable)) {
    if (whole == self_) self_.reset();
    inputs_.push_back({*whole, value});
  }
  for (int axis = 0; axis < 3 && value.value->type == Kind::vec3; ++axis) {
    if (const auto part = request_.variable(join(variable, "_", "xyz"[axis]))) {
      inputs_.push_back({*part, value, axis});
    }
  }
  if (inputs_.size() != before) reads_ |= value.value->reads;
  return inputs_.size() != before;
}

void RequestSite::check_variables(detail::Compiler& compiler, const Options& options) const {
  std::vector<std::uint32_t> given;
  for (const auto variable : {self_, request_.variable(options.extra_variable)}) {
    if (variable) given.push_back(*variable);
  }
  for (const Input& input : inputs_) given.push_back(input.variable);
  compiler.diagnostics.add(placed_in(*text_, request_.unbound_variables(given)));
}

bool RequestSite::prepare(const Access& access, const Extra& extra, Run& run) const {
  detail::Worker& worker = access.worker;
  worker.reads |= reads_;
  access.desk.foresight.reach(worker.slot(), access.minds.minds_around(worker.index));
  const std::uint32_t faults = worker.faults;
  for (const Place& place : from_) run.sources.add(access.read(place));
  if (!projections_.empty()) run.sources.add(&access.projected(projections_));
  run.sources.add(extra.graph);

  const std::size_t count = inputs_.size() + (self_ ? 1 : 0) + extra.bindings.size();
  if (count == 0) return worker.faults == faults;
  const std::span<rdf::Binding> bindings = worker.scratch.take<rdf::Binding>(count);
  auto next = std::ranges::copy(extra.bindings, bindings.begin()).out;
  if (self_) *next++ = access.mind.self_as(*self_);
  for (const auto& [variable, expression, axis] : inputs_) {
    Value value = expression.value->value(worker);
    if (axis >= 0) value = axis == 0 ? value.vec3().x : axis == 1 ? value.vec3().y : value.vec3().z;
    const rdf::Term term = expression.term_for(value, worker, *setup_);
    // Left free, the variable would match everything.
    const rdf::Term given = term ? term : rdf::iri("urn:wits:none");
    *next++ = {variable, given, rdf::id_of(given)};
  }
  run.bindings = bindings;
  return worker.faults == faults;
}

bool RequestSite::execute(const Access& access, const Extra& extra, Run& run,
                          rdf::Store* target) const {
  detail::Worker& worker = access.worker;
  rdf::Engine& engine = access.desk.engine;
  std::optional<rdf::Remote> fetched;
  if (replies_ != detail::no_key && extra.remote == nullptr)
    fetched = fetched_replies(worker, replies_);
  const rdf::RunOptions options{run.bindings,
                                setup_->budget(),
                                worker.now / 1'000'000,
                                draws_ ? worker.random_bits() : 0,
                                fetched ? &*fetched : extra.remote,
                                &access.mind.trail};
  run.sources.add(target);
  ++access.desk.evaluated;
  const rdf::Outcome outcome =
      target != nullptr ? engine.update(request_, *target, run.sources.dataset(), options)
                        : engine.query(request_, run.sources.dataset(), options);
  if (outcome == rdf::Outcome::done) {
    if (worker.witness != nullptr) give_account(access, run);
    return true;
  }
  if (extra.remote == nullptr) {
    worker.fault(spot(), engine.error().message,
                 outcome == rdf::Outcome::over_budget ? "narrow it, or raise 'budget' in 'beliefs'"
                                                      : engine.error().hint);
  }
  return false;
}

void RequestSite::give_account(const Access& access, const Run& run) const {
  const detail::Account account{access.worker, request_.form() == rdf::Form::update ? "update"
                                               : request_.form() == rdf::Form::ask  ? "condition"
                                                                                    : "query"};
  if (!account) return;
  account.list("request", {std::string(trim(text_->text))});
  std::vector<std::vector<std::string>> given;
  for (const auto& [variable, term, id] : run.bindings) {
    given.push_back({"?" + request_.variables()[variable], rdf::to_string(term)});
  }
  if (!given.empty()) account.table("given", {"variable", "term"}, std::move(given));
  tell_answer(account, request_, access.desk.engine);
}

bool RequestSite::query(const Access& access, const Extra& extra) const {
  Run run;
  return prepare(access, extra, run) && execute(access, extra, run, nullptr);
}

bool RequestSite::update(const Access& access, rdf::Store& target, const Extra& extra) const {
  Run run;
  return prepare(access, extra, run) && execute(access, extra, run, &target);
}

void RequestSite::rehearse(const Access& access, const Place& target,
                           const rdf::Remote& remote) const {
  if (request_.form() != rdf::Form::update) {
    query(access, {.remote = &remote});
    return;
  }
  access.desk.spare.clear();
  if (const rdf::Store* const store = access.read(target)) access.desk.spare = *store;
  update(access, access.desk.spare, {.remote = &remote});
}

std::uint64_t RequestSite::stamp_of(const Run& run) const {
  std::uint64_t stamp = random_bits(digest_, request_.stamp(run.sources.dataset()));
  for (const rdf::Binding& binding : run.bindings) {
    stamp = random_bits(stamp + binding.variable, binding.id);
  }
  return stamp;
}

std::uint64_t RequestSite::stamp(const Access& access) const {
  Run run;
  prepare(access, {}, run);
  return stamp_of(run);
}

std::optional<bool> RequestSite::ask(const Access& access) const {
  Run run;
  if (!prepare(access, {}, run)) return std::nullopt;
  const bool remembers = setup_->caches() && !draws_;
  Vector<std::uint64_t>& answers = access.mind.answers;
  const std::uint64_t stamp = remembers ? stamp_of(run) | 3 : 0;
  if (remembers) {
    if (answers.size() <= answer_) answers.resize(setup_->asks);
    // One who asks why wants to see the solution.
    if ((answers[answer_] | 1) == stamp && access.worker.witness == nullptr) {
      return (answers[answer_] & 1) != 0;
    }
  }
  if (!execute(access, {}, run, nullptr)) return std::nullopt;
  const bool truth = access.desk.engine.truth();
  if (remembers) answers[answer_] = truth ? stamp : stamp - 1;
  return truth;
}

bool RequestSite::take_triples(const Access& access, rdf::Store& graph, const rdf::Term& name) {
  graph.clear();
  return access.desk.engine.insert_triples(graph, name);
}

std::uint32_t declare_node_key(detail::Compiler& compiler, std::string_view purpose, Type type) {
  return compiler.keys.declare(join("beliefs#", compiler.node(), "/", purpose), type, {}, true);
}

bool write_key(detail::Worker& worker, std::uint32_t key, const Value& value, detail::Spot spot) {
  return worker.edit(key, {.value = value}, spot);
}

}  // namespace wits::beliefs
