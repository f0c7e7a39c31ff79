#pragma once

#include <memory>

#include "wits/builder.hpp"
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

/// What a brain's usual host, such as the stage, gives it: actions, keys and tags.
using HostOf = std::function<Result<BrainBuilder>(const std::string& brain_path)>;

struct Suite;

class Scenario {
 public:
  static Result<Scenario> load(const std::string& path, const HostOf& host = {},
                               const ReadFile& read = read_file);

  /// Of all tests together.
  [[nodiscard]] std::uint64_t ticks() const;
  /// Runs each test from a fresh start.
  std::vector<Verdict> run();

 private:
  std::shared_ptr<Suite> suite_;
};

}  // namespace wits::scenario
