#include "fuzz/target.hpp"
#include "rules/dialect/tokens.hpp"

namespace wits::fuzz {
namespace {

void rewrite_asp(std::string_view input) {
  const Bundle files(input, "rules.asp");
  const auto sources = asp::read_sources(std::span(files.paths).first(1), files.read);
  if (!accepted(sources)) return;
  const auto program = asp::Program::compile(*sources);
  if (!accepted(program)) return;
  check_problems(true, (*program)->warn_of_unsupplied({}));

  const asp::Source rewritten{{}, (*program)->text()};
  Diagnostics problems;
  asp::Scanner scanner(rewritten, problems);
  for (asp::Token token = scanner.next(); token.kind != asp::Word::end; token = scanner.next()) {
    require(!token.text.starts_with("#script") && !token.text.starts_with("#include"),
            "clingo is given no script and no file name", rewritten.text);
  }
  require(problems.ok(), "the rewritten text has only clingo's words", rewritten.text);
  for (std::uint32_t line = 0; line < 8; ++line) {
    require((*program)->locate(line, 3 * line).file != nullptr, "every place lies in a file");
  }
}

Texts asp_seeds() { return sample_files(".asp") + manual_blocks("prolog"); }

}  // namespace

const Registered asp_target(
    {.name = "asp", .run = rewrite_asp, .seeds = asp_seeds, .pages = {"asp.md"}});

}  // namespace wits::fuzz
