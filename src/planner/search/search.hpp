#pragma once

#include "planner/search/backward.hpp"
#include "planner/search/forward.hpp"

namespace wits::planner {

enum class SearchStatus : std::uint8_t { idle, searching, solved, unsolvable, limit, error };

/// A search for a cheapest plan that can be run in slices, copied and reused. Its result depends on
/// the request alone, not on the slices. It keeps its buffers, so it allocates only when a request
/// needs more room than any before it.
class Search : Buffered {
 public:
  static constexpr std::uint64_t all_work = ~std::uint64_t{0};

  explicit Search(std::pmr::memory_resource* resource = std::pmr::get_default_resource())
      : Buffered(resource) {}
  /// The copy uses the same memory resource; assignment keeps the target's own.
  Search(const Search& other) : Search(other.plan_.get_allocator().resource()) { *this = other; }
  Search(Search&&) = default;
  Search& operator=(const Search&) = default;
  Search& operator=(Search&&) = default;
  ~Search() = default;

  /// Drops any earlier search, prunes the domain for this request and asks its context. The time
  /// grows with the part of the domain that can help. The domain must outlive the search.
  SearchStatus start(const Domain& domain, const Request& request);
  /// Searches until `work` more is done, or a little over: a state is never left half expanded.
  /// A new search advanced to the `work()` of another of the same request is that search again.
  SearchStatus advance(std::uint64_t work = all_work);
  void cancel();

  [[nodiscard]] SearchStatus status() const { return status_; }
  /// Empty unless solved.
  [[nodiscard]] std::span<const Step> plan() const { return plan_; }
  [[nodiscard]] double cost() const { return cost_; }
  /// Set when the status is `unsolvable`, `limit` or `error`.
  [[nodiscard]] const Failure& failure() const { return failure_; }
  /// Includes the work of `start`.
  [[nodiscard]] std::uint64_t work() const { return effort_.work; }
  [[nodiscard]] std::uint64_t expanded() const { return effort_.expanded; }

  /// Writes a key for a plan cache and returns its hash; call it when `start` gave `searching`.
  /// Requests in one domain with equal keys have equal plans, costs and failures. The key holds the
  /// context's answers and leaves out most of what pruning did.
  std::uint64_t write_key(Buffer<std::uint64_t>& key) const;

 private:
  /// A search begins with an engine that is quick to set up, and moves to the guided one if the
  /// task turns out to be hard.
  enum class Engine : std::uint8_t { unstarted, backward, blind, guided };

  Progress step();
  void conclude(Progress progress);
  SearchStatus fail(const Failure& failure);

  SearchStatus status_ = SearchStatus::idle;
  Engine engine_ = Engine::unstarted;
  Limits limits_;
  Effort effort_;
  std::uint64_t start_work_ = 0;
  Failure failure_;
  double cost_ = 0;
  Buffer<Step> plan_{memory};
  Buffer<std::uint32_t> path_{memory};
  Pruner pruner_{memory};
  Task task_{memory};
  Frontier frontier_{memory};
  Backward backward_{memory};
  Forward forward_{memory};
};

}  // namespace wits::planner
