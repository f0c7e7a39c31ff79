#include "rdf/store/reader.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "rdf/store/writer.hpp"

namespace wits::rdf {
namespace {

using testing::HasSubstr;

std::string reread(std::string_view text, Syntax syntax = Syntax::trig) {
  Store store;
  const Diagnostics problems =
      read_into(store, text, {.syntax = syntax, .start = in_file("f"), .base = "http://e/d/f"});
  return problems.ok() ? write_store(store, Syntax::nquads) : to_string(problems);
}

TEST(RdfReader, ReadsTrig) {
  EXPECT_EQ(reread("\xEF\xBB\xBF@prefix : <x:> .\r\n:s :p 1.\r\n:g { <../a/./b> a 'é'@fr, 2.50 }"),
            "<x:s> <x:p> \"1\"^^<http://www.w3.org/2001/XMLSchema#integer> .\n"
            "<http://e/a/b> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> \"é\"@fr <x:g> .\n"
            "<http://e/a/b> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> "
            "\"2.50\"^^<http://www.w3.org/2001/XMLSchema#decimal> <x:g> .\n");
  for (const Syntax syntax : {Syntax::turtle, Syntax::trig, Syntax::ntriples, Syntax::nquads}) {
    EXPECT_EQ(reread("", syntax), "");
    EXPECT_EQ(reread("# nothing", syntax), "");
    EXPECT_EQ(reread("\r\n<x:s> <x:p> \"1\" . # one\r\n\r\n", syntax), "<x:s> <x:p> \"1\" .\n");
  }
}

TEST(RdfReader, KeepsBlankNodesApart) {
  Store store;
  const std::string_view text = "_:B1 <x:p> 1 . _:b1 <x:p> 1 . _:ub1 <x:p> 1 . [] <x:p> 1 .";
  ASSERT_TRUE(read_into(store, text, {}).ok());
  ASSERT_TRUE(read_into(store, text, {}).ok());
  EXPECT_EQ(store.size(), 8U);
}

TEST(RdfReader, TellsWhereObjectsAre) {
  const auto document = read_document(
      "@prefix : <x:> .\n:s :p \"\"\"a\n\"b\"\"\"^^:t ;\n   :q [ :r 'é'@fr, <x:o> ] .", {});
  ASSERT_TRUE(document) << to_string(document.diagnostics());
  std::string places;
  for (const Statement& statement : document->statements) {
    places += join(statement.where.line, ':', statement.where.column, '/',
                   statement.text_start.column, ' ');
  }
  EXPECT_EQ(places, "2:7/10 4:7/7 4:12/13 4:20/20 ");
  EXPECT_EQ(document->prefixes.at(0).iri, "x:");
}

TEST(RdfReader, ExplainsSlips) {
  EXPECT_THAT(reread("<x:s> <x:p> “hi” ."), AllOf(HasSubstr("f:1:13:"), HasSubstr("curly quotes")));
  for (const std::string object :
       {"_:ab“", "<x:a b>", "<x:a{b>", "<x:a\\u0020>", "'abc\\U00110000'"}) {
    EXPECT_THAT(reread("<x:s> <x:p> " + object + " ."), HasSubstr("f:1:17:")) << object;
  }
  EXPECT_THAT(reread("<x:s> <x:p> 'hi .\n"), HasSubstr("close the string"));
  EXPECT_THAT(reread("<x:s> <x:p> <a b> ."), HasSubstr("close the IRI"));
  EXPECT_THAT(reread("<x:s> <x:p> http://e/x ."), HasSubstr("angle brackets"));
  EXPECT_THAT(reread("http://e/x <x:p> 1 ."), HasSubstr("angle brackets"));
  EXPECT_THAT(reread("@prefix e: http://e/ ."), HasSubstr("angle brackets"));
  EXPECT_THAT(reread("@prefix mosim: <x:> .\n<x:s> mosin:p 1 ."),
              HasSubstr("f:2:7: the prefix 'mosin' is not declared; did you mean 'mosim'?"));
  EXPECT_THAT(reread("<x:s> <x:p> \"\xE9\" ."), HasSubstr("f:1:14: this is not UTF-8"));
  EXPECT_THAT(reread("<x:s> <x:p> .\n<x:s> <x:p> 1 .\n<x:s> 1 1 .\n"),
              AllOf(HasSubstr("f:1:13"), HasSubstr("f:3:7")));
  for (const std::string_view cut : {"<x:s>", "<x:s> <x:p> 1", "<x:s> <x:p> 'a", "{", "}", "<x"}) {
    EXPECT_THAT(reread(cut), HasSubstr("f:1:")) << cut;
    EXPECT_THAT(reread(cut, Syntax::nquads), HasSubstr("f:1:")) << cut;
  }
}

TEST(RdfReader, RefusesDeepNesting) {
  EXPECT_THAT(reread("<x:s> <x:p> " + std::string(100000, '(')), HasSubstr("limit of 128"));
}

TEST(RdfReader, ChangesNothingOnAnError) {
  Store store;
  ASSERT_TRUE(read_into(store, "<x:s> <x:p> 1 .", {}).ok());
  const std::uint64_t before = store.hash();
  EXPECT_FALSE(read_into(store, "<x:s> <x:p> 1, 2, 3 . oops", {}).ok());
  EXPECT_EQ(store.hash(), before);
}

TEST(RdfReader, ResolvesAsTheRfcDoes) {
  for (const auto& [reference, expected] :
       std::vector<std::pair<std::string, std::string>>{{"g", "http://a/b/c/g"},
                                                        {"//g", "http://g"},
                                                        {"?y", "http://a/b/c/d;p?y"},
                                                        {"#s", "http://a/b/c/d;p?q#s"},
                                                        {"", "http://a/b/c/d;p?q"},
                                                        {"..", "http://a/b/"},
                                                        {"../../../g", "http://a/g"},
                                                        {"g/../h", "http://a/b/c/h"},
                                                        {"./g/.", "http://a/b/c/g/"}}) {
    EXPECT_EQ(resolve_iri(reference, "http://a/b/c/d;p?q"), expected);
  }
}

TEST(RdfWriter, WritesWhatReadsBack) {
  Store store;
  const std::string text = std::string("\"\\\n\r\t\x01 é>") + '\0';
  store.insert({iri("x:s"), iri(rdf_type), literal(text, "x:t")});
  store.insert({iri("x:s"), iri("x:p.q"), tagged(text, "en-GB")});
  store.insert({iri("x:s"), iri("x:p"), iri("x:"), iri("x:g")});
  const std::array prefixes{Prefix{"e", "x:"}};
  for (const Syntax syntax : {Syntax::turtle, Syntax::trig, Syntax::ntriples, Syntax::nquads}) {
    Store expected;
    const bool has_graphs = syntax == Syntax::trig || syntax == Syntax::nquads;
    expected.insert_all(store, has_graphs ? std::nullopt : std::optional(Term{}));
    EXPECT_EQ(reread(write_store(store, syntax, prefixes), syntax),
              write_store(expected, Syntax::nquads));
  }
}

}  // namespace
}  // namespace wits::rdf
