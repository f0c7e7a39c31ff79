#include "tree/plain.hpp"

namespace wits::test {
namespace {

constexpr Status result_of(bool succeeded) { return succeeded ? Status::success : Status::failure; }

}  // namespace

PlainNode::PlainNode(const Sketch& sketch, PlainAgent& agent, Slot argument)
    : sketch_(&sketch), agent_(&agent), argument_(argument) {
  for (const Sketch& child : sketch.children)
    children_.emplace_back(child, agent, sketch.op == Op::use ? resolve(sketch.key) : argument);
  forget();
}

int PlainNode::read(Slot key) const { return agent_->read(resolve(key)); }

int PlainNode::value(const Amount& amount) const {
  return amount.is_key ? read(amount.key) : amount.number;
}

double PlainNode::deadline() const { return agent_->world->time + value(sketch_->amount) / 4.0; }

bool PlainNode::holds() {
  const Condition& test = sketch_->condition;
  const int left = read(test.left);
  switch (test.form) {
    case Condition::below: return left < test.number;
    case Condition::equal: return left == test.number;
    case Condition::differ: return left != read(test.right);
    case Condition::both: return left < test.number && read(test.right) > 0;
    case Condition::either: return left == test.number || read(test.right) == 0;
    case Condition::even_tick: return agent_->world->tick % 8 < 2 * test.number;
    case Condition::late: return agent_->world->time > 4 * test.number + left;
    case Condition::coin: return agent_->draw() < 0.75;
    default: return true;
  }
}

Status PlainNode::tick() {
  const Op op = sketch_->op;
  const Status status = op == Op::absent    ? Status::success
                        : op < Op::instant  ? leaf()
                        : op < Op::guard    ? action()
                        : op < Op::sequence ? decorator()
                                            : control();
  running_ = status == Status::running;
  if (!running_) {
    stop_children();
    forget();
  }
  return status;
}

void PlainNode::stop() {
  if (!std::exchange(running_, false)) return;
  if (sketch_->op == Op::machine) {
    const bool exit_has_begun = part(exiting).running_;
    children_[place_].stop_children();
    if (!exit_has_begun) part(exiting).tick();
    part(exiting).stop();
  }
  stop_children();
  if (sketch_->op == Op::cooldown) cool_until_ = deadline();
  if (started_) halt_action();
  forget();
}

void PlainNode::stop_children() {
  for (PlainNode& child : children_) child.stop();
}

void PlainNode::run_actions(bool chosen) {
  for (PlainNode& child : children_) {
    if (chosen || child.running_) child.tick();
  }
}

void PlainNode::forget() {
  started_ = false;
  place_ = 0;
  until_time_ = until_tick_ = count_ = 0;
  phase_ = entering;
  results_.assign(children_.size(), Status::running);
}

Status PlainNode::leaf() {
  PlainWorld& world = *agent_->world;
  const int amount = value(sketch_->amount);
  switch (sketch_->op) {
    case Op::check: return result_of(holds());
    case Op::is_odd: return result_of(read(sketch_->key) % 2 == 1);
    case Op::fail: return Status::failure;
    case Op::wait_until: return holds() ? Status::success : Status::running;
    case Op::wait:
      if (!running_) until_time_ = deadline();
      return world.time >= until_time_ ? Status::success : Status::running;
    case Op::set:
      agent_->write(resolve(sketch_->key), sketch_->hooked ? (amount + 1) % 4 : amount);
      break;
    case Op::send:
      world.effects.emplace_back([&world, sender = agent_, amount] {
        for (PlainAgent& other : world.agents) {
          if (&other != sender) other.deliver(amount);
        }
      });
      break;
    case Op::receive:
      if (agent_->mailbox.empty()) return Status::failure;
      agent_->keys[message] = agent_->mailbox.front();
      agent_->mailbox.pop_front();
      break;
    case Op::despawn:
      world.effects.emplace_back([&world, agent = agent_] { world.despawn(*agent, true); });
      break;
    default: break;
  }
  return Status::success;
}

Status PlainNode::action() {
  Puppet& puppet = agent_->puppet;
  if (!started_ && sketch_->hooked) {
    switch (puppet.readiness(sketch_->id)) {
      case Readiness::ready: break;
      case Readiness::skip: return Status::skipped;
      case Readiness::wait: return Status::running;
      case Readiness::abort: return Status::failure;
    }
  }
  const Status status = resume_action();
  started_ = true;
  if (status != Status::running && sketch_->hooked) puppet.note(to_string(status), sketch_->id);
  return status;
}

Status PlainNode::resume_action() {
  Puppet& puppet = agent_->puppet;
  const Op op = sketch_->op;
  if (op == Op::instant) return result_of(puppet.instant(sketch_->id));
  if (op == Op::batched) return puppet.move(sketch_->id, !started_, false).status;
  if (op == Op::instruction) {
    if (!started_) {
      place_ = agent_->runs.size();
      agent_->runs.emplace_back(Status::running);
      agent_->orders.push_back({true, place_});
    }
    std::optional<Status>& run = agent_->runs[place_];
    return run == Status::running ? Status::running : *std::exchange(run, std::nullopt);
  }
  if (agent_->world->tick < until_tick_ || agent_->world->time < until_time_)
    return Status::running;
  if (op != Op::juggle) return obey(puppet.move(sketch_->id, !started_, op == Op::sleeping));
  const bool starting = !std::exchange(started_, true);
  return obey(puppet.juggle(
      sketch_->id, starting, children_.size(),
      [this](std::size_t i) { return children_[i].tick(); },
      [this](std::size_t i) { children_[i].stop(); }));
}

Status PlainNode::obey(const Puppet::Move& move) {
  if (move.write) agent_->write(key_c, *move.write);
  until_tick_ = agent_->world->tick + move.ticks;
  until_time_ = agent_->world->time + move.quarters / 4.0;
  return move.status;
}

void PlainNode::halt_action() {
  if (sketch_->op == Op::instruction) {
    // One that the host has finished ends as usual, though nobody waits for its result.
    const Status result = *std::exchange(agent_->runs[place_], std::nullopt);
    if (result != Status::running) {
      if (sketch_->hooked) agent_->puppet.note(to_string(result), sketch_->id);
      return;
    }
    agent_->orders.push_back({false, place_});
  }
  agent_->puppet.note("halt", sketch_->id);
}

Status PlainNode::decorator() {
  const double now = agent_->world->time;
  const Op op = sketch_->op;
  if (op == Op::repeat || op == Op::retry) return repeating(result_of(op == Op::repeat));
  if (op == Op::guard && !holds()) return Status::failure;
  if (op == Op::cooldown && now < cool_until_) return Status::failure;
  if (op == Op::timeout && running_ && now >= until_time_) return Status::failure;
  if (op == Op::timeout && !running_) until_time_ = deadline();

  const Status status = children_[0].tick();
  if (status == Status::running || status == Status::skipped) return status;
  if (op == Op::cooldown && status == Status::success) cool_until_ = deadline();
  if (op == Op::invert) return result_of(status == Status::failure);
  if (op == Op::force_success || op == Op::force_failure) return result_of(op == Op::force_success);
  return status;
}

Status PlainNode::repeating(Status again) {
  for (const int times = value(sketch_->amount); times == -1 || count_ < times; ++count_) {
    if (const Status status = children_[0].tick(); status != again) return status;
  }
  return again;
}

Status PlainNode::control() {
  switch (sketch_->op) {
    case Op::sequence: return resuming(Status::success);
    case Op::selector: return resuming(Status::failure);
    case Op::reactive_sequence: return reactive(Status::success);
    case Op::priority: return reactive(Status::failure);
    case Op::random: return random();
    case Op::parallel: return parallel();
    case Op::juggle: return resume_action();
    default: return machine();
  }
}

Status PlainNode::resuming(Status go_on) {
  for (; place_ < children_.size(); ++place_) {
    const Status status = children_[place_].tick();
    if (status != go_on && status != Status::skipped) return status;
    count_ += status == go_on ? 1 : 0;
  }
  return count_ == 0 ? Status::skipped : go_on;
}

Status PlainNode::reactive(Status go_on) {
  std::vector<std::pair<int, PlainNode*>> order;
  for (PlainNode& child : children_)
    order.emplace_back(sketch_->op == Op::priority ? -value(child.sketch_->share) : 0, &child);
  std::ranges::sort(order);
  Status result = Status::skipped;
  for (const auto& [rank, child] : order) {
    const Status status = child->tick();
    if (status == go_on) result = go_on;
    if (status == go_on || status == Status::skipped) continue;
    for (PlainNode& other : children_) {
      if (&other != child) other.stop();
    }
    return status;
  }
  return result;
}

Status PlainNode::random() {
  const auto weight = [this](std::size_t i) {
    return results_[i] == Status::running ? value(children_[i].sketch_->share) : 0;
  };
  while (true) {
    if (!children_[place_].running_) {
      int total = 0;
      for (std::size_t i = 0; i < children_.size(); ++i) total += weight(i);
      if (total == 0) return Status::failure;
      double left = agent_->draw() * total;
      for (place_ = 0; left >= weight(place_); ++place_) left -= weight(place_);
    }
    const Status status = results_[place_] = children_[place_].tick();
    if (status == Status::running || status == Status::success) return status;
  }
}

Status PlainNode::parallel() {
  const int all = static_cast<int>(children_.size());
  const int successes = value(sketch_->amount);
  const int failures = value(sketch_->failures);
  const int to_succeed = successes < 0 ? all + 1 + successes : successes;
  const int to_fail = failures < 0 ? all + 1 + failures : failures;
  int skipped = 0;
  for (int i = 0; i < all; ++i) {
    if (results_[i] == Status::running || results_[i] == Status::skipped) {
      results_[i] = children_[i].tick();
      skipped += results_[i] == Status::skipped ? 1 : 0;
    }
    const auto succeeded = std::ranges::count(results_, Status::success);
    const auto failed = std::ranges::count(results_, Status::failure);
    if (succeeded + (successes < 0 ? skipped : 0) >= to_succeed) return Status::success;
    if (failed >= to_fail || all - failed < to_succeed) return Status::failure;
  }
  return skipped == all ? Status::skipped : Status::running;
}

Status PlainNode::machine() {
  if (!run_state(true)) return Status::running;
  if (target_ < 0) return result_of(target_ == Sketch::to_success);
  place_ = target_;
  phase_ = entering;
  run_state(false);
  return Status::running;
}

bool PlainNode::run_state(bool may_leave) {
  const bool fresh = phase_ == entering && !part(entering).running_;
  if (phase_ != exiting && !fresh) follow_transition(Status::running);
  if (phase_ == entering && part(entering).tick() != Status::running) phase_ = updating;
  if (fresh) follow_transition(Status::running);
  if (phase_ == updating) {
    if (const Status status = part(updating).tick(); status != Status::running)
      follow_transition(status);
  }
  return phase_ == exiting && may_leave && part(exiting).tick() != Status::running;
}

void PlainNode::follow_transition(Status finished) {
  const auto is_occasion = [finished](Sketch::On on) {
    if (on == Sketch::on_tick || on == Sketch::on_done)
      return (on == Sketch::on_tick) == (finished == Status::running);
    return finished == result_of(on == Sketch::on_success);
  };
  for (PlainNode* const owner : {this, &children_[place_]}) {
    for (PlainNode& node : owner->children_) {
      const Sketch& way = *node.sketch_;
      if (way.op != Op::transition || (owner == this && way.id == static_cast<int>(place_)))
        continue;
      if (!is_occasion(way.on) || !node.holds()) continue;
      children_[place_].stop_children();
      phase_ = exiting;
      target_ = way.id;
      return;
    }
  }
}

}  // namespace wits::test
