#pragma once

#include <list>

#include "runtime/why/witness.hpp"

namespace wits::detail {

/// Orders the events of one agent.
struct Moment {
  std::uint64_t tick = 0;
  std::uint64_t serial = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 that this compares with is no pointer.
  auto operator<=>(const Moment&) const = default;
};

/// What was seen of a node's latest run.
struct NodeLog {
  struct Entry {
    const void* source;
    Reason reason;
  };

  /// Null if there is none.
  [[nodiscard]] const Reason* find(std::string_view topic) const;

  NodeState::Is is = NodeState::Is::unseen;
  std::optional<Moment> began;  ///< Nothing if that was before the diary.
  Moment ended;
  std::list<Entry> entries;
};

/// What was seen of one agent over some ticks: the latest of each node and of each key.
class Diary final : public Witness {
 public:
  /// Begins with the agent that the worker points at, as it stands.
  Diary(const Worker& worker, std::shared_ptr<const Program> traced);

  Reason& open(const Worker& worker, std::uint32_t of_node, std::string_view topic,
               const void* source) override;
  [[nodiscard]] const KeyChange* last_change(std::uint32_t key) const override {
    return changes[key] ? &*changes[key] : nullptr;
  }
  [[nodiscard]] const Reason* last_test(std::uint32_t of_node) const override;

  void on_node(const Worker& worker, const TraceEvent& event);
  void end_tick(const Worker& worker);

  /// Calls `blame(key)` for a KeyChange for each key among `bits` that differs from the last look.
  template <class Blame>
  void compare_keys(const Worker& worker, std::uint32_t bits, const Blame& blame) {
    for (std::uint32_t key = 0; key < values_.size(); ++key) {
      if ((twin->slots[key].bit & bits) == 0 || !has_changed(worker, key)) continue;
      changes[key] = blame(key);
      changes[key]->tick = tick;
    }
  }

  /// Adds what a node's query or solver found in this tick to the grounds of a change. False if
  /// it found nothing then.
  bool add_answer(KeyChange& change, std::uint32_t of_node) const;

  /// Fills in what it does not know from the diary of earlier ticks. In the ticks between the two,
  /// a key may have changed after `traceable[key]`, so what read it later learns nothing.
  void absorb(const Diary& earlier, std::span<const std::uint64_t> traceable);

  Brain brain;
  std::shared_ptr<const Program> twin;
  Agent agent;
  std::uint64_t first_tick;  ///< The first that it covers.
  std::uint64_t tick;        ///< The one that it is at.
  std::vector<NodeLog> nodes;
  std::vector<std::optional<KeyChange>> changes;  ///< By key.

 private:
  bool has_changed(const Worker& worker, std::uint32_t key);
  [[nodiscard]] KeyChange written_by(std::uint32_t writer, std::uint32_t key) const;

  std::vector<OwnedValue> values_;
  std::vector<bool> running_;
  std::uint64_t serial_ = 0;
};

/// Equal, also where both are NaN.
bool is_same(const Value& a, const Value& b);
/// A change that a node of the agent made, or the job that it asked for.
KeyChange change_by_node(const Program& program, Agent agent, std::uint32_t node);

/// Calls `visit(term)` for all the terms in a reason, those that explain its changes too.
template <class AnyReason, class Visit>
void each_term(AnyReason& reason, const Visit& visit) {
  const auto visit_all = [&](auto& terms) {
    for (auto& term : terms) {
      if (term.change) {
        for (auto& cause : term.change->because) each_term(cause, visit);
      }
      visit(term);
    }
  };
  visit_all(reason.terms);
  for (auto& score : reason.scores) visit_all(score.terms);
}

}  // namespace wits::detail
