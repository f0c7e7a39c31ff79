#pragma once

#include "host.hpp"

namespace wits::python {

/// The fields of a wits.Instruction.
py::tuple instruction_fields(const Host& host, const Runtime& runtime,
                             const Instruction& instruction);

}  // namespace wits::python
