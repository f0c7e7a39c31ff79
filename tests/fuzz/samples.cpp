#include <sstream>

#include "core/text.hpp"
#include "fuzz/target.hpp"
#include "support/documents.hpp"

namespace wits::fuzz {
namespace {

constexpr std::string_view header_start = "==> ";
constexpr std::string_view header_end = " <==\n";

/// By their paths in the repository.
const test::Files& samples() {
  static const test::Files all = [] {
    test::Files files;
    const std::filesystem::path root = WITS_SOURCE_DIR;
    for (const char* const folder : {"bench", "docs", "examples"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
        if (Result<std::string> text = read_file(entry.path())) {
          files.emplace(entry.path().lexically_relative(root), *std::move(text));
        }
      }
    }
    for (const test::Example& example : test::manual_examples()) {
      if (example.word.ends_with(".yaml")) files.emplace(example.word, example.text);
    }
    return files;
  }();
  return all;
}

}  // namespace

Bundle::Bundle(std::string_view input, std::string first_path) {
  test::Files files;
  std::string path = std::move(first_path);
  do {
    const std::size_t end = input.find(header_end);
    if (input.starts_with(header_start) && end != std::string_view::npos &&
        end >= header_start.size()) {
      path = input.substr(header_start.size(), end - header_start.size());
      input.remove_prefix(end + header_end.size());
    }
    const std::size_t next = input.find(join("\n", header_start));
    const std::string_view text = input.substr(0, next == std::string_view::npos ? next : next + 1);
    files.emplace(path, text);
    paths.push_back(path);
    input.remove_prefix(text.size());
  } while (!input.empty());
  read = [own = test::reader_of(std::move(files))](const std::string& wanted) {
    Result<std::string> text = own(wanted);
    const auto sample = samples().find(wanted);
    return text || sample == samples().end() ? text : sample->second;
  };
}

std::string bundled(std::string_view path, std::string_view text) {
  return join(header_start, path, header_end, text);
}

Texts sample_files(std::string_view suffix) {
  Texts found;
  for (const auto& [path, text] : samples()) {
    if (path.ends_with(suffix)) found.push_back(bundled(path, text));
  }
  return found;
}

Texts manual_blocks(std::string_view language) {
  Texts blocks;
  for (const auto& [path, text] : samples()) {
    if (!path.ends_with(".md")) continue;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      if (line != join("```", language)) continue;
      std::string& block = blocks.emplace_back();
      while (std::getline(lines, line) && line != "```") block += line + '\n';
    }
  }
  return blocks;
}

Texts manual_code(std::string_view page) {
  const auto found = samples().find(join("docs/", page));
  require(found != samples().end(), "the manual has this page", page);
  Texts spans;
  std::istringstream lines(found->second);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream parts(line);
    for (std::string prose, code;
         std::getline(parts, prose, '`') && std::getline(parts, code, '`');) {
      if (!code.empty()) spans.push_back(code);
    }
  }
  return spans;
}

Texts operator+(Texts some, const Texts& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

}  // namespace wits::fuzz
