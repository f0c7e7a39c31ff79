#pragma once

// What depends on the optional parts. The folders `formats` and `tools` define these, with the
// exported functions that need those parts. In a build that lacks one, `without` stands in.

#include "capi/objects.hpp"
#include "wits/why.hpp"

namespace wits::capi {

bool has_formats();
Diagnostics read_brain_file(const std::string& path, BrainBuilder& builder, const ReadFile& read);
Diagnostics in_reading_order(const Diagnostics& problems);
std::vector<const detail::NodeKind*> built_kinds();

bool has_tools();
std::string json_text(const Explanation& explanation);

/// The explanation as an answer.
wits_text answer_why(Instance& wits, Result<Explanation> explanation, wits_format format);

}  // namespace wits::capi
