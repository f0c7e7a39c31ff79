#include "transport.hpp"

#include "core/text.hpp"
#include "rdf/leaves/call_site.hpp"
#include "rdf/leaves/fetching.hpp"

namespace wits::outside {

beliefs::Reply no_reply(const Diagnostics& causes) {
  const Diagnostic& cause = causes[0];
  return {0, {join(cause.message, cause.hint.empty() ? "" : "; ", cause.hint)}};
}

Transport::Transport(const http::HostList& allowed) : client_(allowed, beliefs::max_reply_bytes) {}

Transport::~Transport() { cancel(); }

void Transport::add_to(Actions& actions) {
  beliefs::add_transport(actions, std::bind_front(&Transport::send, this),
                         client_.allowed().entries());
}

beliefs::Reply Transport::fetch(const beliefs::Call& call, net::Deadline deadline) const {
  const std::chrono::duration<double> left = deadline - std::chrono::steady_clock::now();
  if (left.count() <= 0) return {0, {"no time was left for it"}};
  http::Call request{call.method, call.address, call.headers, call.body.text, left.count()};
  const bool has_body = !request.body.empty() || call.method == "POST" || call.method == "PUT";
  if (has_body && !call.body.content_type.empty() &&
      http::find_header(request.headers, "Content-Type").empty()) {
    request.headers.emplace_back("Content-Type", call.body.content_type);
  }
  auto reply = client_.send(request);
  if (!reply) return no_reply(reply.diagnostics());
  if (reply->content_type.empty()) reply->content_type = beliefs::Graph().content_type;
  return {reply->status, {std::move(reply->body), reply->content_type}};
}

void Transport::send(const beliefs::Call& call, const beliefs::Respond& respond) {
  const auto url = http::Url::parse(call.address);
  if (!url) return respond(no_reply(url.diagnostics()));
  const auto errand = [this, call, respond, deadline = net::after(call.timeout)] {
    respond(fetch(call, deadline));
    --under_way_;
  };
  ++under_way_;
  if (lanes_.post(url->address.text(), errand)) return;
  --under_way_;
  respond({0, {"too many calls are waiting"}});
}

rdf::Remote Transport::remote(double timeout) const {
  return beliefs::remote_through([this, deadline = net::after(timeout)](const beliefs::Call& call) {
    return fetch(call, deadline);
  });
}

}  // namespace wits::outside
