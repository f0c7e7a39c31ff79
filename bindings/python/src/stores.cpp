// RDF: a store of its own, and the beliefs in a runtime.

#include "core/text.hpp"
#include "host.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/sparql/results.hpp"
#include "rdf/store/writer.hpp"
#include "requests.hpp"
#include "wits/beliefs.hpp"

namespace wits::python {
namespace {

using Variables = beliefs::Store::Variables;

/// The numbers are those of wits._rdf.
enum class Verb : std::uint8_t { query, update, add, text, load };

Variables variables_from(Codec& codec, py::handle given) {
  Variables variables;
  for (const py::handle name : given) {
    const std::string_view text = text_view(name, "a variable's name");
    const OwnedValue value = codec.from_python(given[name], Kind::any, join("?", text));
    if (value.view().type().is_collection())
      fail(PyExc_TypeError, join("?", text, " must be one value, not a list"));
    variables.emplace(text, value);
  }
  return variables;
}

Result<std::string> done_unless(const Diagnostics& problems) {
  if (!problems.ok()) return problems;
  return {std::string(), problems};
}

struct OwnStore {
  explicit OwnStore(bool unites) : is_union(unites) {}

  Result<std::string> request(const std::string& text, bool is_update, const Variables& variables) {
    const Result<rdf::Request> compiled = (is_update ? rdf::compile_update : rdf::compile_query)(
        text, {.start = {in_file(is_update ? "the update" : "the query").file, 1, 1}});
    if (!compiled) return compiled.diagnostics();
    Arena arena;
    std::vector<rdf::Binding> bindings;
    for (const auto& [name, value] : variables) {
      if (const auto variable = compiled->variable(name))
        bindings.push_back({*variable, beliefs::term_of(value, nullptr, arena)});
    }
    rdf::RunOptions options = cli::request_options();
    options.bindings = bindings;
    rdf::Engine engine;
    const std::array<const rdf::Store*, 1> stores{&store};
    const rdf::Dataset dataset{stores, is_union};
    const rdf::Outcome outcome = is_update ? engine.update(*compiled, store, dataset, options)
                                           : engine.query(*compiled, dataset, options);
    Diagnostics problems = compiled.diagnostics();
    if (outcome != rdf::Outcome::done) problems.add(engine.error());
    if (is_update || !problems.ok()) return done_unless(problems);
    return {cli::answer_text(*compiled, engine, rdf::ResultFormat::json), problems};
  }

  Result<std::string> serve(Verb verb, const std::string& text, const Variables& variables) {
    switch (verb) {
      case Verb::add:
        return done_unless(
            read_into(store, text, {rdf::Syntax::trig, {in_file("the graph").file, 1, 1}}));
      case Verb::load: return done_unless(cli::load_data(store, text, ""));
      case Verb::text: return write_store(store, rdf::Syntax::nquads);
      default: return request(text, verb == Verb::update, variables);
    }
  }

  bool is_union = false;
  bool busy = false;
  rdf::Store store;
};

py::str serve_own(OwnStore& own, int verb, const std::string& text, py::handle given) {
  const Turn turn(own.busy, "the store is in use: call it from one thread at a time");
  Codec codec;
  const Variables variables = variables_from(codec, given);
  return python_text(
      checked(without_gil([&] { return own.serve(static_cast<Verb>(verb), text, variables); })));
}

/// A shared store if `agent` is None.
py::str serve_beliefs(Host& host, py::handle agent, const std::string& name, int verb,
                      const std::string& text, py::handle given) {
  const Host::Use runtime(host);
  if (!agent.is_none() && !runtime->alive(agent_from(agent))) check(Error::stale_agent);
  const beliefs::Store store = agent.is_none() ? beliefs::Store(*runtime, name)
                                               : beliefs::Store(*runtime, agent_from(agent), name);
  const Variables variables = variables_from(host.codec, given);
  return python_text(checked(without_gil([&] {
    switch (static_cast<Verb>(verb)) {
      case Verb::query: return store.query(text, variables);
      case Verb::update: return done_unless(store.update(text, variables));
      case Verb::add: return done_unless(store.add({text, "application/trig"}));
      default: return store.text();
    }
  })));
}

}  // namespace

void bind_stores(py::module_& module, HostClass& host) {
  bind_class<OwnStore>(module, "Store").def(py::init<bool>()).def("serve", serve_own);
  host.def("serve", serve_beliefs);
}

}  // namespace wits::python
