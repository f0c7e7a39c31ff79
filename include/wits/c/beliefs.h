/// RDF stores and services: see docs/beliefs.md. Include wits/wits.h.
#ifndef WITS_C_BELIEFS_H
#define WITS_C_BELIEFS_H

#include "wits/c/runtime.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

// All of these need WITS_PART_FORMATS. A call with an error changes nothing.

/// RDF as text.
typedef struct wits_graph {
  wits_text text;
  const char* content_type;  ///< Null means `text/turtle`.
} wits_graph;

/// Names one store.
typedef struct wits_store {
  wits_runtime runtime;
  wits_agent
      agent;  ///< Null for a shared store. Requests then lack a brain's prefixes and `?self`.
  const char* name;  ///< Null means `agent`, the agent's own.
} wits_store;

/// The value of one of a request's variables, which is named without its `?`.
typedef struct wits_variable {
  const char* name;
  wits_value value;
} wits_variable;

WITS_API wits_error wits_store_add(const wits_store* store, const wits_graph* graph);
WITS_API wits_error wits_store_update(const wits_store* store, const char* request,
                                      const wits_variable* variables, size_t count);
WITS_API wits_error wits_store_ask(const wits_store* store, const char* request,
                                   const wits_variable* variables, size_t count, bool* holds);
/// Answers with SPARQL's JSON results, or with N-Triples for a CONSTRUCT or a DESCRIBE.
WITS_API wits_error wits_store_query(const wits_store* store, const char* request,
                                     const wits_variable* variables, size_t count, wits_text* text);
/// Answers with all of it, as N-Quads.
WITS_API wits_error wits_store_text(const wits_store* store, wits_text* text);

/// A name and a text, such as a property or a header.
typedef struct wits_pair {
  const char* name;
  const char* value;
} wits_pair;

typedef struct wits_scene_object {
  const char* id;
  const char* name;
  const wits_pair* properties;
  size_t property_count;
  wits_vec3 position;
  bool removed;  ///< It is gone, and only `id` counts.
  uint8_t reserved[3];
} wits_scene_object;

/// Changes the shared store `scene`. Give each new or changed object in full. If the list is
/// `complete`, whatever it lacks is gone.
WITS_API wits_error wits_change_scene(wits_runtime runtime, const wits_scene_object* objects,
                                      size_t count, bool complete);

/// Offers the instruction `motion`, for the motions that a brain does not carry out itself. Its
/// arguments are `id`, `type`, `properties` (names and values in turn) and `graph`.
WITS_API wits_error wits_add_motions(wits_actions actions);
/// As wits_complete, with a graph for `instruct` to validate and store.
WITS_API wits_error wits_complete_motion(wits_runtime runtime, const wits_result* result,
                                         const wits_graph* graph);

/// A call of a service that waits for its reply.
typedef struct wits_pending {
  wits_instance* instance;
  uint64_t id;
} wits_pending;

/// What an agent sends outside. It is good until the service returns, but for `pending`.
typedef struct wits_service_call {
  wits_pending pending;
  wits_agent agent;
  const char* address;  ///< A service's name, or a URL.
  const char* method;
  const wits_pair* headers;
  size_t header_count;
  wits_graph body;  ///< Or a query's results, as its content type says.
  double timeout;   ///< In seconds.
} wits_service_call;

/// Called on the thread that steps, so it hands slow work on and returns.
typedef void (*wits_service_fn)(void* user, const wits_service_call* call);

WITS_API wits_error wits_add_service(wits_actions actions, const char* name,
                                     wits_service_fn service, void* user);
/// `transport` gets the calls to URLs of these hosts, each `host` or `host:port`. Others fail.
WITS_API wits_error wits_add_transport(wits_actions actions, const char* const* allowed_hosts,
                                       size_t count, wits_service_fn transport, void* user);
/// Call it once for each call of a service, even after its time-out: within the service, or later
/// between steps. `status` is as in HTTP; 0 means that there was no answer, and `body` says why.
WITS_API wits_error wits_respond(wits_pending pending, int32_t status, const wits_graph* body);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
