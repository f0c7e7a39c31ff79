#pragma once

// The part of clingo's C interface that Wits calls. It is the same from 5.4 to 5.8, but for one
// member of the observer.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "wits/diagnostics.hpp"

namespace wits::asp::clingo {

using Symbol = std::uint64_t;
using Atom = std::uint32_t;
using Literal = std::int32_t;
using Size = std::size_t;

struct Control;
struct Backend;
struct Configuration;
struct Search;
struct Model;

struct Weighted {
  Literal literal;
  std::int32_t weight;
};

struct ProgramPart {
  const char* name;
  const Symbol* parameters;
  Size size;
};

struct Span {
  const char* first_file;
  const char* last_file;
  Size first_line;
  Size last_line;
  Size first_column;
  Size last_column;
};

enum SymbolType : int { infimum = 0, number = 1, string = 4, function = 5, supremum = 7 };
inline constexpr int out_of_memory_error = 3;
inline constexpr int error_message_code = 1;
inline constexpr int model_event = 0;
inline constexpr unsigned shown_symbols = 2;
inline constexpr unsigned exhausted_result = 4;

using Logger = void (*)(int code, const char* message, void* data);
using GiveSymbols = bool (*)(const Symbol* symbols, Size size, void* data);
using OnCall = bool (*)(const Span* where, const char* name, const Symbol* arguments, Size size,
                        void* data, GiveSymbols give, void* give_data);
using OnEvent = bool (*)(int type, void* event, void* data, bool* go_on);

/// An observer is a row of callbacks, any of which may be null.
using Callback = void (*)();
using Observer = std::array<Callback, 20>;
enum ObserverSlot : Size {
  on_rule = 3,
  on_weight_rule,
  on_minimize,
  on_project,
  on_output_atom,
  on_output_term,
  on_external,  ///< Before 5.6, this and the later ones lie one place further on.
  on_assume,
  on_heuristic,
  on_edge,
};

/// Each member is the function of that name after `clingo_`.
struct Api {
  /// Empty for `$WITS_CLINGO`, else the system's. An error says what to install.
  static Result<Api> load(const std::string& library);

  int minor_version = 0;

  void (*version)(int*, int*, int*);
  int (*error_code)();
  const char* (*error_message)();

  void (*symbol_create_number)(int, Symbol*);
  void (*symbol_create_infimum)(Symbol*);
  void (*symbol_create_supremum)(Symbol*);
  bool (*symbol_create_string)(const char*, Symbol*);
  bool (*symbol_create_function)(const char*, const Symbol*, Size, bool positive, Symbol*);
  int (*symbol_type)(Symbol);
  bool (*symbol_number)(Symbol, int*);
  bool (*symbol_string)(Symbol, const char**);
  bool (*symbol_name)(Symbol, const char**);
  bool (*symbol_is_negative)(Symbol, bool*);
  bool (*symbol_arguments)(Symbol, const Symbol**, Size*);

  bool (*control_new)(const char* const*, Size, Logger, void*, unsigned most_messages, Control**);
  void (*control_free)(Control*);
  bool (*control_add)(Control*, const char* part, const char* const*, Size, const char* text);
  bool (*control_ground)(Control*, const ProgramPart*, Size, OnCall, void*);
  bool (*control_solve)(Control*, unsigned mode, const Literal*, Size, OnEvent, void*, Search**);
  void (*control_interrupt)(Control*);
  bool (*control_register_observer)(Control*, const Observer*, bool replace, void*);
  bool (*control_backend)(Control*, Backend**);
  bool (*control_configuration)(Control*, Configuration**);

  bool (*configuration_root)(const Configuration*, std::uint32_t*);
  bool (*configuration_map_at)(const Configuration*, std::uint32_t, const char*, std::uint32_t*);
  bool (*configuration_value_set)(Configuration*, std::uint32_t, const char*);

  bool (*backend_begin)(Backend*);
  bool (*backend_end)(Backend*);
  bool (*backend_add_atom)(Backend*, Symbol*, Atom*);
  bool (*backend_rule)(Backend*, bool choice, const Atom*, Size, const Literal*, Size);
  bool (*backend_weight_rule)(Backend*, bool choice, const Atom*, Size, std::int32_t bound,
                              const Weighted*, Size);
  bool (*backend_minimize)(Backend*, std::int32_t level, const Weighted*, Size);

  bool (*solve_handle_get)(Search*, unsigned*);
  bool (*solve_handle_close)(Search*);
  bool (*model_symbols_size)(const Model*, unsigned show, Size*);
  bool (*model_symbols)(const Model*, unsigned show, Symbol*, Size);
  bool (*model_cost_size)(const Model*, Size*);
  bool (*model_cost)(const Model*, std::int64_t*, Size);
  bool (*model_is_true)(const Model*, Literal, bool*);
};

}  // namespace wits::asp::clingo
