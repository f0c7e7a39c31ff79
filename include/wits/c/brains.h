/// Loading, building and listing brains. Include wits/wits.h.
#ifndef WITS_C_BRAINS_H
#define WITS_C_BRAINS_H

#include "wits/c/values.h"

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr, readability-identifier-naming): C.
#ifdef __cplusplus
extern "C" {
#endif

/// What the host offers to brains: see actions.h.
typedef struct wits_actions {
  wits_instance* instance;
  uint64_t id;
} wits_actions;

/// A compiled, immutable program that any number of agents and runtimes share.
typedef struct wits_brain {
  wits_instance* instance;
  uint64_t id;
} wits_brain;

/// A blackboard key, good while its brain's handle is.
typedef struct wits_key {
  wits_brain brain;
  uint32_t index;  ///< Into wits_brain_info.keys.
  uint32_t reserved;
} wits_key;

typedef uint8_t wits_scope;
enum {
  WITS_SCOPE_AGENT = 0,      ///< One value for each agent, which only it reads.
  WITS_SCOPE_PUBLISHED = 1,  ///< One for each agent, which others read too.
  WITS_SCOPE_GROUP = 2,      ///< One for each group of a kind, as `herd.alarm`.
  WITS_SCOPE_GLOBAL = 3      ///< One for the whole runtime.
};

enum {
  WITS_DIRECTION_IN = 0,     ///< It takes an expression.
  WITS_DIRECTION_OUT = 1,    ///< It takes a key, which the action writes.
  WITS_DIRECTION_IN_OUT = 2  ///< It takes a key, which the action reads and writes.
};

/// A parameter of an action or a behaviour. A kind of 0 means any type.
typedef struct wits_parameter {
  const char* name;
  const char* fallback;  ///< An expression for when the argument is left out; null for none.
  wits_type type;
  uint8_t direction;
  bool optional;  ///< The argument may be left out or unset.
  uint32_t reserved;
} wits_parameter;

// Describing a brain in code. Names, kinds of node and expressions are those of brain files.

typedef struct wits_argument {
  const char* name;   ///< Null for the next parameter in order.
  const char* value;  ///< An expression.
} wits_argument;

typedef struct wits_node {
  const char* kind;    ///< `sequence`, `guard`, `use`, `vision`, ... Null means `action`.
  const char* target;  ///< The action or the behaviour that it runs, or the name that it declares.
  const wits_argument* arguments;
  size_t argument_count;
  const struct wits_node* children;
  size_t child_count;
  const char* name;     ///< A label for people.
  wits_location where;  ///< For diagnostics. Left as zeros, it is its parent's.
} wits_node;

typedef struct wits_key_declaration {
  const char* name;    ///< For a group's key, the kind of group and the key: `herd.alarm`.
  wits_value initial;  ///< Without one, it is zero or empty.
  wits_type type;      ///< Left as zeros, it is the initial value's.
  wits_scope scope;
  uint8_t reserved[5];
} wits_key_declaration;

typedef struct wits_event_declaration {
  const char* name;
  wits_type type;  ///< Of the value that it carries, if any.
  uint16_t reserved;
  uint32_t capacity;  ///< Of its mailbox. 0 means 16.
} wits_event_declaration;

typedef struct wits_behavior {
  const char* name;
  const wits_node* body;
  const wits_parameter* parameters;
  size_t parameter_count;
} wits_behavior;

/// A brain comes from a file, from code, or from both. Code adds to what the file says, and a key
/// or a behaviour in code replaces the file's of the same name.
typedef struct wits_brain_desc {
  size_t size;
  wits_actions actions;  ///< May be null. The brain keeps its own copy.

  const char* path;   ///< Brain YAML, BehaviorTree.CPP's XML or AJAN's Turtle, by its ending.
  wits_text text;     ///< If `data` is not null, the contents of `path`, which is then only a name.
  wits_read_fn read;  ///< For that file and those it names. Without it they are read from disk.
  void* user;

  const char* name;  ///< What saves and senses know it by. By default the file's.
  const char* root;  ///< The behaviour that agents run. By default `main`, or the only one.
  const char* const* tags;
  size_t tag_count;
  const wits_key_declaration* keys;
  size_t key_count;
  const wits_event_declaration* events;
  size_t event_count;
  const wits_behavior* behaviors;
  size_t behavior_count;
  const wits_node* faculties;  ///< Senses, experts, motives, action sets and the like.
  size_t faculty_count;
  uint32_t flags;
  uint32_t reserved;
} wits_brain_desc;
enum {
  WITS_BRAIN_EMBODIED = 1,      ///< It has `position` and `facing`. Senses and tags imply that.
  WITS_BRAIN_NO_LOOP = 2,       ///< The root does not start again after it finishes.
  WITS_BRAIN_IMPLICIT_KEYS = 4  ///< A name that is not declared is an entry, unset until written.
};
WITS_API wits_error wits_default_brain_desc(wits_brain_desc* desc, size_t size);

/// Gives the brain, or every problem at once. It may warn.
WITS_API wits_error wits_create_brain(wits_instance* instance, const wits_brain_desc* desc,
                                      wits_brain* brain);
/// The same for a file on disk. `actions` may be null.
WITS_API wits_error wits_load_brain(wits_instance* instance, const char* path, wits_actions actions,
                                    wits_brain* brain);
/// Its keys go stale. Its agents live on.
WITS_API wits_error wits_destroy_brain(wits_brain brain);

/// Reads the brain's files again, through its `read`. True once for each edit, at the second call
/// that sees it, so that no half-written file is taken. See wits_reload.
WITS_API wits_error wits_brain_changed(wits_brain brain, bool* changed);

/// Callbacks may call it.
WITS_API wits_error wits_find_key(wits_brain brain, const char* name, wits_key* key);

// Listing a brain.

typedef struct wits_key_info {
  const char* name;
  wits_key key;
  wits_value initial;
  wits_location where;
  wits_type type;
  wits_scope scope;
  bool internal;  ///< Wits's own storage, or an entry local to a subtree.
  uint32_t reserved;
} wits_key_info;

/// How the host supplies something: see wits_action_desc.
typedef uint32_t wits_form;
enum {
  WITS_FORM_INSTRUCTION = 0,  ///< The host reads a list after each step, and reports results later.
  WITS_FORM_CALLBACK = 1,     ///< Called on every tick while it runs, unless it sleeps.
  WITS_FORM_INSTANT = 2,      ///< A callback with no state that never gives WITS_RUNNING.
  WITS_FORM_CONDITION = 3,    ///< A test of its arguments alone, so that agents can sleep.
  WITS_FORM_BATCHED = 4,      ///< Called once to start; then `update` runs in one loop for all.
  WITS_FORM_FUNCTION = 5,     ///< For expressions. It calls wits_call_return.
  WITS_FORM_REASONER = 6      ///< For `reason` nodes. It calls wits_call_add_step.
};

typedef struct wits_action_info {
  const char* name;
  const wits_parameter* parameters;
  size_t parameter_count;
  uint32_t id;  ///< See wits_action_id.
  wits_form form;
  uint32_t min_children;
  uint32_t max_children;
  wits_type result;  ///< Of a function.
  bool declared;     ///< Only the brain's files declare it; the host did not offer it.
  uint8_t reserved[5];
} wits_action_info;

#define WITS_NO_NODE 0xFFFFFFFFu

/// A node of the compiled program. Each use of a behaviour has nodes of its own.
typedef struct wits_node_info {
  const char* kind;
  const char* target;
  const char* name;
  wits_location where;
  uint32_t parent;  ///< Or WITS_NO_NODE.
  uint32_t reserved;
} wits_node_info;

typedef struct wits_symbol_info {
  wits_symbol symbol;
  const char* name;
} wits_symbol_info;

typedef struct wits_brain_info {
  const char* name;
  const wits_key_info* keys;
  size_t key_count;
  const wits_action_info* actions;  ///< Those that the host offered, then those that it declares.
  size_t action_count;
  const wits_event_declaration* events;
  size_t event_count;
  const wits_node_info* nodes;
  size_t node_count;
  const wits_symbol_info* symbols;  ///< Those that it mentions.
  size_t symbol_count;
} wits_brain_info;

/// All of it is good until the brain is destroyed. Callbacks may call it.
WITS_API wits_error wits_describe_brain(wits_brain brain, wits_brain_info* info, size_t size);

/// Answers with the facts that its rule brains get and the atoms that they obey, as ASP comments.
WITS_API wits_error wits_fact_template(wits_brain brain, wits_text* text);
/// Reports what only clingo can find in its programs, or what to install. It may warn.
WITS_API wits_error wits_check_rules(wits_brain brain);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-use-nullptr, readability-identifier-naming)

#endif
