#pragma once

#include <deque>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <mutex>
#include <string>

namespace wits::outside {

/// Runs slow calls off the caller's thread. Each peer has a lane, so one that is slow holds up only
/// the calls to itself. An idle lane has no thread.
class Lanes {
 public:
  static constexpr std::size_t max_lanes = 64;
  static constexpr std::size_t max_waiting = 100'000;

  /// A lane runs this many tasks at once; with 1, they run in order.
  explicit Lanes(std::size_t width) : width_(width) {}
  ~Lanes() { close(); }

  /// False, and the task is dropped, if there is no room or the lanes are closed.
  [[nodiscard]] bool post(const std::string& peer, std::function<void()> task);
  /// Returns when every task has run.
  void close();

 private:
  struct Lane {
    std::deque<std::function<void()>> waiting;
    std::size_t workers = 0;
  };

  void work(const std::string& peer);

  std::size_t width_;
  std::mutex mutex_;
  std::map<std::string, Lane> lanes_;
  std::list<std::future<void>> workers_;
  bool closed_ = false;
};

}  // namespace wits::outside
