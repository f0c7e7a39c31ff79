#pragma once

#include "server.hpp"

namespace wits::http {

/// 128 random bits, in hexadecimal.
std::string new_token();

/// The answer to a request that must not reach a route, judged before its body is read.
std::optional<Response> turn_away(const Request& request, const ServerOptions& options);
/// Adds what a browser needs: the token's cookie, and leave for a listed origin to read the reply.
void add_browser_headers(const Request& request, const ServerOptions& options, Response& response);

}  // namespace wits::http
