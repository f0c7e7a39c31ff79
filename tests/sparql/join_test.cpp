#include "sparql/rig.hpp"

namespace wits::rdf {
namespace {

TEST(Join, PatternsOnBothSidesOfAnExistsKeepTheirOrderApartFromIts) {
  Store store;
  ASSERT_TRUE(read_into(store,
                        "<x:b> <x:needs> 1, 2 . <x:f> <x:is> 1 . <x:s> <x:is> 2 . <x:t> <x:is> 3 .",
                        {})
                  .ok());
  const auto request = compile_query(
      "SELECT * { <x:b> <x:needs> ?n FILTER NOT EXISTS { ?o <x:has> ?n } ?part <x:is> ?n }");
  Engine engine;
  ASSERT_EQ(engine.query(*request, store), Outcome::done);
  EXPECT_EQ(engine.size(), 2U);
}

TEST(Join, FollowsALongChainAndTakesItsBindingsBack) {
  std::string data = ":start :at :n0, :n1 . :n3 :next :dead_end .";
  std::string chain;
  for (int at = 0; at < 21; ++at) data += join(":n", at, " :next :n", at + 1, " .");
  for (int at = 0; at < 20; ++at) chain += join("?v", at, " :next ?v", at + 1, " .");
  EXPECT_EQ(
      answer_to(join("SELECT ?v20 { :start :at ?v0 . ", chain, "} ORDER BY ?v20"), store_of(data)),
      "x:n20; x:n21");
}

TEST(Join, ATripleThatSeveralStoresAndGraphsHoldMatchesOnce) {
  const Store one = store_of(":a :p 1 . :g { :a :p 1 ; :q 2 }");
  const Store other = store_of(":h { :a :p 1 ; :q 2 }");
  const std::array stores{&one, &other};
  Engine engine;
  const auto rows = [&](std::string_view pattern, bool is_union) {
    const Request request = request_of(join("SELECT * { ", pattern, " }"));
    EXPECT_EQ(engine.query(request, {stores, is_union}), Outcome::done);
    return engine.size();
  };
  for (const char* pattern : {":a :p 1", ":a :p ?o", ":a :q ?o", "?s :q 2"}) {
    EXPECT_EQ(rows(pattern, true), 1U) << pattern;
  }
  EXPECT_EQ(rows(":a :q 2", false), 0U);
  EXPECT_EQ(rows("GRAPH ?g { :a :p 1 }", false), 2U);
}

}  // namespace
}  // namespace wits::rdf
