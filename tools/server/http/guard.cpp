#include "guard.hpp"

#include <algorithm>
#include <random>

#include "core/text.hpp"

namespace wits::http {
namespace {

/// Takes the same time wherever the two differ.
bool is_token(std::string_view shown, std::string_view token) {
  if (token.empty()) return false;
  volatile std::size_t difference = shown.size() ^ token.size();
  for (std::size_t at = 0; at < shown.size(); ++at) {
    difference = difference | static_cast<unsigned char>(shown[at] ^ token[at % token.size()]);
  }
  return difference == 0;
}

/// Browsers share cookies among a host's ports, so the name tells servers apart.
std::string cookie_start(const ServerOptions& options) {
  return join("wits_token_", options.port, "=");
}

bool shows_token(const Request& request, const ServerOptions& options) {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view header = request.header("Authorization");
  return is_token(request.parameter("token"), options.token) ||
         (in_lower_case(header).starts_with(scheme) &&
          is_token(trim(header.substr(scheme.size())), options.token));
}

bool has_cookie(const Request& request, const ServerOptions& options) {
  const std::string start = cookie_start(options);
  return std::ranges::any_of(split(request.header("Cookie"), ';'), [&](std::string_view cookie) {
    return trim(cookie).starts_with(start) &&
           is_token(percent_decode(trim(cookie).substr(start.size())), options.token);
  });
}

bool is_listed(std::string_view word, const std::vector<std::string>& list) {
  return std::ranges::any_of(list, [word](const std::string& entry) {
    return in_lower_case(entry) == in_lower_case(word);
  });
}

/// A page can point a name of its own at this machine, but not an address in numbers.
bool is_own_host(std::string_view header, const ServerOptions& options) {
  const auto address = parse_authority(header);
  if (!address) return false;
  return net::is_loopback(address->host) || address->host == in_lower_case(options.host) ||
         is_listed(address->host, options.host_names) ||
         (net::is_numeric(address->host) && !net::is_loopback(options.host));
}

bool is_from_foreign_page(const Request& request, const ServerOptions& options) {
  const std::string origin = in_lower_case(request.header("Origin"));
  if (origin.empty()) {
    // Images and links carry no Origin.
    const std::string_view site = request.header("Sec-Fetch-Site");
    return (site == "cross-site" || site == "same-site") && !shows_token(request, options);
  }
  return origin != join("http://", in_lower_case(request.header("Host"))) &&
         !is_listed(origin, options.origins);
}

}  // namespace

std::string new_token() {
  std::random_device source;
  std::string token(32, '0');
  for (char& digit : token) digit = "0123456789abcdef"[source() & 15];
  return token;
}

std::optional<Response> turn_away(const Request& request, const ServerOptions& options) {
  if (!is_own_host(request.header("Host"), options)) {
    return plain(403, join("the Host ", quote(request.header("Host")), " is not this server's"));
  }
  if (is_from_foreign_page(request, options)) {
    return plain(403, "pages of another origin may not call this server");
  }
  if (request.method == "OPTIONS" && is_listed(request.header("Origin"), options.origins)) {
    return Response{
        .status = 204,
        .headers = {{"Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"},
                    {"Access-Control-Allow-Headers", "Accept, Authorization, Content-Type"}}};
  }
  if (options.token.empty() || shows_token(request, options) || has_cookie(request, options) ||
      std::ranges::count(options.open_paths, request.path) != 0) {
    return std::nullopt;
  }
  Response refusal =
      plain(401, "the token is missing or wrong; send 'Authorization: Bearer TOKEN'");
  refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
  return refusal;
}

void add_browser_headers(const Request& request, const ServerOptions& options, Response& response) {
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (const std::string_view origin = request.header("Origin");
      is_listed(origin, options.origins)) {
    response.headers.emplace_back("Access-Control-Allow-Origin", origin);
    response.headers.emplace_back("Vary", "Origin");
  }
  if (is_token(request.parameter("token"), options.token)) {
    response.headers.emplace_back("Referrer-Policy", "no-referrer");
    response.headers.emplace_back("Set-Cookie",
                                  join(cookie_start(options), percent_encode(options.token),
                                       "; Path=/; HttpOnly; SameSite=Strict"));
  }
}

}  // namespace wits::http
