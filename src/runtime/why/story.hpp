#pragma once

#include "runtime/why/evidence.hpp"

namespace wits::detail {

/// Puts evidence into a designer's words.
class Story {
 public:
  explicit Story(const Evidence& evidence);

  // story.cpp
  void tell_why();
  // obstacles.cpp
  /// False, with a diagnostic, if the brain has nothing of this name.
  bool tell_why_not(std::string_view name, Diagnostics& problems);

  Explanation explanation;
  /// The running nodes in it whose beginning was not seen.
  std::vector<std::uint32_t> undated;

 private:
  static constexpr std::uint32_t none = NodeInfo::no_parent;

  /// How a node picks among its children.
  enum class Order : std::uint8_t { other, alternatives, steps, own };

  // story.cpp
  [[nodiscard]] Order order_of(std::uint32_t node) const;
  /// Whether only parts, such as a set of actions, lie between it and a plan node.
  [[nodiscard]] bool is_in_plan_set(std::uint32_t node) const;
  /// What a branch comes to: the first behaviour or action that it names.
  [[nodiscard]] std::string gist(std::uint32_t node) const;
  [[nodiscard]] std::vector<std::uint32_t> running_children(std::uint32_t node) const;
  /// `since tick 12`, or as much of that as is known, after a comma.
  std::string since_text(std::uint32_t node);
  Reason& add(std::uint32_t depth, std::uint32_t node, std::string topic, std::string text);
  /// Of a table of scores, it keeps the terms of the chosen option and of `option`.
  Reason& add(std::uint32_t depth, Reason reason, std::uint32_t option = none);
  void tell_branch(std::uint32_t node, std::uint32_t depth);
  void tell_step(std::uint32_t node, std::uint32_t depth);
  /// What the node told in its latest run, and what it tells now on other topics if it runs.
  void tell_grounds(std::uint32_t node, std::uint32_t depth, std::uint32_t option = none);
  void tell_passed_children(std::uint32_t node, std::uint32_t depth);
  void tell_failure(std::uint32_t node, std::uint32_t depth, const std::string& lead);
  [[nodiscard]] std::uint32_t culprit(std::uint32_t node) const;
  /// What would stop the node at once if it were tried now; null if nothing is known to.
  [[nodiscard]] const Reason* objection_now(std::uint32_t node) const;
  void tell_experts();

  // obstacles.cpp
  [[nodiscard]] std::vector<std::uint32_t> find_named(std::string_view name) const;
  [[nodiscard]] std::uint32_t running_as(std::uint32_t node, std::string_view name) const;
  /// From the top down.
  [[nodiscard]] std::vector<std::uint32_t> path_to(std::uint32_t node) const;
  /// How far along a path the agent got.
  [[nodiscard]] std::size_t reach(std::span<const std::uint32_t> path) const;
  /// These give the obstacle in a few words.
  std::string tell_obstacle(std::uint32_t wanted, std::string_view step);
  [[nodiscard]] bool took_part(std::uint32_t child, std::uint32_t parent) const;
  /// The path begins at the node that chose otherwise.
  std::string tell_choice(std::span<const std::uint32_t> path);
  std::string tell_rival(std::uint32_t parent, std::uint32_t child);
  std::string tell_lost_option(std::uint32_t utility, std::uint32_t option);
  std::string tell_other_state(std::uint32_t machine, std::uint32_t state);
  std::string tell_unplanned(std::uint32_t plan, std::string_view step);
  std::string tell_idle_expert(std::uint32_t expert);
  std::string tell_end(std::uint32_t node);

  const Evidence& seen_;
  std::optional<std::uint64_t> last_since_;
};

}  // namespace wits::detail
