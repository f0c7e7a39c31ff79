#include "peers.hpp"

#include <Peer.h>

#include "channel.hpp"
#include "core/text.hpp"
#include "server/outside/transport.hpp"

namespace wits::mosim {

void Peers::call(const net::Address& peer, double timeout, Use use, const Fail& fail) {
  const Diagnostics refusal = allowed_.check(peer);
  const auto errand = [=, this, use = std::move(use), deadline = net::after(timeout)] {
    if (!refusal.ok()) return fail(outside::no_reply(refusal).body.text);
    if (stop_.raised() || std::chrono::steady_clock::now() >= deadline) {
      return fail(join(peer.text(), ": no answer in time"));
    }
    auto socket = net::Socket::connect(peer, deadline, stop_);
    if (!socket) return fail(socket.diagnostics()[0].message);
    try {
      wire::PeerClient client(protocol_over(*socket));
      use(client);
    } catch (const std::exception& error) {
      fail(join(peer.text(), ": ", error.what()));
    }
  };
  if (!lanes_.post(refusal.ok() ? peer.text() : "", errand)) fail("too many calls are waiting");
}

void Peers::close(double grace) {
  const auto closed = std::async(std::launch::async, [this] { lanes_.close(); });
  closed.wait_until(net::after(grace));
  stop_.raise();
}

std::optional<net::Address> address_of(std::string_view host, std::string_view port) {
  const bool bare_v6 = host.find(':') != std::string_view::npos && !host.starts_with('[');
  return http::parse_authority(bare_v6 ? join("[", host, "]:", port) : join(host, ":", port));
}

}  // namespace wits::mosim
