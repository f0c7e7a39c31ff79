#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "rules/solver/platform.hpp"
#include "rules/solver/protocol.hpp"

namespace wits::asp {

/// When work must stop.
struct Deadline {
  Clock::time_point time = Clock::time_point::max();
  const GiveUp* give_up = nullptr;  ///< Any thread may ask it.

  [[nodiscard]] bool passed() const {
    return Clock::now() >= time || (give_up != nullptr && (*give_up)());
  }
};

/// A thread that rings at a deadline. Setting it seldom wakes the thread.
class Alarm {
 public:
  Alarm() : thread_([this] { watch(); }) {}
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm();

  void set(const Deadline& deadline, std::function<void()> ring);
  /// Gives whether it rang. It does not afterwards.
  bool clear();

 private:
  void watch();

  std::mutex mutex_;
  std::condition_variable changed_;
  Deadline deadline_;
  std::function<void()> ring_;
  Clock::time_point next_look_ = Clock::time_point::max();
  bool rang_ = false;
  bool ending_ = false;
  std::thread thread_;
};

}  // namespace wits::asp
