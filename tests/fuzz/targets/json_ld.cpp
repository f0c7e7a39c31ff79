#include "rdf/store/json_ld.hpp"

#include "fuzz/target.hpp"

namespace wits::fuzz {
namespace {

void read_and_write(std::string_view input) {
  rdf::Store store;
  const Diagnostics problems = rdf::read_json_ld(store, input, {.base = "http://example.org/"});
  check_problems(problems.ok(), problems);
  require(problems.ok() || store.empty(), "a refused document adds nothing");
  rdf::Store again;
  require(rdf::read_json_ld(again, rdf::write_json_ld(store), {}).ok(),
          "what is written can be read");
}

}  // namespace

const Registered json_ld_target({
    .name = "json_ld",
    .run = read_and_write,
    .seeds =
        [] {
          return Texts{
              R"({"@context": {"@vocab": "urn:", "e": "http://e.org/", "on": {"@type": "@id"},
                                        "row": {"@container": "@list"}},
            "@graph": [{"@id": "e:a", "@type": "Block", "on": "_:b", "row": [1, 2.5, true, null],
                        "name": {"@value": "x", "@language": "de"}, "part": {"@set": [{"size": 1}]}}]})"};
        },
    .pages = {"ajan.md"},
});

}  // namespace wits::fuzz
