#pragma once

#include <span>
#include <string>

#include "rdf/store/reader.hpp"
#include "rdf/store/store.hpp"

namespace wits::rdf {

/// The store as text. Turtle and N-Triples have no graphs, so they get the triples of all.
std::string write_store(const Store& store, Syntax syntax, std::span<const Prefix> prefixes = {});

/// Appends a term in N-Triples' spelling.
void append_term(std::string& text, const Term& term);
/// Appends a line of N-Quads, which for the default graph is a line of N-Triples.
void append_quad(std::string& text, const Quad& quad);

}  // namespace wits::rdf
