#pragma once

#include "message.hpp"

/// HTTP's wire format. Only wire.cpp includes cpp-httplib, which is slow to compile.
namespace wits::http {

/// For the first line and the headers together.
inline constexpr std::size_t max_head_bytes = std::size_t{64} << 10;

/// What a server does with each request of a connection.
struct Reception {
  std::size_t max_body_bytes = 0;
  double timeout = 0;
  /// May answer before the body is read.
  std::function<std::optional<Response>(const Request&)> screen;
  std::function<Response(Request&)> answer;
  /// Sees every response.
  std::function<void(const Request&, Response&)> finish;
};

/// Serves one connection until it ends.
void converse(net::Socket& socket, const Reception& reception);

struct Exchange {
  std::string method;
  Url url;
  Fields headers;
  std::string body;
  net::Deadline deadline;
  std::size_t max_reply_bytes = 0;
};

/// One request on a connection of its own. It follows no redirect.
Result<Response> exchange(const Exchange& request, const net::Stop& stop);

}  // namespace wits::http
