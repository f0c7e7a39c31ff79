#include "rdf/ajan/binding.hpp"

#include "rdf/sparql/results.hpp"
#include "rdf/store/json_ld.hpp"
#include "rdf/store/writer.hpp"

namespace wits::ajan {
namespace {

bool is_same_name(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, lower_case, lower_case);
}

/// Sets a header, unless it could end its line. The content type belongs to the body.
void set_header(beliefs::Call& call, std::string_view name, std::string_view value) {
  const auto breaks = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  if (name.empty() || name.find_first_of(": ") != std::string_view::npos ||
      std::ranges::any_of(name, breaks) || std::ranges::any_of(value, breaks)) {
    return;
  }
  if (is_same_name(name, "content-type")) {
    call.body.content_type = value;
    return;
  }
  std::erase_if(call.headers, [name](const auto& old) { return is_same_name(old.first, name); });
  call.headers.emplace_back(name, value);
}

}  // namespace

Binding::Binding()
    : call_{.method = "GET",
            .headers = {{"Accept", "text/turtle, application/n-quads, application/ld+json"}}} {}

Binding::Binding(Requests& requests, const detail::Bound& bound, bool over_input)
    : call_{.address = text_of(bound, "address"),
            .method = text_of(bound, "method"),
            .headers = {{"Accept", "text/turtle"}}} {
  const std::vector<std::string_view> methods{"GET", "POST", "PUT", "PATCH", "DELETE"};
  if (std::ranges::count(methods, call_.method) == 0) {
    requests.compiler.error(bound["method"].where, quote(call_.method) + " is no method",
                            "use GET, POST, PUT, PATCH or DELETE");
  }
  const std::string lines = text_of(bound, "headers");
  for (std::string_view rest = lines; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    set_header(call_, trim(line.substr(0, colon)), trim(line.substr(colon + 1)));
  }
  body_ = over_input ? requests.over_graph(bound, "request", Form::construct)
                     : requests.over(bound, "request", "from",
                                     {Form::construct, Form::describe, Form::select});
  more_headers_ = over_input ? requests.over_graph(bound, "more", Form::select)
                             : requests.over(bound, "more", "more_from", {Form::select});
}

std::optional<beliefs::Call> Binding::call(const Access& access, const rdf::Store* input) const {
  beliefs::Call made = call_;
  if (!add_headers(access, input, made) || !add_body(access, input, made)) return std::nullopt;
  return made;
}

bool Binding::add_headers(const Access& access, const rdf::Store* input,
                          beliefs::Call& call) const {
  if (!more_headers_) return true;
  if (!more_headers_->query(access, {input})) return false;
  const std::vector<std::string> names = column(access, *more_headers_, "hdrName");
  const std::vector<std::string> values = column(access, *more_headers_, "fieldValue");
  for (std::size_t i = 0; names.size() == values.size() && i < names.size(); ++i) {
    set_header(call, fragment_of(names[i]), values[i]);
  }
  return true;
}

bool Binding::add_body(const Access& access, const rdf::Store* input, beliefs::Call& call) const {
  if (!body_) return true;
  if (!body_->query(access, {input})) return false;
  beliefs::Graph& body = call.body;
  if (body_->request().form() == Form::select) {
    const auto format = body.content_type.find("xml") != std::string::npos
                            ? rdf::ResultFormat::xml
                            : rdf::ResultFormat::json;
    body = {rdf::write_results(body_->request(), access.desk.engine, format),
            std::string(rdf::media_type_of(format))};
    return true;
  }
  rdf::Store& graph = access.desk.spare;
  RequestSite::take_triples(access, graph);
  rdf::TermRoom room;
  const rdf::Term plain =
      beliefs::object_in(graph, rdf::no_term, rdf::id_of(ajan_term("plainText")), room);
  if (plain) {
    body.text = plain.text;
  } else if (rdf::is_json_ld(body.content_type)) {
    body.text = rdf::write_json_ld(graph);
  } else {
    if (!rdf::syntax_of_media_type(body.content_type)) body.content_type = "text/turtle";
    // Every other syntax includes this one.
    body.text = rdf::write_store(graph, rdf::Syntax::ntriples);
  }
  return true;
}

}  // namespace wits::ajan
