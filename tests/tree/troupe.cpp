#include "tree/troupe.hpp"

#include "core/text.hpp"

namespace wits::test {

Troupe::Troupe(const BrainSketch& sketch, std::uint64_t seed) : runtime({.seed = seed}) {
  offer_actions("");
  offer_actions("_hooked");
  describe(sketch, builder);
  const Result<Brain> brain = builder.build();
  if (!brain) {
    problems = brain.diagnostics();
    return;
  }
  for (int slot = 0; slot < parameter; ++slot) keys.push_back(brain->key<int>(slot_names[slot]));
  for (std::size_t i = 0; i < size; ++i) {
    agents.push_back(runtime.spawn(*brain));
    puppets.emplace_back(seed * size + i);
  }
}

Status Troupe::obey(Context& agent, const Puppet::Move& move) {
  if (move.write) agent.set(keys[key_c], *move.write);
  if (move.status != Status::running) return move.status;
  if (move.ticks != 0) return agent.sleep_ticks(move.ticks);
  return move.quarters != 0 ? agent.sleep_seconds(move.quarters / 4.0) : Status::running;
}

void Troupe::offer_actions(const std::string& suffix) {
  const auto of = [this](const Context& agent) -> Puppet& { return puppets[agent.id().index]; };
  const auto hook = [&](auto setup) {
    setup.on_halt([of](Context& agent, int id) { of(agent).note("halt", id); });
    if (suffix.empty()) return;
    setup.prerequisite([of](Context& agent, int id) { return of(agent).readiness(id); })
        .on_end([of](Context& agent, Status end, int id) { of(agent).note(to_string(end), id); });
  };
  Actions& actions = builder.actions;
  actions.condition("is_odd", [](int number) { return number % 2 == 1; });
  hook(actions.add("instant" + suffix,
                   [of](Context& agent, int id) { return of(agent).instant(id); }));
  for (const bool sleeps : {false, true}) {
    hook(actions.add((sleeps ? "sleeping" : "polled") + suffix,
                     [this, of, sleeps](Context& agent, int id) {
                       return obey(agent, of(agent).move(id, agent.starting(), sleeps));
                     }));
  }
  hook(actions.batched<int>(
      "batched" + suffix,
      [of](Context& agent, int& kept, int id) {
        return of(agent).move(kept = id, true, false).status;
      },
      [this](Agent agent, int& id) { return puppets[agent.index].move(id, false, false).status; }));
  hook(actions.instruction("instruction" + suffix, {{"id", Kind::int32}}));
  hook(actions.add("juggle" + suffix, [this, of](Context& agent, Children& children, int id) {
    return obey(agent, of(agent).juggle(
                           id, agent.starting(), children.size(),
                           [&](std::size_t i) { return children.tick(i); },
                           [&](std::size_t i) { children.halt(i); }));
  }));
}

void Troupe::step(double dt) {
  runtime.step(dt);
  for (const Instruction& order : runtime.instructions()) {
    std::vector<Ticket>& known = tickets[order.ticket.agent.index];
    const bool start = order.order == Instruction::Order::start;
    if (start) known.push_back(order.ticket);
    instructions[order.ticket.agent.index] += join(
        start ? "start:" : "stop:", std::ranges::find(known, order.ticket) - known.begin(), " ");
  }
}

std::function<double()> random_stream(std::uint64_t seed, std::size_t agent) {
  struct Source {
    std::optional<Runtime> runtime;
    double drawn = 0;
  };
  return [seed, agent, source = std::make_shared<Source>()] {
    if (!source->runtime) {
      BrainBuilder builder;
      builder.actions.add("draw", [agent, &drawn = source->drawn](Context& drawer) {
        if (drawer.id().index == agent) drawn = drawer.random();
      });
      const Brain brain = *builder.behavior("main", action("draw")).build();
      source->runtime.emplace(RuntimeOptions{.seed = seed});
      for (std::size_t i = 0; i <= agent; ++i) source->runtime->spawn(brain);
    }
    source->runtime->step(0);
    return source->drawn;
  };
}

}  // namespace wits::test
