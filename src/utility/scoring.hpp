#pragma once

#include "runtime/engine.hpp"
#include "utility/shortlists.hpp"

namespace wits::utility {

/// What one thread has scored for one utility behaviour. The first agent of a block that needs a
/// decision has the next ones scored with it, which take their results when their ticks come.
struct alignas(128) Lookahead {
  explicit Lookahead(Memory* memory) : together(memory), alone(memory) {}

  std::span<const std::uint16_t> awake;  ///< Those of the block that is being ticked.
  std::uint32_t count = 0;
  std::uint32_t next = 0;  ///< The first of `slots` whose tick is still to come.
  std::uint32_t taken = 0;
  /// How many to score next time. It shrinks while results go unused.
  std::uint32_t reach = tile_rows;
  std::array<std::uint16_t, tile_rows> slots{};
  std::array<Choice, tile_rows> best{};
  Shortlists together;
  Shortlists alone;
};

/// One utility behaviour in one runtime.
struct Desk {
  explicit Desk(Memory* memory) : tables(memory), first_candidates(memory), lookaheads(memory) {}

  Vector<std::uint32_t> tables;  ///< For each option with targets, a position in Scoring::tables.
  /// For each option, the number of its first candidate; the others follow by row.
  Vector<std::uint32_t> first_candidates;
  Vector<Lookahead> lookaheads;  ///< For each worker, then the host's.
};

/// A thread's room for working out sheets.
struct alignas(128) Pages {
  explicit Pages(Memory* memory) : agents(memory), candidates(memory), late(memory) {}

  Page agents, candidates, late;
};

/// The room and the tables for scoring. Nothing in here outlasts a step but its capacity.
class Scoring final : public detail::Service {
 public:
  static constexpr std::string_view name = "scoring";

  /// It takes the scalar kernels if the environment has WITS_SIMD=off.
  explicit Scoring(Memory* memory);

  void assign(const Service& other) override;
  void hash(Hasher& /*hasher*/) const override {}
  void begin_step(detail::Engine& engine) override;

  /// From one thread, before any agent of the population decides.
  void prepare(const Model& model, detail::Engine& engine, const detail::Population& population);
  /// For a change between steps.
  void forget_tables();

  Desk& desk(const Model& model, const detail::Worker& worker) {
    return desks_[worker.block->population][model.number];
  }
  static std::size_t thread_of(const detail::Worker& worker) {
    const auto& workers = worker.engine->workers;
    return &worker == &worker.engine->host ? workers.size() : &worker - workers.data();
  }

  const Kernels kernels;
  Vector<TargetTable> tables;
  Vector<Pages> pages;  ///< By thread.

 private:
  std::uint32_t table_for(const TargetFilter& filter, const detail::World& world,
                          const detail::Population& population);
  void make_room(const Model& model, Desk& desk, std::size_t threads);

  Memory* memory_;
  Vector<Vector<Desk>> desks_;  ///< By population, then by Model::number.
};

}  // namespace wits::utility
