#pragma once

// Between the blackboard's values and RDF's terms. Whatever is made lies in the arena.

#include <optional>

#include "core/arena.hpp"
#include "rdf/store/term.hpp"
#include "wits/brain.hpp"

namespace wits::beliefs {

std::string_view concatenated(std::initializer_list<std::string_view> parts, Arena& arena);
rdf::Term kept(const rdf::Term& term, Arena& arena);

/// Its index and generation: `12.1`.
std::string_view id_text(Agent agent, Arena& arena);
rdf::Term term_of(Agent agent, Arena& arena);
rdf::Term term_of(Agent agent, rdf::TermRoom& room);
/// Empty for what has no term: no value, nobody, a collection, or a symbol that `program` (which
/// may be null) never mentions.
rdf::Term term_of(const Value& value, const detail::Program* program, Arena& arena);
/// The IRI or blank node that a text names: `http://...`, `prefix:name` or `_:label`.
rdf::Term resource_named(std::string_view text, std::span<const rdf::Prefix> prefixes,
                         Arena& arena);

/// A term as one value of `kind`; nothing if it is none.
std::optional<Value> value_of(const rdf::Term& term, Kind kind, Arena& arena);

/// A version 4 UUID.
std::string_view uuid_text(std::uint64_t bits, Arena& arena);

}  // namespace wits::beliefs
