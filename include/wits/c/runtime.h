/// Agents, steps and instructions. Include wits/wits.h.
#ifndef WITS_C_RUNTIME_H
#define WITS_C_RUNTIME_H

#include "wits/c/actions.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

/// Holds agents and steps them.
typedef struct wits_runtime {
  wits_instance* instance;
  uint64_t id;
} wits_runtime;

typedef void (*wits_task_fn)(void* work, uint32_t index);
/// The host's task system: calls `task(work, 0)` to `task(work, count - 1)`, each once, on any
/// threads and in any order, and returns when all have returned. No task waits for another.
typedef void (*wits_run_tasks_fn)(void* user, uint32_t count, wits_task_fn task, void* work);
typedef void* (*wits_allocate_fn)(void* user, size_t size, size_t alignment);
typedef void (*wits_free_fn)(void* user, void* memory, size_t size, size_t alignment);
typedef void (*wits_log_fn)(void* user, const wits_diagnostic* fault);
typedef bool (*wits_sight_fn)(void* user, const wits_vec3* from, const wits_vec3* to);

typedef struct wits_runtime_desc {
  size_t size;
  void* user;                   ///< For the five functions below.
  wits_run_tasks_fn run_tasks;  ///< Without it, the runtime starts `threads - 1` of its own.
  /// Where agents' memory comes from: both or neither. Any thread of a step may call them, and they
  /// must outlive the runtime's snapshots. If it gives null, the ordinary heap stands in.
  wits_allocate_fn allocate;
  wits_free_fn deallocate;
  wits_log_fn log;  ///< Receives each fault, on the thread that steps.
  /// Whether nothing blocks the view. Vision asks it from any thread of a step.
  wits_sight_fn line_of_sight;
  const char* keep_facts;  ///< A folder that gets the facts of each decision of a rule brain.

  uint64_t seed;
  uint64_t work_per_step;   ///< For jobs, such as planning. A unit takes a few nanoseconds.
  double seconds_per_step;  ///< Above 0, jobs get this much wall time in place of that.
  uint64_t solver_max_memory_bytes;  ///< For each solver process.
  uint32_t threads;                  ///< The caller's included. Results never depend on it.
  uint32_t long_jobs;                ///< How many jobs may be half done at once.
  uint32_t solver_workers;           ///< The most solves that run at once.
  bool cache_jobs;                   ///< Equal requests share a result.
  bool solver_in_process;            ///< For trusted programs, where no process can be started.
  uint8_t reserved[2];
} wits_runtime_desc;
WITS_API wits_error wits_default_runtime_desc(wits_runtime_desc* desc, size_t size);

/// A null `desc` means the defaults.
WITS_API wits_error wits_create_runtime(wits_instance* instance, const wits_runtime_desc* desc,
                                        wits_runtime* runtime);
/// Ends its Studio and its recording too. No action is halted.
WITS_API wits_error wits_destroy_runtime(wits_runtime runtime);

// Agents.

/// Makes `count` agents, which first decide in the next step. It fails if the brain gives a shared
/// key another type than an earlier brain did.
WITS_API wits_error wits_spawn(wits_runtime runtime, wits_brain brain, wits_agent* agents,
                               size_t count);
/// Halts whatever they run. The next step lists the stops of their instructions.
WITS_API wits_error wits_despawn(wits_runtime runtime, const wits_agent* agents, size_t count);
/// False after any error too. Callbacks may call it.
WITS_API bool wits_alive(wits_runtime runtime, wits_agent agent);
/// If that brain has no handle, as in a replay, it gets a new one.
WITS_API wits_error wits_brain_of(wits_runtime runtime, wits_agent agent, wits_brain* brain);
/// What each one's root gave last, or WITS_NO_STATUS.
WITS_API wits_error wits_status_of(wits_runtime runtime, const wits_agent* agents, size_t count,
                                   wits_status* statuses);
/// Each decides only every `steps[i]` steps (1 to 255), spread evenly with its like.
WITS_API wits_error wits_set_intervals(wits_runtime runtime, const wits_agent* agents, size_t count,
                                       const uint32_t* steps);

// What agents sense.

