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

/// The causes of a refusal, as lines of text.
template <class T>
http::Response refused_in_text(const execution::Answer<T>& answer) {
  return http::plain(status_of(answer.refusal), to_string(answer.diagnostics));
}

}  // namespace wits::agents
