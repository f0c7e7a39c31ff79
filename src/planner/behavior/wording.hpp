#pragma once

#include "core/syntax.hpp"
#include "wits/node.hpp"

/// What a planner's conditions have beyond other expressions.
namespace wits::planner {

/// The parts of `A then B then C`.
std::vector<Text> stages_of(const Text& condition);

/// Turns each `at(x)` into `distance(position, x) <= reach`. A second argument is its own reach.
void expand_at(Syntax& syntax, double reach);

/// Text that means the same, with `at` as it was written.
std::string spell(const Syntax& syntax);

}  // namespace wits::planner
