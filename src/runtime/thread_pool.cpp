#include "runtime/thread_pool.hpp"

#include <chrono>

namespace wits::detail {
namespace {

/// Returns once `value` differs from `old`. Waking a thread takes tens of microseconds, so it first
/// looks for about that long.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value.load() == old && std::chrono::steady_clock::now() < give_up) {
    std::this_thread::yield();
  }
  value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(std::uint32_t helpers) {
  for (std::uint32_t number = 1; number <= helpers; ++number) {
    threads_.emplace_back([this, number] { serve(number); });
  }
}

ThreadPool::~ThreadPool() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(const Task& task) {
  task_ = &task;
  joined_ = 0;
  ++round_;
  round_.notify_all();
  task(0);
  for (std::uint32_t state = joined_ |= closed; state != closed; state = joined_) {
    await_change(joined_, state);
  }
}

void ThreadPool::serve(std::uint32_t number) {
  for (std::uint32_t seen = 0;;) {
    await_change(round_, seen);
    seen = round_;
    if (stopping_) return;
    std::uint32_t state = joined_;
    while (state < closed && !joined_.compare_exchange_weak(state, state + 1)) {
    }
    if (state >= closed) continue;
    (*task_)(number);
    if (--joined_ == closed) joined_.notify_one();
  }
}

}  // namespace wits::detail
