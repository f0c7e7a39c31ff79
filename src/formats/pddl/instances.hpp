#pragma once

#include <unordered_set>

#include "formats/pddl/ground_atom.hpp"

namespace wits::pddl {

inline constexpr std::size_t max_ground_actions = 1'000'000;
inline constexpr std::uint64_t max_grounding_steps = 200'000'000;

/// The bindings of the schemas that could ever apply, if no atom were ever deleted.
struct Instances {
  struct Instance {
    std::uint32_t schema;
    std::uint32_t first_object;
  };

  std::vector<Instance> actions;
  std::vector<std::uint32_t> objects;
  std::unordered_set<GroundAtom> reached;
};

/// What is known about a relation's atoms before the search.
enum class Knowledge : std::uint8_t {
  fixed,    ///< They are as the problem says, for good.
  initial,  ///< They start as the problem says.
  unknown,
};

/// `knowledge` has an entry for each relation. Fails past the limits above.
Result<Instances> find_instances(const Model& model, std::span<const Knowledge> knowledge);

}  // namespace wits::pddl
