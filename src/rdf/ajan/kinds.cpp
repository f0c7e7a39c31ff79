#include "rdf/ajan/kinds.hpp"

namespace wits::ajan {

std::vector<const detail::NodeKind*> all_kinds() {
  std::vector<const detail::NodeKind*> all;
  for (const Kinds family : {agent_kinds(), request_kinds(), event_kinds(), service_kinds(),
                             mosim_kinds(), flow_kinds()}) {
    for (const detail::NodeKind& kind : family) all.push_back(&kind);
  }
  return all;
}

const detail::NodeKind* find_kind(std::string_view name) {
  for (const detail::NodeKind* const kind : all_kinds()) {
    if (kind->name == name) return kind;
  }
  return nullptr;
}

}  // namespace wits::ajan
