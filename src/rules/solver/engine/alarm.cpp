#include "rules/solver/engine/alarm.hpp"

#include <algorithm>

namespace wits::asp {

Alarm::~Alarm() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Alarm::set(const Deadline& deadline, std::function<void()> ring) {
  const std::lock_guard lock(mutex_);
  deadline_ = deadline;
  ring_ = std::move(ring);
  rang_ = false;
  if (deadline.time < next_look_) changed_.notify_one();
}

bool Alarm::clear() {
  const std::lock_guard lock(mutex_);
  ring_ = nullptr;
  return rang_;
}

void Alarm::watch() {
  constexpr std::chrono::milliseconds slice(20);
  std::unique_lock lock(mutex_);
  for (bool was_set = false; !ending_;) {
    if (ring_ && deadline_.passed()) {
      std::exchange(ring_, nullptr)();
      rang_ = true;
    }
    if (ring_ || was_set) {
      next_look_ =
          std::min(Clock::now() + slice, ring_ ? deadline_.time : Clock::time_point::max());
      was_set = false;
      changed_.wait_until(lock, next_look_);
    } else {
      next_look_ = Clock::time_point::max();
      changed_.wait(lock);
      // A short search may be over by now, but the next is near.
      was_set = true;
    }
  }
}

}  // namespace wits::asp
