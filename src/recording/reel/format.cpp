#include "recording/reel/format.hpp"

namespace wits::detail {
namespace {

void add_value(Hasher& hasher, const Value& value) {
  const std::uint32_t shape = value.columns() << 8 | static_cast<std::uint8_t>(value.type().kind);
  std::array<std::uint32_t, sizeof(Vec3) / 4> item{};
  if (has_contents(value.type())) {
    hasher.add(value.bytes());
  } else {
    write_item(value.type().kind, reinterpret_cast<std::byte*>(item.data()), value);
  }
  hasher.add(std::uint64_t{item[0]} << 32 | shape);
  hasher.add(std::uint64_t{item[1]} << 32 | item[2]);
}

Act make_act(Agent agent, Act::Kind kind, std::uint32_t number, const Hasher& hasher) {
  return {agent.index, number * 4 + static_cast<std::uint32_t>(kind),
          static_cast<std::uint32_t>(hasher.value())};
}

Act act_of(const Command& command) {
  Hasher hasher;
  add_value(hasher, command.edit.value);
  hasher.add(std::uint64_t{command.instance} << 32 | command.to.index);
  return command.verb == Command::Verb::edit
             ? make_act(command.from, Act::Kind::shared_write, command.target, hasher)
             : make_act(command.from, Act::Kind::other, static_cast<std::uint32_t>(command.verb),
                        hasher);
}

bool has_pure_callbacks(const Program& program) {
  return std::ranges::any_of(insides(program.source->actions).definitions(),
                             [](const Definition& offered) {
                               return offered.pure || offered.form == Definition::Form::condition;
                             });
}

}  // namespace

void list_acts(const Engine& engine, std::vector<Act>& acts) {
  acts.clear();
  for (const Instruction& instruction : engine.instructions) {
    Hasher hasher;
    for (const Value& argument : instruction.arguments) add_value(hasher, argument);
    const bool starts = instruction.order == Instruction::Order::start;
    acts.push_back(make_act(instruction.ticket.agent, starts ? Act::Kind::start : Act::Kind::stop,
                            instruction.action, hasher));
  }
  for (const auto& [worker, begin, end] : engine.shares) {
    for (std::size_t at = begin.commands; at < end.commands; ++at) {
      // What is posted to a service may hold addresses.
      if (worker->commands[at].verb != Command::Verb::post)
        acts.push_back(act_of(worker->commands[at]));
    }
  }
}

std::span<const std::byte> checked_bytes(const Block& block, std::uint32_t slot, std::uint32_t key,
                                         std::uint64_t& room) {
  const KeySlot& cell = block.program->slots[key];
  const std::byte* const bytes = block.record(slot) + cell.offset;
  if (!uses_heap(cell.type)) return {bytes, item_size(cell.type.kind)};
  Hasher hasher;
  hash_cell(cell.type, bytes, block.heap, hasher);
  room = hasher.value();
  return std::as_bytes(std::span(&room, 1));
}

std::uint64_t pure_call_key(const HostCall& call) {
  Worker& worker = worker_of(call.call.frame);
  Hasher hasher;
  hasher.add(std::uint64_t{worker.block->population} << 32 | call.definition.id);
  for (const Operand& operand : call.call.operands) add_value(hasher, operand.evaluate(worker));
  return hasher.value();
}

void rouse_for_keyframe(World& world) {
  for (const Population& population : world.populations) {
    if (!has_pure_callbacks(population.program())) continue;
    for (const std::uint32_t number : population.blocks) {
      Block& block = world.blocks[number];
      each_bit(block.alive, [&](std::uint32_t slot) { block.rouse(slot, world.tick); });
    }
  }
}

}  // namespace wits::detail
