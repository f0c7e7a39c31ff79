#pragma once

// JSON-LD 1.1, as services commonly write it: expanded, flattened, or compacted with a context that
// stands in the document.

#include "rdf/store/reader.hpp"

namespace wits::rdf {

inline constexpr std::string_view json_ld_media_type = "application/ld+json";

bool is_json_ld(std::string_view media_type);

/// As `read_into`; the options' syntax and prefixes do not count.
Diagnostics read_json_ld(Store& store, std::string_view text, const ReadOptions& options);

/// In expanded form.
std::string write_json_ld(const Store& store);

}  // namespace wits::rdf
