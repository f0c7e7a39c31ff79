#include "utility/scoring.hpp"

#include <cstdlib>

namespace wits::utility {
namespace {

Kernels kernels_by_environment() {
  const char* const setting = std::getenv("WITS_SIMD");
  const bool off = setting != nullptr && std::string_view(setting) == "off";
  return off ? scalar_kernels() : vector_kernels();
}

}  // namespace

Scoring::Scoring(Memory* memory)
    : kernels(kernels_by_environment()),
      tables(memory),
      pages(memory),
      memory_(memory),
      desks_(memory) {}

void Scoring::assign(const Service& /*other*/) {
  for (TargetTable& table : tables) table.forget();
  // After a restore, a desk may belong to another brain.
  for (Vector<Desk>& desks : desks_) {
    for (Desk& desk : desks) desk.first_candidates.clear();
  }
}

void Scoring::begin_step(detail::Engine& /*engine*/) { forget_tables(); }

void Scoring::forget_tables() {
  for (TargetTable& table : tables) table.current = false;
}

std::uint32_t Scoring::table_for(const TargetFilter& filter, const detail::World& world,
                                 const detail::Population& population) {
  auto found = std::ranges::find(tables, filter.identity, &TargetTable::identity);
  if (found == tables.end()) found = tables.emplace(found, filter.identity, memory_);
  if (!found->current) found->refresh(filter, world, population);
  return static_cast<std::uint32_t>(found - tables.begin());
}

void Scoring::make_room(const Model& model, Desk& desk, std::size_t threads) {
  desk.tables.resize(model.options.size());
  desk.first_candidates.resize(model.options.size());
  while (desk.lookaheads.size() < threads) desk.lookaheads.emplace_back(memory_);
  while (pages.size() < threads) pages.emplace_back(memory_);
  for (Lookahead& lookahead : desk.lookaheads) {
    lookahead.together.make_room(tile_rows, model.shortlist);
    lookahead.alone.make_room(1, model.shortlist);
  }
  for (Pages& own : pages) {
    own.agents.make_room(model.sheet);
    for (const Option& option : model.options) {
      own.candidates.make_room(option.sheet);
      for (const LateFactor& factor : option.late) own.late.make_room(factor.sheet);
    }
  }
}

void Scoring::prepare(const Model& model, detail::Engine& engine,
                      const detail::Population& population) {
  const auto at = static_cast<std::size_t>(&population - engine.world.populations.data());
  while (desks_.size() <= at) desks_.emplace_back(memory_);
  while (desks_[at].size() <= model.number) desks_[at].emplace_back(memory_);
  Desk& desk = desks_[at][model.number];
  if (desk.first_candidates.empty()) make_room(model, desk, engine.workers.size() + 1);
  std::size_t candidates = 0;
  for (std::size_t i = 0; i < model.options.size(); ++i) {
    const std::optional<TargetFilter>& filter = model.options[i].targets;
    desk.first_candidates[i] = static_cast<std::uint32_t>(candidates);
    if (filter) desk.tables[i] = table_for(*filter, engine.world, population);
    candidates += filter ? tables[desk.tables[i]].agents().size() : 1;
  }
}

}  // namespace wits::utility
