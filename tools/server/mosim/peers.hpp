#pragma once

#include <map>

#include "server/http/url.hpp"
#include "server/outside/lanes.hpp"

namespace wits::mosim {

namespace wire {
class PeerIf;
}

/// Calls MOSIM's services on the listed hosts: in order for each peer, and off the caller's thread.
class Peers {
 public:
  using Use = std::function<void(wire::PeerIf&)>;
  using Fail = std::function<void(const std::string& cause)>;

  explicit Peers(http::HostList allowed) : allowed_(std::move(allowed)) {}
  ~Peers() { close(0); }

  /// `use` gets a connection of its own, and may throw. `fail` is always called on another thread,
  /// unless too many calls are waiting.
  void call(const net::Address& peer, double timeout, Use use, const Fail& fail);
  /// Gives the calls that are left this many seconds, and returns when all have ended.
  void close(double grace);

 private:
  http::HostList allowed_;
  net::Stop stop_;
  outside::Lanes lanes_{1};
};

/// Reads a host and a port that a brain gave.
std::optional<net::Address> address_of(std::string_view host, std::string_view port);

}  // namespace wits::mosim
