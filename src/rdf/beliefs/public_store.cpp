// The host's functions of wits/beliefs.hpp, which take and give text.

#include "core/text.hpp"
#include "rdf/beliefs/host.hpp"
#include "rdf/beliefs/scene.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/sparql/results.hpp"
#include "rdf/store/writer.hpp"

namespace wits::beliefs {
namespace {

Result<Terms> terms_for(const Runtime& runtime, std::optional<Agent> agent,
                        const Store::Variables& variables) {
  Arena arena;
  Terms terms;
  Diagnostics problems;
  const std::optional<Brain> brain = agent ? runtime.brain(*agent) : std::nullopt;
  if (agent && !variables.contains("self")) terms.emplace_back("self", term_of(*agent, arena));
  for (const auto& [name, value] : variables) {
    const rdf::Term term = term_of(value.view(), brain ? &detail::insides(*brain) : nullptr, arena);
    if (!term) problems.error({}, join("the value of ?", name, " is no term"));
    terms.emplace_back(name, term);
  }
  if (!problems.ok()) return problems;
  return terms;
}

/// Runs a query and gives what `read(request, engine)` makes of the answer.
template <class T, class Read>
Result<T> answer(Runtime& runtime, std::optional<Agent> agent, const std::string& name,
                 std::string_view text, const Store::Variables& variables, const Read& read) {
  const Result<HostStore> store = HostStore::open(runtime, agent, name);
  if (!store) return store.diagnostics();
  const Result<Terms> terms = terms_for(runtime, agent, variables);
  if (!terms) return terms.diagnostics();
  const Result<rdf::Request> request = rdf::compile_query(
      text, {.start = {in_file("the query").file, 1, 1}, .prefixes = store->prefixes()});
  if (!request) return request.diagnostics();
  const std::vector<rdf::Binding> bindings = bindings_for(*request, *terms);
  rdf::RunOptions options = store->options();
  options.bindings = bindings;
  const Sources sources = store->sources();
  rdf::Engine engine;
  if (engine.query(*request, sources.dataset(), options) == rdf::Outcome::done) {
    return read(*request, engine);
  }
  Diagnostics problems;
  problems.add(engine.error());
  return problems;
}

}  // namespace

Diagnostics Store::add(const Graph& graph) const {
  const Result<HostStore> store = HostStore::open(runtime_, agent_, name_);
  if (!store) return store.diagnostics();
  rdf::Store read;
  const Diagnostics problems = read_graph(
      graph, read, {.prefixes = store->prefixes(), .blank_seed = store->options().random});
  return problems.ok() ? store->merge(read, Merge::add) : problems;
}

Diagnostics Store::update(std::string_view request, const Variables& variables) const {
  const Result<HostStore> store = HostStore::open(runtime_, agent_, name_);
  if (!store) return store.diagnostics();
  const Result<Terms> terms = terms_for(runtime_, agent_, variables);
  return terms ? store->update(request, *terms) : terms.diagnostics();
}

Result<bool> Store::ask(std::string_view request, const Variables& variables) const {
  return answer<bool>(runtime_, agent_, name_, request, variables,
                      [](const rdf::Request&, rdf::Engine& engine) { return engine.truth(); });
}

Result<std::string> Store::query(std::string_view request, const Variables& variables) const {
  return answer<std::string>(
      runtime_, agent_, name_, request, variables,
      [](const rdf::Request& run, rdf::Engine& engine) {
        const bool has_rows = run.form() == rdf::Form::ask || run.form() == rdf::Form::select;
        return has_rows ? rdf::write_results(run, engine, rdf::ResultFormat::json)
                        : rdf::write_triples(engine, rdf::Syntax::ntriples);
      });
}

Result<std::string> Store::text() const {
  const Result<HostStore> store = HostStore::open(runtime_, agent_, name_);
  if (!store) return store.diagnostics();
  const rdf::Store* const quads = store->read();
  return quads == nullptr ? std::string() : rdf::write_store(*quads, rdf::Syntax::nquads);
}

Result<Error> complete(Runtime& runtime, Ticket ticket, Status result, const Graph& graph) {
  const std::optional<Brain> brain = runtime.brain(ticket.agent);
  const Setup* const setup = brain ? Setup::find(detail::insides(*brain)) : nullptr;
  rdf::Store read;
  const Diagnostics problems =
      read_graph(graph, read,
                 {.prefixes = setup != nullptr ? setup->prefixes() : usual_prefixes(),
                  .blank_seed = std::uint64_t{ticket.agent.index} << 32 | ticket.serial});
  if (!problems.ok()) return problems;
  return complete_with(runtime, ticket, result, read);
}

Result<Graph> to_graph(const SceneChanges& changes) {
  rdf::Store described;
  const Diagnostics problems = describe(changes, described);
  if (!problems.ok()) return problems;
  return Graph{rdf::write_store(described, rdf::Syntax::nquads),
               std::string(rdf::media_type_of(rdf::Syntax::nquads))};
}

Diagnostics change_scene(Runtime& runtime, const SceneChanges& changes) {
  const Result<HostStore> scene = HostStore::open(runtime, std::nullopt, scene_store);
  if (!scene) return scene.diagnostics();
  rdf::Store described;
  const Diagnostics problems = describe(changes, described);
  return problems.ok() ? scene->merge(described, Merge::scene) : problems;
}

}  // namespace wits::beliefs
