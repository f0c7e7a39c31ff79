#include "service.hpp"

#include <nlohmann/json.hpp>

#include "json.hpp"
#include "routes.hpp"
#include "server/mosim/servers.hpp"

namespace wits::agents {
namespace {

constexpr std::string_view openapi =
#include "agents_openapi.inc"
    ;

Routes all_routes(Agency& agency) {
  const auto index = std::make_shared<http::Response>();
  const auto describe = [](const http::Request& /*request*/) {
    return http::Response{200, "application/yaml", std::string(openapi)};
  };
  Routes routes{{"GET", "/", [index](const http::Request& /*request*/) { return *index; }},
                {"GET", "/openapi.yaml", describe}};
  add_execution_routes(agency, routes);
  add_sparql_routes(agency, routes);
  add_ajan_routes(agency, routes);
  std::vector<std::string> lines;
  for (const http::Route& one : routes) lines.push_back(one.method + " " + one.pattern);
  *index = json_response(200, {{"routes", lines}});
  return routes;
}

/// MAJANService cannot say why it refuses, so the operator hears of it.
template <class T>
bool is_granted(const Agency& agency, const std::string& agent,
                const execution::Answer<T>& answer) {
  if (!answer && agency.options().on_fault) agency.options().on_fault(agent, answer.diagnostics[0]);
  return static_cast<bool>(answer);
}

mosim::AjanCalls thrift_calls(Agency& agency) {
  using Url = mosim::AjanCalls::Url;
  using Name = mosim::AjanCalls::Name;
  const auto create = [&agency](Name agent, Name from, const beliefs::Graph& knowledge) {
    const auto made = agency.create({agent, from, knowledge, true});
    return is_granted(agency, agent, made) ? Url(made.value.url) : std::nullopt;
  };
  const auto execute = [&agency](Name agent, Name capability, const beliefs::Graph& graph) -> Url {
    execution::Execution& all = agency.execution();
    const auto info = all.info(agent);
    if (!is_granted(agency, agent, info)) return std::nullopt;
    if (capability.empty()) return all.initialize(agent) ? Url(info.value.url) : std::nullopt;
    // As in AJAN, an unknown capability is ignored.
    const auto fired = all.fire(agent, capability, graph);
    const bool fine =
        is_granted(agency, agent, fired) || fired.refusal == execution::Refusal::unknown;
    return fine ? Url(info.value.url) : std::nullopt;
  };
  const auto complete = [&agency](Name instruction, bool succeeded) {
    using End = mosim::Motions::End;
    agency.motions().end(instruction, succeeded ? End::done : End::fault);
  };
  return {create, [&agency](Name agent) { return static_cast<bool>(agency.remove(agent)); },
          execute, complete};
}

}  // namespace

/// The listeners come last, so that they are the first to go.
struct Service::Parts {
  Options options;
  std::optional<Agency> agency;
  std::optional<http::Server> server;
  std::unique_ptr<net::Listener> thrift;
};

Service::Service(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Service::Service(Service&&) noexcept = default;

Service::~Service() {
  // The server waits for its handlers, which may be waiting for other hosts.
  if (parts_) parts_->agency->transport().cancel();
}

Result<Service> Service::start(Options options, const std::vector<execution::File>& templates) {
  options.server.finish = finish_failure;
  auto server = http::Server::open(options.server);
  if (!server) return server.diagnostics();
  const std::string origin =
      options.public_origin.empty() ? server->origin() : options.public_origin;
  auto parts = std::make_unique<Parts>();
  parts->options = std::move(options);
  parts->server = *std::move(server);
  Agency& agency = parts->agency.emplace(parts->options, origin);
  Diagnostics problems;
  if (!templates.empty()) problems = agency.execution().add_templates(templates).diagnostics;
  if (problems.ok()) problems.add(agency.start());
  if (!problems.ok()) return problems;
  if (const auto port = parts->options.thrift_port) {
    auto listening = mosim::listen_as_ajan(*port, thrift_calls(agency));
    if (!listening) return listening.diagnostics();
    parts->thrift = *std::move(listening);
  }
  parts->server->start(all_routes(agency));
  return {Service(std::move(parts)), problems};
}

const http::Server& Service::server() const { return *parts_->server; }

std::optional<int> Service::thrift_port() const {
  return parts_->thrift ? std::optional(parts_->thrift->address().port) : std::nullopt;
}

std::vector<execution::TemplateInfo> Service::templates() const {
  return parts_->agency->execution().templates();
}

}  // namespace wits::agents
