#pragma once

#include "rdf/sparql/engine.hpp"
#include "server/http/server.hpp"
#include "server/mosim/options.hpp"
#include "wits/execution.hpp"

namespace wits::agents {

struct Options {
  http::ServerOptions server;
  /// How clients reach the server, if that is not where it listens. Agents are named after it.
  std::string public_origin;
  /// Serves MAJANService here; 0 takes any port that is free.
  std::optional<int> thrift_port;
  http::HostList allowed;
  mosim::Options mosim;
  std::size_t max_agents = execution::Options().max_agents;
  /// For each request to a SPARQL endpoint.
  rdf::Budget budget;
  std::uint64_t seed = 0;
  /// Gets what goes wrong while an agent runs, on any thread.
  std::function<void(std::string_view agent, const Diagnostic& fault)> on_fault;
};

}  // namespace wits::agents
