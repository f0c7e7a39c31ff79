#pragma once

// SPARQL over files.

#include "rdf/sparql/results.hpp"

namespace wits::cli {

inline constexpr rdf::Budget command_budget{.work = 100'000'000, .bytes = std::size_t{512} << 20};

/// With no `base`, a file's own address is its base.
std::string base_for(const std::string& path, const std::string& base);
/// Adds a file of any syntax, which its name tells.
Diagnostics load_data(rdf::Store& store, const std::string& path, const std::string& base);
/// The usual budget, the present time, and a fresh random stream.
rdf::RunOptions request_options();
/// An ASK's or a SELECT's answer in `format`, and any other as N-Triples.
std::string answer_text(const rdf::Request& request, rdf::Engine& engine, rdf::ResultFormat format);

}  // namespace wits::cli
