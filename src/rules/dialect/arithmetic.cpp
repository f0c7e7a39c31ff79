#include "rules/dialect/arithmetic.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace wits::asp {
namespace {

/// add, subtract, multiply, divide, remainder, power; 0 for any other token.
char operator_letter(const Token& token) {
  constexpr std::string_view marks = "+-*/\\";
  if (token.is("**")) return 'p';
  const std::size_t index = token.text.size() == 1 ? marks.find(token.text[0]) : marks.size();
  return index < marks.size() ? "asmdr"[index] : '\0';
}

class Calculator {
 public:
  Calculator(std::string_view operators, std::span<const std::int32_t> operands)
      : operators_(operators), operands_(operands) {}

  Calculated result() {
    std::int64_t sum = product();
    while (at_ < operators_.size()) {
      const bool adds = operators_[at_++] == 'a';
      sum = checked(adds ? sum + product() : sum - product());
    }
    return {static_cast<std::int32_t>(sum), fault_};
  }

 private:
  std::int64_t fail(Calculated::Fault fault) {
    if (fault_ == Calculated::Fault::none) fault_ = fault;
    return 0;
  }

  std::int64_t checked(std::int64_t value) {
    return value < INT32_MIN || value > INT32_MAX ? fail(Calculated::Fault::overflow) : value;
  }

  [[nodiscard]] char next() const { return at_ < operators_.size() ? operators_[at_] : '\0'; }

  std::int64_t product() {
    std::int64_t value = power();
    for (char letter = next(); letter == 'm' || letter == 'd' || letter == 'r'; letter = next()) {
      ++at_;
      const std::int64_t right = power();
      if (letter != 'm' && right == 0) return fail(Calculated::Fault::undefined);
      value = checked(letter == 'm'   ? value * right
                      : letter == 'd' ? value / right
                                      : value % right);
    }
    return value;
  }

  std::int64_t power() {
    const std::int64_t base = operands_[at_];
    if (next() != 'p') return base;
    ++at_;
    std::int64_t exponent = power();
    if (exponent < 0) return base == 0 ? fail(Calculated::Fault::undefined) : 0;
    // Past this, only 0, 1 and -1 fit, and they repeat.
    if (exponent > 34) exponent = 34 - exponent % 2;
    std::int64_t value = 1;
    for (; exponent > 0; --exponent) value = checked(value * base);
    return value;
  }

  std::string_view operators_;
  std::span<const std::int32_t> operands_;
  std::size_t at_ = 0;
  Calculated::Fault fault_ = Calculated::Fault::none;
};

class Guard {
 public:
  Guard(Statement& statement, Places& places, Diagnostics& diagnostics)
      : statement_(statement), places_(places), diagnostics_(diagnostics) {}

  void guard_all() {
    for (const Part& part : statement_.parts) {
      note_bindings(part);
      note_proofs(part);
    }
    // These directives take no calls.
    const bool is_plain = statement_.has(0, "#const") || statement_.has(0, "#program");
    for (const Part& part : statement_.parts) {
      calls_ = !is_plain && takes_calls(part);
      guard_list(part.first, part.last);
    }
  }

 private:
  /// The variable of `X = ...` or `... = X`, or nothing.
  [[nodiscard]] std::string_view assigned(const Part& part) const {
    if (part.negated || part.last - part.first < 3) return {};
    const auto variable = [&](std::size_t at, std::size_t sign) {
      const bool equals = statement_.has(sign, "=") || statement_.has(sign, "==");
      return equals && statement_.items[at].kind == Word::variable;
    };
    if (variable(part.first, part.first + 1)) return statement_.items[part.first].text;
    return variable(part.last - 1, part.last - 2) ? statement_.items[part.last - 1].text : "";
  }

  void note_bindings(const Part& part) {
    if (part.role == Part::Role::head || part.role == Part::Role::tuple || part.negated) return;
    if (part.role == Part::Role::bound) {
      for (std::size_t at = part.first; at < part.last; ++at) {
        if (statement_.has(at - 1, "=") || statement_.has(at + 1, "=")) {
          assigned_.insert(statement_[at].text);
        }
      }
    }
    if (!part.is_atom) return static_cast<void>(assigned_.insert(assigned(part)));
    for (std::size_t at = part.first + 1; at + 1 < part.last; ++at) {
      const bool alone = (statement_.has(at - 1, "(") || statement_.has(at - 1, ",")) &&
                         (statement_.has(at + 1, ")") || statement_.has(at + 1, ","));
      if (alone && statement_[at].kind == Word::variable) matched_.insert(statement_[at].text);
    }
  }

  /// Whether clingo only ever works a comparison out forwards.
  [[nodiscard]] bool is_computed(const Part& part) const {
    std::size_t variables = 0;
    for (std::size_t at = part.first; at < part.last; ++at) {
      const Item& item = statement_.items[at];
      if (item.kind != Word::variable || item.replaced) continue;
      if (!matched_.contains(item.text) && !assigned_.contains(item.text)) return false;
      ++variables;
    }
    // `p(X), q(Y), Y = X+1` is a join, which clingo may run from either side.
    return variables != 2 || !matched_.contains(assigned(part));
  }

