#include "rules/solver/engine/clingo.hpp"

#include <cstdlib>

#include "core/text.hpp"
#include "rules/solver/platform.hpp"

namespace wits::asp::clingo {
namespace {

Diagnostics no_clingo(std::string_view cause) {
  Diagnostics diagnostics;
  diagnostics.error({}, join("rules need clingo's library, 5.4 or a later 5 (", cause, ")"),
                    "install it with 'sudo apt install gringo' or 'conda install -c conda-forge "
                    "clingo', or name the library's file in WITS_CLINGO");
  return diagnostics;
}

/// Gives the name of a function that is missing, or nothing.
std::string bind_functions(void* library, Api& api) {
  std::string missing;
  const auto bind = [&]<class Function>(Function& slot, std::string_view name) {
    const std::string whole = join("clingo_", name);
    slot = reinterpret_cast<Function>(find_function(library, whole.c_str()));
    if (slot == nullptr) missing = whole;
  };
  bind(api.version, "version");
  bind(api.error_code, "error_code");
  bind(api.error_message, "error_message");
  bind(api.symbol_create_number, "symbol_create_number");
  bind(api.symbol_create_infimum, "symbol_create_infimum");
  bind(api.symbol_create_supremum, "symbol_create_supremum");
  bind(api.symbol_create_string, "symbol_create_string");
  bind(api.symbol_create_function, "symbol_create_function");
  bind(api.symbol_type, "symbol_type");
  bind(api.symbol_number, "symbol_number");
  bind(api.symbol_string, "symbol_string");
  bind(api.symbol_name, "symbol_name");
  bind(api.symbol_is_negative, "symbol_is_negative");
  bind(api.symbol_arguments, "symbol_arguments");
  bind(api.control_new, "control_new");
  bind(api.control_free, "control_free");
  bind(api.control_add, "control_add");
  bind(api.control_ground, "control_ground");
  bind(api.control_solve, "control_solve");
  bind(api.control_interrupt, "control_interrupt");
  bind(api.control_register_observer, "control_register_observer");
  bind(api.control_backend, "control_backend");
  bind(api.control_configuration, "control_configuration");
  bind(api.configuration_root, "configuration_root");
  bind(api.configuration_map_at, "configuration_map_at");
  bind(api.configuration_value_set, "configuration_value_set");
  bind(api.backend_begin, "backend_begin");
  bind(api.backend_end, "backend_end");
  bind(api.backend_add_atom, "backend_add_atom");
  bind(api.backend_rule, "backend_rule");
  bind(api.backend_weight_rule, "backend_weight_rule");
  bind(api.backend_minimize, "backend_minimize");
  bind(api.solve_handle_get, "solve_handle_get");
  bind(api.solve_handle_close, "solve_handle_close");
  bind(api.model_symbols_size, "model_symbols_size");
  bind(api.model_symbols, "model_symbols");
  bind(api.model_cost_size, "model_cost_size");
  bind(api.model_cost, "model_cost");
  bind(api.model_is_true, "model_is_true");
  return missing;
}

}  // namespace

Result<Api> Api::load(const std::string& library) {
  const char* const named = library.empty() ? std::getenv("WITS_CLINGO") : library.c_str();
  std::string error;
  void* opened = nullptr;
  for (const std::string& name : named != nullptr && *named != 0
                                     ? std::vector<std::string>(1, named)
                                     : clingo_library_names()) {
    if (opened == nullptr) opened = open_library(name, error);
  }
  if (opened == nullptr) return no_clingo(error);
  Api api{};
  if (const std::string missing = bind_functions(opened, api); !missing.empty()) {
    return no_clingo(join("the library has no ", missing));
  }
  int major = 0;
  int revision = 0;
  api.version(&major, &api.minor_version, &revision);
  if (major != 5 || api.minor_version < 4) {
    return no_clingo(join("this is ", major, ".", api.minor_version));
  }
  return api;
}

}  // namespace wits::asp::clingo
