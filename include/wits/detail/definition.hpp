#pragma once

#include <deque>
#include <map>
#include <memory>

#include "wits/detail/invoke.hpp"

namespace wits::detail {

struct Definition;

inline constexpr std::uint32_t block_size = 1024;
/// One bit for each agent of a block.
using AgentBits = std::array<std::uint64_t, block_size / 64>;

/// The sleeping agents of one block that run the same batched action.
struct Lane {
  struct Result {
    std::uint16_t slot;
    std::uint16_t status;
  };

  const std::uint16_t* slots;
  std::uint32_t count;  ///< Of `slots`; after the update, of `results`.
  std::uint32_t first_index;
  std::byte* states;
  const std::byte* records;
  std::uint32_t record_size;
  Result* results;  ///< For those whose action finishes.
};

/// A behaviour that calls a function of the host.
class Callback : public Behavior {
 public:
  /// Evaluates the arguments and calls it.
  virtual Status call_body(Call& call) const = 0;
};

/// One use of an action in a brain.
struct Site {
  const Definition* definition = nullptr;
  std::span<const Operand> operands;
  std::span<const Child> children;
  bool plain = false;        ///< It has no prerequisite or end hook, and no argument to evaluate.
  std::uint32_t reads = 0;   ///< What a tick of it adds to Frame::reads.
  std::uint32_t memory = 0;  ///< Where in the record a kept state lies; 0 if it is not kept.
  std::uint32_t children_offset = 0;
  std::uint32_t lane = 0;  ///< 1 + its lane; 0 for none.

  /// What the prerequisite makes of this tick; nothing when the action may start.
  std::optional<Status> refusal(Frame& frame) const;
  void notify_end(Frame& frame, void* state, Status status) const;
  void notify_halt(Frame& frame, void* state) const;
  void notify_load(Frame& frame, void* state) const;
  bool list_running_children(const std::byte* state, std::vector<std::uint32_t>& parts) const;

  struct Reply {
    Status status;
    Alarm alarm;
  };
  /// Calls `body`, or without one a batched action's update, while Frame::tape is set. It takes no
  /// Call, so that the compiler can keep the usual way's in registers.
  Reply call_through_tape(Frame& frame, const Callback* body, bool starting, void* state,
                          Children* own_children) const;
};

/// Something that the host has registered under a name.
struct Definition {
  enum class Form : std::uint8_t { callback, condition, batched, instruction, function };

  std::string name;
  std::uint32_t id = 0;
  Form form = Form::callback;
  std::vector<Parameter> parameters;
  bool typed = false;    ///< Its function's signature fixes the parameters' number and types.
  bool can_run = false;  ///< It can give `running`, and so has state.
  bool keeps_state = false;
  std::uint32_t min_children = 0;
  std::uint32_t max_children = 0;
  std::uint32_t state_size = 0;
  std::uint32_t state_alignment = 1;
  std::uint32_t state_version = 0;
  std::vector<std::byte> initial_state;
  std::size_t hook_parameters = 0;  ///< The most parameters that any of its hooks takes.
  std::string mistake;              ///< A fault of its registration, reported where it is used.

  std::function<std::unique_ptr<Behavior>(const Site&)> make;
  std::function<void(Lane&)> update_lane;
  std::function<Readiness(Call&)> prerequisite;
  std::function<void(Call&)> on_end;
  std::function<void(Call&)> on_halt;
  std::function<void(Call&)> on_load;

  Type result;
  bool pure = false;
  std::function<Value(Call&)> function;

  void name_parameters(std::vector<Parameter> named);
};

/// The insides of an Actions.
class ActionTable {
 public:
  using Constants = std::map<std::string, OwnedValue, std::less<>>;

  /// A blank definition, in place of any earlier one of this name.
  Definition& define(std::string name, Definition::Form form);
  [[nodiscard]] const Definition* find(std::string_view name) const;
  [[nodiscard]] const std::deque<Definition>& definitions() const { return definitions_; }
  [[nodiscard]] Constants& constants() { return constants_; }
  [[nodiscard]] const Constants& constants() const { return constants_; }

 private:
  std::deque<Definition> definitions_;
  std::map<std::string, std::uint32_t, std::less<>> ids_;
  Constants constants_;
};

/// `statuses` is the state of a Children.
inline bool child_is_running(const std::byte* statuses, std::size_t index) {
  return statuses[index] == std::byte(static_cast<int>(Status::running) + 1);
}

/// A copy of a text's or a collection's contents that lasts to the end of the agent's tick.
Value keep_for_tick(Frame& frame, const Value& value);

}  // namespace wits::detail
