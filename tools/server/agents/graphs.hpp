#pragma once

// RDF in requests and responses.

#include "rdf/store/store.hpp"
#include "server/http/message.hpp"
#include "wits/beliefs.hpp"

namespace wits::agents {

/// The body as RDF; Turtle unless it says otherwise. Nothing if its type is none of RDF's.
std::optional<beliefs::Graph> graph_in(const http::Request& request);
http::Response unreadable(const http::Request& request);

/// The media type of RDF that the client likes best; empty if it takes none.
std::string_view graph_type_for(const http::Request& request);
http::Response unacceptable(std::span<const std::string_view> offers);

/// In the syntax that the client asks for.
http::Response graph_response(const http::Request& request, const rdf::Store& graph);
http::Response graph_response(const http::Request& request, std::string_view nquads);

}  // namespace wits::agents
