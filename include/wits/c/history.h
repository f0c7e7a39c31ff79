/// Snapshots, saves, reloading, recording and replay. Include wits/wits.h.
#ifndef WITS_C_HISTORY_H
#define WITS_C_HISTORY_H

#include "wits/c/runtime.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

/// A runtime's whole state, in memory.
typedef struct wits_snapshot {
  wits_instance* instance;
  uint64_t id;
} wits_snapshot;

/// If `*snapshot` is null it becomes a new one. Otherwise its room is used again.
WITS_API wits_error wits_take_snapshot(wits_runtime runtime, wits_snapshot* snapshot);
/// Returns to a snapshot of this runtime or another. No action is halted.
WITS_API wits_error wits_restore(wits_runtime runtime, wits_snapshot snapshot);
WITS_API wits_error wits_destroy_snapshot(wits_snapshot snapshot);

// Saves: see docs/saving.md.

/// Answers with the whole state, as bytes that are the same on every machine. `host_data` is the
/// host's own, which comes back from loading.
WITS_API wits_error wits_save_runtime(wits_runtime runtime, wits_text host_data, wits_text* save);
/// The same for one agent's own and published keys, and all that it runs.
WITS_API wits_error wits_save_agent(wits_runtime runtime, wits_agent agent, wits_text host_data,
                                    wits_text* save);

typedef struct wits_loaded {
  /// Those that were in flight, and whose results their agents wait for. All are starts.
  const wits_instruction* instructions;
  size_t instruction_count;
  const wits_value* arguments;  ///< As they evaluate now.
  size_t argument_count;
  wits_text host_data;
  wits_agent agent;  ///< The new one, from wits_load_agent.
} wits_loaded;

/// Replaces the runtime's state, and halts nothing. Agents get their handles back, and their brains
/// from `brains` by name. It may warn of what an edited brain could not take over. After an error
/// the runtime is as it was. `loaded` is an answer.
WITS_API wits_error wits_load_runtime(wits_runtime runtime, wits_text save,
                                      const wits_brain* brains, size_t brain_count,
                                      wits_loaded* loaded, size_t size);
/// Adds the saved agent to the runtime, under a new handle.
WITS_API wits_error wits_load_agent(wits_runtime runtime, wits_text save, wits_brain brain,
                                    wits_loaded* loaded, size_t size);
/// What the host saved beside the state, for when it needs that first. It lies within `save`.
WITS_API wits_error wits_host_data_of(wits_instance* instance, wits_text save,
                                      wits_text* host_data);

/// Replaces the file in one move: whatever happens meanwhile, it holds the old save or the new.
WITS_API wits_error wits_write_save(wits_instance* instance, const char* path, wits_text save);
/// Answers with the bytes of a file that is a whole, undamaged save.
WITS_API wits_error wits_read_save(wits_instance* instance, const char* path, wits_text* save);

/// Moves the agents of each `earlier[i]` into `edited[i]`. They keep their handles, their keys and
/// whatever they run that still exists. The rest is halted, which it may warn of, and the next step
/// lists the stops. After an error nothing has changed.
WITS_API wits_error wits_reload(wits_runtime runtime, const wits_brain* earlier,
                                const wits_brain* edited, size_t count);

// Recording and replay: see docs/recording.md. They need WITS_PART_FORMATS.

/// Gives the host's own state, which must stay good until the call that asked for it returns.
typedef void (*wits_host_data_fn)(void* user, wits_text* state);

typedef struct wits_recorder_desc {
  size_t size;
  const char* path;  ///< The file that it writes as the run goes. Without one, it keeps a ring.
  wits_text about;   ///< The host's own data, such as which level this is.
  wits_host_data_fn host_data;  ///< Asked at each keyframe.
  void* user;
  double keep_seconds;      ///< The ring keeps at least this much simulated time.
  uint32_t keyframe_steps;  ///< Fewer make seeking quicker, and the recording larger.
  uint32_t reserved;
} wits_recorder_desc;
WITS_API wits_error wits_default_recorder_desc(wits_recorder_desc* desc, size_t size);

/// Records all that enters the runtime, from the next step on. A null `desc` means the defaults.
WITS_API wits_error wits_start_recorder(wits_runtime runtime, const wits_recorder_desc* desc);
/// Tells whether all was written. Detach Studio first.
WITS_API wits_error wits_stop_recorder(wits_runtime runtime);

/// A recorded run, with its brains.
typedef struct wits_recording {
  wits_instance* instance;
  uint64_t id;
} wits_recording;

/// What the runtime's recorder has so far.
WITS_API wits_error wits_take_recording(wits_runtime runtime, wits_recording* recording);
/// A file that a crash cut off opens up to its last whole step. These two may warn.
WITS_API wits_error wits_open_recording(wits_instance* instance, const char* path,
                                        wits_recording* recording);
WITS_API wits_error wits_recording_from_bytes(wits_instance* instance, wits_text bytes,
                                              wits_recording* recording);
WITS_API wits_error wits_write_recording(wits_recording recording, const char* path);
WITS_API wits_error wits_destroy_recording(wits_recording recording);

typedef struct wits_recording_info {
  uint64_t first_tick;
  uint64_t last_tick;
  const uint64_t* keyframes;  ///< The ticks that a replay can go to without stepping.
  size_t keyframe_count;
  wits_text about;
} wits_recording_info;
/// All of it is good until the recording is destroyed.
WITS_API wits_error wits_describe_recording(wits_recording recording, wits_recording_info* info,
                                            size_t size);

/// A runtime at the recording's first tick, in which the recording stands in for the host. It may
/// be read, traced, asked why and destroyed like any other, but only the functions below move it.
WITS_API wits_error wits_start_replay(wits_recording recording, uint32_t threads,
                                      wits_runtime* replay);
/// Goes to just before the step that follows `tick`.
WITS_API wits_error wits_seek_replay(wits_runtime replay, uint64_t tick);
/// Makes the next step and compares it with the recording. `stepped` is false at the end.
WITS_API wits_error wits_step_replay(wits_runtime replay, bool* stepped);
/// Goes on, from where it is, in what the same recorder's ring held later.
WITS_API wits_error wits_follow_replay(wits_runtime replay, wits_recording later);

typedef struct wits_replay_info {
  wits_text host_data;     ///< From the last keyframe that it has reached.
  const char* difference;  ///< How it first went otherwise than its recording; empty if it has not.
  const char* key;         ///< The key and the agent concerned, if any.
  wits_agent agent;
  uint64_t tick;  ///< Steps completed before the one that showed the difference.
} wits_replay_info;
/// All of it is good until the replay next moves.
WITS_API wits_error wits_describe_replay(wits_runtime replay, wits_replay_info* info, size_t size);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
