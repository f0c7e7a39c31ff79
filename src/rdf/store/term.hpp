#pragma once

// RDF terms, and their ids.
//
// An id is a function of the term alone. So stores, requests and threads need no shared dictionary,
// and an id may lie in an agent's record or in a save. Booleans, plainly spelled numbers and
// generated blank nodes lie in the id itself; any other id is a 61-bit digest.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wits::rdf {

enum class TermKind : std::uint8_t { none, iri, blank, literal };

/// A term as written. It owns no text. As a quad's graph, `Term{}` is the default graph.
struct Term {
  TermKind kind = TermKind::none;
  std::string_view text;      ///< The IRI, the label without `_:`, or the lexical form.
  std::string_view datatype;  ///< Empty for a string, with or without a language.
  std::string_view language;

  explicit operator bool() const { return kind != TermKind::none; }
  /// Language tags ignore case.
  friend bool operator==(const Term& left, const Term& right);
};

inline constexpr std::string_view xsd_namespace = "http://www.w3.org/2001/XMLSchema#";
inline constexpr std::string_view xsd_string = "http://www.w3.org/2001/XMLSchema#string";
inline constexpr std::string_view xsd_boolean = "http://www.w3.org/2001/XMLSchema#boolean";
inline constexpr std::string_view xsd_integer = "http://www.w3.org/2001/XMLSchema#integer";
inline constexpr std::string_view xsd_decimal = "http://www.w3.org/2001/XMLSchema#decimal";
inline constexpr std::string_view xsd_float = "http://www.w3.org/2001/XMLSchema#float";
inline constexpr std::string_view xsd_double = "http://www.w3.org/2001/XMLSchema#double";
inline constexpr std::string_view xsd_date = "http://www.w3.org/2001/XMLSchema#date";
inline constexpr std::string_view xsd_date_time = "http://www.w3.org/2001/XMLSchema#dateTime";
inline constexpr std::string_view rdf_type = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
inline constexpr std::string_view rdf_first = "http://www.w3.org/1999/02/22-rdf-syntax-ns#first";
inline constexpr std::string_view rdf_rest = "http://www.w3.org/1999/02/22-rdf-syntax-ns#rest";
inline constexpr std::string_view rdf_nil = "http://www.w3.org/1999/02/22-rdf-syntax-ns#nil";

/// The most bytes in a term's text, datatype and language together.
inline constexpr std::size_t max_term_bytes = (std::size_t{16} << 20) - 1;

constexpr Term iri(std::string_view text) { return {TermKind::iri, text}; }
constexpr Term blank(std::string_view label) { return {TermKind::blank, label}; }
constexpr Term literal(std::string_view text, std::string_view datatype = {}) {
  return {TermKind::literal, text, datatype == xsd_string ? std::string_view() : datatype};
}
constexpr Term tagged(std::string_view text, std::string_view language) {
  return {TermKind::literal, text, {}, language};
}
constexpr Term boolean_term(bool truth) { return literal(truth ? "true" : "false", xsd_boolean); }

/// Holds the text of a term that is spelled on demand.
using TermRoom = std::array<char, 48>;

Term integer_term(std::int64_t number, TermRoom& room);
/// The shortest spelling that reads back as the same number: `2.0`, `0.25`, `1.0E30`.
Term double_term(double number, TermRoom& room);
Term float_term(float number, TermRoom& room);
/// The value of a well-formed literal of any numeric XSD type.
std::optional<double> number_of(const Term& term);
std::optional<bool> boolean_of(const Term& term);

/// A term that owns its text.
struct OwnedTerm {
  OwnedTerm() = default;
  OwnedTerm(const Term& term)
      : kind(term.kind), text(term.text), datatype(term.datatype), language(term.language) {}
  operator Term() const { return view(); }
  [[nodiscard]] Term view() const { return {kind, text, datatype, language}; }

  TermKind kind = TermKind::none;
  std::string text;
  std::string datatype;
  std::string language;
};

struct Quad {
  Term subject;
  Term predicate;
  Term object;
  Term graph;
};

/// What `name:` stands for.
struct Prefix {
  std::string name;
  std::string iri;
};

using TermId = std::uint64_t;
/// The id of `Term{}`. In a pattern it matches anything.
inline constexpr TermId no_term = 0;
/// Stands for the default graph among the ids of a quad.
inline constexpr TermId default_graph = 1;

TermId id_of(const Term& term);
TermKind kind_of(TermId id);

/// Subject, predicate, object and graph.
using QuadIds = std::array<TermId, 4>;
QuadIds ids_of(const Quad& quad);

/// A blank node made of 60 of `bits`.
Term fresh_blank(std::uint64_t bits, TermRoom& room);

/// The term in N-Triples' spelling.
std::string to_string(const Term& term);

}  // namespace wits::rdf
