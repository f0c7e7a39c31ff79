// The part of Translator that deals with conditions and arithmetic.

#include "core/text.hpp"
#include "planner/behavior/translator.hpp"
#include "planner/behavior/wording.hpp"
#include "runtime/expression/operators.hpp"

namespace wits::planner {
namespace {

using detail::number_tolerance;

constexpr std::size_t longest_formula = 10'000;

Compare comparison_for(std::string_view sign, bool positive) {
  using enum Compare;
  if (sign == "==") return positive ? equal : not_equal;
  if (sign == "!=") return positive ? not_equal : equal;
  if (sign == "<") return positive ? less : at_least;
  if (sign == "<=") return positive ? at_most : greater;
  if (sign == ">") return positive ? greater : at_most;
  return positive ? at_least : less;
}

Expr least(Expr a, const Expr& b) { return {Op::minimum, std::move(a), b}; }
Expr greatest(Expr a, const Expr& b) { return {Op::maximum, std::move(a), b}; }
Expr magnitude(const Expr& a) { return greatest(a, 0 - a); }
/// 1 if `a` is above 0, and otherwise 0.
Expr is_positive(Expr a) { return greatest(least(std::move(a) * 0x1p200, 1), 0); }

Expr truth_of(const Expr& left, Compare how, const Expr& right) {
  switch (how) {
    case Compare::equal: return 1 - truth_of(left, Compare::not_equal, right);
    case Compare::not_equal: return is_positive(magnitude(left - right) - number_tolerance);
    case Compare::less: return is_positive(right - left);
    case Compare::at_most: return 1 - is_positive(left - right);
    case Compare::greater: return is_positive(left - right);
    default: return 1 - is_positive(right - left);
  }
}

bool is_logic(const Syntax& syntax, std::string_view sign) {
  return (syntax.form == Syntax::Form::binary || syntax.form == Syntax::Form::unary) &&
         syntax.text == sign;
}

bool has_fractions(Type type) {
  return type == Kind::float32 || type == Kind::float64 || type == Kind::any;
}

}  // namespace

double number_for(const Value& value) {
  constexpr std::uint64_t exact_bits = (std::uint64_t{1} << 53) - 1;
  const Agent entity = value.entity();
  const std::uint64_t bits = value.type() == Kind::entity
                                 ? std::uint64_t{entity.generation} << 32 | entity.index
                             : value.type() == Kind::string ? Symbol(value.text()).id
                                                            : value.symbol().id;
  return value.type().is_number() ? value.number() : static_cast<double>(bits & exact_bits);
}

void Translator::add_facts(const Syntax& syntax, bool positive, std::vector<Fact>& facts) {
  if (is_logic(syntax, "!")) return add_facts(syntax.operands[0], !positive, facts);
  if (is_logic(syntax, positive ? "&&" : "||")) {
    for (const Syntax& part : syntax.operands) add_facts(part, positive, facts);
    return;
  }
  const std::size_t first = facts.size();
  const Source source = compile(syntax);
  const bool simulated = varies(syntax);
  if (simulated && syntax.form == Syntax::Form::comparison &&
      (positive || syntax.comparisons.size() == 1)) {
    for (std::size_t link = 0; link < syntax.comparisons.size(); ++link) {
      add_comparison(syntax, link, positive, facts);
    }
  } else if (source->type == Kind::boolean && (!simulated || changed_.contains(identity(syntax)))) {
    facts.push_back(builder.is(variable(identity(syntax), source), positive));
  } else {
    facts.push_back(builder.test(truth(syntax), positive ? Compare::greater : Compare::less, 0.5,
                                 text_->where));
  }
  const bool plain = syntax.form < Syntax::Form::binary || syntax.text == "at";
  for (const Fact fact : std::span(facts).subspan(first)) {
    if (simulated) simulated_.insert(fact);
    model_.words.resize(std::max<std::size_t>(model_.words.size(), fact + 1));
    model_.words[fact] = positive ? spell(syntax)
                         : plain  ? "!" + spell(syntax)
                                  : join("!(", spell(syntax), ")");
  }
}

void Translator::add_comparison(const Syntax& syntax, std::size_t link, bool positive,
                                std::vector<Fact>& facts) {
  const Syntax& first = syntax.operands[link];
  const Syntax& second = syntax.operands[link + 1];
  const Compare how = comparison_for(syntax.comparisons[link], positive);
  const Expr left = value(first);
  const Expr right = value(second);
  const Location& where = text_->where;
  const bool exact = !has_fractions(compile(first)->type) && !has_fractions(compile(second)->type);
  if (exact || (how != Compare::equal && how != Compare::not_equal)) {
    facts.push_back(builder.test(left, how, right, where));
  } else if (how == Compare::equal) {
    facts.push_back(builder.test(left, Compare::at_least, right - number_tolerance, where));
    facts.push_back(builder.test(left, Compare::at_most, right + number_tolerance, where));
  } else {
    facts.push_back(
        builder.test(magnitude(left - right), Compare::greater, number_tolerance, where));
  }
}

Expr Translator::input(const Syntax& syntax, Source source) {
  if (source->is_invalid) return 0;
  if (source->type == Kind::vec3 || source->type.is_collection()) return cannot_follow(syntax);
  if (source->is_constant) return number_for(compiler_.expressions.factory.value_of(source));
  Expr known = current(variable(identity(syntax), source));
  return known.code().size() <= longest_formula ? std::move(known) : cannot_follow(syntax);
}

Expr Translator::value(const Syntax& syntax) {
  using Form = Syntax::Form;
  if (!varies(syntax) || changed_.contains(identity(syntax))) return input(syntax, compile(syntax));
  const std::vector<Syntax>& parts = syntax.operands;
  if (syntax.form == Form::comparison || is_logic(syntax, "!") || is_logic(syntax, "&&") ||
      is_logic(syntax, "||")) {
    return truth(syntax);
  }
  Expr result = 0;
  const std::size_t op = std::string_view("+-*/").find(syntax.text);
  if (syntax.form == Form::call) {
    result = call(syntax);
  } else if (syntax.form == Form::choice) {
    const Expr chosen = truth(parts[0]);
    result = chosen * value(parts[1]);
    result = std::move(result) + (1 - chosen) * value(parts[2]);
  } else if (syntax.form == Form::unary && syntax.text == "-") {
    result = 0 - value(parts[0]);
  } else if (syntax.form == Form::binary && op < 4 && compile(syntax)->type.is_number()) {
    result = value(parts[0]);
    result = Expr(static_cast<Op>(static_cast<std::size_t>(Op::add) + op), std::move(result),
                  value(parts[1]));
  } else {
    return cannot_follow(syntax);
  }
  return result.code().size() <= longest_formula ? std::move(result) : cannot_follow(syntax);
}

Expr Translator::call(const Syntax& syntax) {
  const std::string& name = syntax.text;
  const detail::Definition* const hosted =
      detail::insides(compiler_.program.source->actions).find(name);
  if (hosted != nullptr && hosted->form == detail::Definition::Form::function) {
    return cannot_follow(syntax);
  }
  if (name == "distance") return way(syntax);
  if (name != "min" && name != "max" && name != "abs" && name != "clamp") {
    return cannot_follow(syntax);
  }
  std::vector<Expr> values;
  values.reserve(syntax.operands.size());
  for (const Syntax& operand : syntax.operands) values.push_back(value(operand));
  if (name == "abs") return magnitude(values[0]);
  if (name == "clamp") return least(greatest(values[0], values[1]), values[2]);
  return name == "min" ? least(values[0], values[1]) : greatest(values[0], values[1]);
}

Expr Translator::way(const Syntax& syntax) {
  std::vector<Expr> ends;
  for (const Syntax& end : syntax.operands) ends.push_back(place(end));
  for (std::size_t own = 0; own < 2 && in_condition_; ++own) {
    const Syntax& other = syntax.operands[1 - own];
    const auto is_listed = [&](const Destination& listed) {
      return std::ranges::equal(listed.place.code(), ends[1 - own].code());
    };
    if (place_identity(syntax.operands[own], compile(syntax.operands[own])->type) != "position" ||
        std::ranges::any_of(destinations_, is_listed)) {
      continue;
    }
    Mentions outer = std::exchange(mentions_, {});
    note_selectors(other, mentions_);
    place(other);
    destinations_.push_back(
        {spell(other), compile(other), ends[1 - own], std::exchange(mentions_, std::move(outer))});
  }
  return distance(ends[0], ends[1]);
}

Expr Translator::truth(const Syntax& syntax) {
  const std::vector<Syntax>& parts = syntax.operands;
  if (varies(syntax) && syntax.form == Syntax::Form::comparison) {
    Expr all = 1;
    for (std::size_t link = 0; link < syntax.comparisons.size(); ++link) {
      const Expr left = value(parts[link]);
      const Expr holds =
          truth_of(left, comparison_for(syntax.comparisons[link], true), value(parts[link + 1]));
      all = link == 0 ? holds : least(all, holds);
    }
    return all;
  }
  if (varies(syntax) && is_logic(syntax, "!")) return 1 - truth(parts[0]);
  if (varies(syntax) && (is_logic(syntax, "&&") || is_logic(syntax, "||"))) {
    const Expr left = truth(parts[0]);
    return {syntax.text == "&&" ? Op::minimum : Op::maximum, left, truth(parts[1])};
  }
  const Expr number = value(syntax);
  return compile(syntax)->type == Kind::boolean ? number : is_positive(magnitude(number));
}

}  // namespace wits::planner
