#include "utility/formula.hpp"

#include <bit>

namespace wits::utility {
namespace {

// The first word of an identity is an Op, or one of these.
constexpr std::uintptr_t constant_mark = 256;
constexpr std::uintptr_t source_mark = 257;

}  // namespace

Term Formula::add(std::vector<std::uintptr_t> identity, Definition definition) {
  const auto [found, is_new] = known_.emplace(std::move(identity), terms_.size());
  if (is_new) terms_.push_back(std::move(definition));
  return found->second;
}

Term Formula::constant(float value) {
  return add({constant_mark, std::bit_cast<std::uint32_t>(value)}, {.value = value});
}

Term Formula::source(const Source& from, Level level) {
  const detail::Expression* const expression = from.expression;
  const bool is_key = expression != nullptr && expression->key != detail::no_key;
  return add(
      {source_mark, static_cast<std::uintptr_t>(level), static_cast<std::uintptr_t>(from.form),
       from.number, is_key ? expression->key : from.offset,
       is_key ? 0 : reinterpret_cast<std::uintptr_t>(expression)},
      {.level = level, .source = from});
}

Term Formula::make(Op op, std::vector<Term> operands, std::vector<Knot> knots) {
  if (op == Op::multiply && value(operands[0]) == 1) return operands[1];
  if (op == Op::multiply && value(operands[1]) == 1) return operands[0];
  Level highest = Level::constant;
  Operands values{};
  std::vector<std::uintptr_t> identity{static_cast<std::uintptr_t>(op)};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    highest = std::max(highest, level(operands[i]));
    values[i] = terms_[operands[i]].value;
    identity.push_back(operands[i]);
  }
  if (highest == Level::constant) return constant(operate_once(op, values, knots));
  for (const Knot& knot : knots) {
    identity.push_back(std::bit_cast<std::uint32_t>(knot.x));
    identity.push_back(std::bit_cast<std::uint32_t>(knot.y));
  }
  return add(
      std::move(identity),
      {.level = highest, .op = op, .operands = std::move(operands), .knots = std::move(knots)});
}

std::optional<float> Formula::value(Term term) const {
  return level(term) == Level::constant ? std::optional(terms_[term].value) : std::nullopt;
}

std::uint32_t Formula::keep(Term term) {
  const auto [found, is_new] = kept_numbers_.emplace(term, kept_.size());
  if (is_new) kept_.push_back(term);
  return found->second;
}

Sheet Formula::sheet_for(Term term) { return lay_out(std::span(&term, 1), true); }

bool Formula::is_leaf(Term term, bool borrows) const {
  return terms_[term].source || (borrows && level(term) == Level::agent);
}

std::map<Term, std::uint32_t> Formula::uses(std::span<const Term> results, bool borrows) const {
  std::map<Term, std::uint32_t> counts;
  std::vector<Term> waiting(results.begin(), results.end());
  while (!waiting.empty()) {
    const Term term = waiting.back();
    waiting.pop_back();
    if (level(term) == Level::constant || ++counts[term] > 1 || is_leaf(term, borrows)) continue;
    waiting.insert(waiting.end(), terms_[term].operands.begin(), terms_[term].operands.end());
  }
  return counts;
}

Sheet Formula::lay_out(std::span<const Term> results, bool borrows) {
  std::map<Term, std::uint32_t> uses_left = uses(results, borrows);
  std::map<Term, std::uint32_t> columns;
  const auto place_of = [&](Term term) {
    return value(term) ? Place{.constant = *value(term)} : Place{columns[term]};
  };
  Sheet sheet;
  for (const auto& [term, count] : uses_left) {
    if (!is_leaf(term, borrows)) continue;
    columns[term] = sheet.columns++;
    sheet.sources.push_back(borrows && level(term) == Level::agent
                                ? Source{.form = Source::Form::result, .number = keep(term)}
                                : *terms_[term].source);
  }
  // A column is used again after its last reader, so that a sheet stays in the nearest cache.
  std::vector<std::uint32_t> vacant;
  for (const auto& [term, count] : uses_left) {
    if (is_leaf(term, borrows)) continue;
    const Definition& made = terms_[term];
    Sheet::Step& step = sheet.steps.emplace_back(Sheet::Step{.op = made.op, .knots = made.knots});
    for (const Term operand : made.operands) {
      step.operands[step.operand_count++] = place_of(operand);
      if (!value(operand) && --uses_left[operand] == 0) vacant.push_back(columns[operand]);
    }
    if (vacant.empty()) vacant.push_back(sheet.columns++);
    step.column = columns[term] = vacant.back();
    vacant.pop_back();
  }
  for (const Term term : results) sheet.results.push_back(place_of(term));
  return sheet;
}

}  // namespace wits::utility
