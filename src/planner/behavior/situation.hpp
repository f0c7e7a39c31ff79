#pragma once

#include "planner/behavior/model.hpp"

/// Reads an agent's present state for a model.
namespace wits::planner {

/// It lies in the worker's scratch room.
struct Situation {
  std::span<double> values;
  std::span<Vec3> places;
  std::span<std::uint8_t> allowed;

  [[nodiscard]] Request request(const BrainModel& model) const {
    return {.values = values, .goal = model.goal, .places = places, .allowed = allowed};
  }
};

Situation read_situation(const BrainModel& model, detail::Worker& worker);

/// Works out the costly facts that are due.
void refresh_facts(const BrainModel& model, detail::Worker& worker);

/// Only for a job's turn. Gives the work that it took.
std::uint64_t bind_selectors(const BrainModel& model, detail::Worker& worker);

/// Says what went wrong, in the worker's scratch room.
std::string_view explain_failure(const BrainModel& model, detail::Worker& worker,
                                 const Failure& failure);

}  // namespace wits::planner
