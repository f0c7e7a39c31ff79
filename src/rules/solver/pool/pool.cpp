// The queue of requests, and the threads that take them to the lanes.

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <list>
#include <thread>

#include "rules/solver/pool/lane.hpp"

namespace wits::asp {

struct Order {
  Request request;
  bool only_check = false;
  std::optional<std::list<std::shared_ptr<Order>>::iterator> place;  ///< While it is queued.
  std::atomic<bool> cancelled = false;
  std::atomic<bool> done = false;
  Answer answer;
};

/// Its lock is never held for more than a few steps on the queue.
class Pool {
 public:
  explicit Pool(SolverOptions options) : commons_(std::move(options)) {
    for (std::uint32_t count = std::clamp(commons_.options.workers, 1U, 256U); count > 0; --count) {
      free_.push_back(&lanes_.emplace_back(commons_));
    }
    for (std::size_t count = lanes_.size(); count > 0; --count) {
      attendants_.emplace_back([this] { attend(); });
    }
  }

  /// An order that its owner waits for at once needs no attendant.
  std::shared_ptr<Order> enqueue(Request request, bool only_check, bool wake) {
    auto order = std::make_shared<Order>();
    order->request = std::move(request);
    order->only_check = only_check;
    {
      const std::lock_guard lock(mutex_);
      order->place = queue_.insert(queue_.end(), order);
      wake &= !free_.empty();
    }
    if (wake) work_.notify_one();
    return order;
  }

  void cancel(Order& order) {
    order.cancelled = true;
    const std::lock_guard lock(mutex_);
    dequeue(order);
  }

  Answer wait(Order& order) {
    std::unique_lock lock(mutex_);
    while (!order.done) {
      if (order.place && !free_.empty()) {
        carry_out(order, lock);
      } else {
        finished_.wait(lock);
      }
    }
    return std::move(order.answer);
  }

  void close() {
    std::unique_lock lock(mutex_);
    commons_.closing = true;
    while (!queue_.empty()) {
      const std::shared_ptr<Order> order = queue_.front();
      dequeue(*order);
      finish(*order, {});
    }
    work_.notify_all();
    finished_.wait(lock, [this] { return free_.size() == lanes_.size(); });
    free_.clear();
    lock.unlock();
    for (std::thread& attendant : attendants_) attendant.join();
    lanes_.clear();
  }

 private:
  void dequeue(Order& order) {
    if (const auto place = std::exchange(order.place, std::nullopt)) queue_.erase(*place);
  }

  void finish(Order& order, Answer answer) {
    order.answer = commons_.closing ? failed_with("the solver was shut down") : std::move(answer);
    order.done = true;
    finished_.notify_all();
  }

  /// The lane that was used last knows the most, so the others start only under load.
  void carry_out(Order& order, std::unique_lock<std::mutex>& lock) {
    Lane* const lane = free_.back();
    free_.pop_back();
    dequeue(order);
    lock.unlock();
    Answer answer = order.only_check ? lane->check(*order.request.program)
                                     : lane->solve(order.request, order.cancelled);
    order.request = {};
    lock.lock();
    free_.push_back(lane);
    finish(order, std::move(answer));
    if (!queue_.empty()) work_.notify_one();
  }

  void attend() {
    yield_to_wakers();
    std::unique_lock lock(mutex_);
    while (true) {
      work_.wait(lock, [this] { return commons_.closing || (!queue_.empty() && !free_.empty()); });
      if (commons_.closing) return;
      const std::shared_ptr<Order> order = queue_.front();
      carry_out(*order, lock);
    }
  }

  Commons commons_;
  std::deque<Lane> lanes_;
  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable finished_;
  std::list<std::shared_ptr<Order>> queue_;
  std::vector<Lane*> free_;
  std::vector<std::thread> attendants_;
};

Ticket& Ticket::operator=(Ticket&& other) noexcept {
  if (this == &other) return *this;
  cancel();
  pool_ = std::move(other.pool_);
  order_ = std::move(other.order_);
  return *this;
}

bool Ticket::ready() const { return order_ && order_->done; }

std::optional<Answer> Ticket::poll() {
  if (!ready()) return std::nullopt;
  return std::move(std::exchange(order_, nullptr)->answer);
}

Answer Ticket::wait() {
  if (!order_) return failed_with("the ticket has no request");
  return pool_->wait(*std::exchange(order_, nullptr));
}

void Ticket::cancel() {
  if (order_) pool_->cancel(*std::exchange(order_, nullptr));
}

Solver::Solver(SolverOptions options) : pool_(std::make_shared<Pool>(std::move(options))) {}
Solver::~Solver() { pool_->close(); }

Ticket Solver::submit(Request request) {
  Ticket ticket;
  ticket.pool_ = pool_;
  ticket.order_ = pool_->enqueue(std::move(request), false, true);
  return ticket;
}

Answer Solver::solve(Request request) {
  return pool_->wait(*pool_->enqueue(std::move(request), false, false));
}

Diagnostics Solver::check(std::shared_ptr<const Program> program) {
  const Location where = program->locate(0, 0);
  Answer answer = pool_->wait(*pool_->enqueue({std::move(program)}, true, false));
  if (answer.outcome == Outcome::limit) {
    answer.diagnostics.error(where, "the program is too large for the solver to read", "split it");
  }
  return answer.diagnostics;
}

}  // namespace wits::asp
