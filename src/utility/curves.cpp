#include "utility/curves.hpp"

#include "core/text.hpp"
#include "utility/kinds.hpp"

namespace wits::utility {
namespace {

constexpr float ln_two = 0.693147181F;
constexpr std::size_t max_points = 64;

/// The points as written, each checked; fewer after an error.
std::vector<Knot> read_points(detail::Compiler& compiler, const Text& written) {
  detail::ExpressionFactory& factory = compiler.expressions.factory;
  const auto [text, syntax] = compiler.expressions.parse(written);
  std::vector<Knot> points;
  if (!syntax) return points;
  const std::size_t count = syntax->form == Syntax::Form::list ? syntax->operands.size() : 0;
  if (count < 2 || count > max_points) {
    factory.error({text}, join("a curve takes from 2 to ", max_points, " points"),
                  "write, say, [[0, 0], [0.5, 0.8], [1, 1]]");
    return points;
  }
  for (const Syntax& point : syntax->operands) {
    const detail::Expr pair = compiler.expressions.compile(text, point);
    if (pair->is_invalid) continue;
    const Value xy = pair->is_constant ? factory.value_of(pair) : Value();
    const auto in_unit = [](const Value& part) {
      return part.type().is_number() && part.number() >= 0 && part.number() <= 1;
    };
    if (xy.size() != 2 || !in_unit(xy[0]) || !in_unit(xy[1])) {
      factory.error({text, point.offset}, "a point is two constants from 0 to 1",
                    "x is a share of the range: write, say, [0.5, 0.8]");
    } else if (!points.empty() && static_cast<float>(xy[0].number()) < points.back().x) {
      factory.error({text, point.offset}, "this point lies to the left of the one before it",
                    "sort the points by x");
    } else {
      points.push_back({static_cast<float>(xy[0].number()), static_cast<float>(xy[1].number()), 0});
    }
  }
  return points;
}

/// Level before the first point and after the last. Two points with one x make a jump.
std::vector<Knot> knots_through(std::vector<Knot> points) {
  if (points.empty()) points.push_back({0, 0, 0});
  if (points.front().x > 0) points.insert(points.begin(), {0, points.front().y, 0});
  if (points.back().x < 1) points.push_back({1, points.back().y, 0});
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const float run = points[i + 1].x - points[i].x;
    if (run > 1e-30F) points[i].slope = (points[i + 1].y - points[i].y) / run;
  }
  return points;
}

/// Drops the arguments that do not compile to constants on their own.
void keep_constants(Node& node, detail::Compiler& compiler) {
  std::erase_if(node.arguments, [&](const Argument& argument) {
    return !compiler.expressions.any(argument.value)->is_constant;
  });
  for (Node& child : node.children) keep_constants(child, compiler);
}

}  // namespace

Response::Response(Lowering& lowering, const detail::Bound& bound, std::pair<Term, Term> usual)
    : formula_(&lowering.formula) {
  const auto number = [&](std::string_view name, Term otherwise) {
    const Text* const text = bound.find(name);
    return text != nullptr ? lowering.number(*text) : otherwise;
  };
  from_ = number("from", usual.first);
  to_ = number("to", usual.second);
  const Term span = formula_->make(Op::subtract, {to_, from_});
  scale_ = formula_->make(Op::scale, {span});
  if (formula_->value(span) == 0 && bound.find("to") != nullptr) {
    lowering.compiler.diagnostics.warning(bound["to"].where, "this range is empty",
                                          "it acts as a step: 1 above it, and 0 elsewhere");
  }
  low_ = number("low", formula_->constant(0));
  high_ = number("high", formula_->constant(1));
  first_ = second_ = formula_->constant(0);
  if (!bound.node.children.empty()) read_curve(lowering, bound.node.children.front());
}

