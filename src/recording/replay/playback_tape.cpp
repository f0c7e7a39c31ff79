#include "recording/replay/playback_tape.hpp"

#include "core/text.hpp"
#include "recording/replay/recorded_brains.hpp"
#include "runtime/save/saved_agent.hpp"
#include "wits/detail/callbacks.hpp"

namespace wits::detail {
namespace {

HostAnswer no_answer(const Definition& action) {
  return {Status::failure, Readiness::abort, Value::zero(action.result)};
}

}  // namespace

void PlaybackTape::miss(std::uint32_t agent, std::string_view asked) {
  if (unanswered && unanswered->agent.index <= agent) return;
  unanswered = {0, worker_.world->agent_at(agent), "",
                join("it called ", quote(asked), ", which it did not in the recording")};
}

const Cues::Cue* PlaybackTape::take(std::uint32_t agent, const Definition& action,
                                    HostCall::Role role) {
  const Cues::Cue* const cue = cues_.front(agent);
  const CallTag tag = role == HostCall::Role::update ? CallTag::lane : CallTag::stretch;
  if (cue != nullptr && cue->tag == tag && cue->what == Cues::what_of(action.id, role)) {
    cues_.pop(*cue);
    return cue;
  }
  miss(agent, action.name);
  return nullptr;
}

HostAnswer PlaybackTape::answer_pure(const HostCall& call) {
  const std::uint32_t faults = worker_.faults;
  const Cues::PureAnswer* const known = cues_.pure(pure_call_key(call));
  if (worker_.faults != faults && call.role == HostCall::Role::body) return {not_called};
  if (known != nullptr) return {.status = known->status, .value = known->value};
  miss(worker_.index, call.definition.name);
  return no_answer(call.definition);
}

HostAnswer PlaybackTape::answer(const HostCall& call) {
  const Definition& action = call.definition;
  auto* const state = static_cast<std::byte*>(call.call.state);
  if (call.is_pure()) return answer_pure(call);
  if (call.role == HostCall::Role::update) return {take_update(action, worker_.index, state)};
  while (const Cues::Cue* const cue = take(worker_.index, action, call.role)) {
    ArchiveReader in(cue->bytes);
    const std::uint32_t head = in.below(3 << 4);
    take_effects(in, head);
    if (const auto end = static_cast<StretchEnd>(head >> 4); end != StretchEnd::returns) {
      const std::uint32_t child = in.word();
      if (call.call.children == nullptr) break;
      end == StretchEnd::halts_child ? call.call.children->halt(child)
                                     : void(call.call.children->tick(child));
      continue;
    }
    const std::uint32_t results = in.word();
    HostAnswer given{static_cast<Status>(results & 15), static_cast<Readiness>(results >> 4 & 3)};
    insides(call.call.context).alarm = in.signed_number();
    if (call.role == HostCall::Role::function) given.value = in.value(worker_.scratch);
    if (state != nullptr) in.fill({state, action.state_size});
    if (in.expect(given.status <= not_called)) return given;
    break;
  }
  return no_answer(action);
}

void PlaybackTape::take_effects(ArchiveReader& in, std::uint32_t effects) {
  if ((effects & effect_draws) != 0) worker_.header().draws += in.word();
  if ((effects & effect_keys) != 0) {
    const std::uint32_t written = in.word();
    worker_.note_write(written);
    each_own_key_in(*worker_.program, written, [&](std::uint32_t key) {
      const KeySlot& cell = worker_.program->slots[key];
      SavedCell::read(in, cell.type, worker_.scratch)
          .put_into({cell.type, worker_.record + cell.offset, &worker_.block->heap},
                    worker_.scratch);
    });
  }
  if ((effects & effect_commands) != 0) {
    for (std::uint32_t left = in.count(); left != 0 && in.ok(); --left) take_command(in);
  }
  if ((effects & effect_faults) != 0) worker_.fault({}, std::string(in.text()));
}

void PlaybackTape::take_command(ArchiveReader& in) {
  const auto offset_place = [&in] {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(in.signed_number()) +
                                     static_cast<std::uint64_t>(Edit::whole));
  };
  Command command{.verb = in.plain<Command::Verb>(), .program = worker_.program};
  if (const std::uint32_t brain = in.below(reel_.brains.size() + 1); brain != 0) {
    const Result<Brain>& spawned = recorded_brain(reel_, brain - 1);
    if (!in.expect(static_cast<bool>(spawned))) return;
    command.program = &insides(*spawned);
  }
  command.target = in.word();
  command.instance = in.word();
  command.amount = in.plain<float>();
  command.position = in.plain<Vec3>();
  command.to = in.agent();
  command.event = in.plain<Symbol>();
  command.edit = {in.plain<Edit::Operation>(), in.value(worker_.scratch), offset_place(),
                  offset_place()};
  if (in.ok() && is_possible(command)) worker_.issue(command);
}

bool PlaybackTape::is_possible(const Command& command) const {
  const World& world = *worker_.world;
  if (command.edit.operation > Edit::Operation::resize) return false;
  switch (command.verb) {
    case Command::Verb::edit:
      return command.target < world.columns.size() &&
             (command.instance < Group::limit || command.instance == worker_.index);
    case Command::Verb::setting:
    case Command::Verb::broadcast_group: return command.target < command.program->keys.size();
    case Command::Verb::post: return command.target < world.services.size();
    default: return command.verb < Command::Verb::post;
  }
}

Status PlaybackTape::take_update(const Definition& action, std::uint32_t agent, std::byte* state) {
  const Cues::Cue* const cue = take(agent, action, HostCall::Role::update);
  if (cue == nullptr || cue->bytes.size() != action.state_size) return Status::failure;
  std::ranges::copy(cue->bytes, state);
  return cue->status;
}

void PlaybackTape::update(const Definition& action, Lane& lane) {
  const std::span slots(lane.slots, std::exchange(lane.count, 0));
  for (const std::uint16_t slot : slots) {
    const Status status = take_update(action, lane.first_index + slot,
                                      lane.states + std::size_t{slot} * action.state_size);
    if (status != Status::running)
      lane.results[lane.count++] = {slot, static_cast<std::uint16_t>(status)};
  }
}

bool PlaybackTape::sees(Vec3 /*from*/, Vec3 /*to*/) {
  const Cues::Cue* const cue = cues_.front(worker_.index);
  if (cue == nullptr || (cue->tag != CallTag::clear_view && cue->tag != CallTag::blocked_view)) {
    miss(worker_.index, "line_of_sight");
    return false;
  }
  cues_.pop(*cue);
  return cue->tag == CallTag::clear_view;
}

}  // namespace wits::detail
