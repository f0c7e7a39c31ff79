#pragma once

// Reading Turtle, TriG, N-Triples and N-Quads.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "rdf/store/store.hpp"
#include "rdf/store/term.hpp"
#include "wits/diagnostics.hpp"

namespace wits::rdf {

enum class Syntax : std::uint8_t { turtle, trig, ntriples, nquads };

/// By the ending of a file's name, in any letter case: `.ttl`, `.trig`, `.nt` or `.nq`.
std::optional<Syntax> syntax_of_file(std::string_view path);
/// By a media type such as `text/turtle; charset=utf-8`.
std::optional<Syntax> syntax_of_media_type(std::string_view type);
std::string_view media_type_of(Syntax syntax);

/// How deep brackets may nest, in RDF and in SPARQL.
inline constexpr std::size_t max_nesting = 128;

struct ReadOptions {
  Syntax syntax = Syntax::turtle;
  Location start;                    ///< The file, and where in it the text starts (default 1:1).
  std::string_view base;             ///< Without one, relative IRIs stay as they are.
  std::span<const Prefix> prefixes;  ///< Known without being declared.
  /// Blank nodes get labels made from this, the text and their own label.
  std::uint64_t blank_seed = 0;
};

struct Statement {
  OwnedTerm subject;
  OwnedTerm predicate;
  OwnedTerm object;
  OwnedTerm graph;
  Location where;       ///< Where the object starts.
  Location text_start;  ///< For a quoted object, just inside its quotes; else the same.

  [[nodiscard]] Quad quad() const { return {subject, predicate, object, graph}; }
};

struct Document {
  std::vector<Statement> statements;  ///< In the order of the text.
  std::vector<Prefix> prefixes;       ///< Those that the text declares, in order.
};

Result<Document> read_document(std::string_view text, const ReadOptions& options);

/// Adds the statements to `store`, those of the default graph to `graph`. Their blank nodes are new
/// to the store. After an error the store is as it was.
Diagnostics read_into(Store& store, std::string_view text, const ReadOptions& options,
                      const Term& graph = {});

/// `reference` resolved against `base`, as RFC 3986 says.
std::string resolve_iri(std::string_view reference, std::string_view base);

}  // namespace wits::rdf
