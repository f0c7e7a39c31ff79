// Stands in for the folder `formats` when WITS_FORMATS is off.

#include "capi/parts.hpp"
#include "recording/replay/core_kinds.hpp"

namespace wits::capi {
namespace {

template <class... T>
wits_error lacks(std::string_view what, const wits_instance* instance, T*... outputs) {
  clear(outputs...);
  return run(instance, [&](Instance&) { refuse_unbuilt(what, "WITS_FORMATS"); });
}

template <class... T>
wits_error lacks_recording(const wits_instance* instance, T*... outputs) {
  return lacks("recording", instance, outputs...);
}

template <class... T>
wits_error lacks_beliefs(const wits_instance* instance, T*... outputs) {
  return lacks("RDF", instance, outputs...);
}

const wits_instance* instance_of(const wits_store* store) {
  return store != nullptr ? store->runtime.instance : nullptr;
}

}  // namespace

bool has_formats() { return false; }

Diagnostics read_brain_file(const std::string&, BrainBuilder&, const ReadFile&) {
  refuse_unbuilt("reading brain files", "WITS_FORMATS");
}

Diagnostics in_reading_order(const Diagnostics& problems) { return problems; }

std::vector<const detail::NodeKind*> built_kinds() { return detail::core_kinds(); }

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_solve_pddl(wits_instance* instance, const wits_pddl_desc*,
                           wits_pddl_solution* solution, size_t size) {
  fill(solution, size);
  return lacks("PDDL", instance);
}

wits_error wits_start_recorder(wits_runtime runtime, const wits_recorder_desc*) {
  return lacks_recording(runtime.instance);
}
wits_error wits_stop_recorder(wits_runtime runtime) { return lacks_recording(runtime.instance); }
wits_error wits_take_recording(wits_runtime runtime, wits_recording* recording) {
  return lacks_recording(runtime.instance, recording);
}
wits_error wits_open_recording(wits_instance* instance, const char*, wits_recording* recording) {
  return lacks_recording(instance, recording);
}
wits_error wits_recording_from_bytes(wits_instance* instance, wits_text,
                                     wits_recording* recording) {
  return lacks_recording(instance, recording);
}
wits_error wits_write_recording(wits_recording recording, const char*) {
  return lacks_recording(recording.instance);
}
wits_error wits_destroy_recording(wits_recording recording) {
  return lacks_recording(recording.instance);
}
wits_error wits_describe_recording(wits_recording recording, wits_recording_info* info,
                                   size_t size) {
  fill(info, size);
  return lacks_recording(recording.instance);
}
wits_error wits_start_replay(wits_recording recording, uint32_t, wits_runtime* replay) {
  return lacks_recording(recording.instance, replay);
}
wits_error wits_seek_replay(wits_runtime replay, uint64_t) {
  return lacks_recording(replay.instance);
}
wits_error wits_step_replay(wits_runtime replay, bool* stepped) {
  return lacks_recording(replay.instance, stepped);
}
wits_error wits_follow_replay(wits_runtime replay, wits_recording) {
  return lacks_recording(replay.instance);
}
wits_error wits_describe_replay(wits_runtime replay, wits_replay_info* info, size_t size) {
  fill(info, size);
  return lacks_recording(replay.instance);
}
wits_error wits_why_recorded(wits_recording recording, uint32_t, uint64_t, const char*, bool,
                             wits_format, wits_text* text) {
  return lacks_recording(recording.instance, text);
}

wits_error wits_store_add(const wits_store* store, const wits_graph*) {
  return lacks_beliefs(instance_of(store));
}
wits_error wits_store_update(const wits_store* store, const char*, const wits_variable*, size_t) {
  return lacks_beliefs(instance_of(store));
}
wits_error wits_store_ask(const wits_store* store, const char*, const wits_variable*, size_t,
                          bool* holds) {
  return lacks_beliefs(instance_of(store), holds);
}
wits_error wits_store_query(const wits_store* store, const char*, const wits_variable*, size_t,
                            wits_text* text) {
  return lacks_beliefs(instance_of(store), text);
}
wits_error wits_store_text(const wits_store* store, wits_text* text) {
  return lacks_beliefs(instance_of(store), text);
}
wits_error wits_change_scene(wits_runtime runtime, const wits_scene_object*, size_t, bool) {
  return lacks_beliefs(runtime.instance);
}
wits_error wits_add_motions(wits_actions actions) { return lacks_beliefs(actions.instance); }
wits_error wits_complete_motion(wits_runtime runtime, const wits_result*, const wits_graph*) {
  return lacks_beliefs(runtime.instance);
}
wits_error wits_add_service(wits_actions actions, const char*, wits_service_fn, void*) {
  return lacks_beliefs(actions.instance);
}
wits_error wits_add_transport(wits_actions actions, const char* const*, size_t, wits_service_fn,
                              void*) {
  return lacks_beliefs(actions.instance);
}
wits_error wits_respond(wits_pending pending, int32_t, const wits_graph*) {
  return lacks_beliefs(pending.instance);
}
