#pragma once

#include <gmock/gmock.h>

#include "wits/pddl.hpp"

namespace wits::pddl {

/// Serves the two texts as `d.pddl` and `p.pddl`.
inline ReadFile reader_of(const std::string& domain, const std::string& problem) {
  return [=](const std::string& path) -> Result<std::string> {
    return path == "d.pddl" ? domain : problem;
  };
}

inline Result<Solution> solve_texts(const std::string& domain, const std::string& problem,
                                    Options options = {}) {
  options.read = reader_of(domain, problem);
  return solve("d.pddl", "p.pddl", options);
}

inline std::string domain_of(const std::string& sections) {
  return "(define (domain d)\n" + sections + ")";
}

inline std::string problem_of(const std::string& sections) {
  return "(define (problem p) (:domain d)\n" + sections + ")";
}

}  // namespace wits::pddl
