#pragma once

#include "planner/search/request.hpp"
#include "runtime/service.hpp"

namespace wits::planner {

/// What a search came to.
struct Finding {
  explicit Finding(Memory* memory) : steps(memory) {}

  Vector<Step> steps;
  double cost = 0;
  Failure failure;
  std::uint64_t work = 0;  ///< After its start.
};

/// The results of recent searches. It is no part of a runtime's state: a job that finds its result
/// here is still charged the search's work, so nothing but time depends on it. When full, it starts
/// afresh.
class PlanCache final : public detail::Service {
 public:
  static constexpr std::string_view name = "plan_cache";

  explicit PlanCache(Memory* memory) : words_(memory), slots_(memory) {}

  /// A restored runtime may have let go of the domains that the entries belong to.
  void assign(const Service& /*other*/) override { clear(); }
  void hash(Hasher& /*hasher*/) const override {}

  /// `hash` is that of `key`.
  bool find(const Domain& domain, std::uint64_t hash, std::span<const std::uint64_t> key,
            Finding& into) const;
  void add(const Domain& domain, std::uint64_t hash, std::span<const std::uint64_t> key,
           const Finding& finding);

 private:
  void clear();

  /// Each entry is a header, its key and its steps.
  Vector<std::uint64_t> words_;
  Vector<std::uint32_t> slots_;  ///< 1 + where an entry begins.
};

}  // namespace wits::planner
