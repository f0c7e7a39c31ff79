#pragma once

#include "stage/picture/trails.hpp"

namespace wits::stage {

/// An SVG of the map, recent paths and what everyone is doing, with a legend.
std::string draw_picture(const Stage& stage, const Trails& trails);

}  // namespace wits::stage
