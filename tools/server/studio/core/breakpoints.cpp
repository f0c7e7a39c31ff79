#include "breakpoints.hpp"

#include "core/text.hpp"
#include "runtime/why/running.hpp"

namespace wits::studio {
namespace {

void keep_earlier(std::optional<Stop>& kept, const std::optional<Stop>& found) {
  const auto order = [](const Stop& stop) { return std::pair(stop.breakpoint, stop.agent); };
  if (found && (!kept || order(*found) < order(*kept))) kept = found;
}

}  // namespace

bool Breakpoints::Trap::is_for(const detail::Program& program) const {
  return breakpoint.node && *breakpoint.node < program.nodes.size() &&
         program.name() == breakpoint.brain;
}

std::optional<Stop> Breakpoints::Trap::check_condition(const Runtime& runtime) {
  probes->renew(runtime);
  breakpoint.error = probes->error();
  holding.resize(detail::insides(runtime).world.blocks.size() * detail::block_size);
  std::optional<Stop> hit;
  bool holds_for_all = false;
  for (const auto& [population, probe] : probes->of(runtime)) {
    const bool is_global = probe->is_global() && !breakpoint.agent;
    probe->test(runtime, *population, breakpoint.agent, [&](Agent agent, bool holds) {
      if (is_global) {
        holds_for_all = holds_for_all || holds;
        return;
      }
      const std::uint32_t held = std::exchange(holding[agent.index], holds ? agent.generation : 0);
      if (holds && held != agent.generation) keep_earlier(hit, Stop{0, agent.index});
    });
  }
  return !std::exchange(held_for_all, holds_for_all) && holds_for_all ? Stop() : hit;
}

Breakpoints::Breakpoints(const Runtime& runtime, const std::vector<Breakpoint>& wanted)
    : Observer(&tag) {
  for (const Breakpoint& breakpoint : wanted) {
    traps_.push_back({breakpoint});
    if (breakpoint.when) traps_.back().probes.emplace(*breakpoint.when);
  }
  check(runtime);
}

std::optional<Stop> Breakpoints::check(const Runtime& runtime) {
  std::optional<Stop> first;
  for (BlockNotes& notes : notes_) keep_earlier(first, std::exchange(notes.hit, std::nullopt));
  for (std::size_t number = 0; number < traps_.size(); ++number) {
    Trap& trap = traps_[number];
    if (trap.probes) {
      if (const std::optional<Stop> hit = trap.check_condition(runtime))
        keep_earlier(first, Stop{number, hit->agent});
      continue;
    }
    const auto has_it = [&](const detail::Population& one) { return trap.is_for(one.program()); };
    trap.breakpoint.error = std::ranges::any_of(detail::insides(runtime).world.populations, has_it)
                                ? ""
                                : join("no brain ", quote(trap.breakpoint.brain), " has a node ",
                                       trap.breakpoint.node.value_or(0));
  }
  return first;
}

std::vector<Breakpoint> Breakpoints::list() const {
  std::vector<Breakpoint> all(traps_.size());
  std::ranges::transform(traps_, all.begin(), &Trap::breakpoint);
  return all;
}

void Breakpoints::begin_step(detail::Engine& engine) {
  notes_.resize(engine.world.blocks.size());
  for (detail::Population& population : engine.world.populations) {
    const auto is_set = [&](const Trap& trap) { return trap.is_for(population.program()); };
    if (std::ranges::any_of(traps_, is_set)) twin_of(population);
  }
}

void Breakpoints::choose(const detail::Block& block, detail::AgentBits& chosen) const {
  for (const Trap& trap : traps_) {
    if (!trap.is_for(*block.program)) continue;
    const std::optional<std::uint32_t>& agent = trap.breakpoint.agent;
    if (!agent) {
      detail::add_bits(chosen, block.alive);
    } else if (*agent - block.first_index < detail::block_size) {
      detail::set_bit(chosen, *agent - block.first_index);
    }
  }
}

void Breakpoints::begin_tick(detail::Worker& worker) {
  find_running(*worker.block->program, worker.record,
               notes_[worker.index / detail::block_size].running);
}

void Breakpoints::end_tick(detail::Worker& worker) {
  notes_[worker.index / detail::block_size].running.clear();
}

void Breakpoints::on_node(detail::Worker& worker, const TraceEvent& event) {
  const std::size_t block = worker.index / detail::block_size;
  if (block >= notes_.size() || event.node >= notes_[block].running.size()) return;
  auto& [running, hit] = notes_[block];
  if (event.what != TraceEvent::What::entered) {
    running[event.node] =
        event.what == TraceEvent::What::returned && event.status == Status::running;
    return;
  }
  // A state or an option is never ticked itself: it starts with the first node inside it.
  const detail::Program& program = *worker.block->program;
  for (std::uint32_t node = event.node; node != NodeInfo::no_parent && !running[node];
       node = program.nodes[node].parent) {
    running[node] = true;
    for (std::size_t number = 0; number < traps_.size(); ++number) {
      const Breakpoint& wanted = traps_[number].breakpoint;
      if (wanted.node == node && wanted.agent.value_or(worker.index) == worker.index &&
          traps_[number].is_for(program)) {
        keep_earlier(hit, Stop{number, worker.index});
      }
    }
  }
}

}  // namespace wits::studio
