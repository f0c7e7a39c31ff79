#pragma once

#include "memory/spatial_index.hpp"
#include "runtime/world.hpp"

namespace wits::utility {

/// A number that agents publish, read in place. It is 0 for an agent that has no such key.
class PublishedNumber {
 public:
  PublishedNumber(const detail::Column& column, Kind kind, std::uint32_t offset = 0)
      : column_(column), kind_(kind), offset_(offset) {}

  float operator()(std::uint32_t index) const {
    return index < column_.instances ? read(kind_, column_.cell(index) + offset_) : 0;
  }
  /// `kind` is bool, int or float.
  static float read(Kind kind, const std::byte* from) {
    if (kind == Kind::float32) return detail::load<float>(from);
    if (kind == Kind::int32) return static_cast<float>(detail::load<int>(from));
    return detail::load<bool>(from) ? 1 : 0;
  }

 private:
  const detail::Column& column_;
  Kind kind_;
  std::uint32_t offset_;
};

/// Calls `visit(agent)` for each embodied agent whose brain is `wanted`, by rising index.
template <class Wanted, class Visit>
void each_embodied(const detail::World& world, Wanted wanted, Visit visit) {
  for (const detail::Block& block : world.blocks) {
    if (block.program->position == detail::no_key || !wanted(*block.program)) continue;
    detail::each_bit(block.alive, [&](std::uint32_t slot) { visit(block.agent(slot)); });
  }
}

inline bool has_any_tag(const detail::Program& program, std::span<const Symbol> tags) {
  return std::ranges::find_first_of(program.tags, tags) != program.tags.end();
}

/// The position of the last item whose `number` is at most `wanted`, or else 0. It has no branch to
/// mispredict, as std::upper_bound has.
template <class T, class Number>
std::uint32_t last_at_most(std::span<const T> sorted, std::uint32_t wanted, Number number) {
  std::size_t first = 0;
  for (std::size_t count = sorted.size(); count > 1; count -= count / 2) {
    first += count / 2 * std::size_t{std::invoke(number, sorted[first + count / 2]) <= wanted};
  }
  return static_cast<std::uint32_t>(first);
}

/// Whom an option may choose among.
struct TargetFilter {
  [[nodiscard]] bool admits(const detail::Program& program) const;
  /// Calls `visit(agent)` for each that passes, by rising index. `population` is any that has the
  /// filter.
  template <class Visit>
  void each_target(const detail::World& world, const detail::Population& population,
                   Visit visit) const {
    const auto admitted = [this](const detail::Program& program) { return admits(program); };
    each_embodied(world, admitted, [&](Agent agent) {
      const auto offers = [&](std::uint32_t gain) {
        const detail::Column& column = world.columns[population.columns[gain]];
        return PublishedNumber(column, Kind::float32)(agent.index) > 0;
      };
      if (gains.empty() || std::ranges::any_of(gains, offers)) visit(agent);
    });
  }

  std::vector<Symbol> tags;          ///< Any of them; with none, every object.
  std::vector<std::uint32_t> gains;  ///< Any of them above 0, as positions in Program::shared_keys.
  bool needs_capacity = false;
  float cell_size = 0;         ///< 0 if they are not looked up by place.
  std::uint64_t identity = 0;  ///< The same for the same filter, in any brain.
};

/// The agents that pass a filter. It is brought up to date for each step, so it is in no snapshot.
class TargetTable {
 public:
  TargetTable(std::uint64_t filter, Memory* memory)
      : identity(filter), places_(memory), agents_(memory) {}

  /// `population` is any that has the filter.
  void refresh(const TargetFilter& filter, const detail::World& world,
               const detail::Population& population);

  /// By rising index. A target's position in here is its *row*.
  [[nodiscard]] std::span<const Agent> agents() const { return agents_; }
  [[nodiscard]] std::optional<std::uint32_t> row_of(Agent agent) const;
  /// Calls `visit(row)` for each within `radius`, in no particular order.
  template <class Visit>
  void each_within(const detail::World& world, Vec3 center, float radius, Visit visit) const {
    places_.each_within(center, radius + drift_, [&](const auto& point, float /*squared*/) {
      if (drift_ != 0) {
        const Vec3 offset = world.position(agents_[point.id].index) - center;
        if (!(dot(offset, offset) <= radius * radius)) return;
      }
      visit(point.id);
    });
  }
  /// The world is another now, so nothing of the last refresh may be kept.
  void forget() { listed_at_ = never; }

  std::uint64_t identity;
  bool current = false;

 private:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::min();

  [[nodiscard]] bool has_same_members(const TargetFilter& filter, const detail::World& world) const;
  /// The farthest that any has gone from where `places_` has it.
  [[nodiscard]] float farthest_drift(const detail::World& world) const;

  /// A point's id is its row. It is built again only when a target has gone far from its point.
  detail::SpatialIndex places_;
  float drift_ = 0;
  Vector<Agent> agents_;
  std::int64_t listed_at_ = never;
};

}  // namespace wits::utility
