#pragma once

#include "runtime/program.hpp"

namespace wits::detail {

/// The most bytes of keys and node state for one agent, not counting texts and collections.
inline constexpr std::uint32_t max_record_bytes = 1U << 20;

/// Lays out a program's keys, and whatever else an agent keeps from run to run.
class KeyTable {
 public:
  KeyTable(Program& program, Diagnostics& diagnostics);

  /// A key may be declared again with the same type and scope, which changes its initial value
  /// if one is given. Gives `no_key` after an error.
  std::uint32_t declare(KeyInfo key);
  std::uint32_t declare(std::string name, Type type, const Location& where, bool internal = false) {
    return declare({std::move(name), type, Scope::agent, {}, where, internal});
  }
  /// Declares `position` and `facing`.
  void embody(const Location& where);

  /// Call once the brain's and its faculties' keys are declared, before anything reads their bits.
  /// Where keys must share bits, those of one kind do, so that a key that changes all the time, or
  /// for everybody, wakes nobody who waits on a quiet one.
  void share_out_bits();

  /// Room in every agent's record, zero unless `initial` is given. Gives its offset.
  std::uint32_t reserve(std::uint32_t size, std::uint32_t alignment,
                        std::span<const std::byte> initial = {});
  /// The same for room that holds no position of a child or the like: see Lasting::label.
  std::uint32_t reserve_as(std::string label, std::uint32_t size, std::uint32_t alignment);
  /// Room for the state of nodes, or for anything else that no edited brain inherits.
  std::uint32_t reserve_state(std::uint32_t size, std::uint32_t alignment);
  /// Writes the initial values, once all keys are known.
  void finish();

  [[nodiscard]] std::vector<std::string_view> names() const;

  std::uint32_t owner = no_node;  ///< The node that is being compiled.

 private:
  std::uint32_t redeclare(std::uint32_t key, KeyInfo again);
  bool place(const KeyInfo& key, KeySlot& slot);
  void give_bit(std::uint32_t key, std::uint32_t bit);
  std::uint32_t take_quiet_bit();

  Program& program_;
  Diagnostics& diagnostics_;
  /// Later keys take the bits from `next_bit_` on, and then go round from `first_quiet_bit_`.
  std::uint32_t first_quiet_bit_ = 0;
  std::uint32_t next_bit_ = 0;
  std::uint32_t alignment_ = alignof(RecordHeader);
};

}  // namespace wits::detail
