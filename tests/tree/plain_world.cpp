#include "core/text.hpp"
#include "tree/plain.hpp"

namespace wits::test {

int PlainAgent::read(Slot key) {
  return key == pending ? static_cast<int>(mailbox.size()) : cell(key);
}

int& PlainAgent::cell(Slot key) {
  return key == global ? world->day : key == herds ? world->moods[keys[herd]] : keys[key];
}

void PlainAgent::write(Slot key, int value) {
  if (key < published) {
    cell(key) = value;
  } else {
    world->effects.emplace_back([&to = cell(key), value] { to = value; });
  }
}

void PlainAgent::deliver(int value) {
  mailbox.push_back(value);
  if (mailbox.size() > mailbox_capacity) mailbox.pop_front();
}

void PlainAgent::consult_experts() {
  const PlainNode* chosen = nullptr;
  int greatest = 0;
  for (PlainNode& expert : experts) {
    const int importance = expert.importance();
    if (importance > greatest) chosen = &expert;
    greatest = std::max(greatest, importance);
  }
  for (PlainNode& expert : experts) expert.run_actions(&expert == chosen);
}

void PlainAgent::list_orders(bool with_new_runs) {
  const auto is_earlier = [this](const Order& order) { return order.run < listed_runs; };
  std::stable_partition(orders.begin(), orders.end(), is_earlier);
  for (const Order& order : orders) {
    if (with_new_runs || is_earlier(order))
      instructions += join(order.start ? "start:" : "stop:", order.run, " ");
  }
  orders.clear();
  listed_runs = runs.size();
}

void PlainWorld::step(double dt) {
  time += dt;
  for (PlainAgent& agent : agents) {
    const bool finished = !loop && agent.status && agent.status != Status::running;
    if (!agent.alive || tick % agent.interval != agent.phase) continue;
    agent.consult_experts();
    if (!finished) agent.status = agent.root->tick();
    agent.list_orders(true);
  }
  ++tick;
  commit();
}

void PlainWorld::despawn(PlainAgent& agent, bool in_step) {
  if (!agent.alive) return;
  agent.root->stop();
  for (PlainNode& expert : agent.experts) expert.stop_children();
  agent.list_orders(in_step);
  agent.alive = false;
}

void PlainWorld::commit() {
  for (; !effects.empty(); effects.pop_front()) effects.front()();
}

}  // namespace wits::test
