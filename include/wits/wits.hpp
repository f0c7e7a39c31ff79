#pragma once

// All that a game needs. Each of these headers also works alone.

#include "wits/builder.hpp"
#include "wits/experts.hpp"
#include "wits/load.hpp"
#include "wits/planner.hpp"
#include "wits/plans.hpp"
#include "wits/profile.hpp"
#include "wits/rules.hpp"
#include "wits/runtime.hpp"
#include "wits/samples.hpp"
#include "wits/senses.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"
#include "wits/utility.hpp"
#include "wits/why.hpp"
