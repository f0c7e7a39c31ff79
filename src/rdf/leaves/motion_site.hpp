#pragma once

// Motions. Each is carried out by an ordinary node: the body that the brain gives its type, or else
// the host's action `motion`.

#include "rdf/beliefs/access.hpp"

namespace wits::beliefs {

inline constexpr std::string_view motion_action = "motion";

/// A faculty. Node::target is the type, the child its body, and each argument a property's type.
const detail::NodeKind& motion_kind();

/// A motion whose texts lie elsewhere.
struct MotionView {
  std::string_view id;  ///< Left empty, it is a new UUID.
  std::string_view type;
  std::span<const Value> properties;  ///< Names and values in turn, as texts.
  std::string_view graph;
};

/// What a graph says in MOSIM's words: `mosim:mmu`, `mosim:mmuProperty`, `mosim:instructionID`.
MotionView motion_in(const Access& access, const rdf::Store& graph);

/// A place in a brain that runs one motion at a time for each agent.
class MotionSite {
 public:
  /// Adds its bytes to the node's layout, as one part. `type` is that of all its motions, or empty.
  MotionSite(detail::Compiler& compiler, std::string_view type, detail::StateLayout& layout);

  /// Then call `tick` in this tick and each later one. False after a fault.
  bool start(const Access& access, MotionView motion) const;
  /// `state` is the node's. Once it ends, the desk's `graph` holds what came with the result, and
  /// the motion's ID can be read until `forget` is called.
  Status tick(const Access& access, std::byte* state) const;
  void halt(detail::Worker& worker, std::byte* state) const;
  [[nodiscard]] std::string_view id(const detail::Worker& worker) const;
  void forget(detail::Worker& worker) const;

 private:
  detail::Spot spot_;
  std::uint32_t key_;  ///< A list of texts: the ID, the type, the graph, then the properties.
  detail::Child carrier_;
};

}  // namespace wits::beliefs
