#pragma once

// Calling the host's callbacks.

#include "capi/objects.hpp"
#include "wits/plans.hpp"

namespace wits::capi {

/// What the calls of one registered action share.
struct HostAction {
  Instance* wits = nullptr;
  std::string name;
  std::vector<Parameter> parameters;
  wits_action_desc desc{};  ///< For its functions and numbers; its pointers to data are stale.
};

Status call_body(const HostAction& action, detail::Call& call) noexcept;
Readiness call_prerequisite(const HostAction& action, detail::Call& call) noexcept;
void call_hook(const HostAction& action, wits_hook_fn hook, detail::Call& call) noexcept;
Value call_function(const HostAction& action, detail::Call& call) noexcept;
Status call_reasoner(const HostAction& action, Context& context, Plan& plan) noexcept;

}  // namespace wits::capi
