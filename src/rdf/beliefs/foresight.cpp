#include "rdf/beliefs/foresight.hpp"

#include "rdf/beliefs/minds.hpp"

namespace wits::beliefs {
namespace {

/// The fields that every request reads.
[[gnu::always_inline]] inline void prefetch_front(const Mind& mind) {
  const auto* const start = reinterpret_cast<const char*>(&mind);
  rdf::prefetch_bytes(start,
                      static_cast<std::size_t>(reinterpret_cast<const char*>(&mind.named) - start));
}

}  // namespace

void Foresight::expect(std::span<const std::uint16_t> slots) {
  std::ranges::copy(slots, slots_.begin());
  size_ = slots.size();
  at_ = fetched_ = 0;
  last_slot_ = ~0U;
}

void Foresight::move_to(std::uint32_t slot, std::span<Mind> block) {
  constexpr std::size_t ahead = 2;
  last_slot_ = slot;
  const std::size_t before = at_;
  while (at_ < size_ && slots_[at_] < slot) ++at_;
  const bool is_in_a_run = before != 0 && at_ - before <= 2;
  if (at_ == size_ || slots_[at_] != slot || slots_[size_ - 1] >= block.size()) return;
  const std::size_t end = std::min(size_, at_ + 1 + (is_in_a_run ? ahead : 0));
  for (fetched_ = std::max(fetched_, at_); fetched_ < end; ++fetched_) {
    const Mind& mind = block[slots_[fetched_]];
    mind.trail.prefetch();
    mind.own.prefetch();
    // A mind says where its store is, so it must come earlier still.
    if (is_in_a_run && fetched_ + ahead < size_) prefetch_front(block[slots_[fetched_ + ahead]]);
  }
  block[slot].trail.clear();
}

}  // namespace wits::beliefs
