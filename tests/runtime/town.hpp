#pragma once

#include "runtime/yaml_rig.hpp"

namespace wits::test {

/// Several blocks of agents that use all that reaches beyond one agent: shared keys, messages,
/// noises, senses, instructions and, unless it is `settled`, spawning and despawning.
class Town : public YamlRig {
 public:
  explicit Town(RuntimeOptions options, bool settled = false);

  /// Steps as a host would. It gives a hash of the state and of all that the steps put out.
  /// What the host does depends only on the runtime's state and on `open`.
  std::uint64_t play(int steps, bool hashed = true);

  std::vector<Agent> founders;
  std::vector<Ticket> open;  ///< Completed before the next step.
  std::size_t instructions = 0;
  std::size_t births = 0;
  std::size_t deaths = 0;
};

}  // namespace wits::test
