#pragma once

// The calls that AJAN's MOSIM leaves make to a peer.

#include "peers.hpp"
#include "wits/beliefs.hpp"

namespace wits::mosim {

struct LeafCall {
  beliefs::Call call;  ///< Its method names the leaf, and its headers are the arguments.
  net::Address peer;
  net::Address listener;  ///< Where the peer is to send events.
};

/// Gives what the agent is to believe. Throws if the leaf is to fail.
beliefs::Graph carry_out(const LeafCall& leaf, wire::PeerIf& peer);

/// The whole scene, as the service `scene` gives it.
beliefs::Graph fetch_scene(wire::PeerIf& peer);

/// As in AJAN, the peer's verdict is ignored: a listener that it knows already is no fault.
void register_at_event(wire::PeerIf& peer, const net::Address& listener, const std::string& type,
                       const std::string& avatar);
void unregister_at_event(wire::PeerIf& peer, const net::Address& listener, const std::string& type,
                         const std::string& avatar);

}  // namespace wits::mosim
