#pragma once

// How the host reads and writes stores between steps, for tools that need more than text.
// Every write passes through the recording.

#include "rdf/beliefs/access.hpp"

namespace wits::beliefs {

/// A variable's name, without `?`, and its term.
using Terms = std::vector<std::pair<std::string, rdf::OwnedTerm>>;

/// A store that was found. It is good until the runtime next changes, other than through it.
class HostStore {
 public:
  /// A store as the agent's brain names it; any other name is a store of the agent's own. Without
  /// an agent, a shared store.
  static Result<HostStore> open(Runtime& runtime, std::optional<Agent> agent,
                                std::string_view name = own_store);

  /// Null if it was never written.
  [[nodiscard]] const rdf::Store* read() const;
  /// What the agent's own requests read under this name. It is good until the next such call.
  [[nodiscard]] Sources sources() const;
  [[nodiscard]] std::span<const rdf::Prefix> prefixes() const;
  /// The brain's budget, and the simulated time.
  [[nodiscard]] rdf::RunOptions options() const;

  Diagnostics merge(const rdf::Store& graph, Merge way) const;
  /// SERVICE and LOAD are refused. To allow them, update a copy and merge it with Merge::assign.
  Diagnostics update(std::string_view request, const Terms& variables = {},
                     const std::optional<rdf::Budget>& budget = {}) const;

 private:
  friend class Minds;

  HostStore(detail::Engine& engine, Agent agent, const Place& place);
  Diagnostics carry_out_update(std::string_view request, const Terms& variables,
                               const rdf::Budget& budget) const;

  detail::Engine* engine_;
  Agent agent_;
  Place place_;
  const Setup* setup_ = nullptr;  ///< Null without an agent.
};

/// Runtime::complete, with a graph for the node that waits for the ticket.
Error complete_with(Runtime& runtime, Ticket ticket, Status result, const rdf::Store& graph);

/// The changes as a graph for Merge::scene.
Diagnostics describe(const SceneChanges& changes, rdf::Store& into);

/// Binds those that the request mentions.
std::vector<rdf::Binding> bindings_for(const rdf::Request& request, const Terms& variables);

}  // namespace wits::beliefs