void Response::read_curve(Lowering& lowering, const Node& node) {
  detail::Compiler& compiler = lowering.compiler;
  const detail::Compiler::Visit visit(compiler, node);
  if (!visit.bound) return;
  const std::span<const detail::NodeKind> kinds = curve_kinds();
  const auto kind = std::ranges::find_if(kinds, [&](const auto& one) { return &one == node.kind; });
  if (kind == kinds.end()) {
    compiler.error(node.where, quote(node.kind->name) + " is no curve",
                   "use linear, power, logistic, logit, bell or points");
    return;
  }
  Formula& formula = *formula_;
  const detail::Bound& bound = *visit.bound;
  const auto positive = [&](std::string_view name) {
    const Term term = lowering.number(bound[name]);
    if (formula.value(term).value_or(1) <= 0) {
      compiler.error(bound[name].where, join(quote(name), " must be above 0"),
                     "to turn a curve around, swap the ends of its range");
    }
    return term;
  };
  op_ = static_cast<Op>(static_cast<int>(Op::linear) + (kind - kinds.begin()));
  if (op_ == Op::points) {
    knots_ = knots_through(read_points(compiler, bound["points"]));
  } else if (op_ == Op::power) {
    first_ = positive("exponent");
  } else if (op_ == Op::linear) {
    first_ = lowering.number(bound["slope"]);
    second_ = lowering.number(bound["offset"]);
    if (formula.value(first_) == 1 && formula.value(second_) == 0) op_ = Op::identity;
  } else if (op_ == Op::bell) {
    first_ = lowering.number(bound["center"]);
    const Term width = positive("width");
    second_ = formula.make(
        Op::divide, {formula.constant(-0.5F / ln_two), formula.make(Op::multiply, {width, width})});
  } else {
    first_ = lowering.number(bound["midpoint"]);
    const Term steepness = positive("steepness");
    second_ = op_ == Op::logit ? formula.make(Op::divide, {formula.constant(ln_two), steepness})
                               : formula.make(Op::divide, {steepness, formula.constant(-ln_two)});
  }
}

Term Response::shaped(Term input, Term from, Term scale, Term product, float compensation) const {
  Formula& formula = *formula_;
  const Term strength = formula.constant(compensation);
  if (formula.value(low_) == 0 && formula.value(high_) == 1) {
    return formula.make(op_, {input, product, from, scale, strength, first_, second_}, knots_);
  }
  const Term zero = formula.constant(0);
  const Term one = formula.constant(1);
  const Term y = formula.make(op_, {input, one, from, scale, zero, first_, second_}, knots_);
  const Term slope = formula.make(Op::subtract, {high_, low_});
  return formula.make(Op::linear, {y, product, zero, one, strength, slope, low_});
}

Level Response::level() const {
  Level highest = Level::constant;
  for (const Term term : {from_, scale_, low_, high_, first_, second_}) {
    highest = std::max(highest, formula_->level(term));
  }
  return highest;
}

Term Response::along(Term x, float compensation) const {
  const Term zero = formula_->constant(0);
  const Term one = formula_->constant(1);
  return shaped(x, zero, one, one, compensation);
}

std::optional<float> Response::at(float x, float compensation) const {
  return formula_->value(along(formula_->constant(x), compensation));
}

Interval Response::extent(float compensation) const {
  // Between these places every curve only rises or only falls.
  std::vector<float> turns{0, 1};
  if (op_ == Op::bell) turns.push_back(formula_->value(first_).value_or(0));
  for (const Knot& knot : knots_) turns.insert(turns.end(), {knot.x, knot.x * (1 - 0x1p-23F)});
  Interval found{1, 0};
  for (const float x : turns) {
    const std::optional<float> y = at(x, compensation);
    if (!y || std::isnan(*y)) return {};
    found = {std::min(found.least, *y), std::max(found.most, *y)};
  }
  return found;
}

std::vector<float> sample_response(const Node& node, std::size_t count) {
  detail::Program program;
  program.source = std::make_shared<BrainBuilder>();
  detail::Compiler compiler(program, program.entry_types, false);
  Node plain = node;
  keep_constants(plain, compiler);
  Formula formula;
  Lowering lowering(compiler, formula);
  const detail::Bound bound(plain, node.kind->parameters, compiler.diagnostics, true);
  const Response response(lowering, bound, {formula.constant(0), formula.constant(1)});
  std::vector<float> samples;
  for (std::size_t i = 0; i < count; ++i) {
    const float y = response.at(static_cast<float>(i) / static_cast<float>(count - 1)).value_or(0);
    samples.push_back(y > 0 ? y : 0);
  }
  return samples;
}

}  // namespace wits::utility
