#pragma once

#include "utility/model.hpp"

namespace wits::utility {

/// A target that is left alone for a while.
struct Avoided {
  Agent target;
  detail::Alarm until = 0;
  std::uint64_t option = 0;  ///< `nothing` for every option.

  [[nodiscard]] bool bars(std::uint32_t wanted, const detail::Frame& clock) const {
    return (option == wanted || option == nothing) && !clock.is_due(until);
  }
};

/// What one agent's record says of one utility behaviour.
class Recall {
 public:
  Recall(const Model& model, const detail::Frame& clock, std::byte* record)
      : model_(model), layout_(model.layout), clock_(clock), record_(record) {}

  /// `nothing` while it is idle.
  [[nodiscard]] std::uint32_t running() const {
    return (get<std::uint16_t>(layout_.running) & ~claiming_flag) - 1U;
  }
  /// The running option waits to hear of its claim, and its behaviour has not begun.
  [[nodiscard]] bool claiming() const {
    return get<std::uint16_t>(layout_.running) >= claiming_flag;
  }
  void set_running(std::uint32_t option, bool claiming = false) const {
    put(layout_.running, static_cast<std::uint16_t>((option + 1) | (claiming ? claiming_flag : 0)));
  }

  /// The option that a key names; `nothing` if it is empty or names none.
  [[nodiscard]] std::uint32_t named_by(const detail::KeySlot& key) const {
    if (key.type == Kind::symbol) return named(get<Symbol>(key.offset));
    const std::uint32_t option = get<std::uint32_t>(key.offset) - 1;
    return option < layout_.option_count ? option : nothing;
  }
  /// The option that inertia favours.
  [[nodiscard]] std::uint32_t incumbent() const {
    return running() != nothing ? running() : named_by(model_.choice);
  }
  [[nodiscard]] Agent target() const { return optional<Agent>(layout_.target); }
  [[nodiscard]] Agent held() const { return optional<Agent>(layout_.held); }
  [[nodiscard]] detail::Alarm next_look() const {
    return optional<detail::Alarm>(layout_.next_look);
  }

  [[nodiscard]] bool lost_target(const detail::World& world) const {
    return running() != nothing && target() && world.block_of(target()) == nullptr;
  }
  /// Whether the agent holds the object already, or that had room when the step began.
  [[nodiscard]] bool has_room(Agent object, const detail::Worker& worker) const {
    const auto count = [&](std::uint32_t key) {
      const detail::Column& column = worker.world->columns[worker.population->columns[key]];
      return PublishedNumber(column, Kind::int32)(object.index);
    };
    return count(model_.release.users) < count(model_.release.capacity) || held() == object;
  }

  /// Whether some option is left out, by a failure, a cooldown or a commitment.
  [[nodiscard]] bool blocks_any() const {
    return is_pending(layout_.retry_at) || (model_.has_cooldowns && cools_any()) ||
           (running() != nothing && model_.options[running()].committed);
  }
  [[nodiscard]] bool blocks(std::uint32_t option) const;
  void note_failure(std::uint32_t option) const;

  /// The room for targets to avoid; those whose Alarm is due are vacant.
  [[nodiscard]] Avoided avoided(std::uint32_t place) const {
    return get<Avoided>(layout_.places + place * sizeof(Avoided));
  }
  [[nodiscard]] bool avoids_any() const { return is_pending(layout_.avoids_until); }
  /// With no room left, it forgets the target that would have lapsed first.
  void avoid(const Avoided& target) const;
  /// The same for one that failed, which displaces only a remembered visit. False without room.
  [[nodiscard]] bool avoid_failed(const Avoided& target) const;

  /// The first moment at which something that is blocked or avoided lapses; 0 for none.
  [[nodiscard]] detail::Alarm next_lapse() const;

  /// Whether a tick now would decide, given the keys that changed for a running option.
  [[nodiscard]] bool is_time_to_decide(std::uint32_t changed) const {
    const std::uint32_t option = running();
    const Triggers& triggers =
        option == nothing ? model_.while_idle : model_.options[option].while_running;
    if (triggers.period != 0) return clock_.is_due(next_look());
    return option == nothing || (triggers.any && ((changed | detail::impure) &
                                                  (triggers.reads | detail::clock_bit)) != 0);
  }

  template <class T>
  [[nodiscard]] T get(std::size_t offset) const {
    return detail::load<T>(record_ + offset);
  }
  template <class T>
  void put(std::size_t offset, const T& value) const {
    detail::store(record_ + offset, value);
  }

  static constexpr std::uint32_t claiming_flag = 0x8000;

 private:
  template <class T>
  [[nodiscard]] T optional(std::uint32_t offset) const {
    return offset != 0 ? get<T>(offset) : T{};
  }
  [[nodiscard]] bool is_pending(std::uint32_t alarm) const {
    // It is 0 or a time, and 0 is the complement of a time long past.
    return ~get<detail::Alarm>(alarm) > clock_.now;
  }
  [[nodiscard, gnu::pure]] std::uint32_t named(Symbol name) const;
  [[nodiscard, gnu::pure]] bool cools_any() const;
  void note(std::uint32_t place, const Avoided& target) const;

  const Model& model_;
  const Layout& layout_;
  const detail::Frame& clock_;
  std::byte* record_;
};

}  // namespace wits::utility
