#include "wits/context.hpp"

#include <cmath>
#include <tuple>

#include "core/text.hpp"
#include "runtime/journal.hpp"
#include "runtime/worker.hpp"

namespace wits {

using detail::Command;
using detail::worker_of;

namespace {

constexpr const char* foreign_key_message = "a callback used a key of another brain";

}  // namespace

Value Context::get_value(const detail::KeyRef& key, Type type) const {
  detail::Worker& worker = worker_of(frame_);
  const std::uint32_t index = worker.population->key_for(key);
  if (index == detail::no_key) {
    if (key.program != nullptr) worker.fault({}, foreign_key_message);
    return {};
  }
  const Value value = worker.read(frame_.program->slots[index]);
  if (!value.is_set()) return value;
  const std::optional<Value> converted = convert_leniently(value, type, worker.scratch);
  if (!converted) {
    worker.fault({}, join(quote(key.program->keys[key.index].name), " holds ",
                          quote(to_string(value)), ", which is no ", to_string(type)));
  }
  return converted.value_or(Value());
}

void Context::set_value(const detail::KeyRef& key, const Value& value) {
  detail::Worker& worker = worker_of(frame_);
  if (const std::uint32_t index = worker.population->key_for(key); index != detail::no_key) {
    worker.edit(index, {.value = value}, {});
  } else if (key.program != nullptr) {  // A null key is an output that the brain left unconnected.
    fault(foreign_key_message);
  }
}

double Context::random() { return worker_of(frame_).random(); }

void Context::send(Agent to, Symbol event, const Value& value) {
  worker_of(frame_).issue({.verb = Command::Verb::send,
                           .to = to,
                           .event = event,
                           .program = frame_.program,
                           .edit = {.value = value}});
}

void Context::broadcast(Symbol event, const Value& value) {
  worker_of(frame_).issue({.verb = Command::Verb::broadcast,
                           .event = event,
                           .program = frame_.program,
                           .edit = {.value = value}});
}

void Context::make_noise(const Noise& noise) {
  if (!(noise.loudness >= 0) || !std::isfinite(noise.loudness)) {
    return fault(join("a noise cannot have the loudness ", noise.loudness));
  }
  worker_of(frame_).issue({.verb = Command::Verb::noise,
                           .amount = noise.loudness,
                           .position = noise.position,
                           .to = noise.source,
                           .event = noise.kind});
}

void Context::spawn(const Brain& brain, std::span<const Setting> settings) {
  detail::Worker& worker = worker_of(frame_);
  worker.spawning.push_back(brain);
  worker.issue({.verb = Command::Verb::spawn, .program = &detail::insides(brain)});
  for (const Setting& setting : settings) {
    if (detail::insides(setting.key).program != &detail::insides(brain)) {
      fault(foreign_key_message);
      continue;
    }
    worker.issue({.verb = Command::Verb::setting,
                  .target = detail::insides(setting.key).index,
                  .program = &detail::insides(brain),
                  .edit = {.value = setting.value}});
  }
}

void Context::despawn(Agent agent) {
  worker_of(frame_).issue({.verb = Command::Verb::despawn, .to = agent});
}

void Context::fault(std::string message) { worker_of(frame_).fault({}, std::move(message)); }

Status Children::tick(std::size_t index) {
  if (index >= size()) {
    worker_of(frame_).fault({}, join("a node with ", size(), " children ticked child ", index));
    return Status::failure;
  }
  // The parent may have slept or passed this child over.
  frame_.distrust_earlier_results();
  const std::pair outer_lane(frame_.lane, frame_.lane_state);
  if (frame_.tape != nullptr) frame_.tape->enter_child(index, false);
  const Status result = children_[index].tick(frame_, state_);
  if (frame_.tape != nullptr) frame_.tape->leave_child();
  // Only the parent says when a child is ticked, so a batched one gets no place in a lane.
  std::tie(frame_.lane, frame_.lane_state) = outer_lane;
  state_[index] = std::byte(static_cast<int>(result) + 1);
  return result;
}

void Children::halt(std::size_t index) {
  if (index >= size()) return;
  if (frame_.tape != nullptr) frame_.tape->enter_child(index, true);
  if (detail::child_is_running(state_, index)) children_[index].halt(frame_, state_);
  state_[index] = std::byte{0};
  if (frame_.tape != nullptr) frame_.tape->leave_child();
}

void Children::halt_all() {
  for (std::size_t index = 0; index < size(); ++index) halt(index);
}

std::optional<Status> Children::status(std::size_t index) const {
  if (index >= size() || state_[index] == std::byte{0}) return std::nullopt;
  return static_cast<Status>(static_cast<int>(state_[index]) - 1);
}

}  // namespace wits
