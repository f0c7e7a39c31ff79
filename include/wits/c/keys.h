/// Reading and writing the blackboard between steps. Include wits/wits.h.
#ifndef WITS_C_KEYS_H
#define WITS_C_KEYS_H

#include "wits/c/runtime.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

// Writes show at once. The contents of a value that was read are good until the runtime next
// changes. After wits_reload, the earlier brain's keys still work, but more slowly than the new.

/// Reads a key of any scope and type, as the agent sees it. An unset entry gives no value.
/// Callbacks may call it for published and global keys.
WITS_API wits_error wits_get(wits_runtime runtime, wits_agent agent, wits_key key,
                             wits_value* value);
/// The value is converted to the key's type if that loses nothing.
WITS_API wits_error wits_set(wits_runtime runtime, wits_agent agent, wits_key key,
                             const wits_value* value);

/// The same for the key of group number `group`, or for a global key, which ignores `group`.
WITS_API wits_error wits_get_shared(wits_runtime runtime, uint32_t group, wits_key key,
                                    wits_value* value);
WITS_API wits_error wits_set_shared(wits_runtime runtime, uint32_t group, wits_key key,
                                    const wits_value* value);

// Typed access. The key must have just that type, or be of type `any`.
WITS_API wits_error wits_get_bool(wits_runtime runtime, wits_agent agent, wits_key key,
                                  bool* value);
WITS_API wits_error wits_set_bool(wits_runtime runtime, wits_agent agent, wits_key key, bool value);
WITS_API wits_error wits_get_int(wits_runtime runtime, wits_agent agent, wits_key key,
                                 int32_t* value);
WITS_API wits_error wits_set_int(wits_runtime runtime, wits_agent agent, wits_key key,
                                 int32_t value);
WITS_API wits_error wits_get_float(wits_runtime runtime, wits_agent agent, wits_key key,
                                   float* value);
WITS_API wits_error wits_set_float(wits_runtime runtime, wits_agent agent, wits_key key,
                                   float value);
WITS_API wits_error wits_get_double(wits_runtime runtime, wits_agent agent, wits_key key,
                                    double* value);
WITS_API wits_error wits_set_double(wits_runtime runtime, wits_agent agent, wits_key key,
                                    double value);
WITS_API wits_error wits_get_vec3(wits_runtime runtime, wits_agent agent, wits_key key,
                                  wits_vec3* value);
WITS_API wits_error wits_set_vec3(wits_runtime runtime, wits_agent agent, wits_key key,
                                  wits_vec3 value);
WITS_API wits_error wits_get_symbol(wits_runtime runtime, wits_agent agent, wits_key key,
                                    wits_symbol* value);
WITS_API wits_error wits_set_symbol(wits_runtime runtime, wits_agent agent, wits_key key,
                                    wits_symbol value);
WITS_API wits_error wits_get_entity(wits_runtime runtime, wits_agent agent, wits_key key,
                                    wits_agent* value);
WITS_API wits_error wits_set_entity(wits_runtime runtime, wits_agent agent, wits_key key,
                                    wits_agent value);

// Bulk access: any number of keys, agents and brains in one call.

/// One key of many agents. With strides, agents and values may be fields of the host's own structs.
/// It is quickest for agents in the order of their spawning.
typedef struct wits_column {
  wits_key key;
  const wits_agent* agents;
  void* values;  ///< Writing to the runtime does not change them.
  size_t count;
  size_t agent_stride;  ///< Bytes from one to the next. 0 means that they lie end to end.
  size_t value_stride;
  /// The C type of the values, from bool to entity, which must be the key's as in typed access.
  /// With WITS_KIND_ANY they are wits_value, as in wits_get and wits_set.
  wits_kind kind;
  uint8_t reserved[7];
} wits_column;

/// What cannot be read becomes zero.
WITS_API wits_error wits_get_columns(wits_runtime runtime, const wits_column* columns,
                                     size_t count);
/// Neighbouring columns with the same agents and kind, whose values are the neighbouring fields
/// of one array of rows, are written in one visit to each agent.
WITS_API wits_error wits_set_columns(wits_runtime runtime, const wits_column* columns,
                                     size_t count);

/// One key of one agent, of a group or of the runtime.
typedef struct wits_cell {
  wits_key key;
  wits_agent agent;  ///< Null for a group's or a global key, as in wits_get_shared.
  uint32_t group;
  uint32_t reserved;
  wits_value value;
} wits_cell;

/// For scattered keys of all scopes and types. Reading fills in each `value`.
WITS_API wits_error wits_get_cells(wits_runtime runtime, wits_cell* cells, size_t count);
WITS_API wits_error wits_set_cells(wits_runtime runtime, const wits_cell* cells, size_t count);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
