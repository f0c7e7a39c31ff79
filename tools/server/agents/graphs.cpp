#include "graphs.hpp"

#include <array>

#include "core/text.hpp"
#include "rdf/store/json_ld.hpp"
#include "rdf/store/writer.hpp"

namespace wits::agents {
namespace {

constexpr std::array<std::string_view, 6> graph_types{
    "text/turtle",         "application/n-triples", "application/trig",
    "application/n-quads", rdf::json_ld_media_type, "text/plain"};

std::string listed(std::span<const std::string_view> types) {
  std::string text;
  for (const std::string_view type : types) text += join(text.empty() ? "" : ", ", type);
  return text;
}

}  // namespace

std::optional<beliefs::Graph> graph_in(const http::Request& request) {
  const std::string type = request.type();
  if (rdf::syntax_of_media_type(type) || rdf::is_json_ld(type)) {
    return beliefs::Graph{request.body, type};
  }
  // curl and browsers give these types to a body that was given none.
  const bool untyped =
      type.empty() || type == "text/plain" || type == "application/x-www-form-urlencoded";
  if (untyped || request.body.empty()) return beliefs::Graph{request.body};
  return std::nullopt;
}

http::Response unreadable(const http::Request& request) {
  return http::plain(415, join("a body of the type ", quote(request.type()),
                               " cannot be read; send one of ", listed(graph_types)));
}

std::string_view graph_type_for(const http::Request& request) {
  return request.prefers(graph_types);
}

http::Response unacceptable(std::span<const std::string_view> offers) {
  return http::plain(406, join("Accept allows none of ", listed(offers)));
}

http::Response graph_response(const http::Request& request, const rdf::Store& graph) {
  const std::string_view type = graph_type_for(request);
  if (type.empty()) return unacceptable(graph_types);
  const rdf::Syntax syntax = rdf::syntax_of_media_type(type).value_or(rdf::Syntax::ntriples);
  return {200,
          join(type, type.starts_with("text/") ? "; charset=utf-8" : ""),
          rdf::is_json_ld(type) ? rdf::write_json_ld(graph) : rdf::write_store(graph, syntax),
          {{"Vary", "Accept"}}};
}

http::Response graph_response(const http::Request& request, std::string_view nquads) {
  rdf::Store graph;
  const Diagnostics problems = rdf::read_into(graph, nquads, {rdf::Syntax::nquads});
  return problems.ok() ? graph_response(request, graph) : http::plain(500, to_string(problems));
}

}  // namespace wits::agents
