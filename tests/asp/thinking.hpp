#pragma once

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "rules/solver/solver.hpp"

namespace wits::asp {

inline Result<std::shared_ptr<const Program>> compile_text(const std::string& text) {
  const Source source{in_file("a.asp"), text};
  return Program::compile({&source, 1});
}

/// A request for all that the program shows.
inline Request request_for(const std::string& text, Terms facts = {}) {
  const auto program = compile_text(text);
  EXPECT_TRUE(program) << text << "\n" << to_string(program.diagnostics());
  return {.program = program ? *program : nullptr, .facts = std::move(facts), .show = Show::shown};
}

/// The atoms in alphabetical order, with a space after each, and then any diagnostics.
inline std::string spelt(const Answer& answer) {
  std::vector<std::string> atoms;
  for (const Term atom : answer.atoms) atoms.push_back(to_string(atom));
  std::ranges::sort(atoms);
  std::string text;
  for (const std::string& atom : atoms) text += atom + " ";
  return text + to_string(answer.diagnostics);
}

inline Terms fact(std::string_view name, std::int32_t value) {
  return Terms().function(name, 1).number(value);
}

/// More pigeons than holes: placing most is easy, and proving that no more fit takes for ever.
inline const std::string pigeons =
    "{ in(P,1..14) } 1 :- P = 1..15. :- H = 1..14, 2 { in(P,H) }."
    ":~ P = 1..15, not in(P,_). [1,P]";
inline const std::string endless_rules = "n(0). n(X+1) :- n(X).";
/// It gives no rule, so nothing inside clingo can stop it.
inline const std::string endless_join = "n(1..2000). p :- n(A), n(B), n(C), n(D), A^B^C^D < 0.";

}  // namespace wits::asp
