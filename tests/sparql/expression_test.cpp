#include "rdf/store/number.hpp"
#include "sparql/rig.hpp"
#include "support/dice.hpp"

namespace wits::rdf {
namespace {

void expect_values(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [expression, expected] : cases) {
    EXPECT_EQ(
        answer_to(join("SELECT (", expression, " AS ?x) {}"), Store(), {.now_ms = 86'400'007}),
        expected)
        << expression;
  }
}

TEST(Expressions, Calculate) {
  expect_values({{"1 + 2 * 3 -4", "3"},
                 {"0.1 + 0.2", "0.3"},
                 {"1 / 3", "0." + many("3", 24)},
                 {"4 / 2", "2.0"},
                 {"1 / 0", "-"},
                 {"1e0 / 0", "INF"},
                 {"0.5e0 * 5", "2.5"},
                 {"9223372036854775807 + 1", "9223372036854775808"},
                 {many("9", 36) + " + 1", "-"},
                 {"(1 / 3) * (1 / 3) < 0.111112", "true"},
                 {"ROUND(-2.5)", "-2.0"},
                 {"ROUND(2.5e0)", "3.0"},
                 {"CEIL(-0.5)", "0.0"},
                 {"FLOOR(-0.01)", "-1.0"},
                 {"ABS(-3)", "3"},
                 {"1 = 1.0e0", "true"},
                 {"xsd:double('NaN') = xsd:double('NaN')", "false"},
                 {"xsd:float(0.1) = 0.1", "true"}});
}

TEST(Expressions, Cast) {
  expect_values({{"xsd:integer(' 12 ')", "12"},
                 {"xsd:integer(-2.9e0)", "-2"},
                 {"xsd:integer('1.5')", "-"},
                 {"xsd:integer(1e300)", "-"},
                 {"xsd:byte(300)", "-"},
                 {"xsd:boolean(0.0)", "false"},
                 {"xsd:decimal(true)", "1.0"},
                 {"xsd:string(01)", "1"},
                 {"xsd:double('inf')", "-"},
                 {"xsd:date(NOW())", "1970-01-02Z"},
                 {"xsd:dateTime('2023-02-29T00:00:00')", "-"}});
}

TEST(Expressions, HandleText) {
  expect_values({{"SUBSTR('héllo', 0, 3)", "hé"},
                 {"SUBSTR('abc', 2, -1)", ""},
                 {"UCASE('straße é')", "STRASSE É"},
                 {"STRLEN('é😀')", "2"},
                 {"REPLACE('a-b', '(.)-(.)', '$2\\\\$$1')", "b$a"},
                 {"REPLACE('a', 'x*', 'y')", "-"},
                 {"REGEX('a\\nB', '^b', 'mi')", "true"},
                 {"REGEX('ab', CONCAT('a', ' b'), 'x')", "true"},
                 {"REGEX('ab', '.', 'q')", "false"},
                 {"REGEX('a', '(')", "-"},
                 {"IRI('a b')", "-"},
                 {"STRLANG('a', 'not a tag')", "-"},
                 {"MD5('')", "d41d8cd98f00b204e9800998ecf8427e"},
                 {":unknown(1)", "-"}});
}

TEST(Expressions, TellTime) {
  expect_values({{"NOW()", "1970-01-02T00:00:00.007Z"},
                 {"YEAR('1999-12-31T24:00:00'^^xsd:dateTime)", "2000"},
                 {"DAY('2000-02-28T24:00:00'^^xsd:dateTime)", "29"},
                 {"NOW() = '1970-01-01T22:30:00.007-01:30'^^xsd:dateTime", "true"},
                 {"NOW() < '1970-01-02T03:00:00'^^xsd:dateTime", "-"},
                 {"'-0001-12-31'^^xsd:date < '12000-01-01'^^xsd:date", "true"},
                 {"TIMEZONE('2020-01-01T00:00:00-10:30'^^xsd:dateTime)", "-PT10H30M"}});
}

TEST(Expressions, DrawFromTheCallersStream) {
  const std::string query = "SELECT (RAND() AS ?a) (UUID() AS ?b) (BNODE() AS ?c) {}";
  EXPECT_EQ(answer_to(query, Store(), {.random = 1}), answer_to(query, Store(), {.random = 1}));
  EXPECT_NE(answer_to(query, Store(), {.random = 1}), answer_to(query, Store(), {.random = 2}));
  EXPECT_FALSE(request_of(query).is_repeatable());
}

TEST(Expressions, GiveANumberTheIdOfItsSpelling) {
  test::Dice dice(3);
  int quick = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const ShortNumber written{static_cast<NumberType>(dice.between(1, 3)),
                              static_cast<unsigned>(dice.below(9)),
                              std::int64_t{dice.between(-99'999, 99'999)} * dice.between(0, 5000)};
    TermRoom room;
    ASSERT_EQ(id_of(term_in(written.id(), room)), written.id());
    const Number number = value_of(written);
    const Term spelled = term_of(number, room);
    ASSERT_TRUE(compare(read_number(spelled).value(), number) == 0) << spelled.text;
    if (quick_id(number) == no_term) continue;
    ASSERT_EQ(quick_id(number), id_of(spelled)) << spelled.text;
    ++quick;
  }
  EXPECT_GT(quick, 2000);
}

}  // namespace
}  // namespace wits::rdf
