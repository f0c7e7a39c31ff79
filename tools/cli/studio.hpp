#pragma once

#include "command.hpp"
#include "server/studio/scene/shows.hpp"
#include "showing.hpp"

namespace wits::cli {

struct StudioRequest {
  [[nodiscard]] bool lacks_studio() const { return !is_wanted && (no_open || port || paused); }

  bool is_wanted = false;
  bool no_open = false;
  std::optional<std::uint64_t> port;
  bool paused = false;
};

Option no_open_option(StudioRequest& request);
Option port_option(StudioRequest& request);

/// Starts serving, prints the address, and opens it. With `json`, standard output is left for the
/// run's result, and the address goes to standard error.
Result<std::unique_ptr<studio::SceneShow>> open_studio(Showing& showing,
                                                       const StudioRequest& request,
                                                       const Diagnostics& warnings,
                                                       bool may_restart, bool json);

}  // namespace wits::cli
