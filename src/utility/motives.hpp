#pragma once

#include "utility/lowering.hpp"

namespace wits::utility {

struct Motive {
  std::string_view name;
  detail::KeySlot key;
  float most = 100;
  Term need = 0;     ///< How far it is below `most`.
  Term urgency = 0;  ///< Its weight times its response; 0 for NaN.
  std::uint32_t reads = 0;
};

/// The brain's motives as terms of `formula`, in the order of their declaration.
std::vector<Motive> lower_motives(detail::Compiler& compiler, Formula& formula);

}  // namespace wits::utility
