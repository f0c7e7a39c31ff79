#pragma once

#include "motions.hpp"

namespace wits::mosim {

/// All that agents do with MOSIM: motions, the scene, and AJAN's leaves.
class Link {
 public:
  static constexpr std::size_t max_callback_servers = 64;

  /// The peers that the options name are allowed too.
  Link(Options options, const http::HostList& allowed, Motions::Finish finish);
  ~Link();

  /// Adds the services `mosim` and, if the options name a scene, `scene`.
  void add_to(Actions& actions);
  Motions& motions() { return motions_; }

 private:
  struct CallbackServer {
    std::unique_ptr<net::Listener> listener;
    std::size_t users = 0;
  };

  void serve_leaf(const beliefs::Call& call, const beliefs::Respond& respond);
  void serve_scene(const beliefs::Call& call, const beliefs::Respond& respond);
  beliefs::Reply open_callback_server(const net::Address& at);
  beliefs::Reply close_callback_server(const net::Address& at);

  Options options_;
  Peers peers_;
  Motions motions_;
  std::mutex mutex_;
  /// Those who wait for the next fetch of the scene.
  std::weak_ptr<std::vector<beliefs::Respond>> onlookers_;
  outside::Lanes chores_{1};  ///< Only its tasks touch the callback servers.
  std::map<int, CallbackServer> callback_servers_;
};

}  // namespace wits::mosim
