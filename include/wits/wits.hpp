#pragma once

// All that a game needs. Each of these headers also works alone. docs/compatibility.md says what
// later releases keep.

#include "wits/beliefs.hpp"
#include "wits/builder.hpp"
#include "wits/experts.hpp"
#include "wits/load.hpp"
#include "wits/planner.hpp"
#include "wits/plans.hpp"
#include "wits/profile.hpp"
#include "wits/recording.hpp"
#include "wits/rules.hpp"
#include "wits/runtime.hpp"
#include "wits/samples.hpp"
#include "wits/save.hpp"
#include "wits/senses.hpp"
#include "wits/states.hpp"
#include "wits/tree.hpp"
#include "wits/utility.hpp"
#include "wits/watched_files.hpp"
#include "wits/why.hpp"
