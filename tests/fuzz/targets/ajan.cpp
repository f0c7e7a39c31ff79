#include "formats/ajan/reader.hpp"
#include "fuzz/target.hpp"

namespace wits::fuzz {
namespace {

void read_ajan(std::string_view input) {
  const Bundle files(input, "input.trig");
  const Diagnostics problems = ajan::check_ajan_file(files.paths.front(), files.paths, files.read);
  check_problems(problems.ok(), problems);
  exercise_brain(files);
}

Texts ajan_seeds() {
  Texts seeds = sample_files(".ttl") + manual_blocks("turtle");
  // The template and its trees as one file.
  seeds.push_back(*read_file(WITS_SOURCE_DIR "/tests/ajan/courier/agents.ttl") +
                  *read_file(WITS_SOURCE_DIR "/tests/ajan/courier/trees.ttl"));
  return seeds;
}

}  // namespace

const Registered ajan_target(
    {.name = "ajan", .run = read_ajan, .seeds = ajan_seeds, .pages = {"ajan.md"}});

}  // namespace wits::fuzz
