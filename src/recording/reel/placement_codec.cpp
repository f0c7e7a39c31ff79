#include "recording/reel/placement_codec.hpp"

namespace wits::detail {
namespace {

constexpr std::uint32_t tracks_per_block = 64;
/// In a placement's first byte, above a bit for each word that is not as expected.
constexpr std::uint8_t index_skips = 0x80;

static_assert(sizeof(Placement) == 32, "it is an index, then the codec's words");

/// Writes it as ArchiveWriter::signed_number does, unless it is 0, and gives 1 if it did. Rounding
/// makes small ones come and go at random, so there is no branch on that.
inline std::uint32_t put_difference(std::uint32_t difference, std::uint8_t*& end) {
  std::uint32_t rest = difference << 1 ^ (0 - (difference >> 31));
  for (; rest >= 0x80; rest >>= 7) *end++ = static_cast<std::uint8_t>(rest | 0x80);
  *end = static_cast<std::uint8_t>(rest);
  const std::uint32_t written = difference != 0 ? 1 : 0;
  end += written;
  return written;
}

}  // namespace

inline PlacementCodec::Words PlacementCodec::Track::expected() const {
  Words words = last;
  for (std::size_t axis = 0; axis < stride.size(); ++axis) words[axis + 1] += stride[axis];
  return words;
}

inline void PlacementCodec::Track::follow(const Words& next) {
  for (std::size_t axis = 0; axis < stride.size(); ++axis) {
    stride[axis] = next[0] == last[0] ? next[axis + 1] - last[axis + 1] : 0;
  }
  last = next;
}

inline PlacementCodec::Track& PlacementCodec::track_of(std::uint32_t index) {
  if (index / tracks_per_block != block_at_hand_) {
    block_at_hand_ = index / tracks_per_block;
    at_hand_ = &tracks_.try_emplace(block_at_hand_, tracks_per_block).first->second;
  }
  return (*at_hand_)[index % tracks_per_block];
}

// The first bytes stand apart from the differences, as each then packs better.
void PlacementCodec::write(std::span<const Placement> placements, ArchiveWriter& out) {
  constexpr std::size_t longest = 5 * sizeof(Placement) / sizeof(std::uint32_t);
  if (room_.size() < placements.size() * (1 + longest))
    room_.resize(placements.size() * (1 + longest));
  std::uint8_t* heads = room_.data();
  std::uint8_t* end = heads + placements.size();
  std::uint32_t next_index = 0;
  for (const Placement& placement : placements) {
    const std::uint32_t index = placement.agent.index;
    std::uint32_t head = put_difference(index - next_index, end) * index_skips;
    next_index = index + 1;
    Track& track = track_of(index);
    const Words expected = track.expected();
    const auto words = load<Words>(reinterpret_cast<const std::byte*>(&placement) + sizeof(index));
#pragma GCC unroll 7
    for (std::size_t word = 0; word < words.size(); ++word)
      head |= put_difference(words[word] - expected[word], end) << word;
    *heads++ = static_cast<std::uint8_t>(head);
    track.follow(words);
  }
  out.number(placements.size());
  out.raw(std::as_bytes(std::span(room_.data(), end)));
}

void PlacementCodec::read(ArchiveReader& in, std::vector<Placement>& placements) {
  const std::span<const std::byte> heads = in.bytes();
  placements.resize(heads.size());
  std::uint32_t index = 0;
  for (std::size_t i = 0; i < heads.size(); ++i, ++index) {
    const auto head = static_cast<std::uint32_t>(heads[i]);
    if ((head & index_skips) != 0) index += static_cast<std::uint32_t>(in.signed_number());
    Track& track = track_of(index);
    Words words = track.expected();
    for (std::uint32_t rest = head & ~index_skips; rest != 0; rest &= rest - 1) {
      words[std::countr_zero(rest)] += static_cast<std::uint32_t>(in.signed_number());
    }
    track.follow(words);
    placements[i].agent.index = index;
    store(reinterpret_cast<std::byte*>(&placements[i]) + sizeof(index), words);
  }
}

}  // namespace wits::detail
