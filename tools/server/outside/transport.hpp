#pragma once

#include <atomic>

#include "lanes.hpp"
#include "rdf/sparql/engine.hpp"
#include "server/http/client.hpp"
#include "wits/beliefs.hpp"

namespace wits::outside {

/// Carries the HTTP calls of service leaves, SERVICE and LOAD to the listed hosts.
class Transport {
 public:
  static constexpr std::size_t calls_per_host = 16;

  explicit Transport(const http::HostList& allowed);
  /// Fails the calls that are under way.
  ~Transport();

  /// It must outlive every step of their brains.
  void add_to(Actions& actions);

  /// Returns at once, and responds on another thread.
  void send(const beliefs::Call& call, const beliefs::Respond& respond);
  /// For a request that may wait. All its calls together get `timeout` seconds, from now.
  [[nodiscard]] rdf::Remote remote(double timeout) const;
  /// Whether anything that was sent has no reply yet.
  [[nodiscard]] bool is_busy() const { return under_way_ != 0; }
  /// Fails the calls that are under way, and all later ones.
  void cancel() const { client_.cancel(); }

 private:
  [[nodiscard]] beliefs::Reply fetch(const beliefs::Call& call, net::Deadline deadline) const;

  http::Client client_;
  std::atomic<std::size_t> under_way_ = 0;
  Lanes lanes_{calls_per_host};
};

/// The reply that stands for none.
beliefs::Reply no_reply(const Diagnostics& causes);

}  // namespace wits::outside
