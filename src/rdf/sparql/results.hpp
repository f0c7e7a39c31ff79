#pragma once

// An engine's last answer as text.

#include <span>
#include <string>

#include "rdf/sparql/engine.hpp"

namespace wits::rdf {

/// The formats of SPARQL 1.1, and a table for people.
enum class ResultFormat : std::uint8_t { json, xml, csv, tsv, table };

std::string_view media_type_of(ResultFormat format);

/// The answer to an ASK or SELECT.
std::string write_results(const Request& request, Engine& engine, ResultFormat format);
/// The answer to a CONSTRUCT or DESCRIBE.
std::string write_triples(Engine& engine, Syntax syntax, std::span<const Prefix> prefixes = {});

}  // namespace wits::rdf