typedef struct wits_placement {
  wits_agent agent;
  wits_vec3 position;
  wits_vec3 facing;  ///< Zero sees all around.
} wits_placement;

/// Sets `position` and `facing` of embodied agents.
WITS_API wits_error wits_place(wits_runtime runtime, const wits_placement* placements,
                               size_t count);
/// Listeners hear them in the next step.
WITS_API wits_error wits_make_noises(wits_runtime runtime, const wits_noise* noises, size_t count);
WITS_API wits_error wits_send(wits_runtime runtime, const wits_event* events, size_t count);

// Stepping.

/// Advances the clock by `dt` seconds (0 to a day) and lets every agent that needs to decide.
/// Faults do not make it fail: the node concerned fails, and wits_frame.faults tells why.
WITS_API wits_error wits_step(wits_runtime runtime, double dt);

/// Names one run of one instruction.
typedef struct wits_ticket {
  wits_agent agent;
  uint32_t slot;
  uint32_t serial;
} wits_ticket;

enum { WITS_ORDER_START = 0, WITS_ORDER_STOP = 1 };

typedef struct wits_instruction {
  wits_ticket ticket;
  uint32_t order;
  uint32_t action;          ///< See wits_action_id.
  uint32_t first_argument;  ///< Into the `arguments` that come with the list.
  uint32_t argument_count;  ///< One for each parameter, in order and of its type; 0 for a stop.
} wits_instruction;

typedef struct wits_spawned {
  wits_agent agent;
  wits_agent parent;
} wits_spawned;

enum { WITS_TRACE_ENTERED = 0, WITS_TRACE_RETURNED = 1, WITS_TRACE_HALTED = 2 };

typedef struct wits_trace_event {
  wits_agent agent;
  uint32_t node;  ///< Into wits_brain_info.nodes.
  uint32_t what;
  wits_status status;  ///< What it returned.
} wits_trace_event;

/// All that the last step gave.
typedef struct wits_frame {
  uint64_t tick;  ///< Steps completed.
  double time;
  size_t agent_count;
  /// What the host should start and stop, in order. An agent's stops of earlier instructions come
  /// before its starts.
  const wits_instruction* instructions;
  size_t instruction_count;
  const wits_value* arguments;
  size_t argument_count;
  const wits_spawned* spawned;  ///< By brains and callbacks, like `despawned`.
  size_t spawned_count;
  const wits_agent* despawned;
  size_t despawned_count;
  const wits_diagnostic* faults;  ///< What went wrong in and since the step.
  size_t fault_count;
  const wits_trace_event* trace;  ///< See wits_set_tracing.
  size_t trace_count;
} wits_frame;

/// The arrays are good until this runtime is next asked for them, stepped, restored, loaded,
/// reloaded or destroyed. Once warm, it allocates nothing unless there are faults.
WITS_API wits_error wits_read_frame(wits_runtime runtime, wits_frame* frame, size_t size);

typedef struct wits_result {
  wits_ticket ticket;
  wits_status status;  ///< Success, failure or skipped.
} wits_result;

/// Reports how instructions ended, which their agents see on their next tick. It gives
/// WITS_ERROR_STALE_TICKET only if nothing else went wrong.
WITS_API wits_error wits_complete(wits_runtime runtime, const wits_result* results, size_t count);

/// Equal for equal histories, on any number of threads and from any language.
WITS_API wits_error wits_state_hash(wits_runtime runtime, uint64_t* hash);

/// Totals since the runtime began.
typedef struct wits_counters {
  uint64_t memory_bytes;  ///< What agents and shared keys occupy now.
  uint64_t jobs_requested;
  uint64_t jobs_finished;
  uint64_t jobs_waiting;  ///< Queued or half done now.
  uint64_t longest_wait;  ///< Steps from a request to its result.
  uint64_t work;
  uint64_t plans;
  uint64_t replans;
  uint64_t solves;
  uint64_t cache_hits;
  double last_step_seconds;  ///< Of jobs, if they get wall time.
} wits_counters;
WITS_API wits_error wits_read_counters(wits_runtime runtime, wits_counters* counters, size_t size);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
