#include "recording/record/recording_tape.hpp"

#include "runtime/save/saved_agent.hpp"
#include "wits/detail/callbacks.hpp"

namespace wits::detail {

std::pair<const Program*, std::uint32_t> as_replayed(const World& world, const Program& program,
                                                     std::uint32_t key) {
  for (const Population& population : world.populations) {
    if (&population.program() == &program) return {&program, key};
  }
  for (const Population& population : world.populations) {
    if (!population.replaces(&program)) continue;
    return {&population.program(),
            key == no_key ? key : population.key_for({.program = &program, .index = key})};
  }
  return {&program, key};
}

void RecordingTape::forget() {
  calls.clear();
  known_pure_ = {};
}

HostAnswer RecordingTape::answer(const HostCall& call) {
  if (open_ != nullptr || in_pure_call_) return call.make();
  if (call.is_pure()) return answer_pure(call);
  const std::span state(static_cast<const std::byte*>(call.call.state),
                        call.call.state == nullptr ? 0 : call.definition.state_size);
  if (call.role == HostCall::Role::update) {
    const HostAnswer given = call.make();
    write_lane_head(call.definition, worker_.index, std::array<std::uint16_t, 1>{});
    calls.raw(state);
    calls.list(std::array{Lane::Result{0, static_cast<std::uint16_t>(given.status)}});
    return given;
  }
  Stretch stretch{call};
  begin(stretch);
  const HostAnswer given = call.make();
  end(StretchEnd::returns);
  entry_.number(static_cast<std::uint8_t>(given.status) | static_cast<std::uint8_t>(given.readiness)
                                                              << 4);
  entry_.signed_number(insides(call.call.context).alarm);
  if (call.role == HostCall::Role::function) entry_.value(given.value);
  entry_.raw(state);
  write_entry(call);
  return given;
}

HostAnswer RecordingTape::answer_pure(const HostCall& call) {
  const std::uint64_t key = pure_call_key(call);
  in_pure_call_ = true;
  const HostAnswer given = call.make();
  in_pure_call_ = false;
  if (given.status != not_called &&
      std::exchange(known_pure_[key % known_pure_.size()], key) != key) {
    calls.plain(CallTag::pure);
    calls.plain(key);
    calls.plain(given.status);
    calls.value(given.value);
  }
  return given;
}

void RecordingTape::write_lane_head(const Definition& action, std::uint32_t first_index,
                                    std::span<const std::uint16_t> slots) {
  calls.plain(CallTag::lane);
  calls.number(first_index);
  calls.number(action.id);
  calls.number(action.state_size);
  calls.list(slots);
}

/// The states from the first slot to the last are copied as they lie, which is quicker than
/// picking.
void RecordingTape::update(const Definition& action, Lane& lane) {
  const std::span slots(lane.slots, lane.count);
  action.update_lane(lane);
  if (slots.empty()) return;
  const std::size_t size = action.state_size;
  write_lane_head(action, lane.first_index, slots);
  calls.raw({lane.states + slots.front() * size, (slots.back() - slots.front() + 1) * size});
  calls.list(std::span(lane.results, lane.count));
}

bool RecordingTape::sees(Vec3 from, Vec3 to) {
  const bool is_clear = worker_.engine->options.line_of_sight(from, to);
  calls.plain(is_clear ? CallTag::clear_view : CallTag::blocked_view);
  calls.number(worker_.index);
  return is_clear;
}

void RecordingTape::enter_child(std::size_t child, bool halts) {
  Stretch* const stretch = outer_.emplace_back(open_);
  if (stretch == nullptr) return;
  end(halts ? StretchEnd::halts_child : StretchEnd::ticks_child);
  entry_.number(child);
  write_entry(stretch->call);
}

void RecordingTape::leave_child() {
  if (outer_.back() != nullptr) begin(*outer_.back());
  outer_.pop_back();
}

void RecordingTape::begin(Stretch& stretch) {
  stretch.written = std::exchange(worker_.written, 0);
  stretch.draws = worker_.header().draws;
  stretch.faults = worker_.faults;
  stretch.commands = worker_.commands.size();
  stretch.reported = worker_.reported.size();
  open_ = &stretch;
}

void RecordingTape::end(StretchEnd how) {
  const Stretch& stretch = *std::exchange(open_, nullptr);
  const std::uint32_t draws = worker_.header().draws - stretch.draws;
  const std::uint32_t written = worker_.written;
  const auto commands = std::span(worker_.commands).subspan(stretch.commands);
  const bool faulted = worker_.faults != stretch.faults;
  worker_.written |= stretch.written;
  entry_.clear();
  entry_.number(static_cast<std::uint32_t>(how) << 4 | (draws != 0 ? effect_draws : 0) |
                (written != 0 ? effect_keys : 0) | (commands.empty() ? 0 : effect_commands) |
                (faulted ? effect_faults : 0));
  if (draws != 0) entry_.number(draws);
  if (written != 0) entry_.number(written);
  each_own_key_in(*worker_.program, written, [this](std::uint32_t key) {
    const KeySlot& cell = worker_.program->slots[key];
    SavedCell::of(cell.type, worker_.record + cell.offset, worker_.block->heap)
        .write(entry_, cell.type);
  });
  if (!commands.empty()) entry_.number(commands.size());
  for (const Command& command : commands) write_command(command);
  if (faulted)
    entry_.text(worker_.reported.size() > stretch.reported ? worker_.reported.back().message : "");
}

void RecordingTape::write_command(const Command& command) {
  const bool sets = command.verb == Command::Verb::setting;
  std::pair<const Program*, std::uint32_t> key{nullptr, command.target};
  if (sets || command.verb == Command::Verb::spawn)
    key = as_replayed(*worker_.world, *command.program, sets ? command.target : no_key);
  entry_.plain(command.verb);
  entry_.number(key.first == nullptr ? 0 : spooler_.number_of(*key.first) + 1);
  entry_.number(key.second);
  entry_.number(command.instance);
  entry_.plain(command.amount);
  entry_.plain(command.position);
  entry_.agent(command.to);
  entry_.plain(command.event);
  entry_.plain(command.edit.operation);
  entry_.value(command.edit.value);
  entry_.signed_number(command.edit.index - Edit::whole);
  entry_.signed_number(command.edit.column - Edit::whole);
}

void RecordingTape::write_entry(const HostCall& call) {
  calls.plain(CallTag::stretch);
  calls.number(worker_.index);
  calls.number(call.definition.id << 3 | static_cast<std::uint32_t>(call.role));
  calls.text(entry_.written());
}

}  // namespace wits::detail
