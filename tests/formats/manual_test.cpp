#include <gmock/gmock.h>

#include "formats/brain/syntax.hpp"
#include "support/documents.hpp"
#include "wits/load.hpp"

namespace wits::formats {
namespace {

TEST(Manual, EveryBrainLoadsWithoutAWarning) {
  int brains = 0;
  for (const test::Example& example : test::manual_examples()) {
    if (example.word == "scene" || example.word == "scenario") continue;
    test::Files files = test::files_of_page(example.page);
    files[example.page + ".yaml"] = example.text;
    EXPECT_EQ(
        to_string(load_brain(example.page + ".yaml", {}, test::reader_of(files)).diagnostics()),
        "");
    ++brains;
  }
  EXPECT_GT(brains, 0);
}

TEST(Manual, NamesEveryKindAndSection) {
  std::string manual;
  for (const auto& page : test::manual_pages()) {
    if (const Result<std::string> text = read_file(page)) manual += *text;
  }
  const auto mentions = [&](std::string_view name) {
    return manual.find("`" + std::string(name) + "`") != std::string::npos;
  };
  for (const detail::NodeKind* kind : brain_syntax().kinds)
    EXPECT_TRUE(mentions(kind->name)) << kind->name;
  for (const Section& section : brain_syntax().sections)
    EXPECT_TRUE(mentions(section.key)) << section.key;
}

}  // namespace
}  // namespace wits::formats
