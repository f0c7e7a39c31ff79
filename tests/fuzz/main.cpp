// libFuzzer's entry points. It ignores flags with two dashes, which leaves those to this program.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <span>

#include "fuzz/target.hpp"

namespace wits::fuzz {
namespace {

constexpr std::size_t longest_dictionary_word = 64;

std::map<std::string_view, Target>& targets() {
  static std::map<std::string_view, Target> all;
  return all;
}

const Target* chosen = nullptr;

std::string_view flag(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

/// Gives the flag that makes libFuzzer read them.
std::string write_seeds(const std::filesystem::path& folder) {
  const Texts seeds = chosen->seeds();
  require(!seeds.empty(), "a target has seeds");
  std::filesystem::create_directories(folder / "seeds");
  std::ofstream list(folder / "seeds.txt");
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const std::filesystem::path path = folder / "seeds" / std::to_string(i);
    std::ofstream(path, std::ios::binary) << seeds[i];
    list << (i == 0 ? "" : ",") << path.string();
  }
  return "-seed_inputs=@" + (folder / "seeds.txt").string();
}

/// Gives the flag that makes libFuzzer read it.
std::string write_dictionary(const std::filesystem::path& folder) {
  // Numbers at the edges of their types suit every format.
  std::set<std::string> words{"2147483647", "-2147483648", "4294967296", "65536",
                              "1e38",       "1e308",       "1e-320",     "0/0"};
  for (const std::string_view page : chosen->pages) {
    for (const std::string& code : manual_code(page)) words.insert(code);
  }
  std::ofstream file(folder / "dictionary");
  for (const std::string& word : words) {
    if (word.size() <= longest_dictionary_word) file << std::quoted(word) << '\n';
  }
  return "-dict=" + (folder / "dictionary").string();
}

void start(int& count, char**& values) {
  static std::vector<char*> arguments(values, values + count);
  const auto found = targets().find(flag(arguments, "--target="));
  if (found == targets().end()) {
    std::cerr << "usage: wits-fuzz --target=NAME [--work=FOLDER] [libFuzzer's arguments]\ntargets:";
    for (const auto& [name, target] : targets()) std::cerr << ' ' << name;
    std::cerr << '\n';
    std::exit(2);
  }
  chosen = &found->second;
  const std::filesystem::path folder = flag(arguments, "--work=");
  if (folder.empty()) return;
  // Unoptimised code has so many features that the entropic schedule takes two thirds of the time.
  static Texts added{write_seeds(folder), write_dictionary(folder), "-entropic=0",
                     "-artifact_prefix=" + (folder / "").string()};
  for (std::string& argument : added) arguments.insert(arguments.begin() + 1, argument.data());
  count = static_cast<int>(arguments.size());
  values = arguments.data();
}

}  // namespace

Registered::Registered(Target target) { targets().emplace(target.name, std::move(target)); }

void require(bool holds, std::string_view claim, std::string_view details) {
  if (holds) return;
  std::cerr << "NOT TRUE: " << claim << '\n' << details << '\n';
  std::abort();
}

void check_problems(bool accepted, const Diagnostics& problems) {
  require(accepted == problems.ok(), "there is an error if and only if the input is refused",
          to_string(problems));
  for (const Diagnostic& problem : problems) {
    require(!problem.message.empty(), "a problem has a cause", to_string(problem));
  }
}

}  // namespace wits::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
  wits::fuzz::start(*count, *values);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  wits::fuzz::chosen->run({bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
