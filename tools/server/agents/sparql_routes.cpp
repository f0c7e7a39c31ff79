#include <array>

#include "core/text.hpp"
#include "graphs.hpp"
#include "rdf/beliefs/host.hpp"
#include "rdf/sparql/results.hpp"
#include "routes.hpp"

namespace wits::agents {
namespace {

struct Operation {
  bool is_update = false;
  std::string text;
  std::vector<std::string> default_graphs;
  std::vector<std::string> named_graphs;
};

Result<Operation> operation_in(const http::Request& request) {
  http::Fields fields = request.query;
  const std::string type = request.method == "POST" ? request.type() : "";
  if (type == "application/sparql-query") fields.emplace_back("query", request.body);
  if (type == "application/sparql-update") fields.emplace_back("update", request.body);
  if (type == "application/x-www-form-urlencoded") {
    std::ranges::move(http::parse_form(request.body), std::back_inserter(fields));
  }
  Operation operation;
  Diagnostics problems;
  int count = 0;
  for (const auto& [name, value] : fields) {
    if (name == "default-graph-uri") operation.default_graphs.push_back(value);
    if (name == "named-graph-uri") operation.named_graphs.push_back(value);
    if (name == "using-graph-uri" || name == "using-named-graph-uri") {
      problems.error({}, join(quote(name), " is not supported"), "write USING in the update");
    }
    if (name != "query" && name != "update") continue;
    ++count;
    operation.is_update = name == "update";
    operation.text = value;
  }
  if (count != 1) problems.error({}, "send one 'query' or one 'update'");
  if (operation.is_update && request.method != "POST") problems.error({}, "an update needs a POST");
  if (!problems.ok()) return problems;
  return operation;
}

/// The graphs that the protocol's parameters pick.
rdf::Store picked_from(const rdf::Dataset& all, const Operation& operation) {
  rdf::Store picked;
  const auto copy = [&](const std::string& name, const rdf::Term& into) {
    for (const rdf::Store* const store : all.stores) {
      store->for_each({rdf::no_term, rdf::no_term, rdf::no_term, rdf::id_of(rdf::iri(name))},
                      [&](const rdf::Quad& quad) {
                        picked.insert({quad.subject, quad.predicate, quad.object, into});
                      });
    }
  };
  for (const std::string& name : operation.default_graphs) copy(name, {});
  for (const std::string& name : operation.named_graphs) copy(name, rdf::iri(name));
  return picked;
}

http::Response failed_to_run(const Diagnostic& cause) {
  Diagnostics causes;
  causes.add(cause);
  return failure(422, causes);
}

http::Response results_response(const http::Request& asked, const rdf::Request& query,
                                rdf::Engine& engine) {
  using Format = rdf::ResultFormat;
  constexpr std::array<std::string_view, 6> types{"application/sparql-results+json",
                                                  "application/sparql-results+xml",
                                                  "text/csv",
                                                  "text/tab-separated-values",
                                                  "application/json",
                                                  "application/xml"};
  constexpr std::array formats{Format::json, Format::xml,  Format::csv,
                               Format::tsv,  Format::json, Format::xml};
  const auto* const type = std::ranges::find(types, asked.prefers(types));
  if (type == types.end()) return unacceptable(types);
  return {
      200,
      join(*type, "; charset=utf-8"),
      rdf::write_results(query, engine, formats[static_cast<std::size_t>(type - types.begin())]),
      {{"Vary", "Accept"}}};
}

/// One request to an agent's endpoint. One that calls other hosts runs on a copy of the beliefs,
/// so that nobody waits for it.
class Visit {
 public:
  Visit(Agency& agency, const http::Request& asked, Operation operation)
      : agency_(agency), asked_(asked), operation_(std::move(operation)) {}

  http::Response run() {
    if (auto done = with_store([this](const beliefs::HostStore& store) { return begin(store); })) {
      return *std::move(done);
    }
    const rdf::Remote remote = agency_.transport().remote(agency_.options().mosim.timeout);
    options_.remote = &remote;
    std::vector<const rdf::Store*> stores{&own_};
    for (const rdf::Store& store : beneath_) stores.push_back(&store);
    return operation_.is_update ? update_copy({stores, true}) : query({stores, true});
  }

