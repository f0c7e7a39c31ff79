#include "rdf/ajan/host.hpp"

#include "runtime/engine.hpp"

namespace wits::ajan {
namespace {

/// Lets `change` rewrite a key of the roster, unless it gives an error.
template <class T, class Change>
Error rewrite(Runtime& runtime, Agent agent, std::string_view name, const Change& change) {
  const std::optional<Brain> brain = runtime.brain(agent);
  if (!brain) return Error::stale_agent;
  const Key<T> key = brain->key<T>(name);
  std::optional<T> value = runtime.get(agent, key);
  if (!value) return Error::unknown_key;
  const Error error = change(*value);
  return error != Error::none ? error : runtime.set(agent, key, *value);
}

const detail::Block& block_of(const Runtime& runtime, Agent agent) {
  return *detail::insides(runtime).world.block_of(agent);
}

}  // namespace

Error command(Runtime& runtime, Agent agent, int commands) {
  return rewrite<int>(runtime, agent, orders_key, [commands](int& given) {
    given = (commands & abort_all) != 0 ? commands : given | commands;
    return Error::none;
  });
}

Error fire(Runtime& runtime, Agent agent, std::string_view event, const rdf::Store& graph) {
  return rewrite<std::string>(runtime, agent, inbox_key, [&](std::string& inbox) {
    if (count_letters(inbox) >= max_waiting_events) return Error::out_of_range;
    inbox += packed(Letters{{std::string(event), packed(graph)}});
    return Error::none;
  });
}

Error complete_action(Runtime& runtime, Agent agent, std::string_view id,
                      const rdf::Store& result) {
  return rewrite<std::string>(runtime, agent, results_key, [&](std::string& results) {
    Letters open = unpacked(results);
    const auto found = std::ranges::find(open, id, &Letter::name);
    if (found == open.end() || !found->graph.empty()) return Error::stale_ticket;
    found->graph = packed(result);
    results = packed(open);
    return Error::none;
  });
}

State state_of(const Runtime& runtime, Agent agent, const Duty& duty) {
  return duty.standing(block_of(runtime, agent).record(agent.index % detail::block_size)).state;
}

State state_of(const Runtime& runtime, Agent agent) {
  const detail::Block& block = block_of(runtime, agent);
  const Roster& roster = *Roster::find(*block.program);
  const auto runs = [&](const Duty& duty) {
    return state_of(runtime, agent, duty) == State::running;
  };
  if (std::ranges::any_of(roster.duties, runs)) return State::running;
  return roster.bearing(block.record(agent.index % detail::block_size)).state;
}

}  // namespace wits::ajan
