#pragma once

#include "capi/objects.hpp"

namespace wits::capi {

// One key of one agent, for which they tell each error apart.
wits_error get_of_agent(const Runtime& runtime, Agent agent, const FoundKey& key, Value& value);
wits_error set_of_agent(Runtime& runtime, Agent agent, const FoundKey& key,
                        const wits_value& value);

/// The key, or a refusal.
FoundKey checked(const Instance& wits, const wits_key& key);
/// What to tell a host that asked for a key as `kind`, which it does not hold.
std::string mismatch(const FoundKey& key, Kind kind);

}  // namespace wits::capi
