#pragma once

// Evaluating expressions. Whatever is empty here is SPARQL's error.

#include "rdf/sparql/run/evaluation.hpp"
#include "rdf/store/number.hpp"

namespace wits::rdf {

/// The result of an expression.
struct Computed {
  TermId id = no_term;
  const Term* fresh = nullptr;  ///< Its text, among the temporaries, if the run may not know it.
};
using Truth = std::optional<bool>;

// For callers outside expressions. They free the temporaries.

bool holds(Evaluation& run, const Expression& condition);
TermId computed_slowly(Evaluation& run, const Expression& expression);
inline TermId computed(Evaluation& run, const Expression& expression) {
  return expression.op == Op::operand ? run.resolve(expression.operand)
                                      : computed_slowly(run, expression);
}
TermId remembered_number(Evaluation& run, const Number& number);

// expressions.cpp
Computed evaluate(Evaluation& run, const Expression& expression);
Truth evaluate_truth(Evaluation& run, const Expression& expression);
std::optional<Number> evaluate_number(Evaluation& run, const Expression& expression);
std::optional<Number> number_in(Evaluation& run, Computed value);

/// Spends the work of reading it. It lasts as long as the temporaries.
Term term_of(Evaluation& run, Computed value);
inline Term evaluate_term(Evaluation& run, const Expression& expression) {
  return term_of(run, evaluate(run, expression));
}
/// Temporary room for text; null if there is none.
char* take_letters(Evaluation& run, std::size_t size);
TermRoom& take_room(Evaluation& run);
/// The term's text must last as long as the temporaries.
Computed fresh_value(Evaluation& run, const Term& term);
Computed number_value(Evaluation& run, const Number& number);
inline Computed truth_value(bool truth) { return {truth ? true_id : false_id}; }

// comparisons.cpp
Truth are_equal(Evaluation& run, Computed left, Computed right);
/// Nothing if `<` does not apply to them.
std::optional<std::partial_ordering> compare_values(Evaluation& run, Computed left, Computed right);

// strings.cpp
/// Whether it is a string, with or without a language.
inline bool is_string(const Term& term) {
  return term.kind == TermKind::literal && term.datatype.empty();
}
inline bool is_simple(const Term& term) { return is_string(term) && term.language.empty(); }
Truth test_strings(Evaluation& run, const Expression& call);
Computed call_on_strings(Evaluation& run, const Expression& call);

// regexes.cpp
Truth test_regex(Evaluation& run, const Expression& call);
Computed replace_matches(Evaluation& run, const Expression& call);

// functions.cpp
Computed call_function(Evaluation& run, const Expression& call);
std::optional<Number> call_for_number(Evaluation& run, const Expression& call);

// casts.cpp
Computed cast(Evaluation& run, const Term& term, std::string_view datatype);

}  // namespace wits::rdf
