#pragma once

#include "runtime/command.hpp"
#include "runtime/world.hpp"

namespace wits::detail {

class Witness;

/// The most turns that an agent's loops may make in one tick without yielding.
inline constexpr std::uint32_t max_loop_turns = 10'000;

/// What one thread needs to tick agents, and what they leave for the end of the step.
/// Every Frame is a Worker. Its alignment keeps two threads off one cache line.
struct alignas(128) Worker : Frame {
  explicit Worker(Memory* memory);

  /// Turns to a block, then to one of its agents.
  void enter(Block& entered) {
    block = &entered;
    at_hand = {};
    program = entered.program;
    population = &world->populations[entered.population];
  }
  void point_at(std::uint32_t agent_slot) {
    record = block->record(agent_slot);
    index = block->first_index + agent_slot;
    scratch.reset();
  }
  [[nodiscard]] std::uint32_t slot() const { return index % block_size; }

  /// Reads a key of any scope. The caller accounts for it in `reads`.
  [[nodiscard]] Value read(const KeySlot& key) const {
    if (key.scope == Scope::agent) return read_cell(key.type, record + key.offset, block->heap);
    return world->read(population->columns[key.offset], instance_of(key, record, index));
  }
  /// Another agent's published key; zero if it is gone or does not publish it.
  [[nodiscard]] Value read_of(Agent other, const KeySlot& key) const;
  /// Changes the agent's own key at once, and a shared one at the end of the step.
  /// False after a fault.
  bool edit(std::uint32_t key, const Edit& change, Spot spot);

  /// Queues a command from this agent, with a copy of its value's contents.
  void issue(Command command);
  /// Passes plain data to Service::commit of the brain's service number `service`.
  template <class T>
  void post(std::uint32_t service, const T& message) {
    const Value bytes(Kind::string, std::as_bytes(std::span(&message, 1)), 0, 0);
    issue({.verb = Command::Verb::post,
           .target = population->services[service],
           .edit = {.value = bytes}});
  }
  template <class T>
  [[nodiscard]] const T& service(std::uint32_t number) const {
    return static_cast<const T&>(*world->services[population->services[number]]);
  }

  std::uint64_t random_bits() {
    const Agent self = agent();
    const std::uint64_t stream =
        wits::random_bits(scramble(world->seed), std::uint64_t{self.generation} << 32 | self.index);
    return wits::random_bits(stream, header().draws++);
  }
  double random() { return unit_interval(random_bits()); }

  /// Counts a turn of a loop that does not yield. Past the limit it faults and gives false.
  bool take_turn(Spot spot);
  void fault(Spot spot, std::string message, std::string hint = {});

  /// Forgets the last step's output.
  void clear_output();

  Engine* engine = nullptr;
  const World* world = nullptr;
  Block* block = nullptr;
  const Population* population = nullptr;
  Witness* witness = nullptr;  ///< Set while someone wants this agent's reasons.
  /// Spares a node the look-up of its own room for each agent. It lasts for one block.
  struct {
    const void* owner = nullptr;
    void* room = nullptr;
  } at_hand;
  Arena scratch;  ///< Lasts for one agent's tick.
  Arena output;   ///< Lasts to the start of the next step.
  Bytes spare_room;

  Vector<Command> commands;
  Vector<Instruction> instructions;
  Vector<TraceEvent> trace;
  Vector<Brain> spawning;  ///< Keeps the programs of spawn commands alive.
  std::vector<Diagnostic> reported;
  std::size_t first_report = 0;  ///< From here on, `reported` has no repeats.
};

inline Worker& worker_of(Frame& frame) { return static_cast<Worker&>(frame); }

}  // namespace wits::detail
