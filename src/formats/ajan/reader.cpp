#include "formats/ajan/reader.hpp"

#include <filesystem>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "rdf/ajan/kinds.hpp"
#include "rdf/store/gzip.hpp"

namespace wits::ajan {
namespace {

/// Adds the files whose declarations `path` sees. Their own problems are told elsewhere.
template <class Paths>
void add_others(Files& files, const std::string& path, const Paths& others, const ReadFile& read) {
  std::set<std::string> added{formats::path_beside("", path)};
  for (const std::string& other : others) {
    if (!syntax_of(other) || !added.insert(formats::path_beside("", other)).second) continue;
    if (const Result<std::string> text = read(other)) files.add(other, *text);
  }
}

std::vector<const Resource*> at_home(const File& file, std::vector<const Resource*> resources) {
  std::erase_if(resources, [&file](const Resource* one) { return one->home.file != &file; });
  return resources;
}

void add_declarations(Translator& translator, const Files& files, const File& file) {
  for (const Resource* const tree : at_home(file, trees_in(files))) translator.tree(*tree);
  for (const Resource* const model : at_home(file, files.of_type("ajan:AgentTemplate"))) {
    translator.agent(*model);
  }
}

}  // namespace

void add_syntax(formats::Syntax& syntax) {
  for (const detail::NodeKind* const kind : all_kinds()) syntax.kinds.push_back(kind);
  syntax.after_node.push_back([](formats::Reader& reader, const Node& node) {
    if (node.kind != nullptr && node.kind->name == "ajan_motion")
      offer_motions(reader.builder.actions);
  });
}

std::vector<const Resource*> models_in(const Files& files) {
  const auto only_given = [](std::vector<const Resource*> resources) {
    std::erase_if(resources, [](const Resource* one) { return !one->home.file->is_given; });
    return resources;
  };
  if (auto models = only_given(files.of_type("ajan:AgentTemplate")); !models.empty()) return models;
  std::set<const Resource*> inner;
  for (const File& file : files.all()) {
    for (const rdf::Statement& statement : file.statements) {
      const std::string& link = statement.predicate.text;
      if (file.is_given && (link == rdf::rdf_first || short_name(link) == "bt:hasChild")) {
        inner.insert(files.known(statement.object));
      }
    }
  }
  std::vector<const Resource*> trees = only_given(trees_in(files));
  std::erase_if(trees, [&inner](const Resource* tree) { return inner.contains(tree); });
  return trees;
}

std::string add_model(Translator& translator, const Resource& model) {
  return model.is_a("ajan:AgentTemplate") ? translator.agent(model) : translator.tree(model);
}

void read_ajan_brain(std::string_view bytes, const std::string& path, formats::Reading& reading) {
  Files files(reading.read);
  reading.problems.add(files.add(path, bytes));
  if (files.all().empty()) return;
  const File& file = files.all().front();
  const std::vector<const Resource*> models = models_in(files);
  add_others(files, path, reading.seen, reading.read);

  BrainBuilder& builder = reading.builder;
  Translator translator(files, builder, false);
  add_declarations(translator, files, file);
  if (is_plain_data(file)) translator.share(file, "domain");
  translator.fill_shared_bases();
  const bool is_top = reading.open.size() == 1;
  if (is_top && models.size() == 1 && builder.root.text.empty()) {
    builder.root = {add_model(translator, *models.front()), models.front()->where()};
  }
  if (is_top && builder.name.empty())
    builder.name = name_of_path(path_of(rdf::without_gz(path)).stem());
  reading.problems.add(translator.problems);
  reading.problems.add(translator.unsupported);
}

Diagnostics check_ajan_file(const std::string& path, std::span<const std::string> others,
                            const ReadFile& read) {
  const Result<std::string> text = read(path);
  if (!text) return text.diagnostics();
  Files files(read);
  Diagnostics found = files.add(path, *text);
  if (files.all().empty()) return found;
  const File& file = files.all().front();
  add_others(files, path, others, read);

  BrainBuilder builder;
  Translator translator(files, builder, true);
  add_declarations(translator, files, file);
  for (const char* const type : {"actn:ServiceAction", "ajan:Goal"}) {
    for (const Resource* const one : at_home(file, files.of_type(type)))
      translator.check_alone(*one);
  }
  const auto keep_own = [&](const Diagnostics& problems) {
    for (const Diagnostic& problem : problems) {
      if (problem.where.file_name() == path || !problem.where.file) found.add(problem);
    }
  };
  keep_own(translator.problems);
  keep_own(translator.unsupported);
  // This includes the requests of unsupported nodes, and of those that no tree has.
  for (const rdf::Statement& statement : file.statements) {
    const std::string property = short_name(statement.predicate.text);
    if (statement.object.kind == rdf::TermKind::literal &&
        (property == "bt:sparql" || property == "actn:sparql")) {
      found.add(files.check_request({&statement, &file}));
    }
  }
  formats::allow_library(builder, found);
  keep_own(std::move(builder).build().diagnostics());
  return formats::in_reading_order(found);
}

}  // namespace wits::ajan
