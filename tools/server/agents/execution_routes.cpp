#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "graphs.hpp"
#include "json.hpp"
#include "routes.hpp"

namespace wits::agents {
namespace {

using execution::Answer;

http::Response done_or_failure(const Answer<>& answer) {
  return answer ? http::Response{204} : failure(answer);
}

http::Response state_or_failure(const Answer<execution::State>& answer) {
  return answer ? json_response(200, {{"state", to_string(answer.value)}}) : failure(answer);
}

template <class Item>
Json list_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

http::Response list_templates(Agency& agency, const http::Request& /*request*/) {
  return json_response(200, {{"templates", list_of(agency.execution().templates())}});
}

/// A body that is one file is named after its type, unless `?file=` names it.
std::string name_of_upload(const http::Request& request) {
  if (const auto name = http::find_field(request.query, "file")) return std::string(*name);
  const std::string type = request.type();
  if (type.ends_with("yaml")) return "body.yaml";
  if (type.ends_with("/xml")) return "body.xml";
  if (type == "text/turtle") return "body.ttl";
  return type == "application/trig" ? "body.trig" : "";
}

http::Response add_templates(Agency& agency, const http::Request& request) {
  const std::string name = name_of_upload(request);
  const auto files = name.empty() ? read_files(request.body)
                                  : Result(std::vector{execution::File{name, request.body}});
  if (!files) return failure(400, files.diagnostics());
  const auto added = agency.execution().add_templates(*files);
  if (!added) return failure(added);
  return json_response(201,
                       {{"templates", added.value}, {"diagnostics", json_of(added.diagnostics)}});
}

http::Response delete_template(Agency& agency, const http::Request& request) {
  return done_or_failure(agency.execution().delete_template(request.part("template")));
}

http::Response list_agents(Agency& agency, const http::Request& /*request*/) {
  return json_response(200, {{"agents", agency.execution().agents()}});
}

http::Response create_agent(Agency& agency, const http::Request& request) {
  const auto wanted = read_new_agent(request.body);
  if (!wanted) return failure(400, wanted.diagnostics());
  const auto made = agency.create(*wanted);
  if (!made) return failure(made);
  http::Response response = json_response(201, json_of(made.value));
  response.headers.emplace_back("Location", "/v1/agents/" + http::percent_encode(wanted->name));
  return response;
}

http::Response get_agent(Agency& agency, const http::Request& request) {
  const auto info = agency.execution().info(request.part("agent"));
  return info ? json_response(200, json_of(info.value)) : failure(info);
}

http::Response delete_agent(Agency& agency, const http::Request& request) {
  const auto left = agency.remove(request.part("agent"));
  return left ? json_response(200, {{"instructions", list_of(left.value)}}) : failure(left);
}

http::Response initialize(Agency& agency, const http::Request& request) {
  return state_or_failure(agency.execution().initialize(request.part("agent")));
}

http::Response get_state(Agency& agency, const http::Request& request) {
  return state_or_failure(agency.execution().state(request.part("agent")));
}

http::Response perceive(Agency& agency, const http::Request& request) {
  const std::string agent = request.part("agent");
  if (request.type() == "application/json") {
    const auto changes = read_scene_changes(request.body);
    if (!changes) return failure(400, changes.diagnostics());
    return done_or_failure(agency.execution().perceive(agent, *changes));
  }
  const auto graph = graph_in(request);
  return graph ? done_or_failure(agency.execution().perceive(agent, *graph)) : unreadable(request);
}

http::Response run_agent(Agency& agency, const http::Request& request) {
  const std::string agent = request.part("agent");
  const auto next = agency.execution().run(agent);
  if (!next) return failure(next);
  // An order that was taken is handed over even if the agent has just gone.
  const auto state = agency.execution().state(agent);
  return json_response(200, {{"state", to_string(state ? state.value : execution::State::aborted)},
                             {"instruction", next.value ? json_of(*next.value) : Json()}});
}

http::Response complete_instruction(Agency& agency, const http::Request& request) {
  const auto given = read_completion(request.body);
  if (!given) return failure(400, given.diagnostics());
  return done_or_failure(agency.execution().complete(
      request.part("agent"), request.part("instruction"), given->succeeded, given->result));
}

http::Response abort_agent(Agency& agency, const http::Request& request) {
  return done_or_failure(agency.execution().abort(request.part("agent")));
}

http::Response fire_event(Agency& agency, const http::Request& request) {
  const auto graph = graph_in(request);
  if (!graph) return unreadable(request);
  return done_or_failure(
      agency.execution().fire(request.part("agent"), request.part("capability"), *graph));
}

http::Response get_knowledge(Agency& agency, const http::Request& request) {
  const auto known =
      agency.execution().knowledge(request.part("agent"), request.parameter("behavior"));
  return known ? graph_response(request, known.value) : failure(known);
}

}  // namespace

int status_of(execution::Refusal refusal) {
  switch (refusal) {
    case execution::Refusal::none: return 200;
    case execution::Refusal::unknown: return 404;
    case execution::Refusal::conflict: return 409;
    case execution::Refusal::invalid: return 400;
    case execution::Refusal::limit: return 429;
  }
  return 500;
}

http::Response failure(int status, const Diagnostics& causes) {
  return json_response(status, {{"diagnostics", json_of(causes)}});
}

void finish_failure(const http::Request& request, http::Response& response) {
  if (response.status < 400 || !response.content_type.starts_with("text/plain") ||
      request.path.starts_with("/ajan/")) {
    return;
  }
  Diagnostics causes;
  causes.error({}, std::string(trim(response.body)));
  http::Response shaped = failure(response.status, causes);
  response.content_type = std::move(shaped.content_type);
  response.body = std::move(shaped.body);
}

void add_execution_routes(Agency& agency, Routes& routes) {
  const std::string one = "/v1/agents/{agent}";
  routes.insert(routes.end(),
                {route(agency, "GET", "/v1/templates", list_templates),
                 route(agency, "POST", "/v1/templates", add_templates),
                 route(agency, "DELETE", "/v1/templates/{template}", delete_template),
                 route(agency, "GET", "/v1/agents", list_agents),
                 route(agency, "POST", "/v1/agents", create_agent),
                 route(agency, "GET", one, get_agent), route(agency, "DELETE", one, delete_agent),
                 route(agency, "POST", one + "/initialize", initialize),
                 route(agency, "GET", one + "/state", get_state),
                 route(agency, "POST", one + "/perceive", perceive),
                 route(agency, "POST", one + "/run", run_agent),
                 route(agency, "POST", one + "/instructions/{instruction}", complete_instruction),
                 route(agency, "POST", one + "/abort", abort_agent),
                 route(agency, "POST", one + "/events/{capability}", fire_event),
                 route(agency, "GET", one + "/knowledge", get_knowledge)});
}

}  // namespace wits::agents
