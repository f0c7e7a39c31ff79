#pragma once

#include <set>

#include "wits/load.hpp"

namespace wits::xml {
struct Project;
}

namespace wits::formats {

inline constexpr std::size_t max_include_depth = 32;

/// One brain being read from a file and from those that it includes.
struct Reading {
  BrainBuilder& builder;
  const ReadFile& read;
  Diagnostics& problems;
  /// A name that nothing declares is taken for an action of the host, with a warning. That suits a
  /// tool that converts or draws a brain and does not run it.
  bool assume_actions = false;

  std::vector<std::string> open;  ///< The chain of includes that leads to the present file.
  std::set<std::string> seen;
  xml::Project* project = nullptr;  ///< Gathers the files that an XML file includes.
  /// If set, is given each node that an XML model describes and that it lacks.
  Actions* modelled = nullptr;
};

/// Reads a file in the format that its extension names, unless it was read before. `asked` is
/// where another file includes it, if one does.
void read_brain_file(const std::string& path, Reading& reading, const Location& asked = {});

/// Declares an action that the host does not offer: an instruction, or a fault if it has children.
void declare_absent_action(Actions& actions, const std::string& name,
                           std::vector<Parameter> parameters, std::uint32_t min_children,
                           std::uint32_t max_children);

/// Whether it is plain which behaviour agents run, if they run any.
bool has_clear_root(const BrainBuilder& builder);
/// Lets a file be checked that others may include: it needs no root, and under BehaviorTree.CPP's
/// rules a subtree that is defined elsewhere is only a warning.
void allow_library(BrainBuilder& builder, Diagnostics& problems);

/// A path as `file` writes it, relative to its own folder.
std::string path_beside(std::string_view file, std::string path);
/// In lower case, with its dot.
std::string extension_of(std::string_view path);
/// Sorted by line within each file, for problems that several passes found.
Diagnostics in_reading_order(const Diagnostics& problems);

}  // namespace wits::formats
