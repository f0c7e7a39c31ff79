#pragma once

// The two Thrift services that Wits offers.

#include "server/http/socket.hpp"
#include "wits/beliefs.hpp"

namespace wits::mosim {

using Listening = Result<std::unique_ptr<net::Listener>>;

using OnEvent = std::function<void(const std::string& type, const std::string& instruction)>;

/// Serves MCoSimulationEventCallback.
Listening listen_for_events(const net::Address& at, OnEvent on_event);

/// What MAJANService does. The first and third give the agent's URL.
struct AjanCalls {
  using Url = std::optional<std::string>;
  using Name = const std::string&;

  std::function<Url(Name agent, Name template_name, const beliefs::Graph&)> create;
  std::function<bool(Name agent)> remove;
  std::function<Url(Name agent, Name capability, const beliefs::Graph&)> execute;
  std::function<void(Name instruction, bool succeeded)> complete;
};

/// Serves MAJANService. It has no place for a token, so it listens on loopback only.
Listening listen_as_ajan(int port, AjanCalls calls);

}  // namespace wits::mosim
