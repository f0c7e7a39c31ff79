#include "recording/replay/cues.hpp"

namespace wits::detail {

void Cues::load_lane(ArchiveReader& in) {
  const std::uint32_t first_index = in.word();
  const std::uint32_t what = what_of(in.word(), HostCall::Role::update);
  const std::size_t size = in.word();
  in.list(slots_);
  if (!in.expect(!slots_.empty() && std::ranges::is_sorted(slots_))) return;
  const std::span<const std::byte> states = in.raw((slots_.back() - slots_.front() + 1) * size);
  in.list(results_);
  auto result = results_.begin();
  for (auto slot = slots_.begin(); slot != slots_.end() && in.ok(); ++slot) {
    const bool ends = result != results_.end() && result->slot == *slot;
    const std::uint16_t status = ends ? result++->status : 0;
    in.expect(status <= static_cast<std::uint16_t>(Status::skipped));
    cues_.push_back({first_index + *slot, CallTag::lane, static_cast<Status>(status), what,
                     states.subspan((*slot - slots_.front()) * size, size)});
  }
}

bool Cues::load(std::span<const std::byte> calls, std::size_t agents) {
  for (const Cue& cue : cues_) {
    if (cue.agent < heads_.size()) heads_[cue.agent] = 0;
  }
  cues_.clear();
  ArchiveReader in(calls);
  while (!in.at_end()) {
    const auto tag = static_cast<CallTag>(in.below(5));
    if (tag == CallTag::lane) {
      load_lane(in);
    } else if (tag == CallTag::pure) {
      arena_.reset();
      const auto key = in.plain<std::uint64_t>();
      pure_.insert_or_assign(key, PureAnswer{static_cast<Status>(in.below(4)), in.value(arena_)});
    } else if (tag == CallTag::stretch) {
      cues_.push_back({in.word(), tag, Status::running, in.word(), in.bytes()});
    } else {
      cues_.push_back({in.word(), tag});
    }
  }
  for (auto at = static_cast<std::uint32_t>(cues_.size()); at != 0 && in.ok(); --at) {
    Cue& cue = cues_[at - 1];
    if (!in.expect(cue.agent < agents)) break;
    if (cue.agent >= heads_.size()) heads_.resize(cue.agent + 1);
    cue.next = std::exchange(heads_[cue.agent], at);
  }
  return in.ok();
}

const Cues::PureAnswer* Cues::pure(std::uint64_t key) const {
  const auto found = pure_.find(key);
  return found == pure_.end() ? nullptr : &found->second;
}

const Cues::Cue* Cues::left_over() const {
  for (const Cue& cue : cues_) {
    if (const Cue* const unasked = front(cue.agent)) return unasked;
  }
  return nullptr;
}

}  // namespace wits::detail
