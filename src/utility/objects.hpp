#pragma once

// An object is an embodied agent that publishes what it offers.

#include "runtime/compiler.hpp"

namespace wits::utility {

/// The tag of every brain that advertises.
inline constexpr Symbol object_tag{"#object"};

/// The published keys of objects, declared in the brain if need be; `no_key` after an error.
struct ObjectKeys {
  ObjectKeys(detail::Compiler& compiler, const Location& where);
  [[nodiscard]] bool complete() const {
    return std::max({price, capacity, users}) != detail::no_key;
  }

  std::uint32_t price, duration, capacity, users;
};
std::uint32_t declare_gain(detail::Compiler& compiler, std::string_view motive,
                           const Location& where);

/// Counts an object's users. An agent's record says which object it holds, and only this writes
/// there, so a claim is released once whatever order halts and despawns come in.
class Claims final : public detail::Service {
 public:
  static constexpr std::string_view name = "claims";
  /// Of the room in a record that notes the claimed object.
  static constexpr const char* held_label = "held";

  struct Request {
    Agent object;                   ///< Null only releases.
    std::uint32_t held;             ///< Where in the record the claimed object is noted.
    std::uint32_t users, capacity;  ///< Positions in Program::shared_keys.
  };

  explicit Claims(Memory* /*memory*/) {}
  void assign(const Service& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  /// After an edit of a brain, it counts the users afresh.
  void load(detail::ArchiveReader& in, const detail::Loading& loading) override;
  void load_agent(detail::ArchiveReader& in, detail::Engine& engine, Agent agent) override;
  void commit(detail::Engine& engine, Agent from, std::span<const std::byte> posted) override;

  /// Releases what the agent holds, then claims the object if that has room.
  static void settle(detail::Engine& engine, Agent from, const Request& request);
};

}  // namespace wits::utility
