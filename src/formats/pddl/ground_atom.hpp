#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "formats/pddl/model.hpp"

namespace wits::pddl {

/// A relation's index, then its objects'. As a string, it hashes and is stored inline when short.
using GroundAtom = std::u32string;

/// The object of each parameter.
using Binding = std::span<const std::uint32_t>;

inline std::uint32_t object_of(Term term, Binding binding) {
  return term.is_parameter ? binding[term.index] : term.index;
}

inline GroundAtom bound(const Atom& atom, Binding binding) {
  GroundAtom ground(1, atom.relation);
  for (const Term term : atom.terms) ground.push_back(object_of(term, binding));
  return ground;
}

inline bool has_parameters(const Atom& atom) {
  return std::ranges::any_of(atom.terms, &Term::is_parameter);
}

}  // namespace wits::pddl
