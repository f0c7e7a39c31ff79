#include "core/text.hpp"
#include "execution/description.hpp"
#include "graphs.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/beliefs/graphs.hpp"
#include "rdf/beliefs/setup.hpp"
#include "rdf/store/writer.hpp"
#include "routes.hpp"

namespace wits::agents {
namespace {

using ajan::ajan_term;
using rdf::no_term;

std::vector<rdf::OwnedTerm> terms_at(const rdf::Store& graph, const rdf::QuadIds& pattern,
                                     rdf::Term rdf::Quad::*place) {
  std::vector<rdf::OwnedTerm> terms;
  graph.for_each(pattern, [&](const rdf::Quad& quad) { terms.emplace_back(quad.*place); });
  return terms;
}

std::vector<rdf::OwnedTerm> values_of(const rdf::Store& graph, const rdf::Term& subject,
                                      std::string_view property) {
  return terms_at(graph, {rdf::id_of(subject), rdf::id_of(ajan_term(property)), no_term, no_term},
                  &rdf::Quad::object);
}

/// The graphs of these names, and all that the default graph says of them and of what they lead to.
beliefs::Graph knowledge_from(const rdf::Store& given, std::vector<rdf::OwnedTerm> resources) {
  rdf::Store known;
  for (const rdf::OwnedTerm& name : resources) {
    given.for_each({no_term, no_term, no_term, rdf::id_of(name)}, [&known](const rdf::Quad& quad) {
      known.insert({quad.subject, quad.predicate, quad.object, {}});
    });
  }
  for (std::set<rdf::TermId> described; !resources.empty();) {
    const rdf::TermId subject = rdf::id_of(resources.back());
    resources.pop_back();
    if (!described.insert(subject).second) continue;
    given.for_each({subject, no_term, no_term, rdf::default_graph}, [&](const rdf::Quad& quad) {
      known.insert(quad);
      if (quad.object.kind != rdf::TermKind::literal) resources.emplace_back(quad.object);
    });
  }
  return {rdf::write_store(known, rdf::Syntax::ntriples)};
}

Result<execution::NewAgent> initialisation_in(const beliefs::Graph& body) {
  rdf::Store given;
  Diagnostics problems =
      beliefs::read_graph(body, given, {.prefixes = beliefs::usual_prefixes()}, "body");
  if (!problems.ok()) return problems;
  const rdf::QuadIds typed{no_term, rdf::id_of(rdf::iri(rdf::rdf_type)),
                           rdf::id_of(ajan_term("AgentInitialisation")), no_term};
  const auto subjects = terms_at(given, typed, &rdf::Quad::subject);
  if (subjects.size() != 1) {
    problems.error(in_file("body"), "it must have exactly one ajan:AgentInitialisation");
    return problems;
  }
  const auto only = [&](std::string_view property) {
    const auto values = values_of(given, subjects[0], property);
    if (values.size() == 1) return values[0].text;
    problems.error(in_file("body"), join("the initialisation must have one ajan:", property));
    return std::string();
  };
  execution::NewAgent agent{
      only("agentId"), only("agentTemplate"),
      knowledge_from(given, values_of(given, subjects[0], "agentInitKnowledge")), true};
  if (!problems.ok()) return problems;
  return agent;
}

/// AJAN's clients read RDF and text, not JSON.
template <class T>
http::Response refused_in_text(const execution::Answer<T>& answer) {
  return http::plain(status_of(answer.refusal), to_string(answer.diagnostics));
}

http::Response in_rdf(const http::Request& request, const execution::Answer<std::string>& nquads) {
  return nquads ? graph_response(request, nquads.value) : refused_in_text(nquads);
}

/// The refusal of a request whose body cannot be read or whose reply would not be taken.
std::optional<http::Response> misfit(const http::Request& request) {
  if (!graph_in(request)) return unreadable(request);
  if (graph_type_for(request).empty()) return graph_response(request, "");
  return std::nullopt;
}

http::Response ajan_ping(Agency& /*agency*/, const http::Request& /*request*/) {
  return {200, "text/plain", "pong"};
}

http::Response ajan_list(Agency& agency, const http::Request& request) {
  rdf::Store graph;
  for (const std::string& name : agency.execution().agents()) {
    const auto info = agency.execution().info(name);
    if (!info) continue;
    const rdf::Term agent = rdf::iri(info.value.url);
    graph.insert({agent, rdf::iri(rdf::rdf_type), ajan_term("Agent"), {}});
    graph.insert({agent, ajan_term("agentId"), rdf::literal(name), {}});
    for (const execution::BehaviorInfo& behavior : info.value.behaviors) {
      const std::string url = join(agent.text, "/behaviors/", http::percent_encode(behavior.name));
      graph.insert({agent, ajan_term("behavior"), rdf::iri(url), {}});
    }
  }
  return graph_response(request, graph);
}

http::Response ajan_create(Agency& agency, const http::Request& request) {
  if (const auto refusal = misfit(request)) return *refusal;
  const auto wanted = initialisation_in(*graph_in(request));
  if (!wanted) return http::plain(400, to_string(wanted.diagnostics()));
  const auto made = agency.create(*wanted);
  if (!made) return refused_in_text(made);
  http::Response response = in_rdf(request, describe(agency.execution(), wanted->name));
  response.headers.emplace_back("Location", made.value.url);
  return response;
}

http::Response ajan_describe(Agency& agency, const http::Request& request) {
  return in_rdf(request, describe(agency.execution(), request.part("agent")));
}

http::Response ajan_delete(Agency& agency, const http::Request& request) {
  const auto left = agency.remove(request.part("agent"));
  return left ? http::Response() : refused_in_text(left);
}

http::Response ajan_fire(Agency& agency, const http::Request& request) {
  if (const auto refusal = misfit(request)) return *refusal;
  const auto capability = http::find_field(request.query, "capability");
  if (!capability) return http::plain(400, "name an endpoint, as in ?capability=NAME");
  const auto fired =
      agency.execution().fire(request.part("agent"), *capability, *graph_in(request));
  // As in AJAN, an unknown capability is ignored.
  if (!fired && fired.refusal != execution::Refusal::unknown) return refused_in_text(fired);
  return ajan_describe(agency, request);
}

http::Response ajan_behavior(Agency& agency, const http::Request& request) {
  const std::string agent = request.part("agent");
  const std::string behavior = request.part("behavior");
  const std::string_view method = http::find_field(request.query, "method").value_or("info");
  if (method == "knowledge") return in_rdf(request, agency.execution().knowledge(agent, behavior));
  if (method == "debug") return http::plain(501, "Wits does not pause or step an agent's trees");
  if (method != "info") return http::plain(400, "'method' is info or knowledge");
  const bool detail = request.parameter("mode") == "detail";
  return in_rdf(request, describe(agency.execution(), agent, behavior, detail));
}

http::Response ajan_complete(Agency& agency, const http::Request& request) {
  const auto result = graph_in(request);
  if (!result) return unreadable(request);
  const auto done =
      agency.execution().complete_action(request.part("agent"), request.part("action"), *result);
  return done ? http::Response() : refused_in_text(done);
}

}  // namespace

void add_ajan_routes(Agency& agency, Routes& routes) {
  const std::string one = "/ajan/agents/{agent}";
  routes.insert(
      routes.end(),
      {route(agency, "GET", "/ajan/ping", ajan_ping),
       route(agency, "GET", "/ajan/agents", ajan_list),
       route(agency, "POST", "/ajan/agents", ajan_create), route(agency, "GET", one, ajan_describe),
       route(agency, "POST", one, ajan_fire), route(agency, "DELETE", one, ajan_delete),
       route(agency, "GET", one + "/behaviors/{behavior}", ajan_behavior),
       route(agency, "POST", one + "/{connection}/completeAction/{action}", ajan_complete)});
}

}  // namespace wits::agents
