#include "scenario/scenario.hpp"

#include "fuzz/target.hpp"

namespace wits::fuzz {
namespace {

void run_scenario(std::string_view input) {
  const Bundle files(input, "input.test.yaml");
  Result<scenario::Scenario> tests = scenario::Scenario::load(files.paths.front(), {}, files.read);
  // A long test is slow by rights.
  if (accepted(tests) && tests->ticks() <= 2000) tests->run();
}

}  // namespace

const Registered scenario_target({
    .name = "scenario",
    .run = run_scenario,
    .seeds = [] { return sample_files(".test.yaml") + manual_blocks("yaml scenario"); },
    .pages = {"testing.md"},
});

}  // namespace wits::fuzz
