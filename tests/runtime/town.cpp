#include "runtime/town.hpp"

#include "core/random.hpp"

namespace wits::test {
namespace {

constexpr const char* town_keys = R"(
published: {wealth: 0, motto: "none yet"}
groups: {guild: {dues: 0.0}}
global: {trades: 0, latest: entity, crier: string}
events: {offer: {type: int, capacity: 2}, gossip: {type: string, capacity: 2}}
)";

constexpr const char* trader = R"(
name: trader
blackboard: {notes: list<int>, deals: 0, heard: 0.0}
senses:
  sight: {vision: {of: [trader, thief], range: 6, cone: 200, every: 2}}
  ears: {hearing: {range: 5}}
experts:
  listener: {importance: ears.strength - 0.5, do: [{set: heard += ears.strength}]}
behaviors:
  main:
    priority:
      - [{receive: offer}, {set: deals += 1; wealth += offer.value; global.trades += 1}]
      - [{receive: gossip}, {set: motto = gossip.value}]
      - random:
          - {if: sight.sensed, send: offer, to: sight.target, value: sight.target.wealth % 3 + 1}
          - [{carry: "'goods for ' .. deals"}, {set: guild.dues = guild.dues / 2 + deals}]
          - [stroll, {set: "position += vec3(random(-1, 1), 0, 1); global.latest = self"}]
          - [{set: "push(notes, tick); count(notes) > 3 ? remove_at(notes, 0) : false"}, {wait: random()}]
          - {weight: 0.2, do: [noise, {send: gossip, within: 4, value: "'news of ' .. deals"}]}
          - {weight: 0.01, send: offer, group: guild, value: 1}
          - {weight: 0.05, do: breed}
)";

constexpr const char* thief = R"(
name: thief
senses: {sight: {vision: {of: trader, range: 3}}}
behaviors:
  main:
    states:
      lurk: {update: stroll, transitions: [{to: strike, if: sight.sensed}]}
      strike:
        enter: {set: global.crier = sight.target.motto}
        update: {timeout: 0.5, do: {carry: global.crier}}
        exit: {rob: sight.target}
        transitions: [{to: lurk, on: done}]
)";

}  // namespace

Town::Town(RuntimeOptions options, bool settled) : YamlRig(std::move(options)) {
  Actions& actions = builder.actions;
  actions.instruction("carry", {{"what", Kind::string}});
  actions.batched<int>(
      "stroll",
      [](Context& agent, int& left) {
        left = 1 + static_cast<int>(agent.random() * 4);
        return Status::running;
      },
      [](Agent, int& left) { return --left == 0 ? Status::success : Status::running; });
  actions.add("rob", [settled](Context& agent, Agent victim) {
    if (!settled) agent.despawn(victim);
  });
  const Brain thieves = load(std::string(town_keys) + thief);
  actions.add("breed", [settled, thieves](Context& agent) {
    if (!settled) agent.spawn(thieves, std::array{Setting{thieves.key("position"), Vec3{9, 0, 9}}});
  });
  // Each brain has blocks of its own, so several make many blocks of few agents.
  for (const std::size_t count : {settled ? 60 : 1030, 30, 30, 30, 30}) {
    for (const Agent agent : spawn(load(std::string(town_keys) + trader), count)) {
      set(agent, "guild", static_cast<int>(agent.index % 50));
      founders.push_back(agent);
    }
    for (const Agent agent : spawn(thieves, 10)) founders.push_back(agent);
  }
  for (const Agent agent : founders) {
    const auto part = [&](int draw) {
      return static_cast<float>(unit_interval(random_bits(agent.index, draw)));
    };
    runtime.place(agent, {150 * part(0), 0, 150 * part(1)}, {part(2), 0, part(3)});
    if (agent.index % 9 == 0) runtime.set_interval(agent, 3);
  }
  open.reserve(2 * founders.size());
}

std::uint64_t Town::play(int steps, bool hashed) {
  Hasher story;
  for (; steps > 0; --steps) {
    for (const Ticket ticket : open) runtime.complete(ticket, Status::success);
    open.clear();
    runtime.step(0.25);
    EXPECT_TRUE(runtime.faults().empty()) << to_string(runtime.faults());
    for (const Instruction& order : runtime.instructions()) {
      story.add(std::as_bytes(std::span(&order.ticket, 1)));
      if (order.order == Instruction::Order::stop) continue;
      story.add(order.arguments[0].bytes());
      if (order.ticket.serial % 8 != 0) open.push_back(order.ticket);
    }
    story.add(std::as_bytes(runtime.spawned()));
    story.add(std::as_bytes(runtime.despawned()));
    instructions += runtime.instructions().size();
    births += runtime.spawned().size();
    deaths += runtime.despawned().size();
  }
  story.add(hashed ? runtime.state_hash() : 0);
  return story.value();
}

}  // namespace wits::test
