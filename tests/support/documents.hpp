#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "wits/host.hpp"

namespace wits::test {

using Files = std::map<std::string, std::string>;

/// Reads from memory.
inline ReadFile reader_of(Files files) {
  return [all = std::move(files)](const std::string& path) -> Result<std::string> {
    if (const auto found = all.find(path); found != all.end()) return found->second;
    Diagnostics problems;
    problems.error(in_file(path), "cannot read the file");
    return problems;
  };
}

/// README.md and the pages under docs/.
inline std::vector<std::filesystem::path> manual_pages() {
  std::vector<std::filesystem::path> pages{WITS_SOURCE_DIR "/README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(WITS_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

/// A fenced `yaml` block that starts with `wits: 1`. Its fence may add a word: the kind of file
/// (`scene`, `scenario`), or a brain's file name, by which the page's other blocks refer to it.
struct Example {
  std::string page;
  std::string word;
  std::string text;  ///< After blank lines, so that its lines have the page's numbers.
};

inline std::vector<Example> manual_examples() {
  std::vector<Example> examples;
  for (const std::filesystem::path& page : manual_pages()) {
    std::ifstream lines(page);
    std::size_t number = 0;
    for (std::string fence; std::getline(lines, fence);) {
      ++number;
      if (!fence.starts_with("```yaml")) continue;
      Example example{page.filename(), fence.substr(std::min<std::size_t>(8, fence.size())),
                      std::string(number, '\n')};
      const std::size_t start = number;
      for (std::string line; ++number, std::getline(lines, line) && line != "```";) {
        example.text += line + '\n';
      }
      if (example.text.compare(start, 7, "wits: 1") == 0) examples.push_back(std::move(example));
    }
  }
  return examples;
}

/// The named blocks of a page.
inline Files files_of_page(const std::string& page) {
  Files files;
  for (const Example& example : manual_examples()) {
    if (example.page == page && example.word.ends_with(".yaml")) files[example.word] = example.text;
  }
  return files;
}

}  // namespace wits::test
