#include "rdf/sparql/run/evaluation.hpp"

#include "core/text.hpp"

namespace wits::rdf {
namespace {

std::int64_t work_allowed(const Budget& budget) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(budget.work, INT64_MAX));
}

}  // namespace

bool Evaluation::begin(const Program& request, const Dataset& data, const RunOptions& run_options) {
  scratch.reset();
  temporaries.reset();
  temporary_bytes = 0;
  remembered_ = nullptr;
  last_regex.is_paid = false;
  program = &request;
  operation = nullptr;
  options = run_options;
  work_left = work_allowed(options.budget);
  random = options.random;
  draws = solution = 0;
  outcome = Outcome::done;
  answer = nullptr;
  removed = added = 0;
  is_union = data.union_default_graph;
  store_count = 0;
  if (data.stores.size() > stores.size()) {
    return fail(join("a request reads at most ", stores.size(), " stores"));
  }
  for (const Store* store : data.stores) stores[store_count++] = store;

  const std::size_t width = request.variables.size();
  row = scratch.take<TermId>(2 * width);
  std::fill_n(row, 2 * width, no_term);
  given = fixed = row + width;
  for (const Binding& binding : options.bindings) {
    if (binding.variable >= width) return fail("a binding is for no variable of the request");
    row[binding.variable] = row[width + binding.variable] =
        binding.id != no_term ? binding.id : id_of(binding.value);
  }
  return true;
}

void Evaluation::begin(const Operation& next_operation) {
  operation = &next_operation;
  caches = nullptr;
  graph = default_graph;
  if (operation->has_dataset) {
    graph_by_default = operation->from.size() == 1 ? operation->from[0] : no_term;
  } else {
    graph_by_default = is_union && operation->target == default_graph ? no_term : operation->target;
  }
  probes = scratch.take<Probe>(operation->triple_count);
  for (std::size_t at = 0; at < operation->triple_count; ++at) probes[at].count = SIZE_MAX;
  agenda = scratch.take<const Triple*>(operation->triple_count);
}

std::uint64_t Evaluation::spent() const {
  if (outcome != Outcome::done) return spent_at_failure_;
  return static_cast<std::uint64_t>(work_allowed(options.budget) -
                                    std::max<std::int64_t>(work_left, 0));
}

bool Evaluation::fail(std::string cause, std::string hint, Outcome why) {
  if (outcome == Outcome::done) {
    spent_at_failure_ = spent();
    outcome = why;
    error = {operation != nullptr ? operation->where : program->where, Severity::error,
             std::move(cause), std::move(hint)};
  }
  work_left = -1;
  return false;
}

bool Evaluation::run_out_of_work() {
  return outcome == Outcome::done &&
         fail(join("the request used up its budget of ", options.budget.work, " units of work"),
              "look for patterns that share no variable, or raise the budget",
              Outcome::over_budget);
}

bool Evaluation::run_out_of_memory() {
  return outcome == Outcome::done &&
         fail(join("the request used up its budget of ", options.budget.bytes, " bytes"),
              "ask for fewer rows, or raise the budget", Outcome::over_budget);
}

const Term* Evaluation::remembered(TermId id) const {
  if (remembered_ == nullptr) return nullptr;
  const Remembered* const found =
      remembered_->find(spread(id), [id](const Remembered& slot) { return slot.id == id; });
  return found == nullptr ? nullptr : found->term;
}

Term Evaluation::term(TermId id, TermRoom& room) const {
  if (lies_in_id(id)) return term_in(id, room);
  // Of two bindings of one variable, the last counts.
  for (auto binding = options.bindings.rbegin(); binding != options.bindings.rend(); ++binding) {
    if (given[binding->variable] != id) continue;
    const Term& value = binding->value;
    return value.datatype == xsd_string ? literal(value.text) : value;
  }
  if (const Term* const found = remembered(id)) return *found;
  for (std::size_t at = 0; at < store_count; ++at) {
    if (const Term found = stores[at]->term(id, room, options.trail)) return found;
  }
  return program->constant(id, room);
}

void Evaluation::remember(TermId id, const Term& written) {
  if (lies_in_id(id) || remembered(id) != nullptr) return;
  Term& copy = scratch.make<Term>(written);
  if (copy.datatype == xsd_string) copy.datatype = {};
  for (std::string_view* text : {&copy.text, &copy.datatype, &copy.language}) {
    char* const letters = scratch.take<char>(text->size());
    *text = {letters, std::ranges::copy(*text, letters).out};
  }
  if (remembered_ == nullptr) remembered_ = &scratch.make<Slots<Remembered>>(&scratch);
  remembered_->add(
      spread(id), {id, &copy}, [](const Remembered& slot) { return spread(slot.id); },
      remembered_->size());
}

TermId Evaluation::remember(const Term& written) {
  const TermId id = id_of(written);
  remember(id, written);
  return id;
}

}  // namespace wits::rdf
