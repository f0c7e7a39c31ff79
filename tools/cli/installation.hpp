#pragma once

// The files that are installed with the command. They are found from the command's own place.

#include "command.hpp"

namespace wits::cli {

/// Lines for `--help` that say where the examples, the schemas and the manual are.
std::string installation_text();

/// Where an argument such as `deer` or `examples/deer/scene.yaml` names nothing here but something
/// among the installed examples, it becomes that path, with a note on standard error.
void find_examples(const Option& argument);

}  // namespace wits::cli
