#include <gtest/gtest.h>

#include "rdf/sparql/engine.hpp"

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

}  // namespace
}  // namespace wits::rdf
