#pragma once

#include "formats/pddl/scope.hpp"

namespace wits::pddl {

// Each adds what a form says to its last argument, and reports the form's faults to the scope.
void read_condition(Scope& scope, const Form& form, Condition& condition);
void read_effect(Scope& scope, const Form& form, Schema& schema);
void read_metric(Scope& scope, const Form& form, Metric& metric);

}  // namespace wits::pddl
