#include "wits/recording.hpp"

#include "capi/parts.hpp"

namespace wits::capi {
namespace {

struct RecordingObject : Object {
  static constexpr Is tag = Is::recording;
  explicit RecordingObject(Recording held)
      : Object(tag), recording(std::move(held)), keyframes(recording.keyframes()) {}

  Recording recording;
  std::vector<std::uint64_t> keyframes;
};

/// Runs `get(instance)`, and gives its recording a handle.
template <class Get>
wits_error add_recording(wits_instance* instance, wits_recording* recording, const Get& get) {
  clear(recording);
  return run(instance, [&](Instance& wits) {
    needed(recording, "recording");
    *recording = wits.add<wits_recording>(std::make_unique<RecordingObject>(wits.take(get(wits))));
  });
}

Recorder& recorder_of(const RuntimeObject& object) {
  if (!object.recorder) refuse(WITS_ERROR_INVALID, "the runtime has no recorder");
  return *object.recorder;
}

Replay& replay_of(const Instance& wits, wits_runtime handle) {
  const auto& object = wits.get<RuntimeObject>(handle);
  if (!object.replay) refuse(WITS_ERROR_INVALID, "the runtime is no replay");
  return *object.replay;
}

RecorderOptions recorder_options(Instance& wits, const wits_recorder_desc& desc) {
  RecorderOptions options{text_or(desc.path), desc.keep_seconds, desc.keyframe_steps,
                          std::string(view_of(desc.about, "about"))};
  if (desc.host_data == nullptr) return options;
  options.host_data = [&wits, desc] {
    std::string data;
    wits.shielded([&] {
      wits_text given{};
      desc.host_data(desc.user, &given);
      data = view_of(given, "the host's data");
    });
    return data;
  };
  return options;
}

}  // namespace
}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_start_recorder(wits_runtime runtime, const wits_recorder_desc* desc) {
  return run(runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(runtime);
    const auto options = recorder_options(wits, read_desc(desc, wits_default_recorder_desc));
    object.recorder =
        std::make_shared<wits::Recorder>(wits.take(wits::Recorder::start(object.own(), options)));
  });
}

wits_error wits_stop_recorder(wits_runtime runtime) {
  return run(runtime.instance, [&](Instance& wits) {
    auto& object = wits.get<RuntimeObject>(runtime);
    wits::Recorder& recorder = recorder_of(object);
    if (object.studio)
      refuse(WITS_ERROR_INVALID, "Studio is using the recorder", "detach it first");
    const wits::Diagnostics problems = recorder.finish();
    object.recorder = nullptr;
    wits.report(problems);
  });
}

wits_error wits_take_recording(wits_runtime runtime, wits_recording* recording) {
  return add_recording(runtime.instance, recording, [&](const Instance& wits) {
    return recorder_of(wits.get<RuntimeObject>(runtime)).recording();
  });
}

wits_error wits_open_recording(wits_instance* instance, const char* path,
                               wits_recording* recording) {
  return add_recording(instance, recording, [&](const Instance&) {
    return wits::Recording::open(needed(path, "path"));
  });
}

wits_error wits_recording_from_bytes(wits_instance* instance, wits_text bytes,
                                     wits_recording* recording) {
  return add_recording(instance, recording, [&](const Instance&) {
    return wits::Recording::from_bytes(view_of(bytes, "bytes"));
  });
}

wits_error wits_write_recording(wits_recording recording, const char* path) {
  return run(recording.instance, [&](Instance& wits) {
    wits.report(wits.get<RecordingObject>(recording).recording.write(needed(path, "path")));
  });
}

wits_error wits_destroy_recording(wits_recording recording) {
  return destroy<RecordingObject>(recording);
}

wits_error wits_describe_recording(wits_recording recording, wits_recording_info* info,
                                   size_t size) {
  fill(info, size);
  return run(recording.instance, [&](Instance& wits) {
    const auto& of = wits.get<RecordingObject>(recording);
    give(info, size,
         {of.recording.first_tick(), of.recording.last_tick(), of.keyframes.data(),
          of.keyframes.size(), to_c(of.recording.about())});
  });
}

wits_error wits_start_replay(wits_recording recording, uint32_t threads, wits_runtime* replay) {
  clear(replay);
  return run(recording.instance, [&](Instance& wits) {
    const wits::Recording& of = wits.get<RecordingObject>(recording).recording;
    needed(replay, "replay");
    auto object = std::make_unique<RuntimeObject>();
    object->replay = std::make_shared<wits::Replay>(wits.take(wits::Replay::start(of, threads)));
    object->runtime = &object->replay->runtime();
    *replay = wits.add<wits_runtime>(std::move(object));
  });
}

wits_error wits_seek_replay(wits_runtime replay, uint64_t tick) {
  return run(replay.instance,
             [&](Instance& wits) { wits.report(replay_of(wits, replay).seek(tick)); });
}

wits_error wits_step_replay(wits_runtime replay, bool* stepped) {
  clear(stepped);
  return run(replay.instance, [&](Instance& wits) {
    wits::Replay& played = replay_of(wits, replay);
    needed(stepped, "stepped");
    *stepped = played.step();
    if (!*stepped) wits.report(played.diagnostics());
  });
}

wits_error wits_follow_replay(wits_runtime replay, wits_recording later) {
  return run(replay.instance, [&](Instance& wits) {
    if (!replay_of(wits, replay).follow(wits.get<RecordingObject>(later).recording)) {
      refuse(WITS_ERROR_OUT_OF_RANGE, "that recording does not hold the replay's place");
    }
  });
}

wits_error wits_describe_replay(wits_runtime replay, wits_replay_info* info, size_t size) {
  fill(info, size);
  return run(replay.instance, [&](Instance& wits) {
    const wits::Replay& of = replay_of(wits, replay);
    wits_replay_info told{to_c(of.host_data()), "", ""};
    if (const auto& first = of.difference()) {
      told = {told.host_data, first->message.c_str(), first->key.c_str(), to_c(first->agent),
              first->tick};
    }
    give(info, size, told);
  });
}

wits_error wits_why_recorded(wits_recording recording, uint32_t agent_index, uint64_t tick,
                             const char* why_not, bool thorough, wits_format format,
                             wits_text* text) {
  clear(text);
  return run(recording.instance, [&](Instance& wits) {
    const wits::Recording& of = wits.get<RecordingObject>(recording).recording;
    needed(text, "text");
    wits::Question question{.agent = agent_index, .tick = tick, .thorough = thorough};
    if (why_not != nullptr) question.why_not = why_not;
    *text = answer_why(wits, why(of, question), format);
  });
}
