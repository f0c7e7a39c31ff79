#include "client.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "wire.hpp"

namespace wits::http {
namespace {

void drop_headers(Fields& headers, std::initializer_list<std::string_view> names) {
  std::erase_if(headers, [names](const auto& header) {
    return std::ranges::count(names, in_lower_case(header.first)) != 0;
  });
}

Diagnostics check_call(const Call& call) {
  Diagnostics problems;
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  if (call.method.empty() || !std::ranges::all_of(call.method, is_capital) ||
      call.method == "CONNECT") {
    problems.error({}, join(quote(call.method), " is not a method that can be sent"));
  }
  for (const auto& [name, value] : call.headers) {
    if (is_valid_header(name, value)) continue;
    problems.error({}, join("the header ", quote(name), " has a character that HTTP forbids"));
  }
  return problems;
}

bool is_redirect(int status) {
  return (status >= 301 && status <= 303) || status == 307 || status == 308;
}

void redirect(Exchange& request, int status, const Url& to) {
  if (to.origin() != request.url.origin())
    drop_headers(request.headers, {"authorization", "cookie"});
  if (status == 303 || (status < 303 && request.method == "POST")) {
    request.method = "GET";
    request.body.clear();
    drop_headers(request.headers, {"content-type"});
  }
  request.url = to;
}

}  // namespace

Result<Response> Client::send(const Call& call) const {
  Diagnostics problems = check_call(call);
  const auto url = Url::parse(call.url);
  problems.add(url.diagnostics());
  if (!problems.ok()) return problems;
  Exchange request{call.method,     *url, call.headers, call.body, net::after(call.timeout),
                   max_reply_bytes_};
  // These frame the message and choose its receiver.
  drop_headers(request.headers,
               {"host", "content-length", "transfer-encoding", "connection", "expect", "upgrade"});
  for (int hops = 0; hops <= max_redirects; ++hops) {
    if (Diagnostics refusal = allowed_.check(request.url.address); !refusal.ok()) return refusal;
    auto reply = exchange(request, stop_);
    if (!reply || !is_redirect(reply->status)) return reply;
    const std::string_view location = find_header(reply->headers, "Location");
    if (location.empty()) return reply;
    const auto next = request.url.resolve(location);
    if (!next) return next.diagnostics();
    redirect(request, reply->status, *next);
  }
  problems.error({}, join(quote(call.url), " redirects more than ", max_redirects, " times"));
  return problems;
}

}  // namespace wits::http
