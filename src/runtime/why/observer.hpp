#pragma once

#include "runtime/engine.hpp"

namespace wits::detail {

/// Looks on while a runtime steps, and changes no result. The agents that it chooses run their
/// brain's traced twin, and sleep as they otherwise would. Calls that take a worker come from any
/// thread of the step, each about a block of its own.
class Observer {
 public:
  /// What has just been done for a block.
  enum class Work : std::uint8_t { entering, pass, lanes, ticks };

  explicit Observer(const void* class_identity) : identity(class_identity) {}
  virtual ~Observer() = default;

  /// Before anything of a step is done or recorded, so it may do all that a host may between steps.
  virtual void before_step(Engine& /*engine*/) {}
  /// It calls `twin_of` for each population in which it will choose agents.
  virtual void begin_step(Engine& /*engine*/) {}
  virtual void end_step(Engine& /*engine*/) {}
  virtual void choose(const Block& /*block*/, AgentBits& /*chosen*/) const {}
  /// `pass` is a position in Program::passes.
  virtual void after(Worker& /*worker*/, Work /*work*/, std::size_t /*pass*/ = 0) {}
  virtual void before_ticks(Worker& /*worker*/, std::span<const std::uint16_t> /*slots*/) {}

  // For the agents that any observer chose, and `on_node` also for those that the host traces.
  virtual void begin_tick(Worker& /*worker*/) {}
  virtual void on_node(Worker& /*worker*/, const TraceEvent& /*event*/) {}
  virtual void end_tick(Worker& /*worker*/) {}

  // For every agent.
  virtual void begin_turn(Worker& /*worker*/, std::uint32_t /*node*/) {}
  virtual void end_turn(Worker& /*worker*/, std::uint32_t /*node*/) {}
  virtual void after_command(Engine& /*engine*/, const Command& /*command*/) {}
  virtual void on_plan_failure(Worker& /*worker*/, Spot /*spot*/, std::string_view /*why*/) {}

  const void* const identity;
};

/// The runtime's observer of this class, which has a static member `tag`; null if it has none.
template <class T>
T* find_observer(const Engine& engine) {
  for (const auto& observer : engine.observers) {
    if (observer->identity == &T::tag) return static_cast<T*>(observer.get());
  }
  return nullptr;
}

template <class T>
void remove_observer(Engine& engine) {
  std::erase_if(engine.observers, [](const auto& one) { return one->identity == &T::tag; });
}

/// Compiles it on first use.
const Program& twin_of(Population& population);

/// For a traced twin: tells the host's trace and the observers.
void note_event(Frame& frame, std::uint32_t node, TraceEvent::What what,
                Status status = Status::running);

/// Whether the host traces the agent, which then has all its guards ticked in every step.
inline bool is_traced_by_host(const Worker& worker) {
  return test_bit(worker.block->traced, worker.slot());
}

}  // namespace wits::detail
