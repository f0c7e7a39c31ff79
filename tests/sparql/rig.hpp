#pragma once

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "rdf/sparql/results.hpp"
#include "rdf/store/writer.hpp"

namespace wits::rdf {

inline const std::array test_prefixes{Prefix{"", "x:"}, Prefix{"xsd", std::string(xsd_namespace)}};

inline Store store_of(std::string_view trig) {
  Store store;
  const Diagnostics problems =
      read_into(store, trig, {.syntax = Syntax::trig, .prefixes = test_prefixes});
  EXPECT_TRUE(problems.ok()) << to_string(problems);
  return store;
}

inline Request request_of(std::string_view text) {
  const auto request = compile_request(text, {.prefixes = test_prefixes});
  EXPECT_TRUE(request) << to_string(request.diagnostics());
  return request ? *request : *compile_query("ASK {}");
}

/// The rows, as `a b; c d`, with `-` for unbound; or the error.
inline std::string answer_to(std::string_view query, const Store& store = Store(),
                             const RunOptions& options = {}) {
  const Request request = request_of(query);
  Engine engine;
  if (engine.query(request, store, options) != Outcome::done) return engine.error().message;
  std::string text;
  for (const auto& row : engine.solutions().rows) {
    for (const OwnedTerm& cell : row) {
      text += join(&cell != row.data() ? " "
                   : text.empty()      ? ""
                                       : "; ",
                   cell.view() ? cell.text : "-");
    }
  }
  return text;
}

inline std::string many(std::string_view text, int times) {
  std::string all;
  for (int count = 0; count < times; ++count) all += text;
  return all;
}

}  // namespace wits::rdf
