#include "execution/templates.hpp"

#include "core/text.hpp"
#include "formats/ajan/reader.hpp"

namespace wits::execution {
namespace {

std::string normal_path(const std::string& path) { return formats::path_beside("", path); }

/// Reads the given files and no others, and notes which were asked for.
ReadFile reader_of(const std::vector<File>& files, std::set<std::string>& asked) {
  return [&files, &asked](const std::string& written) -> Result<std::string> {
    const std::string path = normal_path(written);
    std::string listed;
    for (const File& file : files) {
      const std::string name = normal_path(file.name);
      if (name == path) {
        asked.insert(name);
        return file.text;
      }
      if (formats::path_beside(name, "*") == path) listed += name.substr(path.size() - 1) + "\n";
    }
    if (path.ends_with('*')) return listed;
    Diagnostics problems;
    problems.error(in_file(written), "there is no such file among those that were given");
    return problems;
  };
}

const BehaviorDeclaration* behavior_named(const BrainBuilder& builder, std::string_view name) {
  const auto found = std::ranges::find_if(
      builder.behaviors, [name](const BehaviorDeclaration& one) { return one.name.text == name; });
  return found == builder.behaviors.end() ? nullptr : &*found;
}

/// Empty if there is none, or it is not clear.
Text main_of(const BrainBuilder& builder) {
  if (!builder.root.text.empty()) return builder.root;
  std::vector<Text> others;
  for (const BehaviorDeclaration& behavior : builder.behaviors) {
    if (behavior.name.text == "main") return behavior.name;
    if (behavior.name.text != "setup" && behavior.name.text != "teardown") {
      others.push_back(behavior.name);
    }
  }
  return others.size() == 1 ? others.front() : Text();
}

/// Puts the brain's behaviours under an agent, unless its root is one.
void wrap_in_agent(BrainBuilder& builder, const std::string& iri, const Location& where) {
  const Text main = main_of(builder);
  const BehaviorDeclaration* const root = behavior_named(builder, main.text);
  builder.loop = true;
  if (root != nullptr && root->body.kind != nullptr && root->body.kind->name == "ajan_agent")
    return;
  Node agent = ajan::node_of("ajan_agent", where);
  ajan::give(agent, "iri", iri, where);
  for (const std::string role : {"setup", "main", "teardown"}) {
    const std::string& name = role == "main" && !main.text.empty() ? main.text : role;
    if (role != "main" && (name == main.text || behavior_named(builder, name) == nullptr)) continue;
    Node body = use({name, main.where.file ? main.where : where});
    body.where = where;
    Node& part = agent.children.emplace_back(ajan::node_of("ajan_behavior", where, {body}));
    ajan::give(part, "id", role, where);
    ajan::give(part, "role", role, where);
  }
  builder.root = {"(agent)", where};
  builder.behavior(builder.root, std::move(agent));
}

struct Harvest {
  void add(BrainBuilder builder, std::string name, std::string label, const std::string& iri,
           const Location& where, ajan::Origins origins) {
    const bool loops = builder.loop;
    wrap_in_agent(builder, iri, where);
    const Result<Brain> brain = std::move(builder).build();
    problems.add(brain.diagnostics());
    if (!brain) return;
    Model& model = models.emplace_back(
        Model{std::move(name), std::move(label), *brain, loops, std::move(origins)});
    model.loops = loops && model.roster().iri.empty();
    model.shared_store_bits = beliefs::Setup::find(detail::insides(*brain))->shared_bits();
  }

  std::vector<Model> models;
  Diagnostics problems;
  Diagnostics unsupported;
};

/// Gives the files that brains include.
std::set<std::string> read_brains(const std::vector<File>& files, const Actions& actions,
                                  Harvest& harvest) {
  struct Candidate {
    std::string path;
    BrainBuilder builder;
    Diagnostics problems;
  };
  std::vector<Candidate> candidates;
  std::set<std::string> included;
  for (const File& file : files) {
    const std::string ending = formats::extension_of(file.name);
    if (ending != ".yaml" && ending != ".yml" && ending != ".xml") continue;
    std::set<std::string> asked;
    Candidate& read = candidates.emplace_back(Candidate{file.name, BrainBuilder(actions)});
    read.problems = read_brain(file.name, read.builder, reader_of(files, asked));
    // Files that include each other would otherwise all be passed over in silence.
    if (read.problems.ok()) asked.erase(normal_path(file.name));
    if (read.problems.ok()) included.merge(asked);
  }
  for (auto& [path, builder, problems] : candidates) {
    if (included.contains(normal_path(path))) continue;
    harvest.problems.add(problems);
    const std::string name = builder.name;
    if (problems.ok()) harvest.add(std::move(builder), name, name, {}, in_file(path), {});
  }
  return included;
}

void read_ajan(const std::vector<File>& files, const std::set<std::string>& included,
               const Actions& actions, Harvest& harvest) {
  ajan::Files graph({});
  for (const File& file : files) {
    if (ajan::syntax_of(file.name)) harvest.problems.add(graph.add(file.name, file.text));
  }
  if (!harvest.problems.ok()) return;
  for (const ajan::Resource* const model : ajan::models_in(graph)) {
    if (included.contains(normal_path(model->home.file->path))) continue;
    BrainBuilder builder(actions);
    ajan::Translator translator(graph, builder, false);
    builder.root = {ajan::add_model(translator, *model), model->where()};
    builder.name = model->iri.empty() ? builder.root.text : model->iri;
    builder.loop = false;
    translator.fill_shared_bases();
    harvest.problems.add(translator.problems);
    for (Diagnostic refusal : translator.unsupported) {
      refusal.message = join(quote(builder.root.text), " cannot be added: ", refusal.message);
      harvest.unsupported.add(std::move(refusal));
    }
    if (!translator.problems.ok() || !translator.unsupported.ok()) continue;
    const std::string name = builder.name;
    harvest.add(std::move(builder), name, model->label(), model->iri, model->where(),
                std::move(translator.origins));
  }
}

}  // namespace

std::vector<std::string> Model::capabilities() const {
  std::vector<std::string> names;
  for (const auto& endpoint : roster().endpoints) names.push_back(endpoint.capability);
  return names;
}

Result<std::vector<Model>> read_models(const std::vector<File>& files, const Actions& actions) {
  Harvest harvest;
  for (const File& file : files) {
    if (file.text.size() <= max_file_bytes) continue;
    harvest.problems.error(in_file(file.name), join("the file is larger than the limit of ",
                                                    max_file_bytes >> 20, " MiB"));
    return harvest.problems;
  }
  read_ajan(files, read_brains(files, actions, harvest), actions, harvest);
  const bool goes_on = harvest.problems.ok() && !harvest.models.empty();
  for (Diagnostic refusal : harvest.unsupported) {
    refusal.severity = goes_on ? Severity::warning : Severity::error;
    harvest.problems.add(std::move(refusal));
  }
  if (goes_on) return {std::move(harvest.models), harvest.problems};
  if (harvest.problems.ok()) {
    harvest.problems.error(
        {}, "these files hold no template",
        "give a brain (.yaml), or an ajan:AgentTemplate or bt:Root (.ttl, .trig)");
  }
  return harvest.problems;
}

}  // namespace wits::execution
