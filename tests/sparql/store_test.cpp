#include "rdf/store/store.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/text.hpp"
#include "rdf/store/writer.hpp"
#include "support/counting_memory.hpp"
#include "support/dice.hpp"

namespace wits::rdf {
namespace {

const std::vector<OwnedTerm>& some_nodes() {
  static const std::vector<OwnedTerm> nodes{iri("x:a"), iri("x:b"),  iri("x:c"),
                                            iri("x:d"), blank("n1"), blank("b0123456789abcde")};
  return nodes;
}

/// Its object's text lies in `room`.
Quad random_quad(test::Dice& dice, std::string& room) {
  const auto node = [&](int among) { return some_nodes()[dice.below(among)].view(); };
  room = join(dice.below(12));
  const std::array objects{node(6),
                           node(6),
                           literal(room),
                           literal(room, xsd_integer),
                           literal(room, "x:type"),
                           tagged(room, "en")};
  return {node(6), node(3), dice.pick(objects), dice.one_in(2) ? Term{} : node(3)};
}

void churn(Store& store, test::Dice& dice, int steps) {
  std::string room;
  for (int step = 0; step < steps; ++step) {
    const Quad quad = random_quad(dice, room);
    dice.one_in(2) ? void(store.erase(quad)) : void(store.insert(quad));
  }
}

QuadIds random_pattern(test::Dice& dice) {
  std::string room;
  QuadIds pattern = ids_of(random_quad(dice, room));
  for (TermId& id : pattern) id = dice.one_in(2) ? no_term : id;
  return pattern;
}

std::vector<QuadIds> matches_in(const Store& store, const QuadIds& pattern) {
  std::vector<QuadIds> found;
  store.for_each(pattern, [&](const Quad& quad) { found.push_back(ids_of(quad)); });
  return found;
}

TEST(Terms, KeepTheirSpelling) {
  std::set<TermId> ids;
  Store store;
  for (const std::string_view datatype : {xsd_integer, xsd_decimal, xsd_double, xsd_boolean}) {
    for (const std::string_view text :
         {"1", "01", "+1", "1.0", "1.00", "1.", ".1", "0.1", "-0", "0", "-0.05", "1e0", "", "-",
          "true", "999999999999999", "1000000000000000", "0.000000000000001"}) {
      const Term term = literal(text, datatype);
      EXPECT_TRUE(ids.insert(id_of(term)).second) << to_string(term);
      store.insert({iri("x:s"), iri("x:p"), term});
      TermRoom room;
      EXPECT_EQ(to_string(store.term(id_of(term), room)), to_string(term));
    }
  }
}

TEST(Terms, AreEqualWhereRdfSaysSo) {
  EXPECT_EQ(id_of(literal("a")), id_of(Term{TermKind::literal, "a", xsd_string}));
  EXPECT_EQ(id_of(tagged("a", "en-GB")), id_of(tagged("a", "EN-gb")));
  EXPECT_NE(id_of(literal("x:a")), id_of(iri("x:a")));
}

TEST(Terms, SpellNumbersShortly) {
  TermRoom room;
  EXPECT_EQ(double_term(2, room).text, "2.0");
  EXPECT_EQ(double_term(-0.25, room).text, "-0.25");
  EXPECT_EQ(double_term(1e30, room).text, "1.0E30");
  EXPECT_EQ(double_term(1.5e-9, room).text, "1.5E-9");
  EXPECT_EQ(float_term(0.1F, room).text, "0.1");
  EXPECT_EQ(number_of(literal("+07", "http://www.w3.org/2001/XMLSchema#byte")), 7);
  EXPECT_EQ(number_of(literal("700", "http://www.w3.org/2001/XMLSchema#byte")), std::nullopt);
}

TEST(Store, AgreesWithASet) {
  for (int seed = 0; seed < 10; ++seed) {
    test::Dice dice(seed);
    Store store;
    std::set<QuadIds> model;
    std::string room;
    for (int step = 0; step < 1000; ++step) {
      const Quad quad = random_quad(dice, room);
      const QuadIds pattern = random_pattern(dice);
      const auto is_match = [&](const QuadIds& ids) { return Store::matches(ids, pattern); };
      if (dice.one_in(40)) {
        ASSERT_EQ(store.erase_all(pattern), std::erase_if(model, is_match));
      } else if (dice.one_in(3)) {
        ASSERT_EQ(store.erase(quad), model.erase(ids_of(quad)) == 1);
      } else {
        ASSERT_EQ(store.insert(quad) == Store::Insertion::added, model.insert(ids_of(quad)).second);
      }
      std::vector<QuadIds> expected;
      std::ranges::copy_if(model, std::back_inserter(expected), is_match);
      std::vector<QuadIds> found = matches_in(store, pattern);
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);
    }
    store.erase_all({});
    EXPECT_EQ(store.hash(), 0U);
  }
}

TEST(Store, RefusesWhatIsNoStatement) {
  Store store;
  EXPECT_EQ(store.insert({literal("s"), iri("x:p"), iri("x:o")}), Store::Insertion::refused);
  EXPECT_EQ(store.insert({iri("x:s"), blank("p"), iri("x:o")}), Store::Insertion::refused);
  EXPECT_EQ(store.insert({iri("x:s"), iri("x:p"), Term{}}), Store::Insertion::refused);
  EXPECT_EQ(store.bytes(), 0U);
}

TEST(Store, TakesItsOwnTexts) {
  Store store;
  const std::string text(5000, 'x');
  store.insert({iri("x:s"), iri("x:p"), literal(text)});
  TermRoom room;
  const std::string_view own = store.term(id_of(literal(text)), room).text;
  store.insert({iri(own), iri("x:p"), literal(own.substr(1))});
  EXPECT_TRUE(store.contains(Quad{iri(text), iri("x:p"), literal(text.substr(1))}));
}

TEST(Store, GoesOnAlikeAfterASave) {
  for (int seed = 0; seed < 10; ++seed) {
    test::Dice dice(seed);
    Store store;
    churn(store, dice, 800);
    std::vector<std::byte> bytes;
    store.save(bytes);
    Store loaded;
    ASSERT_TRUE(loaded.load(bytes));
    test::Dice same = dice;
    churn(store, dice, 100);
    churn(loaded, same, 100);
    EXPECT_EQ(loaded.hash(), store.hash());
    for (int trial = 0; trial < 100; ++trial) {
      const QuadIds pattern = random_pattern(dice);
      ASSERT_EQ(matches_in(loaded, pattern), matches_in(store, pattern));
    }
    std::vector<std::byte> again;
    store.save(bytes = {});
    loaded.save(again);
    EXPECT_EQ(again, bytes);
  }
}

TEST(Store, StaysSoundWhateverItLoads) {
  test::Dice dice(1);
  Store store;
  churn(store, dice, 30);
  std::vector<std::byte> bytes;
  store.save(bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(store.load(std::span(bytes).first(size)));
    std::vector<std::byte> damaged = bytes;
    damaged[size] = static_cast<std::byte>(dice.below(dice.one_in(2) ? 8 : 256));
    const bool is_loaded = store.load(damaged);
    EXPECT_EQ(store.empty(), !is_loaded);
    for (const QuadIds& ids : matches_in(store, {})) EXPECT_TRUE(store.erase(ids));
    EXPECT_EQ(store.hash(), 0U);
  }
}

TEST(Store, CatchesUpWithAnotherThatDiffersOnlyInOrderOrSpelling) {
  const auto saved = [](const Store& store) {
    std::vector<std::byte> bytes;
    store.save(bytes);
    return bytes;
  };
  Store copy;
  for (const char* text : {":a :n 1, 'b'@en .", ":a :n 'b'@en, 1 .", ":a :n 'b'@EN, 1 .", ""}) {
    const Store original = store_of(text);
    copy.catch_up_with(original);
    EXPECT_EQ(saved(copy), saved(original)) << text;
  }
  test::Dice dice(1);
  Store original;
  for (int round = 0; round < 100; ++round) {
    churn(original, dice, round % 3);
    if (round % 10 == 9) {
      ASSERT_TRUE(original.load(saved(original)));
    }
    copy.catch_up_with(original);
    ASSERT_EQ(saved(copy), saved(original));
  }
}

TEST(Store, ReusesItsRoom) {
  test::CountingMemory memory;
  Store store(&memory);
  Store snapshot(&memory);
  EXPECT_EQ(memory.allocations, 0);
  int warm = 0;
  for (int step = 1000; step < 9000; ++step) {
    store.erase_all({no_term, id_of(iri("x:says")), no_term, no_term});
    store.insert({iri("x:me"), iri("x:says"), literal(join("word ", step))});
    snapshot = store;
    if (step == 1100) warm = memory.allocations;
  }
  EXPECT_EQ(memory.allocations, warm);
  EXPECT_EQ(write_store(snapshot, Syntax::nquads), "<x:me> <x:says> \"word 8999\" .\n");
}

}  // namespace
}  // namespace wits::rdf
