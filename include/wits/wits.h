/// Wits for C99, and for every language that can call C. docs/c-api.md is the guide.
///
/// ## Lifetimes
/// A `wits_instance`, which you own, holds everything else. Actions, brains, runtimes and the rest
/// are handles, passed by value. A handle of zeros is null. One whose object was destroyed, or
/// whose instance was closed, gives an error. So there is one rule: the `wits_instance` variable
/// stays where it is for as long as anything may still use it or its handles.
///
/// ## Errors
/// A function that can fail returns a `wits_error`, and `wits_message` tells more. After a failure
/// its outputs are zero. A function that takes many items does all that it can with them, and
/// gives the first error.
///
/// ## Threads
/// One thread at a time uses an instance and its handles. Instances share nothing. A callback may
/// use the functions that take its `wits_call`, and those marked "Callbacks may call it". The rest
/// give it WITS_ERROR_IN_CALLBACK.
///
/// ## Texts and arrays
/// Texts are UTF-8. Wits copies what it keeps, so what you pass need last only for the call. The
/// exceptions are function pointers and their `user`. You never free what Wits gives you.
///
/// ## Growth
/// A struct named `_desc` begins with its size, and later versions may add fields to its end. Fill
/// it with its `wits_default_` function, then change what you need. Structs that are filled through
/// a pointer and a size may grow likewise, as may `wits_call`. No other struct will change.
#ifndef WITS_WITS_H
#define WITS_WITS_H

// In reading order.
// clang-format off
#include "wits/c/base.h"     // The instance, errors and diagnostics.
#include "wits/c/values.h"   // Agents, symbols, types and values.
#include "wits/c/brains.h"   // Loading, building and listing brains.
#include "wits/c/actions.h"  // What the host offers to brains.
#include "wits/c/runtime.h"  // Agents, steps and instructions.
#include "wits/c/keys.h"     // Reading and writing the blackboard.
#include "wits/c/history.h"  // Snapshots, saves, reloading, recording and replay.
#include "wits/c/insight.h"  // Why, plans, profiles and Studio.
#include "wits/c/beliefs.h"  // RDF stores and services.
// clang-format on

#endif
