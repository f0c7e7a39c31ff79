#include "formats/xml/reader.hpp"

#include <algorithm>
#include <filesystem>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "formats/xml/project.hpp"
#include "tree/kinds.hpp"

namespace wits::xml {
namespace {

using formats::Reading;

constexpr const char* unnamed_tree = "BehaviorTree";

void read_include(pugi::xml_node include, Document& document, Reading& reading) {
  const std::optional<Text> path = document.required(include, "path", reading.problems);
  if (!path) return;
  if (!include.attribute("ros_pkg").empty() && !path->text.starts_with('/')) {
    reading.problems.add({path->where, reading.assume_actions ? Severity::warning : Severity::error,
                          "Wits cannot find files by their ROS package",
                          "remove ros_pkg, and give the path from this file's folder"});
    return;
  }
  formats::read_brain_file(formats::path_beside(path->where.file_name(), path->text), reading,
                           path->where);
}

void add_document(std::unique_ptr<Document> document, Reading& reading) {
  Project& project = *reading.project;
  project.models.read(*document, reading.problems);
  for (const pugi::xml_node part : document->root().children()) {
    const std::string_view name = part.name();
    if (name == "include") {
      read_include(part, *document, reading);
    } else if (name == "BehaviorTree") {
      project.trees.emplace(part.attribute("ID").as_string(unnamed_tree));
    } else if (name != "TreeNodesModel" && !name.empty()) {
      const std::string hint = did_you_mean(name, {"BehaviorTree", "TreeNodesModel", "include"});
      reading.problems.warning(document->where(part), join(quote(name), " is ignored here"),
                               hint.empty() ? "nodes go inside a <BehaviorTree>" : hint);
    }
  }
  project.documents.push_back(std::move(document));
}

/// As in BehaviorTree.CPP, the last tree of an ID is the one that counts.
std::vector<BehaviorDeclaration> read_trees(const Project& project, Reading& reading) {
  std::vector<BehaviorDeclaration> trees;
  std::map<std::string, std::size_t> positions;
  for (const auto& document : project.documents) {
    for (const pugi::xml_node element : document->root().children("BehaviorTree")) {
      BehaviorDeclaration tree{
          {element.attribute("ID").as_string(unnamed_tree), document->where(element)},
          read_tree(element, *document, project, reading)};
      const auto model = project.models.subtrees.find(tree.name.text);
      if (model != project.models.subtrees.end()) tree.parameters = model->second;
      const auto [position, is_new] = positions.emplace(tree.name.text, trees.size());
      if (is_new) {
        trees.push_back(std::move(tree));
        continue;
      }
      reading.problems.warning(tree.name.where,
                               "this replaces an earlier tree " + quote(tree.name.text),
                               "give each tree an ID of its own");
      trees[position->second] = std::move(tree);
    }
  }
  return trees;
}

/// The XML files among `companions`, with those in the folder of `path` first.
std::vector<std::string> nearest_first(std::span<const std::string> companions,
                                       const std::string& path) {
  std::vector<std::string> files;
  std::ranges::copy_if(companions, std::back_inserter(files), [&](const std::string& file) {
    const std::string extension = formats::extension_of(file);
    return file != path && (extension == ".xml" || extension == ".btproj");
  });
  std::stable_partition(files.begin(), files.end(), [&](const std::string& file) {
    return path_of(file).parent_path() == path_of(path).parent_path();
  });
  return files;
}

/// What other files declare. Their problems are reported when they are checked themselves.
Project declarations_of(std::span<const std::string> files, const ReadFile& read) {
  Project project;
  for (const std::string& file : files) {
    BrainBuilder unused;
    Diagnostics ignored;
    Reading reading{.builder = unused, .read = read, .problems = ignored, .project = &project};
    formats::read_brain_file(file, reading);
    project.documents.clear();
  }
  return project;
}

void add_trees(Project& project, Reading& reading) {
  BrainBuilder& builder = reading.builder;
  const std::size_t first = builder.behaviors.size();
  std::ranges::move(read_trees(project, reading), std::back_inserter(builder.behaviors));
  resolve_actions(std::span(builder.behaviors).subspan(first), project.models, reading);
  builder.implicit_keys = builder.implicit_keys || builder.behaviors.size() > first;
  if (project.documents.empty()) return;
  Document& outermost = *project.documents.back();
  const pugi::xml_attribute main = outermost.root().attribute("main_tree_to_execute");
  if (*main.value() != '\0') builder.root = outermost.value(main);
}

/// Lets the brain be built although some trees that it calls are elsewhere.
void assume_subtrees(const Project& known, BrainBuilder& builder, Diagnostics& problems) {
  std::set<std::string> defined;
  for (const BehaviorDeclaration& tree : builder.behaviors) defined.insert(tree.name.text);
  const std::vector<std::string_view> candidates(known.trees.begin(), known.trees.end());
  std::vector<Text> missing;
  const auto note = [&](const Text& name) {
    if (!name.text.empty() && defined.insert(name.text).second) missing.push_back(name);
  };
  note(builder.root);
  for (const BehaviorDeclaration& tree : builder.behaviors) {
    each_node(tree.body, [&](const Node& node) {
      if (node.kind == &detail::subtree_kind()) note(node.target);
    });
  }
  for (const Text& name : missing) {
    builder.behavior(name, {.kind = tree::find_kind("succeed")});
    if (known.trees.contains(name.text) || problems.full()) continue;
    const std::string hint = did_you_mean(name.text, candidates);
    problems.warning(name.where, join("the tree ", quote(name.text), " is defined elsewhere"),
                     hint.empty() ? "to run this one, include its file" : hint);
  }
}

}  // namespace

void assume_subtrees(BrainBuilder& builder, Diagnostics& problems) {
  Project known;
  for (const BehaviorDeclaration& tree : builder.behaviors) known.trees.insert(tree.name.text);
  assume_subtrees(known, builder, problems);
}

void read_xml_brain(std::string_view bytes, const std::string& path, Reading& reading) {
  std::unique_ptr<Document> document = Document::parse(bytes, path, reading.problems);
  if (!document) return;
  if (reading.project != nullptr) return add_document(std::move(document), reading);
  if (reading.builder.name.empty()) {
    const std::string file = name_of_path(path_of(path).filename());
    reading.builder.name = file.substr(0, file.find('.'));
  }
  Project project;
  reading.project = &project;
  add_document(std::move(document), reading);
  reading.project = nullptr;
  add_trees(project, reading);
}

Diagnostics check_xml_brain(const std::string& path, std::span<const std::string> companions,
                            const ReadFile& read) {
  BrainBuilder builder;
  Diagnostics problems;
  Project project;
  Reading reading{builder, read, problems, true};
  reading.project = &project;
  formats::read_brain_file(path, reading);
  Project others = declarations_of(nearest_first(companions, path), read);
  project.models.nodes.merge(others.models.nodes);
  project.trees.merge(others.trees);
  add_trees(project, reading);
  assume_subtrees(project, builder, problems);
  // A library of trees has no root: its host picks one.
  if (builder.root.text.empty() && !builder.behaviors.empty()) {
    builder.root = builder.behaviors.front().name;
  }
  problems.add(std::move(builder).build().diagnostics());
  return formats::in_reading_order(problems);
}

}  // namespace wits::xml
