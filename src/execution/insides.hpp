#pragma once

#include <mutex>

#include "core/text.hpp"
#include "execution/member.hpp"

namespace wits::execution {

template <class T = std::monostate>
Answer<T> refused(Refusal refusal, Diagnostics causes) {
  return {{}, refusal, std::move(causes)};
}

template <class T = std::monostate>
Answer<T> refused(Refusal refusal, std::string cause, std::string hint = {}) {
  Diagnostics causes;
  causes.error({}, std::move(cause), std::move(hint));
  return refused<T>(refusal, std::move(causes));
}

/// The agents, and which of the autonomous ones have something to do.
struct Execution::Insides {
  /// Calls `use(Member&)` under the lock, unless there is no such agent.
  template <class T = std::monostate, class Use>
  Answer<T> with(std::string_view name, const Use& use) {
    const std::scoped_lock lock(mutex);
    Member* const member = find(name);
    if (member == nullptr) return refused<T>(Refusal::unknown, "there is no agent " + quote(name));
    return use(*member);
  }

  /// Calls `use(const rdf::Store&)` with a graph that is meant for the agent, unless it has errors.
  template <class Use>
  Answer<> with_graph(Member& member, const beliefs::Graph& graph, const Use& use) {
    rdf::Store content;
    const Diagnostics problems = read(graph, member.from->model, member.url, content);
    if (!problems.ok()) return refused(Refusal::invalid, problems);
    Answer<> answer = use(content);
    if (answer) react(member);
    return answer;
  }

  /// Null if there is none, or it has despawned itself.
  Member* find(std::string_view name);
  /// Reads a graph that is meant for an agent at this URL.
  Diagnostics read(const beliefs::Graph& graph, const Model& model, std::string_view url,
                   rdf::Store& into);

  void decide(Member& member);
  /// After an input: an autonomous agent goes on at once.
  void react(Member& member);
  /// Appends all its orders.
  void take_orders(Member& member, std::vector<Order>& orders);
  /// Takes it off every list but `agents` and `leaving`.
  void forget(Member& member);
  void schedule(Member& member);
  Members find_due();
  /// Drops the deleted agents whose time is up.
  void drop_overdue();

  Options options;
  bool knows_date = false;  ///< Whether the clock counts from 1970.
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<Template>, std::less<>> templates;
  std::map<std::string, std::unique_ptr<Member>, std::less<>> agents;
  std::map<std::uint64_t, std::unique_ptr<Member>> leaving;  ///< In the order of their deletion.
  std::uint64_t count = 0;                                   ///< Of all that gets a number.

  std::map<std::pair<double, std::uint64_t>, Member*> agenda;
  Members with_jobs;
  Members with_orders;
  std::vector<std::weak_ptr<Venue>> stirred;
};

}  // namespace wits::execution
