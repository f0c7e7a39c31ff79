#pragma once

// The JSON forms of explanations and profiles, which the command and Studio's server share.
// docs/why.md describes them. Dump them with `error_handler_t::replace`: a brain's texts may hold
// any bytes.

#include <nlohmann/json_fwd.hpp>

#include "wits/profile.hpp"
#include "wits/why.hpp"

namespace wits::insight {

using Json = nlohmann::ordered_json;

Json json_of(const Explanation& explanation);
/// `brain` is the agent's.
Json json_of(const Mind& mind, const Brain& brain);
Json json_of(std::span<const PlanFailure> failures);
/// Without its spans.
Json json_of(const Profile& profile);

/// The spans in Chrome's trace format, which Perfetto opens.
std::string chrome_trace(const Profile& profile);

}  // namespace wits::insight
