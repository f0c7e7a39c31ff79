#include "rdf/sparql/request.hpp"

#include "core/random.hpp"
#include "core/text.hpp"
#include "rdf/sparql/parse/parser.hpp"

namespace wits::rdf {

Term Program::constant(TermId id, TermRoom& room) const {
  if (lies_in_id(id)) return term_in(id, room);
  const std::uint32_t number = constants.find(id);
  return number == Dictionary::absent ? Term{} : constants.term(number, room);
}

Form Request::form() const { return program_->form; }
const Location& Request::where() const { return program_->where; }
std::span<const std::string> Request::variables() const { return program_->variables; }
std::span<const std::string> Request::columns() const { return program_->columns; }
std::span<const std::string> Request::predicates() const { return program_->predicates; }
bool Request::reads_any_predicate() const { return program_->reads_any_predicate; }
bool Request::is_repeatable() const { return program_->is_repeatable; }
bool Request::calls_out() const { return program_->calls_out; }

std::span<const std::string> Request::written_predicates() const {
  return program_->written_predicates;
}

std::optional<std::uint32_t> Request::variable(std::string_view name) const {
  const auto found = std::ranges::find(program_->variables, name);
  if (name.empty() || found == program_->variables.end()) return {};
  return static_cast<std::uint32_t>(found - program_->variables.begin());
}

std::uint64_t Request::stamp(const Dataset& dataset) const {
  Hasher hasher;
  for (const Store* store : dataset.stores) {
    std::uint64_t sum = 0;
    if (program_->reads_any_predicate) {
      sum = store->hash();
    } else {
      for (const TermId predicate : program_->predicate_ids) sum += store->hash(predicate);
    }
    hasher.add(sum);
  }
  return hasher.value();
}

Diagnostics Request::unbound_variables(std::span<const std::uint32_t> given) const {
  std::vector<LooseVariable> unbound = program_->loose;
  std::erase_if(unbound, [given](const LooseVariable& one) {
    return std::ranges::find(given, one.variable) != given.end();
  });
  Diagnostics warnings;
  if (unbound.empty()) return warnings;
  std::vector<std::string_view> others(program_->variables.begin(), program_->variables.end());
  for (const LooseVariable& one : unbound) others[one.variable] = {};
  std::erase(others, "");
  for (const auto& [number, place] : unbound) {
    if (warnings.full()) break;
    const std::string& name = program_->variables[number];
    const std::string hint = did_you_mean(name, others);
    warnings.warning(place, join(quote('?' + name), " never gets a value"),
                     hint.empty() ? "match it in a pattern, or bind it" : hint);
  }
  return warnings;
}

std::vector<TriplePattern> Request::absent_patterns() const {
  std::vector<TriplePattern> patterns;
  TermRoom room;
  for (const QuadPattern& places : program_->absent) {
    TriplePattern& pattern = patterns.emplace_back();
    for (std::size_t place = 0; place < pattern.size(); ++place) {
      if (is_variable(places[place])) pattern[place].variable = variable_in(places[place]);
      pattern[place].term = program_->constant(places[place], room);
    }
  }
  return patterns;
}

Result<Request> compile_query(std::string_view text, const CompileOptions& options) {
  return Parser(text, options).request(Parser::Wanted::query);
}

Result<Request> compile_update(std::string_view text, const CompileOptions& options) {
  return Parser(text, options).request(Parser::Wanted::update);
}

Result<Request> compile_request(std::string_view text, const CompileOptions& options) {
  return Parser(text, options).request(Parser::Wanted::either);
}

}  // namespace wits::rdf
