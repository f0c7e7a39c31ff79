#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>

#include "backdrop.hpp"
#include "breakpoints.hpp"
#include "recording/record/ring.hpp"
#include "wits/profile.hpp"

namespace wits::studio {

/// How far back Studio can go, at least, when it records a run itself.
inline constexpr double rewind_seconds = 120;
inline constexpr std::uint32_t profiled_agents = 1000;

using Clock = std::chrono::steady_clock;
using Faults = std::vector<std::pair<Diagnostic, std::uint64_t>>;

/// What other threads know of a run.
struct Standing {
  std::string run;
  std::shared_ptr<detail::Ring> ring;
  std::shared_ptr<const Backdrop> backdrop;
  bool paused = false;
  double speed = 1;
  std::uint64_t steps_left = 0;  ///< To be made although it is paused.
  bool profiling = false;
  double step_ms = 0;
  std::optional<std::string> ending;
  std::optional<Stop> stop;
  std::vector<Breakpoint> breakpoints;
  Faults faults;
};

/// What is left out stays as it is.
struct Control {
  std::optional<bool> paused;
  std::optional<double> speed;
  std::optional<std::uint64_t> steps;
  std::optional<bool> profile;
  std::optional<std::vector<Breakpoint>> breakpoints;
};

/// Studio's part on the thread that steps a runtime: it records, pauses, and runs errands.
/// While nobody asks for anything, a step costs it two looks at the clock.
class Live {
 public:
  Live() = default;
  Live(const Live&) = delete;
  ~Live() { leave(); }

  // For any thread.

  [[nodiscard]] std::shared_ptr<const Standing> standing() const;
  [[nodiscard]] Footage footage() const;
  /// Has the stepping thread do this between steps, and waits. Throws Refusal once it has closed.
  void call(const std::function<void()>& errand);
  /// It also waits for any steps that this asks for.
  void control(const Control& wish);
  [[nodiscard]] Profile profile();

  // For the stepping thread, between steps.

  /// Begins a run. `before_step`, if given, is called as each of the runtime's steps begins.
  Diagnostics enter(Runtime& runtime, std::shared_ptr<const Backdrop> backdrop,
                    std::function<void()> before_step = {});
  /// The runtime may end after this.
  void leave();
  /// Turns away all callers, those who wait too.
  void close();
  /// Looks at the step that was just made, if one was, and runs errands.
  void attend();
  /// Waits for an errand, or until then.
  void rest_until(Clock::time_point time);
  [[nodiscard]] bool may_step() const { return !now.ending && (!now.paused || now.steps_left > 0); }
  /// Lets other threads see `now`, and all that was recorded.
  void publish();

  Standing now;
  /// If set, the host counts faults, and this gives them.
  std::function<Faults()> host_faults;

 private:
  class Hook;
  struct Errand {
    const std::function<void()>* work;
    bool is_done = false;
  };

  Diagnostics record();
  void apply(const Control& wish);
  void set_breakpoints(const std::vector<Breakpoint>& wanted);
  void note_step(Clock::duration took, const Diagnostics& faults);
  void look_at_step();
  void run_errands();
  void share_standing();

  Runtime* runtime_ = nullptr;
  std::optional<Recorder> recorder_;  ///< Unless the host has one.
  std::shared_ptr<Breakpoints> breakpoints_;
  Profile last_profile_;
  bool has_stepped_ = false;
  std::uint32_t steps_unshared_ = 0;

  mutable std::mutex mutex_;  ///< Nobody holds it for more than a moment.
  std::condition_variable errand_came_;
  std::condition_variable went_on_;
  std::deque<Errand*> errands_;
  std::atomic<bool> has_errands_ = false;
  std::shared_ptr<const Standing> shared_;
  bool is_closed_ = false;
};

}  // namespace wits::studio
