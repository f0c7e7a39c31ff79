#pragma once

// A recording of a scene carries the scene's files, so that it can be shown on its map.

#include "stage/play/stage.hpp"
#include "wits/recording.hpp"
#include "wits/watched_files.hpp"

namespace wits::stage {

/// `files` are those that the scene was loaded from. The stage must not move while it is recorded.
Result<Recorder> record(const Stage& stage, const WatchedFiles::Contents& files,
                        RecorderOptions options);

/// The scene as it was when the recording began; an error if it is not of a scene.
/// At a keyframe, `Stage::load` of `save_runtime(replay.runtime(), replay.host_data())` is the
/// stage. `used` gets the files.
Result<Scene> scene_of(const Recording& recording, WatchedFiles::Contents* used = nullptr);

}  // namespace wits::stage
