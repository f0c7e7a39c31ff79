#pragma once

#include "runtime/save/archive.hpp"
#include "wits/builder.hpp"

namespace wits::detail {

enum class Places : std::uint8_t { left_out, included };

/// Writes all that a brain was built from, but for the host's code. Recordings read it back.
void write_description(ArchiveWriter& out, const BrainBuilder& builder, Places places);

/// A kind's name and its first parameter's, since parts of two techniques may share a name.
std::string described_name(const NodeKind& kind);

/// Bits of a definition's flags in a description.
enum DefinitionFlag : std::uint8_t {
  flag_typed,
  flag_can_run,
  flag_keeps_state,
  flag_pure,
  flag_prerequisite,
  flag_on_end,
  flag_on_halt,
  flag_on_load,
};

}  // namespace wits::detail
