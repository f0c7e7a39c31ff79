#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace wits::detail {

/// Threads that each run one task of a step, for hosts without a task system.
class ThreadPool {
 public:
  using Task = std::function<void(std::uint32_t)>;

  explicit ThreadPool(std::uint32_t helpers);
  ~ThreadPool();

  /// Runs `task(0)` here, and `task(n)` on each helper n that wakes before that returns. It suits
  /// tasks that share out one pile of work: a helper that the system holds back delays nobody.
  void run(const Task& task);

 private:
  void serve(std::uint32_t number);

  static constexpr std::uint32_t closed = 1U << 31;

  const Task* task_ = nullptr;
  std::atomic<std::uint32_t> round_ = 0;
  /// The helpers that are at work, and whether more may join.
  std::atomic<std::uint32_t> joined_ = closed;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace wits::detail
