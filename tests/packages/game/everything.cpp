// Links every library, and has the solver's worker check the rules of the brain that it is given.

#include <cstdio>
#include <wits/load.hpp>
#include <wits/rules.hpp>
#include <wits/studio.hpp>

int main(int count, char** words) {
  if (count != 2) return 2;
  const auto brain = wits::load_brain(words[1]);
  const wits::Diagnostics problems = brain ? (wits::rules::check)(*brain) : brain.diagnostics();
  std::fputs(to_string(problems).c_str(), stderr);
  wits::Runtime runtime;
  return problems.ok() && wits::Studio::attach(runtime, {.port = 0}) ? 0 : 1;
}
