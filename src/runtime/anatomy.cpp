#include "runtime/anatomy.hpp"

namespace wits::detail {

bool list_running_parts(const Anatomy& anatomy, const std::byte* record, std::uint32_t place,
                        std::vector<std::uint32_t>& parts) {
  if (anatomy.parts.empty()) return true;
  if (anatomy.behavior != nullptr && anatomy.behavior->list_running(record, record + place, parts))
    return true;
  if (anatomy.overlaid) return false;
  for (std::uint32_t part = 0; part < anatomy.parts.size(); ++part) parts.push_back(part);
  return true;
}

}  // namespace wits::detail
