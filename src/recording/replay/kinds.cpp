#include "recording/replay/kinds.hpp"

#include "formats/brain/syntax.hpp"
#include "rdf/leaves/kinds.hpp"
#include "recording/replay/core_kinds.hpp"
#include "runtime/save/description.hpp"

namespace wits::detail {

std::vector<const NodeKind*> every_kind() {
  std::vector<const NodeKind*> kinds = core_kinds();
  const auto add = [&kinds](const std::vector<const NodeKind*>& more) {
    kinds.insert(kinds.end(), more.begin(), more.end());
  };
  add(beliefs::faculty_kinds());
  add(formats::brain_syntax().kinds);
  add(formats::brain_syntax().senses);
  for (const formats::SpecialNode& special : formats::brain_syntax().specials)
    kinds.push_back(special.kind);
  return kinds;
}

const NodeKind* find_described_kind(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string, const NodeKind*, std::less<>> all;
    for (const NodeKind* const kind : every_kind()) all.emplace(described_name(*kind), kind);
    return all;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace wits::detail
