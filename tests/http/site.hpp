#pragma once

#include <gmock/gmock.h>

#include <array>

#include "core/text.hpp"
#include "server/http/client.hpp"
#include "server/http/server.hpp"

namespace wits::test {

/// A server on a free port of loopback, and ways to call it.
struct Site {
  explicit Site(std::vector<http::Route> routes, const http::ServerOptions& options = {})
      : server(*http::Server::open(options)) {
    server.start(std::move(routes));
  }

  [[nodiscard]] std::string host() const { return join("127.0.0.1:", server.port()); }
  [[nodiscard]] std::string url(std::string_view path) const {
    return join("http://", host(), path);
  }

  [[nodiscard]] http::Response call(const std::string& method, std::string_view path,
                                    const http::Fields& headers = {},
                                    const std::string& body = {}) const {
    const auto reply =
        http::Client(*http::HostList::parse({host()})).send({method, url(path), headers, body, 60});
    return reply ? *reply : http::plain(0, to_string(reply.diagnostics()));
  }

  /// Sends these very bytes, and gives all that comes back until the server closes.
  [[nodiscard]] std::string raw(std::string_view bytes) const {
    const net::Stop stop;
    const auto socket = net::Socket::connect({"127.0.0.1", server.port()}, net::after(60), stop);
    std::ignore = socket->write(bytes);
    std::string reply;
    std::array<char, 4096> piece{};
    for (std::ptrdiff_t count = 0; (count = socket->read(piece.data(), piece.size())) > 0;) {
      reply.append(piece.data(), static_cast<std::size_t>(count));
    }
    return reply;
  }

  http::Server server;
};

}  // namespace wits::test
