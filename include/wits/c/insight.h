/// Why, plans, profiles and Studio. Include wits/wits.h.
#ifndef WITS_C_INSIGHT_H
#define WITS_C_INSIGHT_H

#include "wits/c/history.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

// Asking and watching change no result. docs/why.md describes the texts and the JSON.

typedef uint32_t wits_format;
enum {
  WITS_FORMAT_TEXT = 0,
  WITS_FORMAT_JSON = 1  ///< It needs WITS_PART_TOOLS, like every function named `_json`.
};

/// From now on, takes down each decision of the agent and each change of its keys.
WITS_API wits_error wits_watch(wits_runtime runtime, wits_agent agent, bool on);
/// From now on, lists each node that the agent ticks or halts in wits_frame.trace.
WITS_API wits_error wits_set_tracing(wits_runtime runtime, wits_agent agent, bool on);

/// Answers why the agent does what it does. With `why_not`, which is otherwise null, it answers why
/// that behaviour, label, action, state or expert does not run. Of an agent that was not watched,
/// it tells what runs and how things stand now.
WITS_API wits_error wits_why(wits_runtime runtime, wits_agent agent, const char* why_not,
                             wits_format format, wits_text* text);
/// The same at any tick of a recording, for the agent of that index. If `thorough`, it replays
/// every stretch that could matter, however long that takes.
WITS_API wits_error wits_why_recorded(wits_recording recording, uint32_t agent_index, uint64_t tick,
                                      const char* why_not, bool thorough, wits_format format,
                                      wits_text* text);
/// Answers with all of an agent's nodes and keys, for a debugger.
WITS_API wits_error wits_mind_json(wits_runtime runtime, wits_agent agent, wits_text* json);
/// Answers with the running nodes that have no running child, as indices into
/// wits_brain_info.nodes. It needs no watching, and is quick.
WITS_API wits_error wits_running_leaves(wits_runtime runtime, wits_agent agent,
                                        const uint32_t** nodes, size_t* count);

// Plans and rules.

typedef struct wits_plan_step {
  const char* action;
  const wits_value* arguments;
  size_t argument_count;
  uint32_t count;  ///< How often it is done.
  uint32_t reserved;
} wits_plan_step;

enum { WITS_PLAN_IDLE = 0, WITS_PLAN_THINKING = 1, WITS_PLAN_WAITING = 2, WITS_PLAN_RUNNING = 3 };

/// What one node that makes plans is doing for an agent.
typedef struct wits_plan {
  const wits_plan_step* steps;  ///< Its latest plan, if that did not go wrong.
  size_t step_count;
  size_t next;       ///< The step that it has reached.
  const char* text;  ///< Such as `go_to(tree), chop x3`.
  const char* why;   ///< Why it has no plan.
  double cost;
  uint32_t node;
  uint32_t state;
} wits_plan;

/// Answers with one for each such node, outer ones first.
WITS_API wits_error wits_plans_of(wits_runtime runtime, wits_agent agent, const wits_plan** plans,
                                  size_t* count);
/// From now on, counts the failures of every agent's plan nodes.
WITS_API wits_error wits_count_plan_failures(wits_runtime runtime);
WITS_API wits_error wits_plan_failures_json(wits_runtime runtime, wits_text* json);

enum {
  WITS_DECISION_OPEN = 0,  ///< It has no facts yet, or the answer has not arrived.
  WITS_DECISION_SATISFIABLE = 1,
  WITS_DECISION_OPTIMAL = 2,
  WITS_DECISION_BEST_SO_FAR = 3,
  WITS_DECISION_UNSATISFIABLE = 4,
  WITS_DECISION_LIMIT = 5,  ///< The budget ran out before any answer.
  WITS_DECISION_ERROR = 6
};

/// The latest facts of one rule brain of an agent, and their answer, in clingo's spelling.
typedef struct wits_decision {
  const char* const* facts;
  size_t fact_count;
  const char* const* answer;
  size_t answer_count;
  const int64_t* cost;  ///< Highest level first.
  size_t cost_count;
  uint32_t node;
  uint32_t state;
} wits_decision;

