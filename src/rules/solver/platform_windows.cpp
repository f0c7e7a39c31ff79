#ifdef _WIN32

#include <windows.h>

#include "core/text.hpp"
#include "rules/solver/platform.hpp"

namespace wits::asp {

void* open_library(const std::string& name, std::string& error) {
  void* const library = LoadLibraryA(name.c_str());
  if (library == nullptr) error = join(name, ": error ", GetLastError());
  return library;
}

void* find_function(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

std::vector<std::string> clingo_library_names() { return {"clingo.dll", "libclingo.dll"}; }

void yield_to_wakers() { SetThreadPriorityBoost(GetCurrentThread(), TRUE); }

Result<std::unique_ptr<Process>> Process::start(const std::string&, std::vector<std::string>) {
  Diagnostics diagnostics;
  diagnostics.error({}, "Wits cannot start solver workers on Windows",
                    "choose the in-process mode, if you trust the rules");
  return diagnostics;
}

}  // namespace wits::asp

#endif
