#include <gtest/gtest.h>

#include "rdf/sparql/engine.hpp"
#include "rdf/store/writer.hpp"
#include "sparql/naive.hpp"

namespace wits::rdf {
namespace {

namespace naive = test::naive;

/// Random quads, some of them in both stores.
struct SplitData {
  explicit SplitData(test::Dice& dice) : is_union(dice.one_in(3)) {
    for (int count = dice.between(4, 30); count > 0; --count) {
      const std::array triple{dice.between(1, naive::term_count), dice.between(1, 3),
                              dice.between(1, naive::term_count)};
      const int graph = dice.one_in(2) ? 0 : dice.between(1, 2);
      graphs[graph].insert(triple);
      if (is_union) graphs[0].insert(triple);
      const auto name = [](int term) { return join("x:", term); };
      for (int copies = dice.between(1, 2); copies > 0; --copies) {
        stores[dice.below(2)].insert({iri(name(triple[0])), iri(name(triple[1])),
                                      iri(name(triple[2])),
                                      graph == 0 ? Term{} : iri(name(graph))});
      }
    }
  }

  bool is_union;
  naive::Graphs graphs;
  std::array<Store, 2> stores;
};

naive::Rows sorted_rows(Engine& engine) {
  naive::Rows rows(engine.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (int column = 0; column < naive::variable_count; ++column) {
      if (const Term term = engine.term(row, column)) rows[row][column] = term.text.back() - '0';
    }
  }
  std::ranges::sort(rows);
  return rows;
}

TEST(Algebra, AgreesWithANaiveEvaluator) {
  const char* const asked = std::getenv("WITS_TRIALS");
  const int trials = asked != nullptr ? std::stoi(asked) : 1500;
  Engine engine;
  int answered = 0;
  for (int seed = 0; seed < trials; ++seed) {
    test::Dice dice(seed);
    const SplitData data(dice);
    const naive::Pattern pattern = naive::Maker(dice).pattern(dice.between(1, 4));
    const std::string text = join("SELECT ?v0 ?v1 ?v2 ?v3 {", pattern.text, '}');
    const auto request = compile_query(text);
    ASSERT_TRUE(request) << text << to_string(request.diagnostics());
    const std::array stores{&data.stores.front(), &data.stores.back()};
    ASSERT_EQ(engine.query(*request, Dataset{stores, data.is_union}), Outcome::done) << text;
    naive::Rows expected = pattern.meaning(data.graphs, 0);
    std::ranges::sort(expected);
    ASSERT_EQ(sorted_rows(engine), expected)
        << "seed " << seed << ": " << text << '\n'
        << write_store(*stores[0], Syntax::nquads) << write_store(*stores[1], Syntax::nquads);
    answered += expected.empty() ? 0 : 1;
  }
  EXPECT_GT(answered, trials / 3);
}

TEST(Algebra, AnAnswerChangesOnlyWithItsStamp) {
  Engine engine;
  int kept = 0;
  for (int seed = 0; seed < 300; ++seed) {
    test::Dice dice(seed);
    SplitData data(dice);
    const std::string text =
        join("SELECT ?v0 ?v1 ?v2 ?v3 {", naive::Maker(dice).pattern(2).text, '}');
    const Request request = *compile_query(text);
    const std::array<const Store*, 1> stores{data.stores.data()};
    const Dataset dataset{stores, data.is_union};
    const std::uint64_t stamp = request.stamp(dataset);
    ASSERT_EQ(engine.query(request, dataset), Outcome::done);
    const naive::Rows before = sorted_rows(engine);
    data.stores[0].erase_all({no_term, id_of(iri(join("x:", dice.between(1, 3))))});
    if (request.stamp(dataset) != stamp) continue;
    ASSERT_EQ(engine.query(request, dataset), Outcome::done);
    ASSERT_EQ(sorted_rows(engine), before) << text;
    ++kept;
  }
  EXPECT_GT(kept, 30);
}

}  // namespace
}  // namespace wits::rdf
