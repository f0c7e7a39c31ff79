#pragma once

#include "formats/load/reading.hpp"

namespace wits::xml {

/// The hint of the error for a node that nothing offers, unless it looks like a typo.
inline constexpr const char* unoffered_hint = "register it with Actions";
/// The same for a node with children.
inline constexpr const char* unoffered_control_hint =
    "register it with Actions, as a function that takes Children&";

/// Adds a BehaviorTree.CPP file or a Groot2 project, with all that it includes, to a brain.
void read_xml_brain(std::string_view bytes, const std::string& path, formats::Reading& reading);

/// Gives each tree that is called and not defined a stand-in, with a warning.
void assume_subtrees(BrainBuilder& builder, Diagnostics& problems);

/// Every problem of a file that is read without its host. What the file uses and does not define
/// is looked for in `companions`, and is a warning if it is not there either.
Diagnostics check_xml_brain(const std::string& path, std::span<const std::string> companions,
                            const ReadFile& read = read_file);

}  // namespace wits::xml
