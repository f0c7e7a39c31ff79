#pragma once

// Building groups: which variables they bind and see, and which of their parts can be merged.

#include "rdf/sparql/program.hpp"

namespace wits::rdf {

void add_mentions(const Expression& expression, VariableSet& mentions);

/// Adds a step at the end, or where it has the same effect and less work.
void append_step(Group& group, Step step);
/// Call once all steps and filters are in.
void close_group(Group& group);
/// Closes the body of an OPTIONAL, whose filters also see what is bound before it.
void close_optional(Step& optional);
/// A closed group of these steps.
Group group_of(Step first, std::optional<Group> second = {});

}  // namespace wits::rdf
