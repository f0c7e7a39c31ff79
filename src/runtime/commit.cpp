#include "core/text.hpp"
#include "runtime/engine.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {
namespace {

void report_undelivered(Engine& engine, const Command& command, Error error) {
  if (error != Error::wrong_type && error != Error::out_of_range) return;
  const std::string_view event =
      command.program == nullptr
          ? std::string_view()
          : Brain(command.program->shared_from_this()).symbol_name(command.event);
  engine.report({command.spot.location(), Severity::error,
                 join("a message ", event.empty() ? "" : quote(event) + " ",
                      "was not delivered: ", to_string(error)),
                 "declare the event with the same type in both brains"});
}

}  // namespace

Outcome Engine::edit_shared(std::uint32_t column, std::uint32_t instance, const Edit& change) {
  arena.reset();
  const Outcome outcome = apply(change, world.cell(column, instance, arena), arena);
  if (outcome == Outcome::changed) world.note_change(column, instance);
  return outcome;
}

Outcome Engine::edit(Block& block, std::uint32_t slot, std::uint32_t key, const Edit& change) {
  const KeySlot& cell = block.program->slots[key];
  if (cell.scope != Scope::agent) {
    const std::uint32_t instance = instance_of(cell, block.record(slot), block.first_index + slot);
    if (cell.scope == Scope::group && instance >= Group::limit) return Outcome::out_of_range;
    return edit_shared(world.populations[block.population].columns[cell.offset], instance, change);
  }
  arena.reset();
  const Outcome outcome =
      apply(change, {cell.type, block.record(slot) + cell.offset, &block.heap}, arena);
  if (outcome == Outcome::changed) block.note_change(slot, cell.bit, world.tick);
  if (cell.is_sensory) {
    for (AgentBits& remembering : block.remembering) set_bit(remembering, slot);
  }
  return outcome;
}

void Engine::note_input(const ServiceType& service, const ArchiveWriter& change) {
  if (journal == nullptr) return;
  const auto found = std::ranges::find(world.services, &service, &OwnedService::type);
  journal->note({.verb = Input::Verb::service,
                 .number = static_cast<std::uint32_t>(found - world.services.begin()),
                 .value = change.written()});
}

void Engine::report(Diagnostic fault) {
  const auto is_repeat = [&](const Diagnostic& listed) { return same_place(listed, fault); };
  if (faults.full() || std::any_of(faults.begin(), faults.end(), is_repeat)) return;
  if (options.log) options.log(fault);
  faults.add(std::move(fault));
}

void Engine::carry_out(const Command& command, Agent& newest) {
  using Verb = Command::Verb;
  const auto check = [&](Outcome outcome, std::string_view key, Type type) {
    if (succeeded(outcome)) return;
    report({command.spot.location(), Severity::error, explain(outcome, command.edit, key, type)});
  };
  arena.reset();
  switch (command.verb) {
    case Verb::edit: {
      const Column& column = world.columns[command.target];
      if (column.scope == Scope::published && world.block_of(command.from) == nullptr) return;
      return check(edit_shared(command.target, command.instance, command.edit), column.name,
                   column.type);
    }
    case Verb::send:
      return report_undelivered(
          *this, command,
          deliver(world, command.to, command.event, command.edit.value, command.from, arena));
    case Verb::broadcast:
    case Verb::broadcast_near:
    case Verb::broadcast_group:
      return report_undelivered(*this, command, audiences.broadcast(world, command, arena));
    case Verb::noise:
      return world.noises.push_back({command.position, command.amount, command.event, command.to});
    case Verb::spawn:
      newest = spawn(*command.program);
      if (newest) spawned.push_back({newest, command.from});
      return;
    case Verb::setting:
      if (Block* const block = world.block_of(newest)) {
        const KeyInfo& key = command.program->keys[command.target];
        const std::uint32_t index = world.populations[block->population].key_for(
            {.program = command.program, .index = command.target});
        if (index == no_key) return;
        check(edit(*block, newest.index % block_size, index, command.edit), key.name, key.type);
      }
      return;
    case Verb::despawn:
      if (world.block_of(command.to) == nullptr) return;
      despawn(command.to);
      return despawned.push_back(command.to);
    case Verb::post:
      return world.services[command.target]->commit(*this, command.from,
                                                    command.edit.value.bytes());
  }
}

void Engine::commit(std::span<const Command> commands) {
  Agent newest;
  for (const Command& command : commands) {
    carry_out(command, newest);
    for (const auto& observer : observers) observer->after_command(*this, command);
  }
}

void Engine::commit_host() {
  Agent newest;
  // By position and by copy, since a despawn in here adds commands.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0; i < host.commands.size(); ++i) {
    carry_out(Command(host.commands[i]), newest);
    for (const auto& observer : observers) observer->after_command(*this, host.commands[i]);
  }
  host.commands.clear();
  for (const Diagnostic& fault : host.reported) report(fault);
  host.reported.clear();
}

void Engine::keep_stops() {
  const auto& issued = host.instructions;
  for (auto stop = issued.begin(); stop != issued.end(); ++stop) {
    const auto same_run = [&](const Instruction& other) { return other.ticket == stop->ticket; };
    if (stop->order == Instruction::Order::stop && std::none_of(issued.begin(), stop, same_run)) {
      world.pending_stops.push_back(*stop);
    }
  }
  host.instructions.clear();
}

}  // namespace wits::detail
