#include "core/calculator.hpp"
#include "core/text.hpp"
#include "support/dice.hpp"

namespace wits::test {
namespace {

/// Makes up an expression and works out its value as it goes, in the order of evaluation.
class Reference {
 public:
  struct Term {
    std::string text;
    double value;
    int level;  ///< How tightly its outermost operator binds.
    bool whole;
  };

  explicit Reference(std::uint64_t seed) : dice_(seed) {}

  Term term(int depth) {
    if (depth == 0) return atom();
    switch (dice_.below(10)) {
      case 0: return prefixed(term(depth - 1));
      case 1: return choice(depth - 1);
      case 2: return chain(depth - 1);
      case 3: return call(depth - 1);
      case 4: return may_assign_ ? assignment(depth - 1) : atom();
      default: return binary(depth - 1);
    }
  }

 private:
  enum Level {
    assigns,
    chooses,
    either,
    both,
    compares,
    bit_or,
    bit_and,
    sum,
    product,
    prefix,
    tight
  };

  static std::string within(const Term& term, int level) {
    return term.level < level ? "(" + term.text + ")" : term.text;
  }

  /// For where it may or may not be evaluated.
  Term without_effects(int depth) {
    const bool outer = std::exchange(may_assign_, false);
    Term made = term(depth);
    may_assign_ = outer;
    return made;
  }

  Term atom() {
    const int number = dice_.below(10);
    return dice_.pick(std::array<Term, 6>{{{std::to_string(number), 1.0 * number, tight, true},
                                           {join(number, ".25"), number + 0.25, tight, false},
                                           {"yes", 1, tight, true},
                                           {"n", 7, tight, true},
                                           {"f", f_, tight, false},
                                           {"d", d_, tight, false}}});
  }

  Term prefixed(const Term& of) {
    if (dice_.one_in(2)) return {"!" + within(of, prefix), of.value == 0 ? 1.0 : 0, prefix, true};
    return {"-" + within(of, prefix), 0 - of.value, prefix, of.whole};
  }

  Term choice(int depth) {
    const Term test = term(depth);
    const Term yes = without_effects(depth);
    const Term no = without_effects(depth);
    return {join(within(test, either), " ? ", yes.text, " : ", within(no, chooses)),
            test.value != 0 ? yes.value : no.value, chooses, yes.whole && no.whole};
  }

  Term chain(int depth) {
    Term left = term(depth);
    Term all{within(left, bit_or), 1, compares, true};
    for (int link = 0, links = dice_.between(1, 3); link < links; ++link) {
      const Term right = link == 0 ? term(depth) : without_effects(depth);
      const double a = left.value;
      const double b = right.value;
      const bool equal = a == b || std::abs(a - b) <= 0x1p-23;
      const auto [sign, holds] =
          dice_.pick(std::array<std::pair<const char*, bool>, 6>{{{"==", equal},
                                                                  {"!=", !equal},
                                                                  {"<", a < b},
                                                                  {"<=", a <= b},
                                                                  {">", a > b},
                                                                  {">=", a >= b}}});
      all.text += join(" ", sign, " ", within(right, bit_or));
      if (!holds) all.value = 0;
      left = right;
    }
    return all;
  }

  Term call(int depth) {
    const Term a = term(depth);
    switch (dice_.below(4)) {
      case 0: return {"abs(" + a.text + ")", std::abs(a.value), tight, a.whole};
      case 1: return {"floor(" + a.text + ")", std::floor(a.value), tight, true};
      case 2: return {"twice(" + a.text + ")", 2 * a.value, tight, false};
      default: break;
    }
    const Term b = term(depth);
    return {join("min(", a.text, ", ", b.text, ")"), std::min(a.value, b.value), tight,
            a.whole && b.whole};
  }

  Term assignment(int depth) {
    const double before = d_;
    const Term value = term(depth);
    switch (dice_.below(3)) {
      case 0: return {"f = " + value.text, f_ = static_cast<float>(value.value), assigns, false};
      case 1: return {"d := " + value.text, d_ = value.value, assigns, false};
      default: return {"d -= " + value.text, d_ = before - value.value, assigns, false};
    }
  }

  Term binary(int depth) {
    const Term left = term(depth);
    const Term right = term(depth);
    const double a = left.value;
    const double b = right.value;
    const bool whole = left.whole && right.whole;
    std::vector<Term> ways = {{"+", a + b, sum, whole},
                              {"-", a - b, sum, whole},
                              {"*", a * b, product, whole},
                              {"&&", a != 0 && b != 0 ? 1.0 : 0, both, true},
                              {"||", a != 0 || b != 0 ? 1.0 : 0, either, true}};
    if (b != 0) ways.push_back({"/", a / b, product, false});
    if (whole && std::abs(a) < 1e9 && std::abs(b) < 1e9) {
      const auto i = static_cast<int>(a);
      const auto j = static_cast<int>(b);
      ways.insert(ways.end(), {{"&", 1.0 * (i & j), bit_and, true},
                               {"|", 1.0 * (i | j), bit_or, true},
                               {"^", 1.0 * (i ^ j), bit_or, true}});
      if (j != 0) ways.push_back({"%", 1.0 * ((i % j + j) % j), product, true});
    }
    Term made = dice_.pick(ways);
    made.text = join(within(left, made.level), " ", made.text, " ", within(right, made.level + 1));
    return made;
  }

