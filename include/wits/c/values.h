/// Agents, symbols, types and values. Include wits/wits.h.
#ifndef WITS_C_VALUES_H
#define WITS_C_VALUES_H

#include <string.h>
#include "wits/c/base.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

/// A point or a direction. Y is up.
typedef struct wits_vec3 {
  float x, y, z;
} wits_vec3;

/// An agent of one runtime, which the blackboard calls an entity. It goes stale at despawning.
typedef struct wits_agent {
  /// Small, and constant while the agent lives, so it can index the host's own arrays.
  /// Indices are reused, and each brain takes them in runs of 1,024.
  uint32_t index;
  uint32_t generation;  ///< 0 in the null agent.
} wits_agent;

/// A name that compares as one integer: its 64-bit FNV-1a hash, or 0 for the empty name.
typedef uint64_t wits_symbol;
WITS_API wits_symbol wits_symbol_of(const char* name);

/// What a behaviour or an instruction gives.
typedef int32_t wits_status;
enum {
  WITS_RUNNING = 0,
  WITS_SUCCESS = 1,
  WITS_FAILURE = 2,
  WITS_SKIPPED = 3,    ///< The parent acts as if the node were not there.
  WITS_NO_STATUS = -1  ///< From functions that ask: it has not been ticked, or is gone.
};

/// Each with the C type that holds it in a list, a grid or a column.
typedef uint8_t wits_kind;
enum {
  WITS_KIND_NONE = 0,    ///< No value.
  WITS_KIND_BOOL = 1,    ///< One byte.
  WITS_KIND_INT = 2,     ///< int32_t.
  WITS_KIND_FLOAT = 3,   ///< float.
  WITS_KIND_DOUBLE = 4,  ///< double.
  WITS_KIND_VEC3 = 5,    ///< wits_vec3.
  WITS_KIND_SYMBOL = 6,  ///< wits_symbol.
  WITS_KIND_ENTITY = 7,  ///< wits_agent.
  WITS_KIND_STRING = 8,  ///< See wits_pack_texts.
  WITS_KIND_ANY = 9      ///< For keys, parameters and columns. No value has this kind.
};

typedef uint8_t wits_shape;
enum { WITS_SHAPE_SINGLE = 0, WITS_SHAPE_LIST = 1, WITS_SHAPE_GRID = 2 };

typedef struct wits_type {
  wits_kind kind;
  wits_shape shape;
} wits_type;

/// Any value of the blackboard, in 24 bytes. Zeros are no value. It does not own the contents of a
/// text or a collection. A structure is several keys with a common beginning, as `sight.target`.
typedef struct wits_value {
  wits_type type;
  uint16_t reserved;
  uint32_t size;  ///< Of the contents, in bytes. At most 16 MiB.
  union {
    double number;  ///< For a bool (0 or 1), an int, a float and a double alike.
    wits_vec3 vec3;
    wits_symbol symbol;
    wits_agent entity;
    struct {
      uint32_t count;    ///< Items of a list or a grid; 0 for a text.
      uint32_t columns;  ///< Of a grid, whose items lie row by row; otherwise 0.
      const void* data;  ///< A text's does not end in a zero.
    } contents;
    uint64_t room[2];
  } as;
} wits_value;

/// A list of `count` items of any kind but string. For another kind it gives a value that every
/// function refuses.
WITS_API wits_value wits_list(wits_kind kind, const void* items, size_t count);

/// Makes a list of strings in `room`, which takes the texts' lengths plus four bytes for each. The
/// contents are, for each text, a uint32_t offset from their start to its end, then the texts.
WITS_API wits_error wits_pack_texts(const char* const* texts, size_t count, void* room,
                                    size_t room_size, wits_value* list);

/// An item of a list or a grid, which counts row by row.
WITS_API wits_error wits_item(const wits_value* collection, size_t index, wits_value* item);

/// Answers with the value for people: `3`, `true`, `(1, 0, 2)`, `[1, 2]`, or the text itself.
WITS_API wits_error wits_value_text(wits_instance* instance, const wits_value* value,
                                    wits_text* text);

// These only fill in a wits_value, and are not in the library.

static inline wits_value wits_zero(wits_kind kind) {
  wits_value value;
  memset(&value, 0, sizeof value);
  value.type.kind = kind;
  return value;
}
static inline wits_value wits_number(wits_kind kind, double number) {
  wits_value value = wits_zero(kind);
  value.as.number = number;
  return value;
}
static inline wits_value wits_bool(bool truth) { return wits_number(WITS_KIND_BOOL, truth); }
static inline wits_value wits_int(int32_t number) { return wits_number(WITS_KIND_INT, number); }
static inline wits_value wits_float(float number) { return wits_number(WITS_KIND_FLOAT, number); }
static inline wits_value wits_double(double number) {
  return wits_number(WITS_KIND_DOUBLE, number);
}
static inline wits_value wits_vec3_value(float x, float y, float z) {
  wits_value value = wits_zero(WITS_KIND_VEC3);
  value.as.vec3.x = x;
  value.as.vec3.y = y;
  value.as.vec3.z = z;
  return value;
}
static inline wits_value wits_symbol_value(const char* name) {
  wits_value value = wits_zero(WITS_KIND_SYMBOL);
  value.as.symbol = wits_symbol_of(name);
  return value;
}
static inline wits_value wits_entity(wits_agent agent) {
  wits_value value = wits_zero(WITS_KIND_ENTITY);
  value.as.entity = agent;
  return value;
}
static inline wits_value wits_string(const char* text) {
  const size_t size = text == NULL ? 0 : strlen(text);
  wits_value value = wits_zero(WITS_KIND_STRING);
  value.size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
  value.as.contents.data = text;
  return value;
}
/// The items of `list` as a grid. `columns` must divide their number.
static inline wits_value wits_grid(wits_value list, uint32_t columns) {
  list.type.shape = WITS_SHAPE_GRID;
  list.as.contents.columns = columns;
  return list;
}

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
