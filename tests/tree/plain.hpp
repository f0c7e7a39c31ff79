#pragma once

// An interpreter that ticks every node on every step: the manual, with nothing clever.

#include <deque>

#include "tree/puppet.hpp"
#include "tree/sketch.hpp"

namespace wits::test {

struct PlainWorld;
struct PlainAgent;

/// A node with the state that one agent has in it.
class PlainNode {
 public:
  PlainNode(const Sketch& sketch, PlainAgent& agent, Slot argument);

  Status tick();
  /// Halts it if it is running.
  void stop();

  // For an expert.
  int importance() { return holds() ? value(sketch_->amount) : 0; }
  void run_actions(bool chosen);
  void stop_children();

 private:
  enum Phase { entering, updating, exiting };

  [[nodiscard]] Slot resolve(Slot key) const { return key == parameter ? argument_ : key; }
  [[nodiscard]] int read(Slot key) const;
  [[nodiscard]] int value(const Amount& amount) const;
  [[nodiscard]] double deadline() const;
  bool holds();
  void forget();

  Status leaf();
  Status action();
  Status resume_action();
  Status obey(const Puppet::Move& move);
  void halt_action();

  Status decorator();
  Status repeating(Status again);
  Status control();
  Status resuming(Status go_on);
  Status reactive(Status go_on);
  Status random();
  Status parallel();

  Status machine();
  bool run_state(bool may_leave);
  void follow_transition(Status finished);
  PlainNode& part(Phase phase) { return children_[place_].children_[phase]; }

  const Sketch* sketch_;
  PlainAgent* agent_;
  Slot argument_;
  std::vector<PlainNode> children_;
  bool running_ = false;
  double cool_until_ = 0;

  // The rest lasts for one run.
  bool started_ = false;
  std::size_t place_ = 0;  ///< A child, a state or an instruction's run.
  int count_ = 0;
  double until_time_ = 0;
  int until_tick_ = 0;
  Phase phase_ = entering;
  int target_ = 0;
  std::vector<Status> results_;
};

struct PlainAgent {
  struct Order {
    bool start;
    std::size_t run;
  };

  int read(Slot key);
  /// As a node does: shared keys change at the end of the step.
  void write(Slot key, int value);
  int& cell(Slot key);
  void deliver(int value);
  void consult_experts();
  /// Lists the orders since the last call, the stops of earlier runs first.
  void list_orders(bool with_new_runs);

  PlainWorld* world;
  Puppet puppet;
  std::function<double()> draw;
  std::optional<PlainNode> root;
  std::vector<PlainNode> experts;
  std::optional<Status> status;
  bool alive = true;
  int interval = 1;
  int phase = 0;
  std::array<int, parameter> keys{};
  std::deque<int> mailbox;
  /// The result of each instruction that it ever started; nothing once it has ended.
  std::vector<std::optional<Status>> runs;
  std::size_t listed_runs = 0;
  std::vector<Order> orders;
  std::string instructions;
};

struct PlainWorld {
  void step(double dt);
  void despawn(PlainAgent& agent, bool in_step);
  void commit();

  bool loop = true;
  int tick = 0;
  double time = 0;
  int day = 0;
  std::array<int, 4> moods{};
  std::deque<PlainAgent> agents;
  std::deque<std::function<void()>> effects;
};

}  // namespace wits::test