  Dice dice_;
  bool may_assign_ = true;
  float f_ = 0.5;
  double d_ = 0.1;
};

TEST(RandomExpressions, EqualAReferenceEvaluator) {
  const Calculator calculate;
  for (int seed = 0; seed < 500; ++seed) {
    const Reference::Term term = Reference(seed).term(1 + seed % 4);
    const std::string found = calculate("twice(" + term.text + ")");
    ASSERT_EQ(parse_number(found), 2 * term.value) << term.text << " gave " << found;
  }
}

/// Well formed, with no regard for types.
std::string careless(Dice& dice, int depth) {
  constexpr std::array atoms = {"yes",  "n",        "zero", "big",       "f",  "v",     "s",
                                "mood", "e",        "l",    "words",     "g",  "x",     "x",
                                "x",    "position", "self", "0",         "-1", "1e300", "'3'",
                                "[]",   "[[]]",     "time", "(1 / zero)"};
  constexpr std::array forms = {"_ + _",
                                "_ - _",
                                "_ * _",
                                "_ / _",
                                "_ % _",
                                "_ .. _",
                                "_ & _",
                                "_ && _",
                                "_ == _",
                                "_ < _ <= _",
                                "-_",
                                "!_",
                                "~_",
                                "_ ? _ : _",
                                "_ = _",
                                "_ := _",
                                "x := _",
                                "x := _",
                                "_ += _",
                                "_ /= _",
                                "_[_]",
                                "_[_, _]",
                                "_[_] = _",
                                "_[_, _] += _",
                                "_.x",
                                "_.y = _",
                                "_.position",
                                "[_]",
                                "[_, _]",
                                "[[_], [_]]",
                                "round(_)",
                                "pow(_, _)",
                                "lerp(_, _, _)",
                                "vec3(_, _, _)",
                                "distance(_, _)",
                                "random_int(_, _)",
                                "alive(_)",
                                "is_set(_)",
                                "count(_)",
                                "rows(_)",
                                "contains(_, _)",
                                "push(_, _)",
                                "remove(_, _)",
                                "remove_at(_, _)",
                                "clear(_)",
                                "resize(_, _)",
                                "resize(_, _, _)",
                                "shout(_)",
                                "twice(_)"};
  if (depth == 0) return dice.pick(atoms);
  std::string text = "(";
  for (const char* letter = dice.pick(forms); *letter != '\0'; ++letter) {
    const bool is_gap = *letter == '_' && std::isalpha(letter[1]) == 0;
    text += is_gap ? careless(dice, dice.below(depth)) : std::string(1, *letter);
  }
  return text + ")";
}

TEST(RandomExpressions, OfAnyTypesGiveAValueOrALocatedProblem) {
  const Calculator calculate;
  Dice dice(10);
  std::map<std::string, int> outcomes;
  for (int round = 0; round < 1500; ++round) {
    const std::string first = dice.one_in(4) ? "" : join("x := ", careless(dice, 0), "; ");
    const std::string text = first + careless(dice, 1 + round % 3);
    const std::string found = calculate(text);
    const bool problem = found.starts_with("error") || found.starts_with("fault");
    ++outcomes[problem ? found.substr(0, 5) : "value"];
    ASSERT_TRUE(!problem || static_cast<std::size_t>(std::stoi(found.substr(5))) <= text.size())
        << text << found;
  }
  for (const char* outcome : {"value", "error", "fault"})
    EXPECT_GT(outcomes[outcome], 50) << outcome;
}

TEST(RandomExpressions, OfGarbageGiveAValueOrOneLine) {
  const Calculator calculate;
  Dice dice(11);
  for (int round = 0; round < 700; ++round) {
    std::string text = careless(dice, 2);
    for (int damage = dice.between(1, 4); damage > 0; --damage) {
      const std::string_view marks = "'\"`@()[].,;:?=x0e";
      const auto letter = dice.one_in(2) ? dice.pick(marks) : static_cast<char>(dice.below(256));
      text.replace(dice.below(static_cast<int>(text.size())), dice.below(3), 1, letter);
    }
    const std::string found = calculate(text);
    ASSERT_TRUE(!found.starts_with("error") || found.find('\n') == std::string::npos) << text;
  }
}

}  // namespace
}  // namespace wits::test
