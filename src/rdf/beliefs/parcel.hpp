#pragma once

// A graph on its way to another store, within one step. Unlike a saved store it has the ids, needs
// no checks, and is made and read without allocating.

#include "rdf/beliefs/graphs.hpp"

namespace wits::beliefs {

void append_parcel(std::vector<std::byte>& bytes, const rdf::Store& graph);
/// As `merge`. `spare` is for the work.
bool merge_parcel(rdf::Store& into, std::span<const std::byte> parcel, Merge way,
                  rdf::Store& spare);

}  // namespace wits::beliefs
