#pragma once

// An agent's behaviours, and how events and results reach them. All of it lies in the agent's keys
// and record, so saves and recordings need know nothing of it.

#include <deque>

#include "rdf/beliefs/access.hpp"
#include "wits/execution.hpp"

namespace wits::ajan {

using execution::State;

/// How many events may wait for an agent, and in each behaviour's queue.
inline constexpr std::size_t max_waiting_events = 1024;

inline constexpr std::string_view orders_key = "ajan#orders";
inline constexpr std::string_view inbox_key = "ajan#inbox";
inline constexpr std::string_view results_key = "ajan#results";

/// Bits of `orders_key`, which the agent carries out in this order.
enum Command : std::uint8_t { abort_all = 1, initialize = 2, start_main = 4, finalize = 8 };

/// A graph, as Store::save writes it, under the name of an event or an action.
struct Letter {
  std::string name;
  std::string graph;
};
using Letters = std::vector<Letter>;

Letters unpacked(std::string_view text);
/// Removes the first from packed letters, of which there is at least one.
Letter take_letter(std::string_view& text);
std::size_t count_letters(std::string_view text);
std::string packed(const Letters& letters);
std::string packed(const rdf::Store& graph);
/// Leaves `into` empty if these are not the bytes of a graph.
void unpack(std::string_view bytes, rdf::Store& into);

/// An internal key that holds text.
struct Pocket {
  Pocket() = default;
  Pocket(detail::Compiler& compiler, std::string name);
  /// One that belongs to the node being compiled.
  static Pocket of_node(detail::Compiler& compiler, std::string_view purpose);

  [[nodiscard]] std::string_view text(const detail::Worker& worker) const;
  [[nodiscard]] Letters letters(const detail::Worker& worker) const {
    return unpacked(text(worker));
  }
  /// False after a fault.
  bool keep(detail::Worker& worker, std::string_view text) const;

  std::uint32_t key = detail::no_key;
  std::uint32_t bit = 0;
  detail::Spot spot;
};

/// What a behaviour keeps from run to run.
struct Standing {
  std::uint32_t ends = 0;    ///< How often it has ended.
  std::uint32_t events = 0;  ///< How many it was given.
  State state = State::fresh;
  std::uint8_t is_due = 0;
  std::uint8_t serves_goal = 0;
  std::uint8_t took_from_queue = 0;
};

struct Duty {
  enum class Role : std::uint8_t { setup, main, triggered, teardown };

  [[nodiscard]] Standing standing(const std::byte* record) const {
    return detail::load<Standing>(record + room);
  }
  template <class Change>
  void change(std::byte* record, const Change& how) const {
    Standing now = standing(record);
    how(now);
    detail::store(record + room, now);
  }
  [[nodiscard]] bool hears(std::string_view event) const;

  std::string name;
  std::string iri;
  std::string label;
  Role role = Role::main;
  std::vector<std::string> triggers;
  bool clears = false;
  std::uint32_t node = detail::no_node;
  beliefs::Place knowledge;
  Pocket pending;  ///< The latest event.
  Pocket queue;
  std::uint32_t room = 0;  ///< Of its Standing.
};

/// What the agent as a whole keeps.
struct Bearing {
  State state = State::fresh;  ///< That of the behaviour that ended last.
  std::uint8_t is_initialized = 0;
  /// In AJAN the set-up would still be in its first step, so no event could have come.
  std::uint8_t holds_events = 0;
  std::uint8_t is_blocked = 0;  ///< Set within a tick by nodes that AJAN does not return from.
};

class Roster final : public detail::Pass {
 public:
  struct Endpoint {
    std::string capability;
    std::string event;
  };

  /// That of the brain being compiled.
  static Roster& of(detail::Compiler& compiler);
  /// Null if the brain has none.
  static const Roster* find(const detail::Program& program);

  /// Adds a behaviour, in which the nodes that are compiled from now on stand.
  Duty& enrol(detail::Compiler& compiler, const std::string& name);
  /// The one that is being compiled. A tree outside any agent gets one that hears nothing.
  const Duty& present(detail::Compiler& compiler);

  /// Gives an event to the behaviours that it triggers. False after a fault.
  bool deliver(detail::Worker& worker, const Letter& event) const;
  /// Writes what a new agent believes. As a subject, `ajan:This` stands for it in the template's
  /// knowledge and in `more`, which may be null.
  void introduce(rdf::Store& beliefs, std::string_view url, std::string_view id,
                 const rdf::Store* more = nullptr) const;

  [[nodiscard]] Bearing bearing(const std::byte* record) const {
    return detail::load<Bearing>(record + room);
  }
  void note_blocking(const detail::Worker& worker) const {
    worker.record[room + offsetof(Bearing, is_blocked)] = std::byte{1};
  }

  std::string iri;
  bool speaks_ajan = false;  ///< Whether any node is AJAN's, other than the agent's own.
  std::deque<Duty> duties;
  std::vector<Endpoint> endpoints;
  std::vector<std::string> queue_events;
  rdf::Store knowledge;
  std::uint32_t orders = detail::no_key;
  Pocket inbox;
  /// A letter for each asynchronous action that runs, whose graph is empty until its result comes.
  Pocket results;
  std::uint32_t room = 0;  ///< Of its Bearing.
};

/// The IRI that the beliefs call `ajan:This`; empty if there is none.
std::string url_in(const rdf::Store& beliefs);

}  // namespace wits::ajan
