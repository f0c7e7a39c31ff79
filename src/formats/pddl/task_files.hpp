#pragma once

#include "formats/pddl/model.hpp"
#include "wits/host.hpp"

namespace wits::pddl {

Result<Model> read_task_files(const std::string& domain_path, const std::string& problem_path,
                              const ReadFile& read, bool needs_goal);

}  // namespace wits::pddl
