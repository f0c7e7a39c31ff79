#include "live.hpp"

#include "asking.hpp"
#include "server/http/guard.hpp"

namespace wits::studio {

class Live::Hook final : public detail::Observer {
 public:
  static constexpr char tag = 0;

  Hook(Live& live, std::function<void()> before)
      : Observer(&tag), live_(live), before_(std::move(before)) {}

  void before_step(detail::Engine& /*engine*/) override {
    if (before_) before_();
    began_ = Clock::now();
  }
  void end_step(detail::Engine& engine) override {
    live_.note_step(Clock::now() - began_, engine.faults);
  }

 private:
  Live& live_;
  std::function<void()> before_;
  Clock::time_point began_;
};

std::shared_ptr<const Standing> Live::standing() const {
  const std::lock_guard alone(mutex_);
  return shared_;
}

Footage Live::footage() const {
  const std::shared_ptr<const Standing> known = standing();
  return {known->ring->read(), known->backdrop, known->run};
}

void Live::call(const std::function<void()>& errand) {
  Errand mine{&errand};
  std::unique_lock alone(mutex_);
  if (!is_closed_) {
    errands_.push_back(&mine);
    has_errands_ = true;
    errand_came_.notify_one();
  }
  went_on_.wait(alone, [&] { return mine.is_done || is_closed_; });
  if (!mine.is_done) throw Refusal(503, "the run has ended");
}

void Live::control(const Control& wish) {
  call([&] { apply(wish); });
  std::unique_lock alone(mutex_);
  went_on_.wait(alone, [&] { return !wish.steps || shared_->steps_left == 0 || is_closed_; });
}

Profile Live::profile() {
  Profile measured;
  call([&] { measured = now.profiling ? profile_of(*runtime_) : last_profile_; });
  return measured;
}

Diagnostics Live::record() {
  detail::Engine& engine = detail::insides(*runtime_);
  if (engine.journal == nullptr || engine.is_replay() || engine.busy) {
    Result<Recorder> recorder = Recorder::start(*runtime_, {.keep_seconds = rewind_seconds});
    if (!recorder) return recorder.diagnostics();
    recorder_.emplace(*std::move(recorder));
  }
  now.ring = share_ring(engine);
  return {};
}

Diagnostics Live::enter(Runtime& runtime, std::shared_ptr<const Backdrop> backdrop,
                        std::function<void()> before_step) {
  if (detail::find_observer<Hook>(detail::insides(runtime)) != nullptr) {
    Diagnostics problems;
    problems.error({}, "Studio is attached to this runtime already", "use the one");
    return problems;
  }
  runtime_ = &runtime;
  if (Diagnostics problems = record(); !problems.ok()) {
    runtime_ = nullptr;
    return problems;
  }
  detail::insides(runtime).observers.push_back(
      std::make_shared<Hook>(*this, std::move(before_step)));
  now = {.run = http::new_token(),
         .ring = now.ring,
         .backdrop = std::move(backdrop),
         .paused = now.paused,
         .speed = now.speed,
         .breakpoints = now.breakpoints};
  set_breakpoints(now.breakpoints);
  publish();
  return {};
}

void Live::leave() {
  if (runtime_ == nullptr) return;
  if (now.profiling) apply({.profile = false});
  detail::remove_observer<Hook>(detail::insides(*runtime_));
  detail::remove_observer<Breakpoints>(detail::insides(*runtime_));
  breakpoints_.reset();
  recorder_.reset();
  runtime_ = nullptr;
}

void Live::close() {
  const std::lock_guard alone(mutex_);
  is_closed_ = true;
  errands_.clear();
  went_on_.notify_all();
}

void Live::set_breakpoints(const std::vector<Breakpoint>& wanted) {
  detail::remove_observer<Breakpoints>(detail::insides(*runtime_));
  breakpoints_ = wanted.empty() ? nullptr : std::make_shared<Breakpoints>(*runtime_, wanted);
  if (breakpoints_) detail::insides(*runtime_).observers.push_back(breakpoints_);
  now.breakpoints.clear();
  now.stop.reset();
}

void Live::apply(const Control& wish) {
  if (wish.breakpoints) set_breakpoints(*wish.breakpoints);
  if (wish.profile == true) {
    const auto sample = static_cast<std::uint32_t>(runtime_->agent_count() / profiled_agents);
    start_profile(*runtime_, {.sample = std::max(sample, 1U)});
  } else if (wish.profile == false && now.profiling) {
    last_profile_ = profile_of(*runtime_);
    stop_profile(*runtime_);
  }
  now.profiling = wish.profile.value_or(now.profiling);
  now.speed = wish.speed.value_or(now.speed);
  now.paused = wish.steps || wish.paused.value_or(now.paused);
  if (wish.steps || wish.paused) now.steps_left = wish.steps.value_or(0);
  if (may_step()) now.stop.reset();
}

void Live::note_step(Clock::duration took, const Diagnostics& faults) {
  const double milliseconds = std::chrono::duration<double, std::milli>(took).count();
  now.step_ms = now.step_ms == 0 ? milliseconds : 0.9 * now.step_ms + 0.1 * milliseconds;
  has_stepped_ = true;
  if (host_faults) return;
  for (const Diagnostic& fault : faults) {
    const auto known = std::ranges::find_if(
        now.faults, [&](const auto& entry) { return detail::same_place(entry.first, fault); });
    if (known != now.faults.end()) {
      ++known->second;
    } else if (now.faults.size() < Diagnostics::limit) {
      now.faults.emplace_back(fault, 1);
    }
  }
}

void Live::look_at_step() {
  constexpr std::uint32_t steps_between_news = 8;
  if (now.steps_left > 0) --now.steps_left;
  if (const std::optional<Stop> stop =
          breakpoints_ ? breakpoints_->check(*runtime_) : std::nullopt) {
    now.stop = stop;
    now.paused = true;
    now.steps_left = 0;
  }
  if (!may_step()) {
    publish();
  } else if (++steps_unshared_ == steps_between_news) {
    share_standing();
  }
}

void Live::attend() {
  // The host has ended the recorder that Studio read from.
  if (now.ring->has_ended && record().ok()) publish();
  if (std::exchange(has_stepped_, false)) look_at_step();
  if (has_errands_) run_errands();
}

void Live::run_errands() {
  std::unique_lock alone(mutex_);
  const std::deque<Errand*> taken = std::exchange(errands_, {});
  has_errands_ = false;
  alone.unlock();
  for (const Errand* const errand : taken) (*errand->work)();
  publish();
  alone.lock();
  for (Errand* const errand : taken) errand->is_done = true;
  went_on_.notify_all();
}

void Live::rest_until(Clock::time_point time) {
  std::unique_lock alone(mutex_);
  errand_came_.wait_until(alone, time, [this] { return !errands_.empty(); });
}

void Live::publish() {
  publish_to_ring(detail::insides(*runtime_));
  share_standing();
}

void Live::share_standing() {
  steps_unshared_ = 0;
  if (now.ending) now.steps_left = 0;
  if (breakpoints_) now.breakpoints = breakpoints_->list();
  if (host_faults) now.faults = host_faults();
  auto fresh = std::make_shared<const Standing>(now);
  const std::lock_guard alone(mutex_);
  shared_.swap(fresh);
  went_on_.notify_all();
}

}  // namespace wits::studio
