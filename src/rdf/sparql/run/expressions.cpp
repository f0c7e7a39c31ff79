// Logic, arithmetic, and moving between truths, numbers and terms.

#include "rdf/sparql/run/values.hpp"

namespace wits::rdf {
namespace {

/// Frees the temporaries that were taken while it lasted.
class Temporaries {
 public:
  explicit Temporaries(Evaluation& run)
      : run_(run), loan_(run.temporaries), bytes_(run.temporary_bytes) {}
  Temporaries(const Temporaries&) = delete;
  ~Temporaries() { run_.temporary_bytes = bytes_; }

 private:
  Evaluation& run_;
  Arena::Loan loan_;
  std::size_t bytes_;
};

Truth effective_truth(Evaluation& run, Computed value) {
  if (value.id == true_id || value.id == false_id) return value.id == true_id;
  if (!is_literal(value.id)) return {};
  if (const auto number = number_in(run, value)) return number->truth();
  const Term term = term_of(run, value);
  if (is_string(term)) return !term.text.empty();
  if (term.datatype == xsd_boolean) return boolean_of(term).value_or(false);
  if (number_type_of(term.datatype)) return false;
  return {};
}

/// `decisive` if any test gives that, even when another is an error.
template <class Test>
Truth combine(std::span<const Expression> parts, bool decisive, const Test& test) {
  Truth result = !decisive;
  for (const Expression& part : parts) {
    const Truth truth = test(part);
    if (truth == decisive) return truth;
    if (!truth) result.reset();
  }
  return result;
}

Truth opposite(Truth truth) { return truth ? Truth(!*truth) : truth; }

bool exists(Evaluation& run, const Group& pattern) {
  const std::size_t width = run.program->variables.size();
  if (!run.spend(width / 16)) return false;
  auto* const around = run.temporaries.take<TermId>(width).data();
  std::copy_n(run.row, width, around);
  const TermId* const fixed = std::exchange(run.fixed, around);
  const std::uint64_t solution = run.solution;
  const bool is_found = !solve(run, pattern, [] { return false; });
  run.solution = solution;
  run.fixed = fixed;
  return is_found;
}

Truth test_pair(Evaluation& run, const Expression& call) {
  const Computed left = evaluate(run, call.arguments[0]);
  const Computed right = evaluate(run, call.arguments[1]);
  if (left.id == no_term || right.id == no_term) return {};
  if (call.op == Op::same_term) return left.id == right.id;
  if (call.op == Op::equal) return are_equal(run, left, right);
  if (call.op == Op::unequal) return opposite(are_equal(run, left, right));
  const auto order = compare_values(run, left, right);
  if (!order) return {};
  if (call.op == Op::less || call.op == Op::at_most)
    return call.op == Op::less ? *order < 0 : *order <= 0;
  return call.op == Op::greater ? *order > 0 : *order >= 0;
}

Truth test_kind(Evaluation& run, const Expression& call) {
  const Computed value = evaluate(run, call.arguments[0]);
  if (value.id == no_term) return {};
  if (call.op == Op::is_numeric) return number_in(run, value).has_value();
  if (call.op == Op::is_literal) return is_literal(value.id);
  return call.op == Op::is_iri ? is_iri(value.id) : is_blank(value.id);
}

}  // namespace

bool holds(Evaluation& run, const Expression& condition) {
  const Temporaries temporaries(run);
  return evaluate_truth(run, condition).value_or(false) && run.work_left >= 0;
}

TermId computed_slowly(Evaluation& run, const Expression& expression) {
  const Temporaries temporaries(run);
  const Computed value = evaluate(run, expression);
  if (value.fresh == nullptr) return value.id;
  run.remember(value.id, *value.fresh);
  return run.fits() ? value.id : no_term;
}

TermId remembered_number(Evaluation& run, const Number& number) {
  TermRoom room;
  const TermId id = quick_id(number);
  return id != no_term ? id : run.remember(term_of(number, room));
}

Computed evaluate(Evaluation& run, const Expression& expression) {
  if (!run.spend()) return {};
  if (expression.op == Op::operand) return {run.resolve(expression.operand)};
  if (gives_truth(expression.op)) {
    const Truth truth = evaluate_truth(run, expression);
    return truth ? truth_value(*truth) : Computed{};
  }
  if (!gives_number(expression.op)) return call_function(run, expression);
  const auto number = evaluate_number(run, expression);
  return number ? number_value(run, *number) : Computed{};
}

Truth evaluate_truth(Evaluation& run, const Expression& expression) {
  if (!run.spend()) return {};
  const std::span<const Expression> arguments = expression.arguments;
  switch (expression.op) {
    case Op::any:
    case Op::all:
      return combine(arguments, expression.op == Op::any,
                     [&run](const Expression& part) { return evaluate_truth(run, part); });
    case Op::negation: return opposite(evaluate_truth(run, arguments[0]));
    case Op::in: {
      const Computed sought = evaluate(run, arguments[0]);
      return combine(arguments.subspan(1), true, [&](const Expression& item) {
        return are_equal(run, sought, evaluate(run, item));
      });
    }
    case Op::exists: return exists(run, *expression.pattern);
    case Op::bound: return run.resolve(arguments[0].operand) != no_term;
    case Op::same_term: return test_pair(run, expression);
    case Op::regex: return test_regex(run, expression);
    default: break;
  }
  if (!gives_truth(expression.op)) return effective_truth(run, evaluate(run, expression));
  if (expression.op <= Op::at_least) return test_pair(run, expression);
  return expression.op <= Op::is_numeric ? test_kind(run, expression)
                                         : test_strings(run, expression);
}

std::optional<Number> evaluate_number(Evaluation& run, const Expression& expression) {
  if (!run.spend()) return {};
  if (expression.op == Op::operand) return number_in(run, {run.resolve(expression.operand)});
  if (!gives_number(expression.op)) return number_in(run, evaluate(run, expression));
  if (expression.op != Op::arithmetic) return call_for_number(run, expression);
  std::optional<Number> result = evaluate_number(run, expression.arguments[0]);
  for (const Expression& argument : std::span(expression.arguments).subspan(1)) {
    const std::optional<Number> operand = evaluate_number(run, argument);
    if (!result || !operand) return {};
    result = calculate(argument.joiner, *result, *operand);
  }
  return result;
}

std::optional<Number> number_in(Evaluation& run, Computed value) {
  if (tag_of(value.id) == Tag::number) return value_of(ShortNumber::in(value.id));
  if (tag_of(value.id) != Tag::typed) return {};
  return read_number(term_of(run, value));
}

TermRoom& take_room(Evaluation& run) {
  run.temporary_bytes += sizeof(TermRoom);
  return run.temporaries.take<TermRoom>(1)[0];
}

char* take_letters(Evaluation& run, std::size_t size) {
  run.temporary_bytes += size;
  if (!run.spend(size / 16) || !run.fits()) return nullptr;
  return run.temporaries.take<char>(size + 1).data();
}

Term term_of(Evaluation& run, Computed value) {
  if (lies_in_id(value.id)) return term_in(value.id, take_room(run));
  TermRoom unused;
  const Term term = value.fresh != nullptr ? *value.fresh : run.term(value.id, unused);
  return run.spend(1 + term.text.size() / 16) ? term : Term{};
}

Computed fresh_value(Evaluation& run, const Term& term) {
  const TermId id = id_of(term);
  if (lies_in_id(id)) return {id};
  run.temporary_bytes += sizeof(Term);
  return {id, new (run.temporaries.take<Term>(1).data()) Term(term)};
}

Computed number_value(Evaluation& run, const Number& number) {
  const TermId id = quick_id(number);
  return id != no_term ? Computed{id} : fresh_value(run, term_of(number, take_room(run)));
}

}  // namespace wits::rdf
