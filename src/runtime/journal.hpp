#pragma once

// All that enters a runtime from outside passes through these two, while it is recorded or
// replayed. A technique needs only Engine::observe, Engine::note_input and Turn::receive.

#include "runtime/service.hpp"
#include "wits/runtime.hpp"

namespace wits::detail {

/// One call by which the host changed a runtime between steps. Each verb uses some of the fields.
struct Input {
  enum class Verb : std::uint8_t {
    spawn,       ///< `program`.
    despawn,     ///< `agent`.
    interval,    ///< `agent`, `number`.
    set,         ///< `agent`, the key `number`, `value`.
    set_shared,  ///< The key `number` of `program`, `group`, `value`.
    noise,       ///< `noise`.
    send,        ///< `agent`, `event`, `value`, `from`.
    broadcast,   ///< `event`, `value`.
    complete,    ///< `ticket`, the Status `number`.
    service,     ///< The bytes of `value`, for the world's service `number`.
  };

  Verb verb = Verb::spawn;
  const Program* program = nullptr;
  Agent agent;
  Agent from;
  std::uint32_t number = 0;
  Group group;
  Symbol event;
  Ticket ticket;
  Noise noise;
  Value value;
};

/// A write of keys that lie plainly in records: `rows` has each key's value, agent by agent.
struct BulkInput {
  std::uint32_t population = 0;
  Kind kind = Kind::none;
  std::span<const Agent> agents;
  std::span<const std::uint32_t> keys;
  std::span<const std::byte> rows;
};

/// The stepping thread's side of a recording or a replay.
class Journal {
 public:
  virtual ~Journal() = default;

  /// In a replay nothing may be sent out of the process, and nothing is waited for.
  [[nodiscard]] virtual bool is_replay() const = 0;

  virtual void note(const Input& /*input*/) {}
  virtual void note(const BulkInput& /*input*/) {}
  virtual void note(std::span<const Placement> /*placements*/) {}
  /// The state is about to be replaced as a whole: restored, loaded or reloaded.
  virtual void note_jump() {}
  virtual void begin_step(double /*dt*/) {}
  virtual void end_step() {}

  /// Notes whether something arrived, and what. A replay overwrites both.
  virtual void pass(bool& arrived, Bytes& what) = 0;
  virtual void pass(std::uint64_t& number) = 0;
};

/// What a hook or a function of the host gave, beside what it did through its Context.
struct HostAnswer {
  Status status = Status::success;
  Readiness readiness = Readiness::ready;
  Value value;
};

/// One call into the host's code.
struct HostCall {
  enum class Role : std::uint8_t { body, update, prerequisite, on_end, on_halt, on_load, function };

  const Definition& definition;
  Role role;
  Call& call;
  const Callback* callback = nullptr;  ///< For a body.

  /// Really calls it.
  [[nodiscard]] HostAnswer make() const;
  /// Whether its answer depends on its arguments alone, so that it may be asked at any time.
  [[nodiscard]] bool is_pure() const;
};

/// One worker's side of a recording or a replay: it stands between the brains and the host's code.
class Tape {
 public:
  virtual ~Tape() = default;

  virtual HostAnswer answer(const HostCall& call) = 0;
  virtual void update(const Definition& action, Lane& lane) = 0;
  /// RuntimeOptions::line_of_sight, for the agent that the worker is at.
  virtual bool sees(Vec3 from, Vec3 to) = 0;
  /// A control written in C++ is about to tick or to halt a child, and then has done so.
  virtual void enter_child(std::size_t /*child*/, bool /*halts*/) {}
  virtual void leave_child() {}
  /// The agent that the worker is at has had a tick that changed some of its keys.
  virtual void note_writes() = 0;
};

/// Makes the call, through the tape if there is one.
inline HostAnswer call_host(const HostCall& call) {
  Tape* const tape = call.call.frame.tape;
  return tape == nullptr ? call.make() : tape->answer(call);
}

}  // namespace wits::detail
