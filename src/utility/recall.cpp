#include "utility/recall.hpp"

namespace wits::utility {

using detail::Alarm;

std::uint32_t Recall::named(Symbol name) const {
  const auto found = std::ranges::find(model_.options, name, &Option::name);
  if (name == Symbol() || found == model_.options.end()) return nothing;
  return static_cast<std::uint32_t>(found - model_.options.begin());
}

bool Recall::cools_any() const {
  return std::ranges::any_of(model_.options, [this](const Option& option) {
    return option.ready_at != 0 && is_pending(option.ready_at);
  });
}

bool Recall::blocks(std::uint32_t option) const {
  if (option == running()) return false;
  const std::uint32_t ready_at = model_.options[option].ready_at;
  const bool failed = (get<std::uint8_t>(layout_.failed + option / 8) >> option % 8 & 1) != 0;
  return (failed && is_pending(layout_.retry_at)) || (ready_at != 0 && is_pending(ready_at));
}

void Recall::note_failure(std::uint32_t option) const {
  if (!is_pending(layout_.retry_at)) {
    std::memset(record_ + layout_.failed, 0, (model_.options.size() + 7) / 8);
  }
  record_[layout_.failed + option / 8] |= std::byte(1 << option % 8);
  put(layout_.retry_at, clock_.after_seconds(model_.retry));
}

void Recall::avoid(const Avoided& target) const {
  // These alarms are times, of which the later is the lower number.
  if (layout_.place_count == 0) return;

  std::uint32_t first_to_lapse = 0;
  for (std::uint32_t place = 1; place < layout_.place_count; ++place) {
    if (avoided(place).until > avoided(first_to_lapse).until) first_to_lapse = place;
  }
  note(first_to_lapse, target);
}

void Recall::note(std::uint32_t place, const Avoided& target) const {
  put(layout_.places + place * sizeof(Avoided), target);
  put(layout_.avoids_until, std::min(get<Alarm>(layout_.avoids_until), target.until));
}

bool Recall::avoid_failed(const Avoided& target) const {
  std::optional<std::uint32_t> room;
  for (std::uint32_t place = 0; place < layout_.place_count; ++place) {
    const Avoided held = avoided(place);
    if (!clock_.is_due(held.until) && held.option != nothing) continue;
    if (!room || held.until > avoided(*room).until) room = place;
  }
  if (room) note(*room, target);
  return room.has_value();
}

Alarm Recall::next_lapse() const {
  Alarm first = 0;
  const auto consider = [&](Alarm alarm) {
    if (!clock_.is_due(alarm) && (first == 0 || alarm > first)) first = alarm;
  };
  consider(get<Alarm>(layout_.retry_at));
  for (std::size_t i = 0; model_.has_cooldowns && i < model_.options.size(); ++i) {
    consider(optional<Alarm>(model_.options[i].ready_at));
  }
  return first;
}

}  // namespace wits::utility
