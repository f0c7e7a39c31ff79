#include "motions.hpp"

#include <Peer.h>

#include "core/text.hpp"
#include "description.hpp"
#include "leaves.hpp"
#include "servers.hpp"

namespace wits::mosim {
namespace {

constexpr const char* failure_event = "initError";
constexpr const char* arrival_event = "PositioningFinished";

template <class Instruction>
Opaque filled(Instruction instruction, const beliefs::Motion& motion,
              const MotionDetails& details) {
  instruction.id = motion.id;
  instruction.name = details.text("actionName", motion.id);
  instruction.motion_type = motion.type;
  instruction.properties = motion.properties;
  if (const auto all = details.constraints(); !all.empty()) instruction.__set_constraints(all);
  if (const auto text = details.text("startCondition"); !text.empty()) {
    instruction.__set_start_condition(text);
  }
  if (const auto text = details.text("endCondition"); !text.empty()) {
    instruction.__set_end_condition(text);
  }
  return Opaque::of(instruction);
}

Opaque instruction_for(const beliefs::Motion& motion, const MotionDetails& details,
                       const std::string& avatar, bool version_2021) {
  if (version_2021) return filled(wire::Instruction2021(), motion, details);
  wire::Instruction instruction;
  instruction.avatar = avatar;
  return filled(instruction, motion, details);
}

void ignore_failure(const std::string& /*cause*/) {}

}  // namespace

Diagnostics Motions::open() {
  if (!options_.cosimulator) return {};
  auto listening =
      listen_for_events({options_.callback_host, 0}, std::bind_front(&Motions::on_event, this));
  if (!listening) return listening.diagnostics();
  listener_ = *std::move(listening);
  events_at_ = {options_.callback_host, listener_->address().port};
  return {};
}

void Motions::close() {
  std::unique_lock lock(mutex_);
  const auto running = std::exchange(running_, {});
  const auto subscriptions = std::exchange(subscriptions_, {});
  lock.unlock();
  for (const auto& [id, one] : running) abort(one.peer, id);
  unsubscribe({subscriptions.begin(), subscriptions.end()});
  listener_.reset();
}

void Motions::take(const execution::Order& order) {
  if (!order.stop) return start(order);
  const auto is_its = [&order](const Running& one) { return one.agent == order.agent; };
  for (const Running& one : take_out(order.motion.id, is_its)) abort(one.peer, order.motion.id);
}

void Motions::start(const execution::Order& order) {
  const auto details = std::make_shared<const MotionDetails>(order.motion);
  // A tree that names its co-simulator also registers for its events.
  const std::string host = details->text("host");
  const bool subscribes = host.empty() && order.awaited;
  const auto peer = host.empty() ? options_.cosimulator : address_of(host, details->text("port"));
  if (!peer) {
    return finish_(order.agent, order.motion.id, End::lost,
                   join("no co-simulator takes ", quote(order.motion.type),
                        "; name one with --cosim, or with mosim:host and mosim:port"));
  }
  const std::string avatar = details->text("avatarID", host.empty() ? order.agent : "");
  const std::string final_event = details->text("finalEvent", "end");
  std::unique_lock lock(mutex_);
  const std::uint64_t serial = ++serial_;
  if (order.awaited) {
    running_.emplace(order.motion.id, Running{order.agent, *peer, final_event,
                                              net::after(options_.motion_timeout), serial});
  }
  lock.unlock();
  const auto assign = [=, this](wire::PeerIf& cosimulator) {
    for (const char* type : {final_event.c_str(), failure_event, arrival_event}) {
      if (subscribes) subscribe(cosimulator, {order.agent, avatar, type});
    }
    wire::Verdict verdict;
    cosimulator.AssignInstruction(
        verdict, instruction_for(order.motion, *details, avatar, options_.version_2021), {});
    if (verdict.successful) return;
    lose(order.motion.id, serial, End::fault,
         join(peer->text(), " refused ", quote(order.motion.type),
              verdict.log.empty() ? "" : ": " + quote(verdict.log.front())));
  };
  peers_.call(*peer, options_.timeout, assign, [=, this](const std::string& cause) {
    if (!order.awaited) return finish_(order.agent, {}, End::lost, cause);
    lose(order.motion.id, serial, End::lost, cause);
  });
}

void Motions::subscribe(wire::PeerIf& peer, const Subscription& subscription) {
  std::unique_lock lock(mutex_);
  if (!subscriptions_.insert(subscription).second) return;
  lock.unlock();
  register_at_event(peer, events_at_, subscription[2], subscription[1]);
}

void Motions::unsubscribe(const std::vector<Subscription>& subscriptions) {
  if (subscriptions.empty()) return;
  const auto leave = [this, subscriptions](wire::PeerIf& peer) {
    for (const Subscription& one : subscriptions) {
      unregister_at_event(peer, events_at_, one[2], one[1]);
    }
  };
  peers_.call(*options_.cosimulator, options_.timeout, leave, ignore_failure);
}

void Motions::forget(const std::string& agent) {
  std::unique_lock lock(mutex_);
  std::vector<Subscription> unwanted;
  auto at = subscriptions_.lower_bound({agent, "", ""});
  for (; at != subscriptions_.end() && at->front() == agent; at = subscriptions_.erase(at)) {
    // Other agents may use a registration that is not for this one's own avatar.
    if ((*at)[1] == agent && !options_.version_2021) unwanted.push_back(*at);
  }
  lock.unlock();
  unsubscribe(unwanted);
}

void Motions::abort(const net::Address& peer, const std::string& id) {
  const auto stop = [id](wire::PeerIf& cosimulator) {
    wire::Verdict ignored;
    cosimulator.AbortInstruction(ignored, id);
  };
  peers_.call(peer, options_.timeout, stop, ignore_failure);
}

std::vector<Motions::Running> Motions::take_out(const std::string& id, const Which& which) {
  const std::lock_guard lock(mutex_);
  std::vector<Running> taken;
  for (auto [at, last] = running_.equal_range(id); at != last;) {
    const bool wanted = which(at->second);
    if (wanted) taken.push_back(at->second);
    at = wanted ? running_.erase(at) : std::next(at);
  }
  return taken;
}

void Motions::lose(const std::string& id, std::uint64_t serial, End how, const std::string& cause) {
  const auto is_it = [serial](const Running& one) { return one.serial == serial; };
  for (const Running& one : take_out(id, is_it)) {
    if (how == End::lost && one.peer == options_.cosimulator) {
      // If it starts anew, it knows no listeners.
      const std::lock_guard lock(mutex_);
      subscriptions_.clear();
    }
    finish_(one.agent, id, how, cause);
  }
}

void Motions::on_event(const std::string& type, const std::string& id) {
  if (type == failure_event) return end(id, End::fault);
  const auto ends = [&type](const Running& one) {
    return type == one.final_event || type == arrival_event;
  };
  for (const Running& one : take_out(id, ends)) finish_(one.agent, id, End::done, {});
}

void Motions::end(const std::string& id, End how) {
  for (const Running& one : take_out(id, [](const Running&) { return true; })) {
    finish_(one.agent, id, how, {});
  }
}

void Motions::expire() {
  std::vector<std::pair<std::string, Running>> overdue;
  std::unique_lock lock(mutex_);
  const net::Deadline now = net::after(0);
  std::ranges::copy_if(running_, std::back_inserter(overdue),
                       [now](const auto& entry) { return entry.second.deadline <= now; });
  lock.unlock();
  for (const auto& [id, one] : overdue) {
    abort(one.peer, id);
    lose(id, one.serial, End::lost, join(one.peer.text(), " did not end an instruction in time"));
  }
}

}  // namespace wits::mosim
