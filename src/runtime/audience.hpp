#pragma once

#include "memory/spatial_index.hpp"
#include "runtime/command.hpp"
#include "runtime/world.hpp"

namespace wits::detail {

/// Puts a message into an agent's mailbox.
Error deliver(World& world, Agent to, Symbol event, const Value& value, Agent from, Arena& arena);

/// Delivers broadcasts. The listeners of an event are indexed at most once for each commit, so
/// that many local broadcasts do not each visit every agent.
class Audiences {
 public:
  explicit Audiences(Memory* memory) : known_(memory) {}

  /// Call when agents may have moved or changed group.
  void forget() {
    for (Audience& audience : known_) audience.current = false;
  }
  /// The first error that a listener gave; the others still get the message.
  Error broadcast(World& world, const Command& command, Arena& arena);

 private:
  struct Audience {
    Symbol event;
    Symbol group_kind;  ///< Empty for the index by place.
    bool current;
    SpatialIndex places;
    Vector<std::uint64_t> members;  ///< Group number and agent index, sorted.
  };

  const Audience& audience(const World& world, const Command& command);

  Vector<Audience> known_;
};

}  // namespace wits::detail
