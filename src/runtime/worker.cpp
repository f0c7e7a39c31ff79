#include "runtime/worker.hpp"

#include "core/text.hpp"

namespace wits::detail {

Worker::Worker(Memory* memory)
    : scratch(memory),
      output(memory),
      spare_room(memory),
      commands(memory),
      instructions(memory),
      trace(memory),
      spawning(memory) {}

Alarm Frame::after_seconds(double seconds) const {
  constexpr double longest = 1e18;
  // A millionth is taken off, so that steps whose length was rounded down still add up to it.
  const double span = seconds > 0 ? std::min(seconds * (1e9 - 1e3), longest) : 0;
  return ~(now + static_cast<std::int64_t>(span));
}

Value Worker::read_of(Agent other, const KeySlot& key) const {
  if (world->block_of(other) == nullptr) return Value::zero(key.type);
  return world->read(population->columns[key.offset], other.index);
}

bool Worker::edit(std::uint32_t key, const Edit& change, Spot spot) {
  const KeySlot& cell = program->slots[key];
  if (cell.scope == Scope::agent) {
    const Outcome outcome = apply(change, {cell.type, record + cell.offset, &block->heap}, scratch);
    if (outcome == Outcome::changed) note_write(cell.bit);
    if (!succeeded(outcome))
      fault(spot, explain(outcome, change, program->keys[key].name, cell.type));
    return succeeded(outcome);
  }
  const std::uint32_t instance = instance_of(cell, record, index);
  if (cell.scope == Scope::group && instance >= Group::limit) {
    fault(spot,
          join("there is no group ", static_cast<int>(instance), " to write ",
               quote(program->keys[key].name), " for"),
          join("a group's number is from 0 to ", Group::limit - 1));
    return false;
  }
  issue({.verb = Command::Verb::edit,
         .target = population->columns[cell.offset],
         .instance = instance,
         .edit = change,
         .spot = spot});
  return true;
}

void Worker::issue(Command command) {
  command.from = agent();
  command.edit.value = output.keep(command.edit.value);
  commands.push_back(command);
}

bool Worker::take_turn(Spot spot) {
  if (++loops <= max_loop_turns) return true;
  fault(spot, join("this loop made ", max_loop_turns, " turns in one tick and was stopped"),
        "put something that takes time inside it, such as a wait");
  return false;
}

void Worker::fault(Spot spot, std::string message, std::string hint) {
  ++faults;
  mark_impure();
  // Any lower limit would make the list depend on how the threads share the blocks.
  if (reported.size() - first_report >= Diagnostics::limit) return;
  Diagnostic report{spot.location(), Severity::error, std::move(message), std::move(hint)};
  for (std::size_t i = first_report; i < reported.size(); ++i) {
    if (same_place(reported[i], report)) return;
  }
  reported.push_back(std::move(report));
}

void Worker::clear_output() {
  output.reset();
  commands.clear();
  instructions.clear();
  trace.clear();
  spawning.clear();
  reported.clear();
  first_report = 0;
}

Value keep_for_tick(Frame& frame, const Value& value) {
  return worker_of(frame).scratch.keep(value);
}

}  // namespace wits::detail
