#include "site.hpp"

#include <nlohmann/json.hpp>

#include "asking.hpp"
#include "core/text.hpp"
#include "page.hpp"

namespace wits::studio {
namespace {

void finish_response(const http::Request& /*request*/, http::Response& response) {
  if (response.status >= 400 && response.content_type != "application/json") {
    response.body = json_response(error_json(trim(response.body))).body;
    response.content_type = "application/json";
  }
  response.headers.emplace_back("Cache-Control", "no-store");
  response.headers.emplace_back("Content-Security-Policy",
                                "default-src 'self'; style-src 'self' 'unsafe-inline'; "
                                "img-src 'self' data:; frame-ancestors 'none'");
}

}  // namespace

Result<std::unique_ptr<Site>> Site::open(Subject subject, std::optional<std::uint16_t> port) {
  http::ServerOptions options{.port = port.value_or(usual_port), .always_require_token = true};
  for (const http::Route& route : page_routes()) options.open_paths.push_back(route.pattern);
  options.finish = finish_response;
  Result<http::Server> server = http::Server::open(options);
  if (!server && !port) {
    options.port = 0;
    server = http::Server::open(options);
  }
  if (!server) return server.diagnostics();
  return std::make_unique<Site>(std::move(subject), *std::move(server));
}

Site::Site(Subject subject, http::Server server)
    : subject_(std::move(subject)), folder_(subject_.folder), server_(std::move(server)) {
  std::vector<http::Route> routes = page_routes();
  const auto add = [&](const char* method, const char* name, auto answer) {
    const auto handler = [this, answer](const Request& request) {
      try {
        return (this->*answer)(request);
      } catch (const Refusal& refusal) {
        return json_response(error_json(refusal.what()), refusal.status);
      } catch (const std::exception& error) {
        return json_response(error_json(error.what()), 500);
      }
    };
    routes.push_back({method, join("/api/", name), handler});
  };
  add("GET", "state", &Site::get_state);
  add("POST", "control", &Site::post_control);
  add("GET", "scene", &Site::get_scene);
  add("GET", "frame", &Site::get_frame);
  add("GET", "values", &Site::get_values);
  add("GET", "influence", &Site::get_influence);
  add("GET", "find", &Site::get_find);
  add("GET", "agent", &Site::get_agent);
  add("GET", "why", &Site::get_why);
  add("GET", "history", &Site::get_history);
  add("POST", "query", &Site::post_query);
  add("POST", "order", &Site::post_order);
  add("GET", "files", &Site::get_files);
  add("POST", "drafts", &Site::post_drafts);
  add("POST", "save", &Site::post_save);
  add("GET", "profile", &Site::get_profile);
  server_.start(std::move(routes));
}

std::string Site::address() const { return join(server_.origin(), "/#token=", server_.token()); }

Footage Site::footage() const {
  return subject_.recorded ? *subject_.recorded : subject_.live->footage();
}

std::vector<std::string_view> Site::capabilities() const {
  const bool is_live = subject_.live != nullptr;
  const Editing* const editing = subject_.editing;
  const std::initializer_list<std::pair<std::string_view, bool>> all{
      {"control", is_live},
      {"restart", subject_.restart != nullptr},
      {"rewind", true},
      {"breakpoints", is_live},
      {"play", subject_.order != nullptr},
      {"files", editing != nullptr || !subject_.recorded_files.empty()},
      {"edit", editing != nullptr && editing->can_edit()},
      {"profile", is_live}};
  std::vector<std::string_view> able;
  for (const auto& [name, can] : all) {
    if (can) able.push_back(name);
  }
  return able;
}

void Site::need(std::string_view capability) const {
  if (std::ranges::count(capabilities(), capability) == 0)
    throw Refusal(404, join("this ", subject_.source, " lacks the capability ", quote(capability)));
}

}  // namespace wits::studio