/// Answers with one for each rule brain.
WITS_API wits_error wits_decisions_of(wits_runtime runtime, wits_agent agent,
                                      const wits_decision** decisions, size_t* count);

typedef struct wits_pddl_desc {
  size_t size;
  const char* domain;  ///< The paths of the two files.
  const char* problem;
  wits_read_fn read;
  void* user;
  double weight;  ///< Above 1 it is faster, and the plan costs at most this many times the least.
  uint64_t max_work;
  uint64_t max_memory_bytes;
} wits_pddl_desc;
WITS_API wits_error wits_default_pddl_desc(wits_pddl_desc* desc, size_t size);

enum { WITS_PDDL_SOLVED = 0, WITS_PDDL_UNSOLVABLE = 1, WITS_PDDL_LIMIT = 2 };

typedef struct wits_pddl_solution {
  const char* const* plan;  ///< Such as `(move a b)`.
  size_t step_count;
  const char* reason;  ///< Why there is no plan.
  double cost;
  uint64_t expanded;
  uint32_t status;
  uint32_t reserved;
} wits_pddl_solution;

/// Answers with a cheapest plan, apart from any runtime. It may warn, and needs WITS_PART_FORMATS.
WITS_API wits_error wits_solve_pddl(wits_instance* instance, const wits_pddl_desc* desc,
                                    wits_pddl_solution* solution, size_t size);

// Profiles.

/// Begins afresh, timing one agent in `sample`. It keeps at most `max_spans` spans for a trace.
WITS_API wits_error wits_start_profile(wits_runtime runtime, uint32_t sample, size_t max_spans);
WITS_API wits_error wits_stop_profile(wits_runtime runtime);

typedef struct wits_node_profile {
  const char* title;
  const char* behavior;  ///< The behaviour, expert or sense that it stands in.
  uint64_t ticks;
  uint64_t succeeded;
  uint64_t failed;
  uint64_t halted;
  double own_seconds;
  double job_seconds;
  double total_seconds;  ///< With the nodes inside it.
} wits_node_profile;

/// Answers with one for each of wits_brain_info.nodes; with none if the brain was not timed.
WITS_API wits_error wits_profile_nodes(wits_runtime runtime, wits_brain brain,
                                       const wits_node_profile** nodes, size_t* count);
/// Answers with all that was measured.
WITS_API wits_error wits_profile_json(wits_runtime runtime, wits_text* json);
/// Answers with the spans in Chrome's trace format, which Perfetto opens.
WITS_API wits_error wits_profile_trace_json(wits_runtime runtime, wits_text* json);

// Studio: see docs/studio-api.md. It needs WITS_PART_TOOLS.

/// Makes the game's brains anew, with `read` and `read_user` in their wits_brain_desc, and calls
/// wits_reload. It is called at the start of a step, after an edit. Unlike other callbacks it may
/// call any function, except to step, destroy or detach from this runtime, or to close. If it
/// returns an error, Studio shows wits_diagnostics.
typedef wits_error (*wits_reload_fn)(void* user, wits_read_fn read, void* read_user);

typedef struct wits_studio_desc {
  size_t size;
  const char* name;
  const char* folder;     ///< Studio shows the brain files in it, and touches nothing outside it.
  wits_reload_fn reload;  ///< Lets Studio edit those files.
  void* user;
  int32_t port;  ///< On 127.0.0.1. 0 takes any that is free; -1, the default, tries the usual one.
  uint32_t reserved;
} wits_studio_desc;
WITS_API wits_error wits_default_studio_desc(wits_studio_desc* desc, size_t size);

/// Serves Studio, and answers with the address to open in a browser. wits_step then waits while the
/// user has paused it. A game with a recorder starts that first. A null `desc` means the defaults.
WITS_API wits_error wits_attach_studio(wits_runtime runtime, const wits_studio_desc* desc,
                                       wits_text* address);
WITS_API wits_error wits_detach_studio(wits_runtime runtime);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
