/// What the host offers to brains. Include wits/wits.h.
#ifndef WITS_C_ACTIONS_H
#define WITS_C_ACTIONS_H

#include "wits/c/brains.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

WITS_API wits_error wits_create_actions(wits_instance* instance, wits_actions* actions);
/// Brains that were made with it keep their copies.
WITS_API wits_error wits_destroy_actions(wits_actions actions);

/// The number that instructions bear for the action of this name. Numbers count up from 0, so they
/// can index an array. They hold for the whole instance: in every brain, and after a reload.
WITS_API wits_error wits_action_id(wits_instance* instance, const char* name, uint32_t* id);
/// The reverse. The name lasts until the instance is closed. Callbacks may call it.
WITS_API wits_error wits_action_name(wits_instance* instance, uint32_t id, const char** name);

/// What a callback is given. It is good only on that thread, until the callback returns. Callbacks
/// of different agents run at once if the runtime has several threads.
typedef struct wits_call {
  void* user;
  void* state;  ///< The action's own for this agent and node; null if it has none.
  /// For `run`: one for each parameter. That of an `out` parameter is no value. Hooks get none, as
  /// evaluating may draw random numbers: they call wits_call_argument.
  const wits_value* arguments;
  size_t argument_count;
  size_t child_count;
  // These five are zero for a condition and a pure function.
  wits_agent agent;
  uint64_t tick;  ///< The number of steps before this one.
  double time;    ///< Simulated seconds.
  double dt;      ///< This step's length times the agent's interval.
  bool starting;  ///< True on the first tick of a run.
  uint8_t reserved[3];
  wits_status status;  ///< For `on_end`: how it ended.
} wits_call;

/// What a prerequisite says just before its action would start.
typedef int32_t wits_readiness;
enum {
  WITS_READY = 0,  ///< Start.
  WITS_SKIP = 1,   ///< There is no need: the action is skipped.
  WITS_WAIT = 2,   ///< Ask again on the next tick.
  WITS_ABORT = 3   ///< It cannot be done: the action fails.
};

// An exception that leaves a callback, or a result that means nothing, is a fault of the step, and
// the node fails. Do not leave a callback by longjmp.
typedef wits_status (*wits_run_fn)(const wits_call* call);
typedef wits_readiness (*wits_prerequisite_fn)(const wits_call* call);
typedef void (*wits_hook_fn)(const wits_call* call);
typedef wits_status (*wits_update_fn)(void* user, wits_agent agent, void* state);

typedef struct wits_action_desc {
  size_t size;
  const char* name;  ///< Adding a name again replaces it.
  const wits_parameter* parameters;
  size_t parameter_count;

  void* user;  ///< It must be good while any brain made with it, or an agent of one, lives.
  /// For every form but an instruction. A condition gives success or failure. A function gives
  /// success; anything else is a fault. A reasoner gives success with a plan, failure without one,
  /// or running to be called again after the next step.
  wits_run_fn run;
  wits_update_fn update;              ///< For a batched action, on each tick after the first.
  wits_prerequisite_fn prerequisite;  ///< Asked before each start.
  wits_hook_fn on_end;                ///< Called once when it finishes by itself.
  wits_hook_fn on_halt;               ///< Called once when it is halted, by despawning too.
  wits_hook_fn on_load;               ///< Called for each run that a loaded save brings back.

  /// A callback or a batched action may have a state: plain data, aligned to 8, which starts afresh
  /// with each run and is hashed and saved. Keep pointers out of it.
  const void* initial_state;  ///< Null for zeros.
  uint32_t state_size;
  uint32_t state_version;  ///< A run that was saved with another version starts afresh.

  wits_form form;  ///< By default an instruction.
  uint32_t min_children;
  uint32_t max_children;  ///< Above 0, a callback is a control. UINT32_MAX means any number.
  wits_type result;       ///< Of a function. A kind of 0 means any type.
  bool keep_state;        ///< The state lasts from one run to the next.
  bool pure;              ///< A function depends on its arguments alone, so that agents can sleep.
} wits_action_desc;
WITS_API wits_error wits_default_action_desc(wits_action_desc* desc, size_t size);

