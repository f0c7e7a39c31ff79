#pragma once

#include "agency.hpp"

namespace wits::agents {

using Routes = std::vector<http::Route>;
using Handle = http::Response (*)(Agency& agency, const http::Request& request);

inline http::Route route(Agency& agency, std::string method, std::string pattern, Handle handle) {
  return {std::move(method), std::move(pattern), std::bind_front(handle, std::ref(agency))};
}

/// Behaviour execution, in JSON.
void add_execution_routes(Agency& agency, Routes& routes);
/// AJAN's own, in RDF.
void add_ajan_routes(Agency& agency, Routes& routes);
/// The SPARQL 1.1 Protocol.
void add_sparql_routes(Agency& agency, Routes& routes);

int status_of(execution::Refusal refusal);

/// A refusal in JSON, which is how all routes but AJAN's give theirs.
http::Response failure(int status, const Diagnostics& causes);
template <class T>
http::Response failure(const execution::Answer<T>& answer) {
  return failure(status_of(answer.refusal), answer.diagnostics);
}
/// Gives that shape to a refusal in plain text too, such as the server's own.
void finish_failure(const http::Request& request, http::Response& response);

}  // namespace wits::agents
