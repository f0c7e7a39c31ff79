// The part of a tile's scoring that goes by pairs of an agent and a target.

#include <numeric>

#include "utility/tile.hpp"

namespace wits::utility {

void Tile::score_candidates(std::uint32_t option, Rows rows) {
  const auto hopeful = [&](std::uint32_t row) { return has_hope(option, row); };
  if (is_dense(option, rows)) {
    if (std::ranges::any_of(rows, hopeful)) score_target_by_target(option);
    return;
  }
  for (const std::uint32_t row : rows) {
    if (hopeful(row)) list_candidates(option, row);
  }
  if (pairs_ != 0) score_listed(option);
}

bool Tile::has_hope(std::uint32_t option, std::uint32_t row) const {
  const float ceiling = result(model_.options[option].ceiling)[row];
  return lists_.has_hope(row,
                         recall(row).incumbent() == option ? ceiling * inertia_[row] : ceiling);
}

/// Whether every agent of the tile would look at much the same targets, with none to leave out.
bool Tile::is_dense(std::uint32_t option, Rows rows) const {
  constexpr std::size_t enough_agents = 8;
  constexpr std::size_t too_many_to_be_near = 64;
  const Option& of = model_.options[option];
  return of.targets && of.late.empty() && !of.claims && model_.shortlist == 1 &&
         rows.size() == slots_.size() && rows.size() >= enough_agents &&
         (of.within == nothing || table_of(option).agents().size() <= too_many_to_be_near) &&
         !of.targets->admits(*worker_.program) && !some_avoid_targets_;
}

void Tile::score_target_by_target(std::uint32_t option) {
  const Sheet& sheet = model_.options[option].sheet;
  Page& page = pages_.candidates;
  std::uint32_t candidate = desk_.first_candidates[option];
  for (const Agent target : table_of(option).agents()) {
    for (std::uint32_t column = 0; column < sheet.sources.size(); ++column) {
      const Source& source = sheet.sources[column];
      if (source.form == Source::Form::result) {
        page.borrow(column, result(source.number));
      } else {
        page.set(column, published(source)(target.index));
      }
    }
    page.work_out(sheet, scoring_.kernels, slots_.size());
    compete(candidate++, page[sheet.results[0]]);
  }
}

void Tile::list_candidates(std::uint32_t option, std::uint32_t row) {
  const Option& of = model_.options[option];
  if (!of.targets) return list(option, row, 0);
  const Recall agent = recall(row);
  std::array<Agent, max_places> avoided;
  auto avoided_end = avoided.begin();
  for (std::uint32_t place = 0; place < model_.layout.place_count; ++place) {
    const Avoided one = agent.avoided(place);
    if (one.bars(option, worker_)) *avoided_end++ = one.target;
  }
  const TargetTable& table = table_of(option);
  const auto consider = [&](std::uint32_t target_row) {
    const Agent target = table.agents()[target_row];
    const bool is_current = agent.running() == option && agent.target() == target;
    if (target.index == index_of(row)) return;
    if (std::find(avoided.begin(), avoided_end, target) != avoided_end && !is_current) return;
    if (!of.claims || agent.has_room(target, worker_)) list(option, row, target_row);
  };
  if (of.within == nothing) {
    for (std::uint32_t target = 0; target < table.agents().size(); ++target) consider(target);
    return;
  }
  // A little wider than asked: the sheet draws the exact line.
  table.each_within(*worker_.world, worker_.world->position(index_of(row)),
                    result(of.within)[row] * 1.001F, consider);
}

void Tile::list(std::uint32_t option, std::uint32_t row, std::uint32_t target_row) {
  pair_rows_[pairs_] = static_cast<std::uint8_t>(row);
  pair_targets_[pairs_] = target_row;
  if (++pairs_ == tile_rows) score_listed(option);
}

void Tile::score_listed(std::uint32_t option) {
  const Option& of = model_.options[option];
  Page& page = pages_.candidates;
  for (std::uint32_t column = 0; column < of.sheet.sources.size(); ++column) {
    const Source& source = of.sheet.sources[column];
    float* const into = page.fill(column);
    if (source.form == Source::Form::result) {
      const Values values = result(source.number);
      for (std::uint32_t pair = 0; pair < pairs_; ++pair) into[pair] = values[pair_rows_[pair]];
    } else {
      const PublishedNumber number = published(source);
      const Agent* const targets = table_of(option).agents().data();
      for (std::uint32_t pair = 0; pair < pairs_; ++pair) {
        into[pair] = number(targets[pair_targets_[pair]].index);
      }
    }
  }
  page.work_out(of.sheet, scoring_.kernels, pairs_);
  const Values products = page[of.sheet.results[0]];
  if (!of.late.empty()) finish_late(option, products);
  for (std::uint32_t pair = 0; of.late.empty() && pair < pairs_; ++pair) {
    const std::uint32_t candidate = desk_.first_candidates[option] + pair_targets_[pair];
    lists_.offer(pair_rows_[pair], boosted(pair_rows_[pair], candidate, products[pair]), candidate);
  }
  pairs_ = 0;
}

void Tile::finish_late(std::uint32_t option, Values products) {
  // The most promising go first, so that most of the others are never finished.
  std::array<std::uint8_t, tile_rows> order;
  auto end = order.begin();
  for (std::uint32_t pair = 0; pair < pairs_; ++pair) {
    if (products[pair] > 0) *end++ = static_cast<std::uint8_t>(pair);
  }
  std::sort(order.begin(), end, [&](std::uint8_t a, std::uint8_t b) {
    return std::tuple(pair_rows_[a], products[b], pair_targets_[a]) <
           std::tuple(pair_rows_[b], products[a], pair_targets_[b]);
  });
  for (const std::uint32_t pair : std::span(order.begin(), end)) {
    const std::uint32_t row = pair_rows_[pair];
    const std::uint32_t candidate = desk_.first_candidates[option] + pair_targets_[pair];
    float product = products[pair];
    for (const LateFactor& factor : model_.options[option].late) {
      const bool alive =
          factor.bounded ? lists_.has_hope(row, boosted(row, candidate, product)) : product > 0;
      product = alive ? late_factor(option, factor.sheet, pair, product) : 0;
    }
    lists_.offer(row, boosted(row, candidate, product), candidate);
  }
}

float Tile::late_factor(std::uint32_t option, const Sheet& sheet, std::uint32_t pair,
                        float product) {
  const std::uint32_t row = pair_rows_[pair];
  const Agent* const target =
      model_.options[option].targets ? &table_of(option).agents()[pair_targets_[pair]] : nullptr;
  const auto read = [&](const Source& source) {
    switch (source.form) {
      case Source::Form::carried: return product;
      case Source::Form::result: return result(source.number)[row];
      case Source::Form::expression: return evaluate(source.expression, row, target);
      default: return published(source)(target->index);
    }
  };
  for (std::uint32_t column = 0; column < sheet.sources.size(); ++column) {
    pages_.late.set(column, read(sheet.sources[column]));
  }
  pages_.late.work_out(sheet, scoring_.kernels, 1);
  return pages_.late[sheet.results[0]][0];
}

}  // namespace wits::utility
