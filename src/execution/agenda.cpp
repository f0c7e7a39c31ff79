// Running autonomous agents when they are due, and deleted ones to their end.

#include "execution/insides.hpp"

namespace wits::execution {
namespace {

/// How long a final behaviour may take.
constexpr double seconds_to_leave = 30;
/// How many motions of a final behaviour `delete_agent` gives itself.
constexpr int most_farewells = 64;

void set_membership(Members& members, Member& member, bool belongs) {
  if (belongs) {
    members.emplace(member.number, &member);
  } else {
    members.erase(member.number);
  }
}

}  // namespace

void Execution::Insides::schedule(Member& member) {
  const std::shared_ptr<Venue>& venue = member.from->venue;
  if (venue->is_stirred && !venue->autonomous.empty() && !std::exchange(venue->is_listed, true)) {
    stirred.push_back(venue);
  }
  venue->is_stirred = false;
  if (!member.is_autonomous) return;
  agenda.erase({member.scheduled_at, member.number});
  member.scheduled_at = member.due();
  if (member.due() != Member::never) agenda[{member.due(), member.number}] = &member;
  set_membership(with_jobs, member, member.has_jobs());
  set_membership(with_orders, member, member.has_orders());
}

void Execution::Insides::forget(Member& member) {
  agenda.erase({member.scheduled_at, member.number});
  for (Members* const list : {&with_jobs, &with_orders, &member.from->venue->autonomous}) {
    list->erase(member.number);
  }
}

void Execution::Insides::decide(Member& member) {
  member.decide(options.clock(), options);
  schedule(member);
}

void Execution::Insides::react(Member& member) {
  member.is_autonomous ? decide(member) : schedule(member);
}

void Execution::Insides::take_orders(Member& member, std::vector<Order>& orders) {
  while (std::optional<Order> order = member.take_order()) orders.push_back(std::move(*order));
  schedule(member);
}

Members Execution::Insides::find_due() {
  const double now = options.clock();
  Members due;
  for (auto entry = agenda.begin(); entry != agenda.end() && entry->first.first <= now; ++entry) {
    due.emplace(entry->second->number, entry->second);
  }
  std::set<const Venue*> stepped;
  for (const auto& [number, member] : with_jobs) {
    Venue& venue = *member->from->venue;
    if (stepped.insert(&venue).second) venue.step(now, Agent());
    if (member->has_job_results()) due.emplace(number, member);
  }
  for (const std::weak_ptr<Venue>& listed : std::exchange(stirred, {})) {
    const std::shared_ptr<Venue> venue = listed.lock();
    if (!venue) continue;
    venue->is_listed = false;
    for (const auto& [number, member] : venue->autonomous) {
      if (member->may_be_concerned()) due.emplace(number, member);
    }
  }
  return due;
}

void Execution::Insides::drop_overdue() {
  while (!leaving.empty() && leaving.begin()->second->leaves_at <= options.clock()) {
    forget(*leaving.begin()->second);
    leaving.erase(leaving.begin());
  }
}

std::vector<Order> Execution::advance() {
  Insides& in = *insides_;
  const std::scoped_lock lock(in.mutex);
  in.drop_overdue();
  Members touched = in.find_due();
  for (const auto& [number, member] : touched) {
    member->start();
    in.decide(*member);
  }
  touched.insert(in.with_orders.begin(), in.with_orders.end());
  std::vector<Order> orders;
  for (const auto& [number, member] : touched) {
    in.take_orders(*member, orders);
    if (!member->is_alive() || (member->leaves_at && member->state() != State::running)) {
      in.forget(*member);
      if (member->leaves_at) in.leaving.erase(member->departure);
    }
  }
  return orders;
}

Answer<std::vector<Order>> Execution::delete_agent(std::string_view agent) {
  Insides& in = *insides_;
  return in.with<std::vector<Order>>(agent, [&](Member& member) {
    in.drop_overdue();
    std::unique_ptr<Member> owned = std::move(in.agents.extract(member.name).mapped());
    --member.from->agents;
    member.leaves_at = in.options.clock() + seconds_to_leave;
    member.is_autonomous = true;
    member.finalize();
    Answer<std::vector<Order>> left;
    for (int round = 0; round < most_farewells; ++round) {
      in.decide(member);
      if (!member.has_orders()) break;
      in.take_orders(member, left.value);
    }
    if (member.state() == State::running) {
      member.departure = ++in.count;
      in.leaving.emplace(member.departure, std::move(owned));
    } else {
      in.forget(member);
    }
    return left;
  });
}

}  // namespace wits::execution
