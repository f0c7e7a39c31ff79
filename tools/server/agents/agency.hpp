#pragma once

#include <set>

#include "options.hpp"
#include "server/mosim/link.hpp"
#include "server/outside/transport.hpp"

namespace wits::agents {

/// An Execution with its ways to the outside, and the thread that keeps autonomous agents going.
class Agency {
 public:
  /// `origin` is where clients reach the agents.
  Agency(const Options& options, const std::string& origin);
  ~Agency();

  Diagnostics start();

  /// Create and delete agents through the Agency, which must know whose orders are its to carry
  /// out.
  execution::Execution& execution() { return *execution_; }
  execution::Answer<execution::AgentInfo> create(const execution::NewAgent& agent);
  /// Gives the orders that are left for the client.
  execution::Answer<std::vector<execution::Order>> remove(const std::string& agent);

  mosim::Motions& motions() { return link_->motions(); }
  [[nodiscard]] const outside::Transport& transport() const { return *transport_; }
  [[nodiscard]] const Options& options() const { return options_; }

 private:
  void keep_going();
  void finish(const std::string& agent, const std::string& id, mosim::Motions::End end,
              const std::string& cause);

  const Options& options_;
  std::mutex finishing_;
  bool is_closed_ = false;
  std::optional<execution::Execution> execution_;
  std::optional<outside::Transport> transport_;
  std::optional<mosim::Link> link_;
  /// Held from taking orders to handing them on, so that no stop overtakes its start.
  std::mutex orders_;
  std::set<std::string> autonomous_;
  std::promise<void> closing_;
  std::thread pump_;
};

}  // namespace wits::agents
