#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wits/builder.hpp"

namespace wits::cli {

/// All the files of one `wits check`, among which a checker looks for declarations.
using CheckedFiles = std::span<const std::string>;

/// Whether the path ends in `suffix`, which is in lower case, in any letter case.
bool has_suffix(std::string_view path, std::string_view suffix);

/// The scene whose actions and keys a brain file sees: one given with it, or else one beside it.
std::optional<std::string> scene_for(const std::string& path, CheckedFiles together);

/// What the scene beside a brain file gives it; nothing if there is none.
Result<BrainBuilder> offer_beside(const std::string& brain_path);
/// An XML tree brings its own node model, which a scene's actions must not replace.
Result<BrainBuilder> offer_unless_xml(const std::string& brain_path);

/// The brains of a scene, or else the one brain of a file.
Result<std::vector<Brain>> load_brains(const std::string& path, CheckedFiles together);

// Each checker gives every problem of one file. The table in check.cpp picks among them.
Diagnostics check_pddl(const std::string& path, CheckedFiles together);
Diagnostics check_rules(const std::string& path, CheckedFiles together);
Diagnostics check_sparql(const std::string& path, CheckedFiles together);
Diagnostics check_rdf_data(const std::string& path, CheckedFiles together);
Diagnostics check_scenario(const std::string& path, CheckedFiles together);

Diagnostics check_xml(const std::string& path, CheckedFiles together);

/// A scene, or else a brain.
Diagnostics check_yaml(const std::string& path, CheckedFiles together);

}  // namespace wits::cli
