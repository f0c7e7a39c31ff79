#include "runtime/population.hpp"
#include "core/text.hpp"
#include "runtime/decide.hpp"
#include "runtime/engine.hpp"

namespace wits::detail {
namespace {

std::uint32_t find_column(const World& world, std::string_view name) {
  for (std::uint32_t column = 0; column < world.columns.size(); ++column) {
    if (world.columns[column].name == name) return column;
  }
  return no_column;
}

std::uint32_t service_number(World& world, const ServiceType& type, Memory* memory) {
  std::uint32_t number = 0;
  while (number < world.services.size() && world.services[number].type() != &type) ++number;
  if (number == world.services.size()) world.services.emplace_back(type, memory);
  return number;
}

bool shared_keys_agree(Engine& engine, const Program& program) {
  bool agree = true;
  for (const std::uint32_t shared : program.shared_keys) {
    const KeyInfo& key = program.keys[shared];
    const std::uint32_t found = find_column(engine.world, key.name);
    if (found == no_column) continue;
    const Column& column = engine.world.columns[found];
    if (column.type == key.type && column.scope == key.scope) continue;
    agree = false;
    engine.report(
        {key.where, Severity::error,
         join("another brain declares the shared key ", quote(key.name), " as ",
              to_string(column.type), column.scope == key.scope ? "" : " in another scope"),
         "declare it the same way in both"});
  }
  return agree;
}

Block& open_block(World& world, Population& population, Memory* memory) {
  if (population.open_blocks.empty()) {
    const auto number = static_cast<std::uint32_t>(world.blocks.size());
    world.blocks.emplace_back(population.program(),
                              static_cast<std::uint32_t>(&population - world.populations.data()),
                              number * block_size, memory);
    population.blocks.push_back(number);
    population.open_blocks.push_back(number);
  }
  return world.blocks[population.open_blocks.back()];
}

/// Calls `visit(cell, key)` for each of an agent's values that lies outside its record.
template <class Visit>
void each_outer_cell(Engine& engine, Block& block, std::uint32_t slot, Visit visit) {
  const Program& program = *block.program;
  for (const std::uint32_t key : program.heap_keys) {
    const KeySlot& own = program.slots[key];
    visit(Cell{own.type, block.record(slot) + own.offset, &block.heap}, program.keys[key]);
  }
  for (std::size_t shared = 0; shared < program.shared_keys.size(); ++shared) {
    const KeyInfo& key = program.keys[program.shared_keys[shared]];
    if (key.scope != Scope::published) continue;
    const std::uint32_t column = engine.world.populations[block.population].columns[shared];
    visit(engine.world.cell(column, block.first_index + slot, engine.arena), key);
  }
}

}  // namespace

std::uint32_t add_column(World& world, const KeyInfo& key) {
  Memory* const memory = world.columns.get_allocator().memory;
  // Each brain gives its own agents their first published values.
  const bool published = key.scope == Scope::published;
  world.columns.push_back({key.name, key.type, key.scope,
                           published ? OwnedValue(Value::zero(key.type)) : key.initial,
                           cell_size(key.type), 0, Bytes(memory), Vector<std::int64_t>(memory)});
  return static_cast<std::uint32_t>(world.columns.size() - 1);
}

void reserve_indices(Engine& engine, const Program& program) {
  if (engine.journal != nullptr) engine.journal->note_jump();
  if (Population* const population = engine.adopt(program))
    open_block(engine.world, *population, engine.options.memory);
}

Population* Engine::adopt(const Program& program) {
  for (Population& population : world.populations) {
    if (&population.program() == &program) return &population;
  }
  for (Population& population : world.populations) {
    if (population.replaces(&program)) return &population;
  }
  if (!shared_keys_agree(*this, program)) return nullptr;
  const Vector<std::uint32_t> none(options.memory);
  Population population{Brain(program.shared_from_this()), nullptr, none, none, none, none, none};
  for (const std::uint32_t key : program.shared_keys) {
    std::uint32_t column = find_column(world, program.keys[key].name);
    if (column == no_column) column = add_column(world, program.keys[key]);
    if (key == program.position) world.position_column = column;
    if (key == program.facing) world.facing_column = column;
    population.columns.push_back(column);
    population.watched_bits.resize(world.columns.size());
    population.watched_bits[column] = program.waking_bit(key);
  }
  for (const ServiceType* type : program.services) {
    population.services.push_back(service_number(world, *type, options.memory));
  }
  return &world.populations.emplace_back(std::move(population));
}

Agent Engine::spawn(const Program& program) {
  Population* const population = adopt(program);
  if (population == nullptr) return {};
  Block& block = open_block(world, *population, options.memory);
  const std::uint32_t slot = block.free_slot(population->blocks.size() > 1);
  ++block.generations[slot];
  fill_slot(block, slot);
  if (block.count == block_size) population->open_blocks.pop_back();
  for (const std::uint32_t service : population->services) {
    world.services[service]->on_spawn(*this, block.agent(slot));
  }
  return block.agent(slot);
}

void Engine::fill_slot(Block& block, std::uint32_t slot) {
  const Program& program = *block.program;
  set_bit(block.alive, slot);
  ++block.count;
  ++world.populations[block.population].count;
  std::memcpy(block.record(slot), program.initial_record.data(), block.record_size);
  block.header(slot).generation = block.generations[slot];
  each_outer_cell(*this, block, slot, [this](const Cell& cell, const KeyInfo& key) {
    if (key.initial.view().is_set()) cell.write(key.initial, arena);
    arena.reset();
  });
  block.wake(slot, world.tick);
  for (AgentBits& remembering : block.remembering) set_bit(remembering, slot);
  if (program.passes.empty()) return;
  brief(host);
  host.enter(block);
  host.point_at(slot);
  for (const auto& pass : program.passes) pass->on_spawn(host);
  for (const Diagnostic& fault : host.reported) report(fault);
  host.reported.clear();
}

void Engine::despawn(Agent agent) {
  Block& block = *world.block_of(agent);
  Population& population = world.populations[block.population];
  const std::uint32_t slot = agent.index % block_size;
  brief(host);
  host.enter(block);
  halt_agent(host, slot);
  for (const auto& pass : block.program->passes) pass->on_despawn(host);
  for (const std::uint32_t service : population.services) {
    world.services[service]->on_despawn(*this, agent);
  }
  each_outer_cell(*this, block, slot, [](const Cell& cell, const KeyInfo&) { cell.release(); });

  block.header(slot).generation = ++block.generations[slot];
  if (test_bit(block.traced, slot)) --block.traced_count;
  for (AgentBits* bits : {&block.alive, &block.timed, &block.traced}) clear_bit(*bits, slot);
  --population.count;
  population.lost_at = world.tick;
  if (block.count-- == block_size) population.open_blocks.push_back(agent.index / block_size);
}

}  // namespace wits::detail
