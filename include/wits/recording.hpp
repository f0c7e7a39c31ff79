#pragma once

#include <functional>
#include <memory>
#include <string>

#include "wits/runtime.hpp"

/// Recording a runtime, and running it again with no host. See docs/recording.md.
/// A Recorder needs the library `wits::recorder`, and the rest `wits::replay`.
namespace wits {

namespace detail {
class Player;
class Reel;
class Scribe;
}  // namespace detail

/// A recorded run, with its brains. Copies are cheap, and any thread may read one.
class Recording {
 public:
  /// A file that a crash cut off opens up to its last whole step, with a warning. The file is read
  /// as it is needed, so damage further in shows only when a Replay gets there.
  static Result<Recording> open(const std::string& path);
  static Result<Recording> from_bytes(std::string_view bytes);

  /// A Replay can be at any tick from the first to the last, which no step follows.
  [[nodiscard]] std::uint64_t first_tick() const;
  [[nodiscard]] std::uint64_t last_tick() const;
  /// The ticks, in order, that a Replay can go to without stepping.
  [[nodiscard]] std::vector<std::uint64_t> keyframes() const;
  /// RecorderOptions::about.
  [[nodiscard]] const std::string& about() const;
  /// Replaces the file in one move.
  [[nodiscard]] Diagnostics write(const std::string& path) const;

  explicit Recording(std::shared_ptr<const detail::Reel> reel) : reel_(std::move(reel)) {}

 private:
  friend struct detail::Access;
  [[nodiscard]] const std::shared_ptr<const detail::Reel>& insides() const { return reel_; }

  std::shared_ptr<const detail::Reel> reel_;
};

struct RecorderOptions {
  /// The file that it writes as the run goes. Without one, it keeps a ring in memory.
  std::string path;
  /// The ring keeps at least this much simulated time.
  double keep_seconds = 30;
  /// Steps between two snapshots. Fewer make seeking quicker, and the recording larger.
  std::uint32_t keyframe_steps = 300;
  /// The host's own data, such as which level this is.
  std::string about;
  /// Asked at each snapshot for the host's own data, as in a save: see Replay::host_data.
  std::function<std::string()> host_data;
};

/// Records all that enters a runtime, from the next step on. It packs and writes on a thread of its
/// own. It must end before its runtime does, and a runtime has at most one.
class Recorder {
 public:
  static Result<Recorder> start(Runtime& runtime, RecorderOptions options = {});
  Recorder(Recorder&&) noexcept;
  Recorder& operator=(Recorder&&) noexcept;
  ~Recorder();

  /// What it has so far. Call it between steps.
  Result<Recording> recording();
  /// Stops, as destroying it does, and tells whether all was written.
  Diagnostics finish();

 private:
  explicit Recorder(std::unique_ptr<detail::Scribe> scribe);

  std::unique_ptr<detail::Scribe> scribe_;
};

/// Where a replay first went otherwise than its recording.
struct Difference {
  std::uint64_t tick = 0;  ///< Steps completed before the one that showed it.
  Agent agent;             ///< Null if it concerns none.
  std::string key;         ///< Empty if it concerns none.
  std::string message;
};

/// Runs a recording in a runtime of its own, which may be read, traced and asked why. The
/// recording stands in for the host's actions.
class Replay {
 public:
  /// It is at the first tick.
  static Result<Replay> start(const Recording& recording, std::uint32_t threads = 1);
  Replay(Replay&&) noexcept;
  Replay& operator=(Replay&&) noexcept;
  ~Replay();

  /// Goes to just before the step that follows `tick`, with the host's inputs for it in place. If
  /// the run passed that tick several times, by rollback, it is the last of them. Tracing stays on.
  Diagnostics seek(std::uint64_t tick);
  /// Makes the next step, compares it with the recording, and gives the inputs that followed.
  /// False at the end, or if the file is damaged there, which `diagnostics` then tells.
  bool step();
  /// Goes on, from where it is, in what the same recorder's ring held later. False if that no
  /// longer has this place.
  bool follow(const Recording& later);

  [[nodiscard]] Runtime& runtime() const;
  /// The first since the last seek that went back or ahead to a snapshot.
  [[nodiscard]] const std::optional<Difference>& difference() const;
  [[nodiscard]] const Diagnostics& diagnostics() const;
  /// What RecorderOptions::host_data gave at the last snapshot that the replay has reached.
  [[nodiscard]] const std::string& host_data() const;

 private:
  friend struct detail::Access;
  [[nodiscard]] const detail::Player& insides() const { return *player_; }

  explicit Replay(std::unique_ptr<detail::Player> player);

  std::unique_ptr<detail::Player> player_;
};

}  // namespace wits