/// `id` may be null: see wits_action_id.
WITS_API wits_error wits_add_action(wits_actions actions, const wits_action_desc* desc,
                                    uint32_t* id);
/// A named constant for expressions, such as a value of one of the host's enums.
WITS_API wits_error wits_add_constant(wits_actions actions, const char* name,
                                      const wits_value* value);

// Inside a callback. A `call` that is not the present one gives WITS_ERROR_STALE_HANDLE. What
// reaches beyond the agent's own keys takes effect at the end of the step, in agent order.
// Conditions and pure functions may only read arguments, return a value and report a fault.

/// Evaluates an argument, or reads the key that was given for it. Contents that these functions
/// give are good until the callback returns.
WITS_API wits_error wits_call_argument(const wits_call* call, size_t index, wits_value* value);
/// Writes the key that was given for an `out` or `in_out` parameter.
WITS_API wits_error wits_call_output(const wits_call* call, size_t index, const wits_value* value);
WITS_API wits_error wits_call_get(const wits_call* call, wits_key key, wits_value* value);
/// A value that does not fit the key is also a fault of the step.
WITS_API wits_error wits_call_set(const wits_call* call, wits_key key, const wits_value* value);
/// The next number in [0, 1) of the agent's own random stream.
WITS_API wits_error wits_call_random(const wits_call* call, double* number);

/// Return what these give from a callback: it is running, and is next called after that long.
WITS_API wits_status wits_call_sleep_ticks(const wits_call* call, int64_t ticks);
WITS_API wits_status wits_call_sleep_seconds(const wits_call* call, double seconds);

/// An event on its way to a mailbox.
typedef struct wits_event {
  wits_symbol name;
  wits_value value;
  wits_agent to;
  wits_agent from;  ///< May be null. From a callback, it is the agent whatever this says.
  bool broadcast;   ///< In place of `to`: to every other agent whose brain declares the event.
  uint8_t reserved[7];
} wits_event;

typedef struct wits_noise {
  wits_vec3 position;
  float loudness;     ///< At the source. It falls to 0 at `loudness` times a listener's range.
  wits_symbol kind;   ///< What a sense's `of` is compared with.
  wits_agent source;  ///< An agent does not hear itself.
} wits_noise;

/// A key's value for an agent that is being spawned.
typedef struct wits_setting {
  wits_key key;
  wits_value value;
} wits_setting;

WITS_API wits_error wits_call_send(const wits_call* call, const wits_event* event);
WITS_API wits_error wits_call_make_noise(const wits_call* call, const wits_noise* noise);
/// wits_frame.spawned gives the new agent after the step.
WITS_API wits_error wits_call_spawn(const wits_call* call, wits_brain brain,
                                    const wits_setting* settings, size_t count);
WITS_API wits_error wits_call_despawn(const wits_call* call, wits_agent agent);
/// Reports a fault of this step, through wits_frame.faults and the log.
WITS_API wits_error wits_call_fault(const wits_call* call, const char* message);

/// For a control. Children that still run when it ends are halted. A bad index gives failure.
WITS_API wits_status wits_call_tick_child(const wits_call* call, size_t index);
/// Halts the child if it is running, and forgets its last status.
WITS_API wits_error wits_call_halt_child(const wits_call* call, size_t index);
/// What it last gave in this run of its parent, or WITS_NO_STATUS.
WITS_API wits_status wits_call_child_status(const wits_call* call, size_t index);

/// For a function: its result, which is copied.
WITS_API wits_error wits_call_return(const wits_call* call, const wits_value* value);
/// For a reasoner: appends an action to its plan, to be done `count` times.
WITS_API wits_error wits_call_add_step(const wits_call* call, const char* action,
                                       const wits_value* arguments, size_t argument_count,
                                       uint32_t count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
