#include "server.hpp"

#include "core/text.hpp"
#include "guard.hpp"
#include "wire.hpp"

namespace wits::http {
namespace {

std::optional<Fields> match_path(std::string_view pattern, std::string_view path) {
  const auto wanted = split(pattern, '/');
  auto given = split(path, '/');
  Fields parts;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    if (at == given.size()) return std::nullopt;
    const std::string_view piece = wanted[at];
    if (piece.ends_with("...}")) {
      const auto start = static_cast<std::size_t>(given[at].data() - path.data());
      parts.emplace_back(piece.substr(1, piece.size() - 5), percent_decode(path.substr(start)));
      return parts;
    }
    if (piece.starts_with('{') && !given[at].empty()) {
      parts.emplace_back(piece.substr(1, piece.size() - 2), percent_decode(given[at]));
    } else if (piece != given[at]) {
      return std::nullopt;
    }
  }
  if (given.size() > wanted.size() && given.back().empty()) given.pop_back();
  return given.size() == wanted.size() ? std::optional(parts) : std::nullopt;
}

Response route_request(const std::vector<Route>& routes, Request& request) {
  std::string allowed;
  for (const Route& route : routes) {
    auto parts = match_path(route.pattern, request.path);
    if (!parts) continue;
    if (route.method == (request.method == "HEAD" ? "GET" : request.method)) {
      request.parts = std::move(*parts);
      return route.handler(request);
    }
    allowed += join(allowed.empty() ? "" : ", ", route.method);
  }
  if (allowed.empty()) return plain(404, join("there is nothing at ", quote(request.path)));
  Response refusal = plain(405, join(quote(request.path), " takes ", allowed));
  refusal.headers.emplace_back("Allow", allowed);
  return refusal;
}

}  // namespace

struct Server::State {
  ServerOptions options;
  std::vector<Route> routes;
  std::unique_ptr<net::Listener> listener;  ///< Last, since its threads use the rest.
};

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

Result<Server> Server::open(ServerOptions options) {
  auto listener = net::Listener::open({options.host, options.port});
  if (!listener) return listener.diagnostics();
  const net::Address bound = (*listener)->address();
  options.port = bound.port;
  if (options.token.empty() && (options.always_require_token || !net::is_loopback(bound.host))) {
    options.token = new_token();
  }
  return Server(std::make_unique<State>(State{std::move(options), {}, *std::move(listener)}));
}

void Server::start(std::vector<Route> routes) {
  State& state = *state_;
  state.routes = std::move(routes);
  const Reception reception{
      .max_body_bytes = state.options.max_body_bytes,
      .timeout = state.options.timeout,
      .screen = [&state](const Request& request) { return turn_away(request, state.options); },
      .answer = [&state](Request& request) { return route_request(state.routes, request); },
      .finish =
          [&state](const Request& request, Response& response) {
            add_browser_headers(request, state.options, response);
            if (state.options.finish) state.options.finish(request, response);
          }};
  state.listener->start([reception](net::Socket& socket) { converse(socket, reception); });
}

int Server::port() const { return state_->options.port; }

std::string Server::origin() const {
  return join("http://", net::Address{state_->options.host, port()}.text());
}

const std::string& Server::token() const { return state_->options.token; }

}  // namespace wits::http
