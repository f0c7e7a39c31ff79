// Hot reloading halts what the edited brains cannot take over. Then it saves, and loads into them.

#include "core/text.hpp"
#include "runtime/decide.hpp"
#include "runtime/save/envelope.hpp"
#include "runtime/save/migration.hpp"
#include "runtime/save/saved_world.hpp"

namespace wits {
namespace detail {
namespace {

/// For each population, the brain that it will have.
std::vector<std::optional<Brain>> successors(const World& world,
                                             std::span<const Replacement> replacements) {
  std::vector<std::optional<Brain>> brains;
  for (const Population& population : world.populations) {
    const auto found = std::ranges::find_if(replacements, [&](const Replacement& one) {
      return one.earlier == population.brain || population.replaces(&insides(one.earlier));
    });
    brains.emplace_back(found == replacements.end() ? population.brain : found->edited);
  }
  return brains;
}

/// Whether the brains can share a runtime.
Diagnostics check_successors(const Engine& engine, std::span<const std::optional<Brain>> brains) {
  const std::unique_ptr<Engine> trial = make_workshop(engine);
  for (std::size_t i = 0; i < brains.size() && trial->faults.ok(); ++i) {
    if (trial->adopt(insides(*brains[i])) == nullptr || trial->world.populations.size() > i)
      continue;
    trial->faults.error(
        {}, join("the edited brain ", quote(brains[i]->name()), " is in the runtime already"),
        "reload before you spawn agents of it or set its shared keys");
  }
  return trial->faults;
}

void halt_dropped(Engine& engine, const Population& population, const Program& edited) {
  const Manifest earlier = manifest_of(population.program());
  Migration migration(earlier, edited);
  AgentWriter writer;
  ArchiveWriter bytes;
  SavedAgent saved;
  Arena arena;
  for (const std::uint32_t number : population.blocks) {
    Block& block = engine.world.blocks[number];
    engine.host.enter(block);
    each_bit(block.alive, [&](std::uint32_t slot) {
      bytes.clear();
      arena.reset();
      writer.write(bytes, block, slot);
      ArchiveReader in(bytes.written());
      saved.read(in, earlier, arena);
      for (auto [node, place] : migration.rehearse(saved)) {
        while (node->behavior == nullptr) node = node->parts.front().anatomy.get();
        halt_node(engine.host, slot, *node->behavior, place);
      }
    });
  }
}

void inherit(World& world, const World& earlier) {
  for (std::size_t i = 0; i < world.populations.size(); ++i) {
    const Population& was = earlier.populations[i];
    Population& is = world.populations[i];
    is.replaced = was.replaced;
    std::erase_if(is.replaced, [](const auto& program) { return program.expired(); });
    if (is.brain != was.brain) is.replaced.push_back(was.program().weak_from_this());
  }
}

}  // namespace
}  // namespace detail

Diagnostics reload(Runtime& runtime, std::span<const Replacement> replacements) {
  detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return detail::refusal_in_step();
  std::vector<std::optional<Brain>> brains = detail::successors(engine.world, replacements);
  if (Diagnostics problems = detail::check_successors(engine, brains); !problems.ok())
    return problems;

  if (engine.journal != nullptr) engine.journal->note_jump();
  engine.busy = true;
  engine.audiences.forget();
  engine.brief(engine.host);
  for (std::size_t i = 0; i < brains.size(); ++i) {
    const detail::Population& population = engine.world.populations[i];
    if (population.brain != *brains[i])
      detail::halt_dropped(engine, population, detail::insides(*brains[i]));
  }
  engine.commit_host();
  engine.keep_stops();
  engine.busy = false;

  brains =
      detail::successors(engine.world, replacements);  // A hook may have spawned another brain.
  detail::ArchiveWriter bytes;
  write_world(bytes, engine.world);
  detail::ArchiveReader in(bytes.written());
  const auto workshop =
      read_world(in, engine, [&](auto /*saved*/, Diagnostics& /*problems*/) { return brains; });
  if (!workshop) return workshop.diagnostics();
  detail::inherit((*workshop)->world, engine.world);
  const std::vector<Agent> traced = detail::traced_agents(engine.world);
  engine.replace_world((*workshop)->world);
  for (const Agent agent : traced) runtime.set_tracing(agent, true);
  return workshop.diagnostics();
}

}  // namespace wits
