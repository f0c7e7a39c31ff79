#pragma once

#include "wits/host.hpp"

namespace wits {

/// `read_file` with another limit of size.
Result<std::string> read_file_up_to(const std::string& path, std::size_t limit);

}  // namespace wits
