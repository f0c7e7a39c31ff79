#pragma once

// Comparing SPARQL answers, as the W3C cases and the belief benchmark ask.

#include <algorithm>
#include <cstdio>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/text.hpp"
#include "rdf/store/reader.hpp"

namespace wits::test {

/// Each cell is a term in N-Triples' spelling, numbers by value; or empty.
using AnswerRows = std::vector<std::vector<std::string>>;

inline std::string answer_cell(const rdf::Term& term) {
  const std::map<std::string_view, int> digits{
      {rdf::xsd_integer, 17}, {rdf::xsd_decimal, 15}, {rdf::xsd_double, 14}, {rdf::xsd_float, 6}};
  rdf::OwnedTerm plain = term;
  std::ranges::transform(plain.language, plain.language.begin(), lower_case);
  if (const auto truth = boolean_of(term)) plain = rdf::boolean_term(*truth);
  if (const auto number = number_of(term); number && digits.contains(term.datatype)) {
    std::array<char, 40> room{};
    std::snprintf(room.data(), room.size(), "%.*g", digits.at(term.datatype), *number + 0.0);
    plain.text = room.data();
  }
  return to_string(plain);
}

/// The statements of N-Quads, each once.
inline AnswerRows rows_of_quads(const std::string& text) {
  const auto document = rdf::read_document(text, {.syntax = rdf::Syntax::nquads});
  if (!document) return {{to_string(document.diagnostics())}};
  std::set<std::vector<std::string>> rows;
  for (const rdf::Statement& one : document->statements) {
    rows.insert({answer_cell(one.subject), answer_cell(one.predicate), answer_cell(one.object),
                 answer_cell(one.graph)});
  }
  return {rows.begin(), rows.end()};
}

/// SPARQL JSON results. The first row is the sorted names, or the truth.
inline AnswerRows rows_of_results(const nlohmann::json& results) {
  if (results.contains("boolean")) return {{results["boolean"].dump()}};
  std::vector<std::string> names = results["head"]["vars"];
  std::ranges::sort(names);
  AnswerRows rows{names};
  for (const nlohmann::json& solution : results["results"]["bindings"]) {
    rows.emplace_back();
    for (const std::string& name : names) {
      const nlohmann::json cell = solution.value(name, nlohmann::json::object());
      const std::string type = cell.value("type", "");
      const std::string text = cell.value("value", "");
      const std::string datatype = cell.value("datatype", "");
      const std::string language = cell.value("xml:lang", "");
      rows.back().push_back(answer_cell(type.empty()       ? rdf::Term{}
                                        : type == "uri"    ? rdf::iri(text)
                                        : type == "bnode"  ? rdf::blank(text)
                                        : language.empty() ? rdf::literal(text, datatype)
                                                           : rdf::tagged(text, language)));
    }
  }
  return rows;
}

/// Tells whether two answers are the same under one renaming of blank nodes.
class AnswerMatch {
 public:
  AnswerMatch(const AnswerRows& left, const AnswerRows& right, bool is_ordered)
      : left_(left), right_(right), is_ordered_(is_ordered), taken_(right.size()) {}

  bool holds() { return left_.size() == right_.size() && matches_from(0, {}); }

 private:
  using Renaming = std::map<std::string, std::string>;

  static bool renames(const std::string& one, const std::string& other, Renaming& renaming) {
    if (!one.starts_with("_:") || !other.starts_with("_:")) return one == other;
    return renaming.emplace('<' + one, other).first->second == other &&
           renaming.emplace('>' + other, one).first->second == one;
  }

  bool matches_from(std::size_t row, const Renaming& so_far) {
    if (row == left_.size()) return true;
    for (std::size_t other = 0; other < right_.size(); ++other) {
      if (taken_[other] || (is_ordered_ && other != row)) continue;
      Renaming renaming = so_far;
      const auto agree = [&](const auto& one, const auto& two) {
        return renames(one, two, renaming);
      };
      if (!std::ranges::equal(left_[row], right_[other], agree)) continue;
      taken_[other] = true;
      if (matches_from(row + 1, renaming)) return true;
      taken_[other] = false;
      if (renaming.size() == so_far.size()) return false;  // Any other match is the same row.
    }
    return false;
  }

  const AnswerRows& left_;
  const AnswerRows& right_;
  bool is_ordered_;
  std::vector<bool> taken_;
};

inline bool are_same_answers(const AnswerRows& left, const AnswerRows& right,
                             bool is_ordered = false) {
  return AnswerMatch(left, right, is_ordered).holds();
}

/// Whether `output`, as the `wits` command prints it, is what a W3C case expects.
inline bool is_expected_output(const nlohmann::json& one_case, const std::string& output) {
  const nlohmann::json& expected = one_case["expected"];
  if (expected.is_string()) return are_same_answers(rows_of_quads(output), rows_of_quads(expected));
  std::array rows{rows_of_results(nlohmann::json::parse(output)), rows_of_results(expected)};
  for (AnswerRows& side : rows) {
    if (!one_case.contains("lax")) continue;
    std::ranges::sort(side);
    side.erase(std::unique(side.begin(), side.end()), side.end());
  }
  return are_same_answers(rows[0], rows[1], one_case.value("ordered", false));
}

}  // namespace wits::test
