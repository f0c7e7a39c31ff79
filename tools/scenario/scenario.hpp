#pragma once

#include <memory>

#include "wits/actions.hpp"
#include "wits/host.hpp"

/// A designer's tests of a brain, from a `.test.yaml` file. The brain is loaded and run through the
/// public API alone, so they work for every technique.
namespace wits::scenario {

/// The ticks that all the tests of one file may take.
inline constexpr std::uint64_t max_ticks = 2'000'000;

struct Verdict {
  std::string name;
  Location where;
  /// What differed in the first step that failed; empty if the test passed.
  std::vector<Diagnostic> differences;
};

struct Suite;

class Scenario {
 public:
  /// `stock` are actions that the brain may use without declaring them, such as the stage's.
  static Result<Scenario> load(const std::string& path, const Actions& stock = {},
                               const ReadFile& read = read_file);

  /// Runs each test from a fresh start.
  std::vector<Verdict> run();

 private:
  std::shared_ptr<Suite> suite_;
};

}  // namespace wits::scenario
