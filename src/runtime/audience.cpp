#include "runtime/audience.hpp"

namespace wits::detail {
namespace {

/// Calls `visit(block, slot)` for every agent whose brain declares the event.
template <class Visit>
void each_listener(const World& world, Symbol event, Visit visit) {
  for (const Block& block : world.blocks) {
    if (block.program->find_mailbox(event) == nullptr) continue;
    each_bit(block.alive, [&](std::uint32_t slot) { visit(block, slot); });
  }
}

}  // namespace

Error deliver(World& world, Agent to, Symbol event, const Value& value, Agent from, Arena& arena) {
  Block* const block = world.block_of(to);
  if (block == nullptr) return Error::stale_agent;
  const Program& program = *block->program;
  const Mailbox* const mailbox = program.find_mailbox(event);
  if (mailbox == nullptr) return Error::unknown_event;
  const bool carries = mailbox->values != no_key;
  const std::optional<Value> carried = carries ? convert(value, mailbox->type, arena) : Value();
  if (!carried || (!carries && value.is_set())) return Error::wrong_type;

  const std::uint32_t slot = to.index % block_size;
  const auto cell = [&](std::uint32_t key) {
    return Cell{program.slots[key].type, block->record(slot) + program.slots[key].offset,
                &block->heap};
  };
  if (carries &&
      !succeeded(apply({Edit::Operation::push, *carried}, cell(mailbox->values), arena))) {
    return Error::out_of_range;
  }
  apply({Edit::Operation::push, from}, cell(mailbox->senders), arena);
  if (cell(mailbox->senders).read().size() > mailbox->capacity) {
    const Edit drop_oldest{.operation = Edit::Operation::remove_at, .index = 0};
    apply(drop_oldest, cell(mailbox->senders), arena);
    if (carries) apply(drop_oldest, cell(mailbox->values), arena);
  }
  cell(mailbox->pending).write(static_cast<int>(cell(mailbox->senders).read().size()), arena);
  block->note_change(slot, program.slots[mailbox->pending].bit, world.tick);
  return Error::none;
}

const Audiences::Audience& Audiences::audience(const World& world, const Command& command) {
  const bool by_group = command.verb == Command::Verb::broadcast_group;
  const std::string_view kind =
      by_group ? std::string_view(command.program->keys[command.target].name) : "";
  auto found = std::find_if(known_.begin(), known_.end(), [&](const Audience& known) {
    return known.event == command.event && known.group_kind == Symbol(kind);
  });
  if (found == known_.end()) {
    Memory* const memory = known_.get_allocator().memory;
    found = known_.insert(found, {command.event, Symbol(kind), false, SpatialIndex(memory),
                                  Vector<std::uint64_t>(memory)});
  }
  if (std::exchange(found->current, true)) return *found;

  found->places.clear();
  found->members.clear();
  const Program* program = nullptr;
  std::uint32_t key = no_key;
  each_listener(world, command.event, [&](const Block& block, std::uint32_t slot) {
    if (std::exchange(program, block.program) != block.program) {
      key = by_group ? program->find_key(kind) : program->position;
    }
    if (key == no_key) return;
    const std::uint32_t index = block.first_index + slot;
    if (!by_group) return found->places.add(world.position(index), index);
    const KeySlot& membership = program->slots[key];
    if (membership.type != Kind::int32 || membership.scope != Scope::agent) return;
    const auto group = load<std::uint32_t>(block.record(slot) + membership.offset);
    found->members.push_back(std::uint64_t{group} << 32 | index);
  });
  found->places.build(command.amount);
  std::sort(found->members.begin(), found->members.end());
  return *found;
}

Error Audiences::broadcast(World& world, const Command& command, Arena& arena) {
  Error first_error = Error::none;
  const auto tell = [&](std::uint32_t index) {
    const Agent listener = world.agent_at(index);
    if (listener == command.from) return;
    const Error error =
        deliver(world, listener, command.event, command.edit.value, command.from, arena);
    if (first_error == Error::none && error != Error::stale_agent) first_error = error;
    arena.reset();
  };
  if (command.verb == Command::Verb::broadcast) {
    each_listener(world, command.event,
                  [&](const Block& block, std::uint32_t slot) { tell(block.first_index + slot); });
  } else if (command.verb == Command::Verb::broadcast_near) {
    audience(world, command)
        .places.each_within(command.position, command.amount,
                            [&](const SpatialIndex::Point& point, float) { tell(point.id); });
  } else {
    const Vector<std::uint64_t>& members = audience(world, command).members;
    auto member =
        std::lower_bound(members.begin(), members.end(), std::uint64_t{command.instance} << 32);
    for (; member != members.end() && *member >> 32 == command.instance; ++member) {
      tell(static_cast<std::uint32_t>(*member));
    }
  }
  return first_error;
}

}  // namespace wits::detail
