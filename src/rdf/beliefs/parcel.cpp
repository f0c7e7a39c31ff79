#include "rdf/beliefs/parcel.hpp"

#include "wits/detail/frame.hpp"

namespace wits::beliefs {
namespace {

/// The texts follow it.
struct ParcelHead {
  rdf::QuadIds ids;
  std::array<std::uint32_t, 12> sizes;
};

std::array<std::string_view*, 12> texts_of(rdf::Quad& quad) {
  auto& [subject, predicate, object, graph] = quad;
  return {&subject.text,       &subject.datatype,   &subject.language, &predicate.text,
          &predicate.datatype, &predicate.language, &object.text,      &object.datatype,
          &object.language,    &graph.text,         &graph.datatype,   &graph.language};
}

bool add_parcel(rdf::Store& into, std::span<const std::byte> parcel) {
  while (!parcel.empty()) {
    const auto head = detail::load<ParcelHead>(parcel.data());
    parcel = parcel.subspan(sizeof head);
    rdf::Quad quad{{rdf::kind_of(head.ids[0])},
                   {rdf::kind_of(head.ids[1])},
                   {rdf::kind_of(head.ids[2])},
                   {rdf::kind_of(head.ids[3])}};
    const auto texts = texts_of(quad);
    for (std::size_t at = 0; at < texts.size(); ++at) {
      *texts[at] = {reinterpret_cast<const char*>(parcel.data()), head.sizes[at]};
      parcel = parcel.subspan(head.sizes[at]);
    }
    if (into.insert(head.ids, quad) == rdf::Store::Insertion::refused) return false;
  }
  return true;
}

}  // namespace

void append_parcel(std::vector<std::byte>& bytes, const rdf::Store& graph) {
  graph.for_each_oldest_first([&bytes](const rdf::QuadIds& ids, rdf::Quad quad) {
    const std::size_t start = bytes.size();
    bytes.resize(start + sizeof(ParcelHead));
    ParcelHead head{ids, {}};
    const auto texts = texts_of(quad);
    for (std::size_t at = 0; at < texts.size(); ++at) {
      const auto text = std::as_bytes(std::span(*texts[at]));
      head.sizes[at] = static_cast<std::uint32_t>(text.size());
      if (!text.empty()) bytes.insert(bytes.end(), text.begin(), text.end());
    }
    detail::store(bytes.data() + start, head);
    return true;
  });
}

bool merge_parcel(rdf::Store& into, std::span<const std::byte> parcel, Merge way,
                  rdf::Store& spare) {
  if (way == Merge::add) return add_parcel(into, parcel);
  spare.clear();
  return add_parcel(spare, parcel) && merge(into, spare, way);
}

}  // namespace wits::beliefs
