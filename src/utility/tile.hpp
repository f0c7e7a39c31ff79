#pragma once

#include "utility/recall.hpp"
#include "utility/scoring.hpp"

namespace wits::utility {

/// Scores some agents of the worker's block together, one in each row. An agent's shortlist does
/// not depend on which others are in its tile.
class Tile {
 public:
  Tile(const Model& model, detail::Worker& worker, std::span<const std::uint16_t> slots,
       Shortlists& lists);

  /// Fills the shortlists; with `only`, from that option whatever its rank and cooldown.
  void score(std::uint32_t only = nothing);

 private:
  using Rows = std::span<const std::uint8_t>;
  static_assert(tile_rows <= 256);

  /// Options compete only within a tier, and a lower tier is tried if a higher has nothing.
  struct Tier {
    float rank;
    float urgency;        ///< Of its bucket; 0 for the options that have none.
    std::uint32_t order;  ///< Higher for an earlier bucket.

    // NOLINTNEXTLINE(modernize-use-nullptr): the 0 that this compares with is no pointer.
    auto operator<=>(const Tier&) const = default;
  };

  [[nodiscard]] Recall recall(std::uint32_t row) const { return {model_, worker_, records_[row]}; }
  [[nodiscard]] std::uint32_t index_of(std::uint32_t row) const {
    return worker_.block->first_index + slots_[row];
  }
  [[nodiscard]] Values result(std::uint32_t number) const {
    return pages_.agents[model_.sheet.results[number]];
  }
  [[nodiscard]] const TargetTable& table_of(std::uint32_t option) const {
    return scoring_.tables[desk_.tables[option]];
  }
  [[nodiscard]] PublishedNumber published(const Source& source) const {
    return {worker_.world->columns[worker_.population->columns[source.number]], source.kind,
            source.offset};
  }
  [[nodiscard]] float boosted(std::uint32_t row, std::uint32_t candidate, float score) const {
    return candidate == incumbents_[row] ? score * inertia_[row] : score;
  }

  // tile.cpp
  /// Gives whether any agent has an option that it must leave out.
  bool note_incumbents();
  void read_agents();
  /// NaN after a fault. With a `target`, the target key holds that meanwhile.
  float evaluate(detail::Expr expression, std::uint32_t row, const Agent* target = nullptr);
  [[nodiscard]] Tier tier_of(std::uint32_t option, std::uint32_t row) const;
  [[nodiscard]] std::optional<Tier> next_tier(std::uint32_t row, Tier below) const;
  void score_by_tiers(Rows all);
  void score_option(std::uint32_t option, Rows rows);
  void compete(std::uint32_t candidate, Values scores);

  // candidates.cpp
  void score_candidates(std::uint32_t option, Rows rows);
  [[nodiscard]] bool is_dense(std::uint32_t option, Rows rows) const;
  [[nodiscard]] bool has_hope(std::uint32_t option, std::uint32_t row) const;
  void score_target_by_target(std::uint32_t option);
  void list_candidates(std::uint32_t option, std::uint32_t row);
  void list(std::uint32_t option, std::uint32_t row, std::uint32_t target_row);
  void score_listed(std::uint32_t option);
  void finish_late(std::uint32_t option, Values products);
  float late_factor(std::uint32_t option, const Sheet& sheet, std::uint32_t pair, float product);

  const Model& model_;
  detail::Worker& worker_;
  Scoring& scoring_;
  const Desk& desk_;
  Pages& pages_;
  std::span<const std::uint16_t> slots_;
  Shortlists& lists_;
  Values inertia_{};
  bool some_avoid_targets_ = false;
  std::array<std::byte*, tile_rows> records_;
  std::array<std::uint32_t, tile_rows> incumbents_;  ///< As candidates.

  // Pairs of an agent and a target that wait to be scored.
  std::uint32_t pairs_ = 0;
  std::array<std::uint8_t, tile_rows> pair_rows_;
  std::array<std::uint32_t, tile_rows> pair_targets_;
};

}  // namespace wits::utility
