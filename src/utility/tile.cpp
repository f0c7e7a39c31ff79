#include "utility/tile.hpp"

#include "runtime/why/witness.hpp"

namespace wits::utility {
namespace {

constexpr auto every_row = [] {
  std::array<std::uint8_t, tile_rows> rows{};
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = static_cast<std::uint8_t>(row);
  return rows;
}();

}  // namespace

Tile::Tile(const Model& model, detail::Worker& worker, std::span<const std::uint16_t> slots,
           Shortlists& lists)
    : model_(model),
      worker_(worker),
      scoring_(worker.engine->service<Scoring>(*worker.population, model.scoring_service)),
      desk_(scoring_.desk(model, worker)),
      pages_(scoring_.pages[Scoring::thread_of(worker)]),
      slots_(slots),
      lists_(lists) {
  for (std::size_t row = 0; row < slots.size(); ++row) {
    records_[row] = worker.block->record(slots[row]);
  }
}

void Tile::score(std::uint32_t only) {
  const Rows all = std::span(every_row).first(slots_.size());
  lists_.clear(static_cast<std::uint32_t>(all.size()));
  const bool restricted = note_incumbents();
  read_agents();
  pages_.agents.work_out(model_.sheet, scoring_.kernels, all.size());
  inertia_ = result(model_.inertia);
  if (only != nothing) return score_option(only, all);
  if (restricted || model_.tiered) return score_by_tiers(all);
  for (std::uint32_t option = 0; option < model_.options.size(); ++option) {
    score_option(option, all);
  }
}

bool Tile::note_incumbents() {
  bool restricted = false;
  std::array<std::uint32_t, tile_rows> options;  // Local, so that writing it reloads nothing.
  for (std::uint32_t row = 0; row < slots_.size(); ++row) {
    const Recall agent = recall(row);
    restricted |= agent.blocks_any();
    options[row] = model_.has_inertia ? agent.incumbent() : nothing;
  }
  std::copy_n(options.begin(), slots_.size(), incumbents_.begin());
  for (std::uint32_t row = 0; model_.has_targets && row < slots_.size(); ++row) {
    some_avoid_targets_ |= recall(row).avoids_any();
    const std::uint32_t option = options[row];
    if (option == nothing) continue;
    const std::optional<std::uint32_t> target =
        model_.options[option].targets ? table_of(option).row_of(recall(row).target()) : 0;
    incumbents_[row] = target ? desk_.first_candidates[option] + *target : nothing;
  }
  return restricted;
}

float Tile::evaluate(detail::Expr expression, std::uint32_t row, const Agent* target) {
  std::byte* const record = std::exchange(worker_.record, records_[row]);
  const std::uint32_t index = std::exchange(worker_.index, index_of(row));
  const std::uint32_t faults = worker_.faults;
  std::byte* const key = records_[row] + model_.target.offset;
  const auto kept = detail::load<Agent>(key);
  if (target != nullptr) detail::store(key, *target);
  const auto number = static_cast<float>(expression->number(worker_));
  if (target != nullptr) detail::store(key, kept);
  worker_.record = record;
  worker_.index = index;
  const float given = worker_.faults == faults ? number : std::numeric_limits<float>::quiet_NaN();
  if (worker_.witness != nullptr && index == index_of(row))
    worker_.witness->samples.push_back({expression, target != nullptr ? *target : Agent(), given});
  return given;
}

void Tile::read_agents() {
  const auto rows = static_cast<std::uint32_t>(slots_.size());
  for (std::uint32_t column = 0; column < model_.sheet.sources.size(); ++column) {
    const Source source = model_.sheet.sources[column];
    float* const into = pages_.agents.fill(column);
    const auto fill = [&](auto read) {
      for (std::uint32_t row = 0; row < rows; ++row) into[row] = read(row);
    };
    if (source.form == Source::Form::expression) {
      fill([&](std::uint32_t row) { return evaluate(source.expression, row); });
    } else if (source.form == Source::Form::published) {
      fill([&, number = published(source)](std::uint32_t row) { return number(index_of(row)); });
    } else if (source.kind == Kind::float32) {
      const std::size_t offset = source.offset;
#pragma GCC unroll 8
      for (std::size_t row = 0; row < rows; ++row)
        into[row] = detail::load<float>(records_[row] + offset);
    } else {
      fill([&](std::uint32_t row) {
        return PublishedNumber::read(source.kind, records_[row] + source.offset);
      });
    }
  }
}

Tile::Tier Tile::tier_of(std::uint32_t option, std::uint32_t row) const {
  const Option& of = model_.options[option];
  const float rank = result(of.rank)[row];
  if (of.bucket == nothing) return {rank, 0, 0};
  const float urgency = result(model_.urgencies[of.bucket])[row];
  const std::uint32_t incumbent = recall(row).incumbent();
  const bool favoured = incumbent != nothing && model_.options[incumbent].bucket == of.bucket;
  return {rank, favoured ? urgency * inertia_[row] : urgency, nothing - of.bucket};
}

std::optional<Tile::Tier> Tile::next_tier(std::uint32_t row, Tier below) const {
  const Recall agent = recall(row);
  if (model_.waits && below.order != 0) below = {below.rank, 0, 1};
  std::optional<Tier> next;
  for (std::uint32_t option = 0; option < model_.options.size(); ++option) {
    const Option& of = model_.options[option];
    const bool is_bucket = of.bucket != nothing;
    const bool possible = result(of.ceiling)[row] > 0 && !agent.blocks(option);
    if (!possible && !(is_bucket && model_.waits)) continue;
    const Tier tier = tier_of(option, row);
    if ((!is_bucket || tier.urgency > 0) && tier < below && (!next || tier > *next)) next = tier;
  }
  const std::uint32_t running = agent.running();
  const bool committed = running != nothing && model_.options[running].committed;
  if (next && committed && next->rank <= result(model_.options[running].rank)[row]) return {};
  return next;
}

void Tile::score_by_tiers(Rows all) {
  std::array<Tier, tile_rows> tiers;
  std::array<std::uint8_t, tile_rows> undecided;
  std::array<std::uint8_t, tile_rows> entrants;
  std::fill_n(tiers.begin(), all.size(), Tier{std::numeric_limits<float>::infinity(), 0, 0});
  for (Rows waiting = all; !waiting.empty();) {
    std::size_t count = 0;
    for (const std::uint8_t row : waiting) {
      const std::optional<Tier> tier =
          lists_.score(row) > 0 ? std::nullopt : next_tier(row, tiers[row]);
      if (!tier) continue;
      tiers[row] = *tier;
      undecided[count++] = row;
    }
    waiting = std::span(undecided).first(count);
    for (std::uint32_t option = 0; count != 0 && option < model_.options.size(); ++option) {
      const auto end =
          std::copy_if(waiting.begin(), waiting.end(), entrants.begin(), [&](auto row) {
            return tier_of(option, row) == tiers[row] && !recall(row).blocks(option);
          });
      if (end != entrants.begin()) score_option(option, {entrants.begin(), end});
    }
  }
}

void Tile::score_option(std::uint32_t option, Rows rows) {
  if (model_.options[option].by_candidate) return score_candidates(option, rows);
  const std::uint32_t candidate = desk_.first_candidates[option];
  const Values scores = result(model_.options[option].ceiling);
  if (model_.shortlist == 1 && rows.size() == slots_.size() && rows.size() > 1) {
    return compete(candidate, scores);
  }
  for (const std::uint32_t row : rows) {
    lists_.offer(row, boosted(row, candidate, scores[row]), candidate);
  }
}

void Tile::compete(std::uint32_t candidate, Values scores) {
  scoring_.kernels.compete({candidate, scores, inertia_, incumbents_.data(), lists_.best_scores(),
                            lists_.best(), slots_.size()});
}

}  // namespace wits::utility
