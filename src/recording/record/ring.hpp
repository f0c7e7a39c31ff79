#pragma once

// How a debugger reads a recording while it is being made, without holding up the steps.

#include <atomic>
#include <condition_variable>

#include "recording/reel/reel.hpp"
#include "wits/recording.hpp"

namespace wits::detail {

struct Engine;

/// The part of a recording that is kept in memory. It may outlive its recorder.
class Ring {
 public:
  /// What has been packed, with at least all that was published. Any thread may ask.
  Recording read() {
    std::unique_lock alone(mutex_);
    finished_one_.wait(alone, [this, wanted = published_.load()] { return finished_ >= wanted; });
    if (!copy_) copy_ = std::make_shared<const Reel>(reel_);
    return Recording(copy_);
  }

  /// `read` is to wait until the spooler has finished so many tasks.
  void publish(std::uint64_t tasks) { published_ = tasks; }

  // These two are the spooler thread's.
  template <class Change>
  void change(const Change& change_reel) {
    const std::lock_guard alone(mutex_);
    change_reel(reel_);
    copy_.reset();
  }
  void finish_task() {
    const std::lock_guard alone(mutex_);
    ++finished_;
    finished_one_.notify_all();
  }

  std::atomic<bool> has_ended = false;

 private:
  std::mutex mutex_;
  std::condition_variable finished_one_;
  Reel reel_;
  std::shared_ptr<const Reel> copy_;
  std::uint64_t finished_ = 0;
  std::atomic<std::uint64_t> published_ = 0;
};

// Call these between steps, for a runtime that is being recorded.

/// A recorder that writes a file keeps a ring too from now on.
std::shared_ptr<Ring> share_ring(Engine& engine);
/// Passes all that has happened on to the ring. It does not wait for that.
void publish_to_ring(Engine& engine);

}  // namespace wits::detail
