#include "runtime/anatomy.hpp"

namespace wits::detail {

bool list_running_parts(const Anatomy& anatomy, const std::byte* record, std::uint32_t place,
                        std::vector<std::uint32_t>& parts) {
  if (anatomy.parts.empty()) return true;
  const std::size_t first = parts.size();
  if (anatomy.behavior != nullptr &&
      anatomy.behavior->list_running(record, record + place, parts)) {
    // A record that is being loaded may hold anything.
    const auto is_part = [&](std::uint32_t part) { return part < anatomy.parts.size(); };
    const bool is_sound = std::ranges::all_of(std::span(parts).subspan(first), is_part);
    if (!is_sound) parts.resize(first);
    return is_sound;
  }
  if (anatomy.overlaid) return false;
  for (std::uint32_t part = 0; part < anatomy.parts.size(); ++part) parts.push_back(part);
  return true;
}

}  // namespace wits::detail
