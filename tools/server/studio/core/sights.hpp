#pragma once

// What the API tells of one tick, in the forms of openapi.yaml.

#include "backdrop.hpp"

namespace wits::studio {

inline constexpr std::uint32_t max_influence_side = 256;
inline constexpr std::size_t max_answer_bytes = std::size_t{4} << 20;

/// Finds the action that an agent is seen to do.
class Doings {
 public:
  static constexpr std::uint16_t nothing = 65535;

  Doings(const Backdrop& backdrop, const Runtime& runtime);

  /// A place in `looks`. The agent must live.
  std::uint16_t of(Agent agent);

  const std::vector<ActionLook> looks;

 private:
  const Runtime& runtime_;
  /// By population and node; each list is made when it is first needed.
  std::vector<std::vector<std::uint16_t>> places_;
  std::vector<std::uint32_t> room_;
};

std::string frame_of(const Backdrop& backdrop, const Runtime& runtime);
Json values_of(const Backdrop& backdrop, const Runtime& runtime);
/// It has no cells unless the map was built by then.
std::string influence_of(const Runtime& runtime, std::string_view name);
Json find_agents(const Runtime& runtime, const std::string& where);
Json query_beliefs(Runtime& runtime, Agent agent, const std::string& query);

}  // namespace wits::studio
