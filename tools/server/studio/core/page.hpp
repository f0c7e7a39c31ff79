#pragma once

#include "server/http/server.hpp"

namespace wits::studio {

/// The front end's files: those in the folder that WITS_STUDIO_DIR names, or else the built-in
/// ones.
std::vector<http::Route> page_routes();

}  // namespace wits::studio
