#pragma once

// AJAN's vocabulary.

#include "core/text.hpp"
#include "rdf/beliefs/vocabulary.hpp"

namespace wits::ajan {

inline constexpr std::string_view ajan_namespace = "http://www.ajan.de/ajan-ns#";
inline constexpr std::string_view bt_namespace = "http://www.ajan.de/behavior/bt-ns#";
inline constexpr std::string_view actn_namespace = "http://www.ajan.de/actn#";
inline constexpr std::string_view bt_mosim_namespace = "http://www.ajan.de/behavior/mosim-ns#";

inline rdf::OwnedTerm term_in(std::string_view space, std::string_view name) {
  return rdf::iri(join(space, name));
}
inline rdf::OwnedTerm ajan_term(std::string_view name) { return term_in(ajan_namespace, name); }
inline rdf::OwnedTerm bt_term(std::string_view name) { return term_in(bt_namespace, name); }
inline rdf::OwnedTerm actn_term(std::string_view name) { return term_in(actn_namespace, name); }
inline rdf::OwnedTerm mosim_term(std::string_view name) {
  return term_in(beliefs::vocabulary::mosim_namespace, name);
}

/// What follows the last `#` or `/`.
inline std::string_view fragment_of(std::string_view iri) {
  return iri.substr(iri.find_last_of("#/") + 1);
}

/// The graph of a motion says this of itself if nothing waits for the motion's end.
inline constexpr rdf::Quad not_awaited{
    rdf::iri("urn:wits:motion"), rdf::iri("urn:wits:awaited"), rdf::boolean_term(false), {}};

}  // namespace wits::ajan
