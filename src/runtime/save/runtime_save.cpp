#include "core/text.hpp"
#include "runtime/save/envelope.hpp"
#include "runtime/save/saved_agent.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits {
namespace detail {
namespace {

/// Pairs by name. Of several with one name, those that are unchanged find each other first.
std::vector<std::optional<Brain>> pair_by_name(std::span<const SavedBrain> saved,
                                               std::span<const Brain> brains) {
  std::vector<Brain> unused;
  for (const Brain& brain : brains) {
    if (std::ranges::count(unused, brain) == 0) unused.push_back(brain);
  }
  std::vector<std::optional<Brain>> chosen(saved.size());
  for (const bool exactly : {true, false}) {
    for (std::size_t i = 0; i < saved.size(); ++i) {
      const auto found = std::ranges::find_if(unused, [&](const Brain& brain) {
        return !chosen[i] && brain.name() == saved[i].manifest.name &&
               (!exactly || bytes_of(manifest_of(insides(brain))) == saved[i].bytes);
      });
      if (found == unused.end()) continue;
      chosen[i] = *found;
      unused.erase(found);
    }
  }
  return chosen;
}

/// A game may drop a brain. If it has none of the save's, that is the wrong save or a mistake.
void report_missing(std::span<const SavedBrain> saved, std::span<const std::optional<Brain>> chosen,
                    Diagnostics& diagnostics) {
  bool any_kept = false;
  for (std::size_t i = 0; i < saved.size(); ++i)
    any_kept = any_kept || (chosen[i] && saved[i].agents != 0);
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (chosen[i] || saved[i].agents == 0) continue;
    const std::string& name = saved[i].manifest.name;
    const std::string cause =
        join("the save has ", saved[i].agents, saved[i].agents == 1 ? " agent" : " agents",
             name.empty() ? " of a brain without a name" : " of the brain " + quote(name),
             ", which is not there");
    if (any_kept) {
      diagnostics.warning({}, cause + ", so the rest is loaded without");
    } else {
      diagnostics.error({}, cause, "load it with the brains that it was saved with");
    }
  }
}

}  // namespace

void announce_runs(Engine& engine, Agent agent, std::vector<Resumed>& instructions) {
  Block& block = *engine.world.block_of(agent);
  const std::uint32_t slot = agent.index % block_size;
  const Program& program = *block.program;
  Worker& worker = engine.host;
  engine.brief(worker);
  worker.enter(block);
  worker.point_at(slot);
  worker.written = 0;
  // A hook may mend the state of a batched action, which the agent then takes back to its lane.
  if (block.header(slot).lane != 0 && program.lanes[block.header(slot).lane - 1]->on_load) {
    block.leave_lane(slot);
    block.wake(slot, engine.world.tick);
  }
  const auto announce = [&](const Anatomy& node, std::uint32_t place) {
    if (node.behavior != nullptr) node.behavior->after_load(worker, worker.record + place);
  };
  std::vector<std::uint32_t> room;
  const std::size_t running =
      program.routines.size() +
      (root_runs(worker.record) && program.root.behavior != nullptr ? 1 : 0);
  for (std::uint32_t part = 0; part < running; ++part) {
    each_running(*program.anatomy->parts[part].anatomy, worker.record,
                 program.anatomy->place_of(part, program.state_offset), room, announce);
  }
  block.note_change(slot, worker.written, engine.world.tick);
  for (const Instruction& started : worker.instructions) {
    instructions.push_back({started.ticket,
                            started.action,
                            std::string(started.name),
                            {started.arguments.begin(), started.arguments.end()}});
  }
  worker.instructions.clear();
}

}  // namespace detail

Result<std::string> save_runtime(const Runtime& runtime, std::string_view host_data) {
  if (detail::insides(runtime).busy) return detail::refusal_in_step();
  detail::ArchiveWriter body;
  body.text(host_data);
  write_world(body, detail::insides(runtime).world);
  return detail::seal_save(detail::SaveKind::runtime, body.written());
}

Result<Loaded> load_runtime(Runtime& runtime, std::string_view save,
                            std::span<const Brain> brains) {
  return detail::load_runtime_into(runtime, save, [brains](auto saved, Diagnostics& /*problems*/) {
    return detail::pair_by_name(saved, brains);
  });
}

Result<Loaded> detail::load_runtime_into(Runtime& runtime, std::string_view save,
                                         const ChooseBrains& choose) {
  detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return detail::refusal_in_step();
  const Result<std::string_view> body = open_save(save, detail::SaveKind::runtime);
  if (!body) return body.diagnostics();
  detail::ArchiveReader in(*body);
  Loaded loaded{.host_data = std::string(in.text())};
  const auto workshop = read_world(in, engine, [&](auto saved, Diagnostics& diagnostics) {
    std::vector<std::optional<Brain>> chosen = choose(saved, diagnostics);
    chosen.resize(saved.size());
    detail::report_missing(saved, chosen, diagnostics);
    return chosen;
  });
  if (!workshop) return workshop.diagnostics();
  engine.replace_world((*workshop)->world);
  engine.busy = true;
  for (const detail::Block& block : engine.world.blocks) {
    detail::each_bit(block.alive, [&](std::uint32_t slot) {
      announce_runs(engine, block.agent(slot), loaded.instructions);
    });
  }
  engine.commit_host();
  engine.keep_stops();
  engine.busy = false;
  return {std::move(loaded), workshop.diagnostics()};
}

}  // namespace wits
