#pragma once

// What the handles of actions, brains and runtimes name.

#include "capi/handles.hpp"
#include "core/arena.hpp"
#include "wits/builder.hpp"
#include "wits/watched_files.hpp"

namespace wits {
class Recorder;
class Replay;
class Studio;
}  // namespace wits

namespace wits::capi {

struct ActionsObject : Object {
  static constexpr Is tag = Is::actions;
  ActionsObject() : Object(tag) {}

  Actions actions;
};

struct BrainObject : Object {
  static constexpr Is tag = Is::brain;
  explicit BrainObject(Brain compiled) : Object(tag), brain(std::move(compiled)) {}

  Brain brain;
  std::unique_ptr<WatchedFiles> files;  ///< Null unless it was read from files.

  // What wits_describe_brain points to.
  std::vector<wits_key_info> keys;
  std::deque<std::string> names;
  std::deque<std::vector<wits_parameter>> parameters;
  std::vector<wits_action_info> actions;
  std::vector<wits_event_declaration> events;
  std::vector<wits_node_info> nodes;
  std::vector<wits_symbol_info> symbols;
};

/// Gives the brain a handle. Its first `offered` actions are the host's.
wits_brain add_brain(Instance& wits, const Brain& brain, std::size_t offered,
                     std::unique_ptr<WatchedFiles> files = nullptr);

/// A key whose handle is good.
struct FoundKey {
  const BrainObject* owner = nullptr;
  std::uint32_t index = 0;

  [[nodiscard]] const KeyInfo& info() const { return owner->brain.keys()[index]; }
  /// Whether typed access as `kind` is allowed.
  [[nodiscard]] bool holds(Kind kind) const {
    return info().type == kind || info().type == Kind::any;
  }
  [[nodiscard]] detail::KeyRef ref(Type as) const;
  template <class T = Value>
  [[nodiscard]] Key<T> as() const {
    return Key<T>(ref(ValueTraits<T>::type));
  }
};
wits_error find_key(const Instance& wits, const wits_key& key, FoundKey& found);

/// Instructions as two flat arrays.
class InstructionList {
 public:
  void clear();
  void add(Instance& wits, const Instruction& instruction);

  std::vector<wits_instruction> items;
  std::vector<wits_value> arguments;

 private:
  struct Known {
    std::string_view name;
    std::uint32_t id = 0;
  };
  std::vector<Known> known_;  ///< By the brain's own number: the last action that had it.
};

/// The host's allocator, for as long as a runtime or a snapshot needs it.
using SharedMemory = std::shared_ptr<std::pmr::memory_resource>;

/// The members end in reverse, which is the order that they need.
struct RuntimeObject : Object {
  static constexpr Is tag = Is::runtime;
  RuntimeObject() : Object(tag) {}

  /// For a call that moves the runtime, which a replay leaves to its recording.
  Runtime& own();

  SharedMemory memory;
  std::optional<Runtime> made;
  std::shared_ptr<Replay> replay;  ///< In place of `made`.
  Runtime* runtime = nullptr;      ///< That of one of the two.
  std::shared_ptr<Recorder> recorder;
  std::shared_ptr<Studio> studio;
  bool stepping = false;

  InstructionList instructions;
  std::vector<Spawned> spawned;
  std::vector<Agent> despawned;
  DiagnosticList faults;
  std::vector<wits_trace_event> trace;
  // Room for the strided arrays of one column.
  std::vector<Agent> packed_agents;
  Arena packed_values;
};

/// For the calls that Studio's reload callback may not make.
void refuse_while_stepping(const RuntimeObject& object);

/// Runs `body(instance, runtime)` for a call that only looks, and so suits a replay too.
template <class Function>
wits_error look_at(wits_runtime runtime, const Function& body) {
  return run(runtime.instance,
             [&](Instance& wits) { return body(wits, *wits.get<RuntimeObject>(runtime).runtime); });
}
/// The same for a call that changes the runtime.
template <class Function>
wits_error change(wits_runtime runtime, const Function& body) {
  return run(runtime.instance,
             [&](Instance& wits) { return body(wits, wits.get<RuntimeObject>(runtime).own()); });
}

template <class T, class Handle>
wits_error destroy(Handle handle) {
  return run(handle.instance, [&](Instance& wits) {
    wits.get<T>(handle);
    wits.remove(handle.id);
  });
}

/// The agent, or a refusal if it is stale.
Agent living(const Runtime& runtime, wits_agent agent);
/// The host's reader, or the disk's.
ReadFile reader_of(Instance& wits, wits_read_fn read, void* user);
/// Hands what a ReadFile gave to a file that a wits_read_fn was asked for.
void give_result(wits_file* file, Result<std::string> result);

std::vector<Parameter> parameters_from_c(const wits_parameter* parameters, std::size_t count);
/// The type, or a refusal. A single of no kind becomes `otherwise`.
Type checked(wits_type type, Type otherwise);

}  // namespace wits::capi