 private:
  using Outcome = std::optional<http::Response>;

  Outcome with_store(const std::function<Outcome(const beliefs::HostStore&)>& use) {
    Outcome outcome;
    const auto visited =
        agency_.execution().visit(asked_.part("agent"), [&](Runtime& runtime, Agent agent) {
          const auto store = beliefs::HostStore::open(runtime, agent);
          outcome = store ? use(*store) : failure(409, store.diagnostics());
        });
    return visited ? std::move(outcome) : failure(visited);
  }

  /// Nothing if the request is to go on with the copy.
  Outcome begin(const beliefs::HostStore& store) {
    const auto compile = operation_.is_update ? rdf::compile_update : rdf::compile_query;
    auto compiled =
        compile(operation_.text, {.start = in_file(operation_.is_update ? "update" : "query"),
                                  .prefixes = store.prefixes()});
    if (!compiled) return failure(400, compiled.diagnostics());
    request_ = *std::move(compiled);
    options_ = store.options();
    options_.budget = agency_.options().budget;
    const beliefs::Sources sources = store.sources();
    if (request_->calls_out()) {
      for (const rdf::Store* const source : sources.dataset().stores) {
        (source == store.read() ? own_ : beneath_.emplace_back()) = *source;
      }
      return std::nullopt;
    }
    if (!operation_.is_update) return query(sources.dataset());
    return concluded(store.update(operation_.text, {}, options_.budget));
  }

  static http::Response concluded(const Diagnostics& problems) {
    return problems.ok() ? http::Response{204} : failure(422, problems);
  }

  http::Response query(const rdf::Dataset& dataset) {
    const bool picks = !operation_.default_graphs.empty() || !operation_.named_graphs.empty();
    const rdf::Store picked = picked_from(dataset, operation_);
    const rdf::Outcome outcome = picks ? engine_.query(*request_, picked, options_)
                                       : engine_.query(*request_, dataset, options_);
    if (outcome != rdf::Outcome::done) return failed_to_run(engine_.error());
    if (request_->form() == rdf::Form::ask || request_->form() == rdf::Form::select) {
      return results_response(asked_, *request_, engine_);
    }
    rdf::Store graph;
    engine_.insert_triples(graph);
    return graph_response(asked_, graph);
  }

  /// The agent may have changed its beliefs meanwhile, so only the difference is carried over.
  http::Response update_copy(const rdf::Dataset& dataset) {
    const rdf::Store before = own_;
    if (engine_.update(*request_, own_, dataset, options_) != rdf::Outcome::done) {
      return failed_to_run(engine_.error());
    }
    return *with_store([&](const beliefs::HostStore& store) {
      rdf::Store now = store.read() != nullptr ? *store.read() : rdf::Store();
      before.for_each({}, [&](const rdf::Quad& quad) {
        if (!own_.contains(quad)) now.erase(quad);
      });
      own_.for_each({}, [&](const rdf::Quad& quad) {
        if (!before.contains(quad)) now.insert(quad);
      });
      return concluded(store.merge(now, beliefs::Merge::assign));
    });
  }

  Agency& agency_;
  const http::Request& asked_;
  Operation operation_;
  std::optional<rdf::Request> request_;
  rdf::RunOptions options_;
  rdf::Engine engine_;
  rdf::Store own_;
  std::vector<rdf::Store> beneath_;
};

http::Response sparql(Agency& agency, const http::Request& request) {
  const std::string type = request.type();
  if (request.method == "POST" && type != "application/sparql-query" &&
      type != "application/sparql-update" && type != "application/x-www-form-urlencoded") {
    return http::plain(415, "send application/sparql-query, application/sparql-update or a form");
  }
  auto operation = operation_in(request);
  if (!operation) return failure(400, operation.diagnostics());
  return Visit(agency, request, *std::move(operation)).run();
}

}  // namespace

void add_sparql_routes(Agency& agency, Routes& routes) {
  for (const char* const method : {"GET", "POST"}) {
    routes.push_back(route(agency, method, "/v1/agents/{agent}/sparql", sparql));
  }
}

}  // namespace wits::agents
