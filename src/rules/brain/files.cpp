// Programs by file pattern.

#include <set>

#include "core/text.hpp"
#include "rules/brain/kinds.hpp"
#include "rules/dialect/program.hpp"
#include "wits/rules.hpp"

namespace wits::rules {
namespace {

constexpr std::size_t max_folders = 10'000;

/// `*` stands for any letters, and `?` for one byte.
bool fits_pattern(std::string_view name, std::string_view pattern) {
  std::size_t star = std::string_view::npos;
  std::size_t resume = 0;
  std::size_t at = 0;
  for (std::size_t letter = 0; letter < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = ++at;
      resume = letter;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == name[letter])) {
      ++at;
      ++letter;
    } else if (star != std::string_view::npos) {
      at = star;
      letter = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

class FileSearch {
 public:
  FileSearch(const Text& pattern, const ReadFile& read) : pattern_(pattern), read_(read) {}

  /// `folder` is empty or ends in a slash.
  void search(const std::string& folder, std::string_view rest) {
    const std::size_t wild = rest.find_first_of("*?");
    if (wild == std::string_view::npos) return void(found.insert(join(folder, rest)));
    if (const std::size_t plain = rest.rfind('/', wild); plain != std::string_view::npos) {
      return search(join(folder, rest.substr(0, plain + 1)), rest.substr(plain + 1));
    }
    const std::size_t slash = rest.find('/');
    const std::string_view part = rest.substr(0, slash);
    const bool is_last = slash == std::string_view::npos;
    const bool any_depth = part == "**" && !is_last;
    if (any_depth) search_listed(folder, rest.substr(slash + 1));
    for (const std::string& name : names_in(folder)) {
      if (is_last) {
        // ThinkEngine leaves its templates beside the programs, under the same prefix.
        const bool is_template = name.find("Template") != std::string::npos &&
                                 part.find("Template") == std::string_view::npos;
        if (!name.ends_with('/') && !is_template && fits_pattern(name, part))
          found.insert(folder + name);
      } else if (name.ends_with('/') && fits_pattern(name.substr(0, name.size() - 1), part)) {
        search_listed(folder + name, any_depth ? rest : rest.substr(slash + 1));
      }
    }
  }

  std::set<std::string> found;
  Diagnostics problems;

 private:
  /// Past a wildcard, a name that is not there is no mistake.
  void search_listed(const std::string& folder, std::string_view rest) {
    const std::size_t slash = rest.find('/');
    const std::string_view next =
        rest.substr(0, slash == std::string_view::npos ? slash : slash + 1);
    if (next.find_first_of("*?") != std::string_view::npos) return search(folder, rest);
    if (std::ranges::count(names_in(folder), next) == 0) return;
    if (next.size() == rest.size()) return search(folder, rest);
    search_listed(join(folder, next), rest.substr(next.size()));
  }

  /// Without hidden ones, such as the copies that editors and archives leave.
  std::vector<std::string> names_in(const std::string& folder) {
    std::vector<std::string> names;
    if (++listings_ > max_folders) {
      problems.error(pattern_.where,
                     join("the pattern looks in more than the limit of ", max_folders, " folders"),
                     "make it narrower");
      return names;
    }
    const Result<std::string> listing = read_(folder + "*");
    if (!listing) {
      problems.error(pattern_.where,
                     "cannot list the folder " + quote(folder.empty() ? "." : folder),
                     "check the path; if the host's file reader lists no folders, name each file");
      return names;
    }
    for (std::size_t begin = 0, end = 0; begin < listing->size(); begin = end + 1) {
      end = std::min(listing->find('\n', begin), listing->size());
      if (end > begin && (*listing)[begin] != '.')
        names.push_back(listing->substr(begin, end - begin));
    }
    return names;
  }

  const Text& pattern_;
  const ReadFile& read_;
  std::size_t listings_ = 0;
};

}  // namespace

Result<Node> files(const Text& pattern, const ReadFile& read) {
  FileSearch search(pattern, read);
  search.search("", pattern.text);
  Diagnostics& problems = search.problems;
  if (search.found.empty() && problems.ok()) {
    problems.error(pattern.where, "no file matches " + quote(pattern.text),
                   "'**/' before the name looks in all folders below");
  }
  if (!problems.ok()) return problems;
  Result<std::vector<asp::Source>> sources =
      asp::read_sources(std::vector(search.found.begin(), search.found.end()), read);
  for (Diagnostic problem : sources.diagnostics()) {
    if (problem.where.line == 0) {
      problem.message = join(problem.where.file_name(), ": ", problem.message);
      problem.where = pattern.where;
    }
    problems.add(std::move(problem));
  }
  if (!sources) return problems;
  Node all{.kind = &program_kind(), .where = pattern.where};
  for (asp::Source& source : *sources)
    all.arguments.push_back({{}, {std::move(source.text), source.start}});
  return {std::move(all), problems};
}

}  // namespace wits::rules
