#pragma once

#include <functional>
#include <memory>
#include <string>

#include "wits/runtime.hpp"

/// Studio for a running game. It needs the library `wits::studio`. See docs/studio-api.md.
namespace wits {

namespace studio {
class Attachment;
}

struct StudioOptions {
  std::string name = "game";
  /// On 127.0.0.1. 0 takes any that is free; by default it is Studio's usual one, if that is.
  std::optional<std::uint16_t> port;
  /// Studio shows the brain files in this folder. It reads and writes nothing outside it.
  std::string folder;
  /// Lets Studio edit those files. It loads the game's brains through `read` and calls
  /// `wits::reload`. It is called at the start of a step, after an edit in Studio or on disk.
  std::function<Diagnostics(const ReadFile& read)> reload;
};

/// Serves Studio until it is destroyed, and changes no result. `Runtime::step` waits only while the
/// user has paused it.
class Studio {
 public:
  /// Call it, and destroy it, between steps on the thread that makes them. The runtime must neither
  /// move nor end meanwhile. A game with a Recorder starts that first.
  static Result<Studio> attach(Runtime& runtime, const StudioOptions& options = {});
  Studio(Studio&&) noexcept;
  Studio& operator=(Studio&&) noexcept;
  ~Studio();

  /// To open in a browser. It holds this run's token.
  [[nodiscard]] std::string address() const;

 private:
  explicit Studio(std::unique_ptr<studio::Attachment> attachment);

  std::unique_ptr<studio::Attachment> attachment_;
};

}  // namespace wits
