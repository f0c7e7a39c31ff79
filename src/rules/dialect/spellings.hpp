#pragma once

// DLV's spellings: each is rewritten into clingo's, or refused by name.

#include <set>
#include <string>

#include "rules/dialect/statement.hpp"

namespace wits::asp {

/// What rewriting one statement needs to know of the whole program.
struct Vocabulary {
  std::size_t primes = 1;  ///< No name of the user's ends in this many `'`.
  std::string max_int;     ///< Empty without `#maxint`.
  std::size_t weak_constraints = 0;

  void survey(const Source& source);
};

void respell(Statement& statement, Vocabulary& vocabulary, Places& places,
             Diagnostics& diagnostics);

}  // namespace wits::asp
