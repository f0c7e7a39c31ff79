#pragma once

#include <string>
#include <string_view>

#include "wits/host.hpp"

/// A file of RDF may be gzipped, with `.gz` after its usual ending.
namespace wits::rdf {

std::string_view without_gz(std::string_view path);

/// The text of the file at `path`, which holds `bytes`.
Result<std::string> inflated(const std::string& path, std::string bytes,
                             std::size_t limit = max_file_bytes);

}  // namespace wits::rdf
