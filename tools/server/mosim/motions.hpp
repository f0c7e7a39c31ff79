#pragma once

#include <set>

#include "options.hpp"
#include "peers.hpp"
#include "wits/execution.hpp"

namespace wits::mosim {

/// Hands orders to co-simulators as instructions, and sees each to its end. Any thread may call it.
class Motions {
 public:
  enum class End : std::uint8_t {
    done,
    fault,  ///< The co-simulator could not carry it out.
    lost,   ///< It could not be reached, or never reported.
  };
  /// `cause` is empty unless the operator should hear of it.
  using Finish = std::function<void(const std::string& agent, const std::string& id, End end,
                                    const std::string& cause)>;

  Motions(const Options& options, Peers& peers, Finish finish)
      : options_(options), peers_(peers), finish_(std::move(finish)) {}

  /// Starts to listen for the events of the options' co-simulator, if they name one.
  Diagnostics open();
  /// Aborts what still runs, and stops listening.
  void close();

  void take(const execution::Order& order);
  void on_event(const std::string& type, const std::string& id);
  /// Ends every instruction that has this ID.
  void end(const std::string& id, End how);
  /// Gives up on instructions that have run too long. Call it now and then.
  void expire();
  /// The agent is gone, so its events are no longer wanted.
  void forget(const std::string& agent);

 private:
  struct Running {
    std::string agent;
    net::Address peer;
    std::string final_event;
    net::Deadline deadline;
    std::uint64_t serial = 0;
  };
  /// An agent, its avatar and a type of event.
  using Subscription = std::array<std::string, 3>;
  using Which = std::function<bool(const Running&)>;

  void start(const execution::Order& order);
  void subscribe(wire::PeerIf& peer, const Subscription& subscription);
  void unsubscribe(const std::vector<Subscription>& subscriptions);
  void abort(const net::Address& peer, const std::string& id);
  std::vector<Running> take_out(const std::string& id, const Which& which);
  void lose(const std::string& id, std::uint64_t serial, End how, const std::string& cause);

  const Options& options_;
  Peers& peers_;
  Finish finish_;
  std::mutex mutex_;
  std::multimap<std::string, Running> running_;  ///< By ID, which agents may share.
  std::set<Subscription> subscriptions_;
  std::uint64_t serial_ = 0;
  net::Address events_at_;
  std::unique_ptr<net::Listener> listener_;
};

}  // namespace wits::mosim
