#pragma once

#include <unordered_map>

#include "runtime/save/archive.hpp"
#include "wits/runtime.hpp"

namespace wits::detail {

/// Placements are most of a recording, and most agents go on as they went. So each is written as
/// its difference from that. One codec writes, or reads, all the steps after one keyframe.
class PlacementCodec {
 public:
  void write(std::span<const Placement> placements, ArchiveWriter& out);
  void read(ArchiveReader& in, std::vector<Placement>& placements);

 private:
  /// The generation, the position and the facing, as bits.
  using Words = std::array<std::uint32_t, 7>;
  struct Track {
    Words last{};
    std::array<std::uint32_t, 3> stride{};

    [[nodiscard]] Words expected() const;
    void follow(const Words& next);
  };

  Track& track_of(std::uint32_t index);

  /// By block, since a stale handle may have any index.
  std::unordered_map<std::uint32_t, std::vector<Track>> tracks_;
  std::uint32_t block_at_hand_ = ~0U;
  std::vector<Track>* at_hand_ = nullptr;
  std::vector<std::uint8_t> room_;  ///< For writing.
};

}  // namespace wits::detail
