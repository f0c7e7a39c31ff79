#include <algorithm>
#include <array>
#include <filesystem>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "formats/ajan/files.hpp"
#include "formats/ajan/reader.hpp"
#include "formats/brain/reader.hpp"
#include "formats/load/reading.hpp"
#include "formats/xml/reader.hpp"
#include "rdf/store/gzip.hpp"
#include "tree/kinds.hpp"

namespace wits {
namespace formats {
namespace {

struct BrainFormat {
  std::string_view extension;
  void (*read)(std::string_view bytes, const std::string& path, Reading& reading);
};

constexpr std::array brain_formats{
    BrainFormat{".yaml", read_yaml_brain},      BrainFormat{".yml", read_yaml_brain},
    BrainFormat{".xml", xml::read_xml_brain},   BrainFormat{".btproj", xml::read_xml_brain},
    BrainFormat{".ttl", ajan::read_ajan_brain}, BrainFormat{".trig", ajan::read_ajan_brain},
};

const BrainFormat* find_format(const std::string& path, const Location& where,
                               Diagnostics& problems) {
  const std::string extension = extension_of(ajan::syntax_of(path) ? rdf::without_gz(path) : path);
  yaml::Names extensions;
  for (const BrainFormat& format : brain_formats) {
    if (format.extension == extension) return &format;
    extensions.push_back(format.extension);
  }
  problems.error(where, "this is not the name of a brain file",
                 "it should end in " + yaml::one_of(extensions));
  return nullptr;
}

bool may_include(const std::string& path, Reading& reading, const Location& asked) {
  const auto again = std::find(reading.open.begin(), reading.open.end(), path);
  if (again != reading.open.end()) {
    std::string cycle;
    std::for_each(again, reading.open.end(), [&](const auto& file) { cycle += file + " -> "; });
    reading.problems.error(asked, join("files include each other: ", cycle, path),
                           "move what they share to a file of its own");
    return false;
  }
  if (reading.open.size() <= max_include_depth) return true;
  reading.problems.error(asked, join("includes nest deeper than the limit of ", max_include_depth));
  return false;
}

}  // namespace

void declare_absent_action(Actions& actions, const std::string& name,
                           std::vector<Parameter> parameters, std::uint32_t min_children,
                           std::uint32_t max_children) {
  if (max_children == 0) {
    actions.instruction(name, std::move(parameters));
    return;
  }
  const auto absent = [name](Context& agent, Children&, Arguments) {
    agent.fault(join(quote(name), " has children, so the host must supply it"));
    return Status::failure;
  };
  actions.add(name, absent).children(min_children, max_children).parameters(std::move(parameters));
}

bool has_clear_root(const BrainBuilder& builder) {
  return !builder.root.text.empty() || builder.behaviors.size() <= 1 ||
         std::ranges::any_of(builder.behaviors,
                             [](const auto& behavior) { return behavior.name.text == "main"; });
}

void allow_library(BrainBuilder& builder, Diagnostics& problems) {
  if (builder.implicit_keys) xml::assume_subtrees(builder, problems);
  if (has_clear_root(builder)) return;
  // Behaviours that the root does not reach are checked too, and need no arguments.
  builder.root = "(library)";
  builder.behavior(builder.root, {.kind = tree::find_kind("succeed")});
}

std::string path_beside(std::string_view file, std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return name_of_path((path_of(file).parent_path() / path_of(path)).lexically_normal());
}

std::string extension_of(std::string_view path) {
  std::string extension = name_of_path(path_of(path).extension());
  std::transform(extension.begin(), extension.end(), extension.begin(), lower_case);
  return extension;
}

Diagnostics in_reading_order(const Diagnostics& problems) {
  if (problems.full()) return problems;
  std::vector<Diagnostic> all(problems.begin(), problems.end());
  const auto place = [](const Diagnostic& problem) {
    return std::tuple(problem.where.file_name(), problem.where.line, problem.where.column);
  };
  std::stable_sort(all.begin(), all.end(),
                   [&](const auto& a, const auto& b) { return place(a) < place(b); });
  Diagnostics sorted;
  for (Diagnostic& problem : all) sorted.add(std::move(problem));
  return sorted;
}

void read_brain_file(const std::string& path, Reading& reading, const Location& asked) {
  const std::string identity = name_of_path(path_of(path).lexically_normal());
  if (!may_include(identity, reading, asked) || !reading.seen.insert(identity).second) return;
  const BrainFormat* const format =
      find_format(path, asked.file ? asked : in_file(path), reading.problems);
  if (format == nullptr) return;
  const Result<std::string> bytes = reading.read(path);
  for (Diagnostic problem : bytes.diagnostics()) {
    if (asked.file) {
      problem.where = asked;
      problem.message = join(path, ": ", problem.message);
    }
    reading.problems.add(std::move(problem));
  }
  if (!bytes) {
    if (bytes.diagnostics().ok()) reading.problems.error(in_file(path), "cannot read the file");
    return;
  }
  reading.open.push_back(identity);
  format->read(*bytes, path, reading);
  reading.open.pop_back();
}

}  // namespace formats

Diagnostics read_brain(const std::string& path, BrainBuilder& builder, const ReadFile& read) {
  Diagnostics problems;
  formats::Reading reading{builder, read, problems};
  formats::read_brain_file(path, reading);
  return problems;
}

Result<Brain> load_brain(const std::string& path, Actions actions, const ReadFile& read) {
  BrainBuilder builder(std::move(actions));
  Diagnostics problems = read_brain(path, builder, read);
  const Result<Brain> brain = std::move(builder).build();
  problems.add(brain.diagnostics());
  problems = formats::in_reading_order(problems);
  if (!brain || !problems.ok()) return problems;
  return {*brain, std::move(problems)};
}

}  // namespace wits
