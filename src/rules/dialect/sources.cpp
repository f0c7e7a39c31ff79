// Reading files, and those that they include.

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "rules/dialect/tokens.hpp"

namespace wits::asp {
namespace {

using Path = std::filesystem::path;

constexpr std::size_t max_sources = 10'000;

/// With links followed, as far as the path exists: a host's files need not be on a disk.
Path resolved(const Path& path) {
  std::error_code error;
  const Path whole = std::filesystem::absolute(path.empty() ? "." : path, error);
  const Path real = std::filesystem::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

bool lies_in(const Path& file, const Path& folder) {
  const Path route = resolved(file).lexically_relative(resolved(folder));
  return !route.empty() && *route.begin() != "..";
}

class SourceReader {
 public:
  explicit SourceReader(const ReadFile& read) : read_(read) {}

  Result<std::vector<Source>> read_all(std::span<const std::string> paths) {
    for (const std::string& path : paths) want({path, path_of(path).parent_path(), {}});
    for (; !wanted_.empty() && !diagnostics_.full(); wanted_.pop_front()) read(wanted_.front());
    if (!diagnostics_.ok()) return diagnostics_;
    return std::move(sources_);
  }

 private:
  struct Wanted {
    std::string path;
    Path folder;  ///< Which its includes must stay in.
    Location included_at;
  };

  void want(Wanted file) {
    if (!seen_.insert(resolved(path_of(file.path))).second) return;
    if (seen_.size() <= max_sources) return wanted_.push_back(std::move(file));
    diagnostics_.error(file.included_at, join("a program has at most ", max_sources, " files"));
  }

  void read(const Wanted& file) {
    auto text = read_(file.path);
    if (text) {
      sources_.push_back({in_file(file.path), *std::move(text)});
      resolve_includes(sources_.back(), file);
    } else if (file.included_at.file && !text.diagnostics().empty()) {
      const Diagnostic& cause = text.diagnostics()[0];
      diagnostics_.error(file.included_at, join(quote(file.path), ": ", cause.message), cause.hint);
    } else {
      diagnostics_.add(text.diagnostics());
    }
  }

  /// What is not a well-formed `#include` stays, for compiling to report.
  void resolve_includes(Source& source, const Wanted& file) {
    if (source.text.find("#include") == std::string::npos) return;
    const Source original = source;
    Diagnostics reported_later;
    Scanner scanner(original, reported_later);
    Places places(original);
    Token directive;
    Token name;
    for (Token token = scanner.next(); token.kind != Word::end; token = scanner.next()) {
      if (directive.is("#include") && name.kind == Word::string && token.is(".")) {
        include(name.text.substr(1, name.text.size() - 2), file, places.of(name));
        for (const Token& blanked : {directive, name, token}) {
          const auto offset = blanked.text.data() - original.text.data();
          std::fill_n(source.text.begin() + offset, blanked.text.size(), ' ');
        }
      }
      directive = std::exchange(name, token);
    }
  }

  void include(std::string_view name, const Wanted& from, const Location& where) {
    std::string portable(name);
    std::ranges::replace(portable, '\\', '/');
    const Path path = (path_of(from.path).parent_path() / path_of(portable)).lexically_normal();
    if (name.find('\0') == std::string_view::npos && lies_in(path, from.folder)) {
      return want({name_of_path(path), from.folder, where});
    }
    diagnostics_.error(
        where, join("#include cannot leave the program's folder, as ", quote(name), " does"),
        "copy the file into the folder");
  }

  const ReadFile& read_;
  std::deque<Wanted> wanted_;
  std::set<Path> seen_;
  std::vector<Source> sources_;
  Diagnostics diagnostics_;
};

}  // namespace

Result<std::vector<Source>> read_sources(std::span<const std::string> paths, const ReadFile& read) {
  return SourceReader(read).read_all(paths);
}

}  // namespace wits::asp
