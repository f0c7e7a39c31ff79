#pragma once

#include <functional>
#include <map>

#include "runtime/save/node_match.hpp"
#include "runtime/save/saved_agent.hpp"

namespace wits::detail {

/// Moves saved agents into a brain that may differ from the one that they had.
class Migration {
 public:
  /// A running node that could not be carried, and where it lies in the earlier record.
  struct Dropped {
    const Anatomy* anatomy;
    std::uint32_t place;
  };
  /// See Carry::keep_ticket.
  using KeepTicket = std::function<std::optional<std::uint32_t>(std::uint32_t)>;

  /// Both must outlive it.
  Migration(const Manifest& earlier, const Program& program);
  Migration(const Migration&) = delete;

  /// Into an agent that was just made. False if the saved one makes no sense.
  bool move(const SavedAgent& agent, Block& block, std::uint32_t slot, const KeepTicket& keep,
            Arena& arena);
  /// What `move` would drop.
  std::span<const Dropped> rehearse(const SavedAgent& agent);

  /// A key of the earlier brain in this one; `no_key` if it is gone.
  [[nodiscard]] std::uint32_t key_now(std::uint32_t earlier) const { return keys_now_[earlier]; }
  /// Whether a published value is carried. One that is still as its brain gave it, such as an
  /// object's price, gives way to what the edited brain gives.
  [[nodiscard]] bool carries(std::uint32_t earlier_key, const Value& value) const;
  void note_misfit(std::uint32_t earlier_key) { ++misfits_[earlier_key]; }
  /// Warns of what was lost so far.
  void report(Diagnostics& diagnostics) const;

 private:
  class Walk;
  /// How an earlier behaviour's parts lie in its counterpart.
  struct Pairing {
    std::vector<std::uint32_t> parts_now;
    bool same_parts = true;
  };
  struct Copy {
    std::uint32_t node, from, to, size;
  };

  [[nodiscard]] std::string name_now(const std::string& key) const;
  void pair_keys();
  void pair_lasting();
  void pair_lasting(std::uint32_t node, std::span<const Lasting* const> earlier,
                    std::span<const Lasting* const> edited);
  const Pairing& pairing(const Anatomy& earlier, const Anatomy& edited);
  bool carry_nodes(const SavedAgent& agent, std::byte* record, const KeepTicket& keep);
  void report_keys(Diagnostics& diagnostics) const;

  const Manifest& earlier_;
  const Program& program_;
  const Manifest edited_;
  const NodeMatch match_;
  std::vector<std::uint32_t> keys_now_;
  std::vector<Copy> copies_;      ///< Of lasting room, by earlier node.
  std::vector<bool> loses_room_;  ///< By 1 + the earlier node.
  std::map<const Anatomy*, Pairing> pairings_;

  std::vector<std::byte> rehearsed_;
  std::vector<Dropped> dropped_;                     ///< Of the last agent.
  std::map<std::uint32_t, std::uint64_t> restarts_;  ///< Agents, by earlier node.
  std::map<std::uint32_t, std::uint64_t> misfits_;   ///< Agents, by earlier key.
};

}  // namespace wits::detail
