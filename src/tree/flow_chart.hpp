#pragma once

// Sequences, selectors, guards and inverters that nest in each other compile to one flat chart.
// Whatever else stands in them is a *leaf*. Each leaf knows which leaf follows its success and its
// failure, so a tick goes straight to the running leaf and never walks the tree.

#include <array>
#include <utility>
#include <vector>

#include "wits/detail/frame.hpp"

namespace wits::tree {

struct FlowChart {
  /// Deeper nodes begin a chart of their own.
  static constexpr std::uint32_t max_levels = 11;
  static constexpr std::uint32_t no_branch = ~0U;

  // What a tick has met so far is a word of *marks*: a bit for each level at which some child was
  // not pure, then flags of the flow's own, then a bit for each level at which all were skipped.
  static constexpr std::uint32_t impure_marks = (1U << max_levels) - 1;
  static constexpr int skipped_shift = 32 - max_levels;
  static constexpr std::uint32_t skipped_mark(std::uint32_t level) {
    return 1U << level << skipped_shift;
  }
  /// The marks that concern the levels above `level`, and the flags.
  static constexpr std::uint32_t marks_above(std::uint32_t level) {
    return (skipped_mark(level) - 1) & ~(impure_marks >> level << level);
  }

  /// Where a result leads: to the next child of some branch, or out of the chart.
  struct Edge {
    /// A leaf; or past the last one, the number of leaves plus the chart's Status.
    std::uint32_t next = 0;
    std::uint32_t level_bit = 0;     ///< 1 << the level of that branch.
    std::uint32_t kept_marks = 0;    ///< Those above that level.
    std::uint32_t top_position = 0;  ///< The top branch's child that it starts in.
  };

  /// A place among a branch's children.
  struct Place {
    std::uint32_t branch = no_branch;
    std::uint32_t position = 0;
  };

  /// The leaves of one child of a branch.
  struct Part {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t reads = 0;
    std::uint32_t reads_before = 0;  ///< Of the children before it.
  };

  struct Rules {
    Status go_on = Status::success;  ///< The result after which the next child is ticked.
    bool reactive = false;           ///< It starts at its first child on every tick.
    bool guard = false;              ///< Its first child is a condition that is no node.
    Status on_success = Status::success;
    Status on_failure = Status::failure;

    [[nodiscard]] Status result_for(Status status) const {
      return status == Status::success   ? on_success
             : status == Status::failure ? on_failure
                                         : status;
    }
  };

  /// A node that the chart stands for.
  struct Branch {
    Rules rules;
    Place place;
    std::uint32_t level = 0;
    std::uint32_t node = 0;  ///< In Brain::nodes.
    std::vector<Part> parts;
    std::array<Edge, 2> after{};  ///< Its own success and failure.
  };

  /// The children of a reactive branch that come before some leaf. While that leaf runs, they must
  /// keep their results.
  struct Guards {
    std::uint32_t first = 0;  ///< Their leaves.
    std::uint32_t end = 0;
    std::uint32_t kept_marks = 0;    ///< Those above the branch's level.
    std::uint32_t deeper_skips = 0;  ///< The marks for skips below it.
    std::uint32_t level = 0;
    const Part* parts = nullptr;
  };

  struct Leaf {
    detail::Child child;
    std::uint32_t call_site = 0;
    std::uint32_t guard_reads = 0;  ///< The keys of all its guards, and their levels.
    std::uint32_t guard_levels = 0;
    std::array<Edge, 2> after{};
    std::vector<Guards> guards;  ///< From the top down.
    Place place;
  };

  /// Works out the edges and guards, once the branches and leaves are in place.
  void link();
  /// Where it leads when the child at `place` gives success or failure.
  [[nodiscard]] Edge edge_from(Place place, Status status) const;
  /// The same for a skipped child, with the mark to set if its branch has seen only skips.
  [[nodiscard]] std::pair<Edge, std::uint32_t> edge_when_skipped(Place place,
                                                                 std::uint32_t marks) const;
  /// Whether the child at `place`, being skipped, leaves its branch with nothing but skips.
  [[nodiscard]] bool only_skips(Place place, std::uint32_t marks) const {
    const Branch& branch = branches[place.branch];
    return place.position == 0 || branch.rules.guard || (marks & skipped_mark(branch.level)) != 0;
  }

  std::vector<Branch> branches;  ///< A parent comes before its children.
  std::vector<Leaf> leaves;
};

}  // namespace wits::tree
