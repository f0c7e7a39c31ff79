#include "planner/behavior/plan_cache.hpp"

namespace wits::planner {
namespace {

constexpr std::size_t cache_words = 1 << 15;
constexpr std::size_t cache_slots = 1 << 10;

struct CacheHeader {
  const Domain* domain;
  std::uint64_t hash;
  std::uint64_t key_words;
  std::uint64_t steps;
  std::uint64_t work;
  double cost;
  Failure failure;
};
constexpr std::size_t header_words = (sizeof(CacheHeader) + 7) / 8;

}  // namespace

void PlanCache::clear() {
  if (words_.empty()) return;
  words_.clear();
  std::ranges::fill(slots_, 0);
}

bool PlanCache::find(const Domain& domain, std::uint64_t hash, std::span<const std::uint64_t> key,
                     Finding& into) const {
  const std::uint32_t slot = slots_.empty() ? 0 : slots_[hash % cache_slots];
  if (slot == 0) return false;
  const auto entry = std::span(words_).subspan(slot - 1);
  const auto header = detail::load<CacheHeader>(std::as_bytes(entry).data());
  if (header.domain != &domain || header.hash != hash ||
      !std::ranges::equal(key, entry.subspan(header_words, header.key_words))) {
    return false;
  }
  into.steps.clear();
  for (const std::uint64_t step : entry.subspan(header_words + header.key_words, header.steps)) {
    into.steps.push_back({static_cast<ActionId>(step >> 32), static_cast<std::uint32_t>(step)});
  }
  into.cost = header.cost;
  into.failure = header.failure;
  into.work = header.work;
  return true;
}

void PlanCache::add(const Domain& domain, std::uint64_t hash, std::span<const std::uint64_t> key,
                    const Finding& finding) {
  const std::size_t size = header_words + key.size() + finding.steps.size();
  if (size > cache_words / 2) return;
  words_.reserve(cache_words);
  slots_.resize(cache_slots);
  if (words_.size() + size > cache_words) clear();
  const std::size_t begin = words_.size();
  slots_[hash % cache_slots] = static_cast<std::uint32_t>(begin + 1);
  words_.resize(begin + header_words);
  detail::store(reinterpret_cast<std::byte*>(&words_[begin]),
                CacheHeader{&domain, hash, key.size(), finding.steps.size(), finding.work,
                            finding.cost, finding.failure});
  words_.insert(words_.end(), key.begin(), key.end());
  for (const auto [action, count] : finding.steps) {
    words_.push_back(std::uint64_t{action} << 32 | count);
  }
}

}  // namespace wits::planner
