#include "lanes.hpp"

namespace wits::outside {

bool Lanes::post(const std::string& peer, std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  if (closed_ || (lanes_.size() >= max_lanes && !lanes_.contains(peer))) return false;
  Lane& lane = lanes_[peer];
  if (lane.waiting.size() >= max_waiting) return false;
  lane.waiting.push_back(std::move(task));
  if (lane.workers == width_) return true;
  ++lane.workers;
  workers_.remove_if([](const std::future<void>& worker) {
    return worker.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  workers_.push_back(std::async(std::launch::async, [this, peer] { work(peer); }));
  return true;
}

void Lanes::work(const std::string& peer) {
  std::unique_lock lock(mutex_);
  Lane& lane = lanes_.at(peer);
  while (!lane.waiting.empty()) {
    const std::function<void()> task = std::move(lane.waiting.front());
    lane.waiting.pop_front();
    lock.unlock();
    task();
    lock.lock();
  }
  if (--lane.workers == 0) lanes_.erase(peer);
}

void Lanes::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  const std::list<std::future<void>> workers = std::move(workers_);
  workers_.clear();
  lock.unlock();
  for (const std::future<void>& worker : workers) worker.wait();
}

}  // namespace wits::outside
