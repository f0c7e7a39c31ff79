#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wits/runtime.hpp"

/// Saving and loading, and moving agents into an edited brain. See docs/saving.md.
namespace wits {

/// The runtime's whole state, as bytes that are the same on every machine. `host_data` is the
/// host's own, which comes back from loading.
Result<std::string> save_runtime(const Runtime& runtime, std::string_view host_data = {});
/// One agent's own and published keys, and all that it runs.
Result<std::string> save_agent(const Runtime& runtime, Agent agent,
                               std::string_view host_data = {});

/// An instruction that was in flight when its agent was saved, and whose result it waits for.
struct Resumed {
  Ticket ticket;
  std::uint32_t action = 0;
  std::string name;
  std::vector<OwnedValue> arguments;  ///< As they evaluate now.
};

struct Loaded {
  std::vector<Resumed> instructions;
  Agent agent;  ///< The new one, from `load_agent`.
  std::string host_data;
};

/// Replaces the runtime's state, and halts nothing. Agents get their handles back, and their brains
/// from `brains` by name. Warnings tell what an edited brain could not take over. After an error
/// the runtime is as it was.
Result<Loaded> load_runtime(Runtime& runtime, std::string_view save, std::span<const Brain> brains);
/// Adds the saved agent to the runtime, under a new handle.
Result<Loaded> load_agent(Runtime& runtime, std::string_view save, const Brain& brain);

/// What the host saved beside a runtime or an agent, for when it needs that before it can load.
Result<std::string_view> host_data_of(std::string_view save);

/// Replaces the file in one move: whatever happens meanwhile, it holds the old save or the new.
Diagnostics write_save(const std::string& path, std::string_view save);
/// The bytes of a file that is a whole, undamaged save of a version that can be loaded.
Result<std::string> read_save(const std::string& path);

struct Replacement {
  Brain earlier;
  Brain edited;
};

/// Moves the agents of each earlier brain into the edited one. They keep their handles, their keys
/// and whatever they run that still exists. The rest is halted, which warnings tell of, and the
/// next step lists the stops. After an error nothing has changed.
Diagnostics reload(Runtime& runtime, std::span<const Replacement> replacements);
inline Diagnostics reload(Runtime& runtime, const Brain& earlier, const Brain& edited) {
  const Replacement one{earlier, edited};
  return reload(runtime, std::span(&one, 1));
}

}  // namespace wits
