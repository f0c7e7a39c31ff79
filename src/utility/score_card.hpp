#pragma once

#include "runtime/why/witness.hpp"
#include "utility/breakdown.hpp"
#include "utility/recall.hpp"

namespace wits::utility {

/// Scores one option for the worker's agent, with all that goes into it. It leaves no trace.
class ScoreCard {
 public:
  ScoreCard(const Model& model, detail::Worker& worker, std::uint32_t option);

  /// The best few targets, or one row for an option that has none. `chosen` is among them.
  std::vector<OptionScore> rows(std::optional<Agent> chosen);

  float rank = 0;
  float urgency = 0;  ///< Of its bucket, with inertia.

 private:
  /// The targets that were left out, by cause.
  struct Lacking {
    std::uint32_t far = 0;
    std::uint32_t avoided = 0;
    std::uint32_t full = 0;
  };

  [[nodiscard]] float result(std::size_t number, std::size_t row = 0) const {
    return page_[entry_.sheet.results[number]][row];
  }
  [[nodiscard]] float read(const Source& source, Agent target) const;
  void work_out(Agent target, std::size_t samples = 1);
  [[nodiscard]] bool is_favoured(Agent target) const;
  std::vector<std::pair<float, Agent>> candidates(Lacking& lacking);
  OptionScore row(Agent target, bool lacks_target);
  void add_terms(OptionScore& score) const;

  const Model& model_;
  detail::Worker& worker_;
  std::uint32_t number_;
  const Option& option_;
  const Breakdown::Entry& entry_;
  Recall agent_;
  Page page_{std::pmr::new_delete_resource()};
  Kernels kernels_ = scalar_kernels();
};

}  // namespace wits::utility
