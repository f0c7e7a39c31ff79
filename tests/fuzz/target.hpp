#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wits/builder.hpp"
#include "wits/host.hpp"

/// A fuzz target is one file, `targets/NAME.cpp`, that defines a `Registered`. See docs/fuzzing.md.
namespace wits::fuzz {

using Texts = std::vector<std::string>;

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  /// The inputs to start from.
  Texts (*seeds)();
  /// The pages under docs/ whose `code` makes the dictionary.
  std::vector<std::string_view> pages;
};

struct Registered {
  explicit Registered(Target target);
};

/// An input as one or more files, each of which begins with a line `==> path <==`. Any other path
/// is looked up among the repository's samples, never on the disk.
struct Bundle {
  /// A first file without such a line is called `first_path`.
  Bundle(std::string_view input, std::string first_path);

  Texts paths;
  ReadFile read;
};

/// One file of a Bundle. Join several to make a seed.
std::string bundled(std::string_view path, std::string_view text);
/// The repository's sample files whose paths end in `suffix`, each `bundled`.
Texts sample_files(std::string_view suffix);
/// The manual's blocks whose fence is ```` ```language ````; give its further word too, if any.
Texts manual_blocks(std::string_view language);
/// What a page under docs/ writes between backticks.
Texts manual_code(std::string_view page);
Texts operator+(Texts some, const Texts& more);

/// Reports a finding unless `holds`.
void require(bool holds, std::string_view claim, std::string_view details = {});
/// Each refusal must have an error, and each problem a cause.
void check_problems(bool accepted, const Diagnostics& problems);

template <class T>
bool accepted(const Result<T>& result) {
  check_problems(static_cast<bool>(result), result.diagnostics());
  return static_cast<bool>(result);
}

/// Steps two agents for a few ticks, then again from a snapshot, which must give the same hash.
void step_brain(const Brain& brain);
/// Reads the bundle's first file as a brain, and steps, draws, writes and rereads it.
void exercise_brain(const Bundle& files);

}  // namespace wits::fuzz
