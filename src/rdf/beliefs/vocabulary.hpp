#pragma once

// The IRIs that Wits gives a meaning to.

#include "rdf/store/term.hpp"

namespace wits::beliefs::vocabulary {

inline constexpr std::string_view wits_namespace = "urn:wits:";
inline constexpr std::string_view mosim_namespace = "http://www.dfki.de/mosim-ns#";
inline constexpr std::string_view rdf_namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
inline constexpr std::string_view rdfs_namespace = "http://www.w3.org/2000/01/rdf-schema#";
/// An agent or an object of the scene is this and its ID.
inline constexpr std::string_view object_namespace = "urn:wits:object:";

inline constexpr rdf::Term type = rdf::iri(rdf::rdf_type);
inline constexpr rdf::Term label = rdf::iri("http://www.w3.org/2000/01/rdf-schema#label");

inline constexpr rdf::Term self = rdf::iri("urn:wits:self");
inline constexpr rdf::Term result = rdf::iri("urn:wits:result");
inline constexpr rdf::Term scene = rdf::iri("urn:wits:scene");
inline constexpr rdf::Term holds = rdf::iri("urn:wits:holds");
inline constexpr rdf::Term changes = rdf::iri("urn:wits:changes");
inline constexpr rdf::Term added = rdf::iri("urn:wits:added");
inline constexpr rdf::Term changed = rdf::iri("urn:wits:changed");
inline constexpr rdf::Term removed = rdf::iri("urn:wits:removed");
inline constexpr rdf::Term complete = rdf::iri("urn:wits:complete");
inline constexpr std::string_view vec3_type = "urn:wits:vec3";

inline constexpr rdf::Term scene_object = rdf::iri("http://www.dfki.de/mosim-ns#MSceneObject");
inline constexpr rdf::Term id = rdf::iri("http://www.dfki.de/mosim-ns#id");
inline constexpr rdf::Term pos_x = rdf::iri("http://www.dfki.de/mosim-ns#posX");
inline constexpr rdf::Term pos_y = rdf::iri("http://www.dfki.de/mosim-ns#posY");
inline constexpr rdf::Term pos_z = rdf::iri("http://www.dfki.de/mosim-ns#posZ");
inline constexpr rdf::Term mmu = rdf::iri("http://www.dfki.de/mosim-ns#mmu");
inline constexpr rdf::Term mmu_property = rdf::iri("http://www.dfki.de/mosim-ns#mmuProperty");
inline constexpr rdf::Term key = rdf::iri("http://www.dfki.de/mosim-ns#key");
inline constexpr rdf::Term value = rdf::iri("http://www.dfki.de/mosim-ns#value");
inline constexpr rdf::Term instruction_id = rdf::iri("http://www.dfki.de/mosim-ns#instructionID");

inline constexpr rdf::Term context = rdf::iri("http://www.ajan.de/ajan-ns#rdfContext");
inline constexpr rdf::Term uuid_context = rdf::iri("http://www.ajan.de/ajan-ns#rdfUUIDContext");
inline constexpr rdf::Term context_class = rdf::iri("http://www.ajan.de/ajan-ns#Context");

}  // namespace wits::beliefs::vocabulary
