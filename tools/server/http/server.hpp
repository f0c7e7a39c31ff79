#pragma once

#include <memory>

#include "message.hpp"

namespace wits::http {

inline constexpr std::size_t default_body_bytes = std::size_t{16} << 20;

/// Called on many threads at once.
using Handler = std::function<Response(const Request&)>;

struct Route {
  std::string method;  ///< GET also serves HEAD.
  /// Such as `/agents/{name}/run`. A last `{name...}` matches the rest of the path.
  std::string pattern;
  Handler handler;
};

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 0;  ///< 0 takes any that is free.
  /// Clients must show it: as `Authorization: Bearer`, as `?token=`, or as the cookie that the
  /// second way sets. If it is empty, one is made up where one is needed.
  std::string token;
  /// Without this or a `token`, clients on loopback need none.
  bool always_require_token = false;
  /// Paths that need no token, such as those of a page that finds it in its address.
  std::vector<std::string> open_paths;
  /// What Host may say, beside `host`, `localhost` and addresses in numbers.
  std::vector<std::string> host_names;
  /// The pages, beside the server's own, that may call it, such as `http://localhost:4200`.
  std::vector<std::string> origins;
  std::size_t max_body_bytes = default_body_bytes;
  /// In seconds: for a whole request to arrive, a reply to be taken, or an idle client.
  double timeout = 30;
  /// Has the last word on each response, refusals included.
  std::function<void(const Request&, Response&)> finish;
};

/// Serves routes on threads of its own until it is destroyed, which waits for running handlers.
class Server {
 public:
  /// Takes the port. Nobody is served before `start`.
  static Result<Server> open(ServerOptions options);
  Server(Server&&) noexcept;
  Server& operator=(Server&&) noexcept;
  ~Server();

  /// The first route that matches gets the request.
  void start(std::vector<Route> routes);

  [[nodiscard]] int port() const;
  /// Such as `http://127.0.0.1:8080`.
  [[nodiscard]] std::string origin() const;
  /// Empty if none is required.
  [[nodiscard]] const std::string& token() const;

 private:
  struct State;
  explicit Server(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace wits::http