  [[nodiscard]] bool takes_calls(const Part& part) const {
    if (part.role == Part::Role::body) return !part.is_atom && is_computed(part);
    if (part.role != Part::Role::bound) return true;
    // clingo solves `X+1 = #count{...}` for X.
    bool equates = false;
    bool is_matched = true;
    for (std::size_t at = part.first; at < part.last; ++at) {
      const Item& item = statement_.items[at];
      equates = equates || item.is("=") || item.is("==");
      is_matched = is_matched && (item.kind != Word::variable || matched_.contains(item.text));
    }
    return !equates || is_matched;
  }

  [[nodiscard]] bool is_in_sum(std::size_t at) const {
    const Item& item = statement_.items[at];
    return item.partner != at || item.ends_term || operator_letter(item) != 0 || item.is("~");
  }

  /// Anything but an operand or an operator separates one sum from the next.
  void guard_list(std::size_t first, std::size_t last) {
    for (std::size_t at = first; at < last; ++at) {
      const std::size_t start = at;
      while (at < last && is_in_sum(at)) at = statement_.beyond(at);
      if (at > start) guard_sum(start, at);
    }
  }

  void guard_sum(std::size_t first, std::size_t last) {
    std::string letters;
    std::vector<std::size_t> operators;
    for (std::size_t at = first; at < last; at = statement_.beyond(at)) {
      const Item& item = statement_[at];
      if (item.partner != at) guard_list(at + 1, item.partner);
      if (at == first || operator_letter(item) == 0 || !statement_.follows_term(at)) continue;
      letters += operator_letter(item);
      operators.push_back(at);
    }
    // clingo reports a sum that is cut short.
    if (!statement_.follows_term(last)) return;
    const auto divides_by_number = [&](std::size_t at) {
      return (statement_.has(at, "/") || statement_.has(at, "\\")) &&
             statement_[at + 1].kind == Word::number;
    };
    if (std::ranges::all_of(operators, divides_by_number)) return;
    if (letters.size() > max_nesting) {
      return diagnostics_.error(places_.of(statement_[first]),
                                join("a term has at most ", max_nesting, " operators"), "split it");
    }
    if (check_numbers(first, last, letters) || !calls_) return;
    // A call costs about as much as the rest of a rule's instance.
    if (is_bounded_step(first, last) || matched_terms_.contains(spelling(first, last))) return;
    statement_[first].before.insert(0, join("@", calculation_prefix, letters, "("));
    for (const std::size_t at : operators) statement_[at].replace(",");
    statement_[last - 1].after += ")";
  }

  [[nodiscard]] std::string spelling(std::size_t first, std::size_t last) const {
    std::string text;
    for (std::size_t at = first; at < last && at - first < 16; ++at)
      text += statement_.items[at].text;
    return last - first <= 16 ? text : join("#", first);
  }

  /// `T+1` cannot overflow beside `T < 8`.
  [[nodiscard]] bool is_bounded_step(std::size_t first, std::size_t last) const {
    return last - first == 3 && statement_.has(first + 1, "+") && statement_.has(first + 2, "1") &&
           bounded_.contains(statement_.items[first].text);
  }

  /// Notes what the body proves about numbers: that they are not the largest, or are in an atom.
  void note_proofs(const Part& part) {
    if (part.role != Part::Role::body || part.local || part.negated) return;
    if (part.last - part.first == 3 && statement_.has(part.first + 1, "<") &&
        statement_[part.first + 2].kind == Word::number) {
      bounded_.insert(statement_[part.first].text);
    }
    if (!part.is_atom) return;
    for (std::size_t start = part.first + 2, at = start; at < part.last;
         at = statement_.beyond(at)) {
      if (!statement_.has(at, ",") && at + 1 != part.last) continue;
      if (at - start > 2) matched_terms_.insert(spelling(start, at));
      start = at + 1;
    }
  }

  /// False unless every operand is a plain number.
  bool check_numbers(std::size_t first, std::size_t last, std::string_view letters) {
    std::vector<std::int32_t> numbers;
    for (std::size_t at = first; at < last; at += 2) {
      const bool negative = statement_.has(at, "-");
      if (negative) ++at;
      if (statement_[at].kind != Word::number) return false;
      const std::int64_t value = number_value(statement_[at].text);
      numbers.push_back(static_cast<std::int32_t>(negative ? -value : value));
    }
    if (numbers.size() != letters.size() + 1) return false;
    if (calculate(letters, numbers).fault == Calculated::Fault::overflow) {
      diagnostics_.error(places_.of(statement_[first]), "the result does not fit in 32 bits",
                         "use a smaller scale");
    }
    return true;
  }

  Statement& statement_;
  Places& places_;
  Diagnostics& diagnostics_;
  std::set<std::string_view> matched_;   ///< Variables that an atom binds.
  std::set<std::string_view> assigned_;  ///< Variables that `=` may bind.
  std::set<std::string_view> bounded_;
  std::set<std::string> matched_terms_;
  bool calls_ = false;
};

}  // namespace

Calculated calculate(std::string_view operators, std::span<const std::int32_t> operands) {
  return Calculator(operators, operands).result();
}

void guard_arithmetic(Statement& statement, Places& places, Diagnostics& diagnostics) {
  Guard(statement, places, diagnostics).guard_all();
}

}  // namespace wits::asp
