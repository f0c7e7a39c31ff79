#include "fuzz/target.hpp"
#include "rdf/store/writer.hpp"

namespace wits::fuzz {
namespace {

/// The input is tried as each syntax, and as a saved store.
void read_rdf(std::string_view input) {
  for (const rdf::Syntax syntax :
       {rdf::Syntax::turtle, rdf::Syntax::trig, rdf::Syntax::ntriples, rdf::Syntax::nquads}) {
    const rdf::ReadOptions options{.syntax = syntax, .base = "http://example.org/a/b"};
    if (!accepted(rdf::read_document(input, options))) continue;
    rdf::Store store;
    if (!read_into(store, input, options).ok()) continue;
    const std::string text = write_store(store, rdf::Syntax::trig);
    rdf::Store again;
    const Diagnostics problems = read_into(again, text, {.syntax = rdf::Syntax::trig});
    require(problems.ok() && again.size() == store.size(), "what is written reads back",
            text + to_string(problems));
  }
  rdf::Store loaded;
  if (!loaded.load(std::as_bytes(std::span(input)))) return;
  loaded.erase_all({});
  require(loaded.empty() && loaded.hash() == 0, "a loaded store is sound");
}

Texts rdf_seeds() {
  const std::string trig =
      "@base <../c> . PREFIX e: <#>\ne:g { <s> a ( 1 2.0 -3e1 true ) ; e:p [ e:q '''a\\n\"'''@en, "
      "_:b1 ] }";
  rdf::Store store;
  read_into(store, trig, {.syntax = rdf::Syntax::trig, .base = "http://example.org/"});
  std::vector<std::byte> bytes;
  store.save(bytes);
  return Texts{trig, write_store(store, rdf::Syntax::nquads),
               std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size())} +
         manual_blocks("turtle");
}

}  // namespace

const Registered rdf_target(
    {.name = "rdf", .run = read_rdf, .seeds = rdf_seeds, .pages = {"sparql.md"}});

}  // namespace wits::fuzz
