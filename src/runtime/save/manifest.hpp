#pragma once

#include "runtime/program.hpp"

namespace wits::detail {

/// What a save says of a brain: the name and the place of everything in its agents' records. With
/// it they can be moved into an edited brain, when the earlier one is no longer at hand.
struct Manifest {
  struct Key {
    std::string name;
    Type type;
    Scope scope = Scope::agent;
    std::uint32_t offset = 0;
    OwnedValue initial;  ///< Of a published key.
  };
  struct Node {
    std::string kind;
    std::string target;
    std::string name;
    std::uint32_t parent = no_node;
    NodeMarks marks;
  };

  std::string name;
  /// Of all that the brain was built from. Comments and line numbers are no part of that.
  std::uint64_t description_hash = 0;
  std::uint32_t record_size = 0;
  std::uint32_t state_offset = 0;
  std::uint32_t routine_count = 0;
  std::vector<Key> keys;
  std::vector<Node> nodes;
  std::shared_ptr<const Anatomy> anatomy;  ///< One that was read has no behaviours.
  std::vector<Lasting> lasting;
  std::vector<std::string> services;
};

Manifest manifest_of(const Program& program);
/// Agents of brains with equal bytes have the same records.
std::string bytes_of(const Manifest& manifest);
/// Nothing if it makes no sense. All its places lie within the record.
std::optional<Manifest> read_manifest(std::string_view bytes);

}  // namespace wits::detail
