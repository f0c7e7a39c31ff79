#include "asp/thinking.hpp"
#include "support/folder.hpp"
#include "support/shared.hpp"

namespace wits::asp {
namespace {

TEST(AspSources, IncludesAreReadOnceAndNeedNoFileAfterwards) {
  std::vector<Source> sources;
  {
    const test::Folder folder;
    folder.write("parts/b.asp", "b. #include \"../c.asp\". #include \"../a.asp\".");
    folder.write("c.asp", "c. % #include \"missing.asp\".");
    const auto read =
        read_sources(std::array{folder.write("a.asp", "#include % why\n\"parts\\\\b.asp\". a.")});
    ASSERT_TRUE(read) << to_string(read.diagnostics());
    sources = *read;
  }
  EXPECT_EQ(sources.size(), 3);
  EXPECT_EQ(spelt(Solver().solve({.program = *Program::compile(sources), .show = Show::shown})),
            "a b c ");
}

TEST(AspSources, AnIncludeCannotLeaveTheFolder) {
  const test::Folder folder;
  const std::string outside = folder.write("rules-other/secret.asp", "secret.");
  folder.write("rules/a.asp", "");
  std::filesystem::create_symlink(outside, folder.path("rules/link.asp"));
  std::filesystem::create_directory_symlink(folder.path("rules-other"), folder.path("rules/door"));
  for (const std::string& name : std::vector<std::string>{"../rules-other/secret.asp", outside,
                                                          "link.asp", "door/secret.asp"}) {
    const auto read =
        read_sources(std::array{folder.write("rules/a.asp", join("#include \"", name, "\"."))});
    EXPECT_FALSE(read) << name;
    EXPECT_THAT(to_string(read.diagnostics()),
                testing::HasSubstr("a.asp:1:10: #include cannot leave"));
  }
}

TEST(AspSources, AMissingIncludeIsReportedWhereItIsNamed) {
  const test::Folder folder;
  const auto read = read_sources(std::array{folder.write("a.asp", "\n#include \"b.asp\".")});
  EXPECT_THAT(to_string(read.diagnostics()), testing::ContainsRegex("a.asp:2:10: .*cannot read"));
}

TEST(AspSources, RealEncodingsLoadExceptTheDocumentation) {
  const auto root = test::shared_path("corpus/asp/real");
  if (!exists(root)) GTEST_SKIP();
  Solver solver;
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() != ".asp") continue;
    ++files;
    const auto program = Program::compile(*read_sources(std::array{entry.path().string()}));
    ASSERT_TRUE(program) << to_string(program.diagnostics());
    const Answer answer = solver.solve({*program});
    const bool is_documentation = entry.path().filename() == "interface.asp";
    EXPECT_EQ(answer.outcome == Outcome::error, is_documentation) << entry.path() << spelt(answer);
    EXPECT_EQ(solver.check(*program).ok(), !is_documentation) << entry.path();
  }
  EXPECT_GT(files, 40);
}

}  // namespace
}  // namespace wits::asp
