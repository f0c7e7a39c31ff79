/// The instance, errors and diagnostics. Include wits/wits.h.
#ifndef WITS_C_BASE_H
#define WITS_C_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

#if !defined(WITS_C_BUILDING)
#define WITS_API
#elif defined(_WIN32)
#define WITS_API __declspec(dllexport)
#else
#define WITS_API __attribute__((visibility("default")))
#endif

/// Why a call failed. Later versions may add codes.
typedef int32_t wits_error;
enum {
  WITS_OK = 0,
  WITS_ERROR_NULL = 1,           ///< A pointer or a handle that is needed is null.
  WITS_ERROR_CLOSED = 2,         ///< The instance is not open, or is a copy of the one that is.
  WITS_ERROR_STALE_HANDLE = 3,   ///< Its object was destroyed, or belongs to another instance.
  WITS_ERROR_STALE_AGENT = 4,    ///< The agent is null, or was despawned.
  WITS_ERROR_STALE_TICKET = 5,   ///< The instruction was stopped or has a result. Safe to ignore.
  WITS_ERROR_UNKNOWN_KEY = 6,    ///< No such key, a key of another brain, or the wrong scope.
  WITS_ERROR_UNKNOWN_EVENT = 7,  ///< The agent's brain does not declare the event.
  WITS_ERROR_WRONG_TYPE = 8,     ///< The value does not fit the key or the event.
  WITS_ERROR_OUT_OF_RANGE = 9,   ///< A number or a size is past its limit.
  WITS_ERROR_INVALID = 10,       ///< An argument makes no sense, or the call makes none now.
  WITS_ERROR_DIAGNOSTICS = 11,   ///< A file, a save or a request has errors: see wits_diagnostics.
  WITS_ERROR_IN_CALLBACK = 12,   ///< This function cannot be called from a callback.
  /// A callback threw an exception, or the allocator gave nothing. The call still ran to its end,
  /// and its outputs are good.
  WITS_ERROR_CALLBACK = 13,
  WITS_ERROR_NOT_BUILT = 14,  ///< This build lacks the part: see wits_parts.
  WITS_ERROR_INTERNAL = 15    ///< Such as a full heap. Destroy the object that was concerned.
};

/// A sentence for the code. It lasts for ever.
WITS_API const char* wits_error_text(wits_error error);

/// Such as "1.2.0".
WITS_API const char* wits_version(void);

/// The optional parts that this build has, as a mask. Every build has every function.
WITS_API uint32_t wits_parts(void);
enum {
  WITS_PART_FORMATS = 1,  ///< Brain files, PDDL, beliefs, recording and replay.
  WITS_PART_TOOLS = 2     ///< JSON and Studio.
};

/// Owns all other objects. Start it as zeros, and neither move nor copy it.
typedef struct wits_instance {
  uint64_t opaque[4];
} wits_instance;

/// An instance that was closed may be opened again. Its old handles stay stale.
WITS_API wits_error wits_open(wits_instance* instance);
/// Destroys all that it holds. No action is halted.
WITS_API wits_error wits_close(wits_instance* instance);

/// Bytes that need not end in a zero.
typedef struct wits_text {
  const char* data;
  size_t size;
} wits_text;

// Answers. Where a function's output is called an answer, it lies in the instance, and is good
// until the next answer of the same type: a wits_text until the next wits_text, plans until the
// next plans. Such a wits_text is followed by a zero, so `data` is also a C string.

/// A place in a file. Lines and columns count from 1; 0 means unknown.
typedef struct wits_location {
  const char* file;  ///< Like every C string from Wits, empty rather than null.
  uint32_t line;
  uint32_t column;
} wits_location;

enum { WITS_SEVERITY_WARNING = 0, WITS_SEVERITY_ERROR = 1 };

typedef struct wits_diagnostic {
  wits_location where;
  const char* message;  ///< The cause.
  const char* hint;     ///< What to do about it.
  const char* text;     ///< All in one line: `file:line:column: message; hint`.
  uint32_t severity;
  uint32_t reserved;
} wits_diagnostic;

/// Why the last failed call on this instance failed, with a line for each diagnostic. A null handle
/// names no instance, and calls from callbacks change nothing here: those have only their code.
/// The text is good until the next call on the instance.
WITS_API const char* wits_message(const wits_instance* instance);

/// Every problem from the last call that failed or that may warn, good until the next such call.
WITS_API wits_error wits_diagnostics(wits_instance* instance, const wits_diagnostic** diagnostics,
                                     size_t* count);

/// Where a file reader puts what it has read.
typedef struct wits_file wits_file;

/// The host's file system. It calls wits_give_file or wits_refuse_file; if neither, the file is
/// read from disk. A file pattern asks for a folder's path followed by a slash and a star: the
/// names in that folder, one a line, with a slash after those of folders.
typedef void (*wits_read_fn)(void* user, const char* path, wits_file* file);
WITS_API wits_error wits_give_file(wits_file* file, const void* bytes, size_t size);
WITS_API wits_error wits_refuse_file(wits_file* file, const char* why);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
