#include "rdf/sparql/results.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "rdf/store/source.hpp"
#include "rdf/store/writer.hpp"

namespace wits::rdf {
namespace {

using Names = std::span<const std::string>;

/// JSON and N-Triples quote a string alike.
std::string json_string(std::string_view text) { return to_string(literal(text)); }

std::string_view kind_name(const Term& term) {
  return term.kind == TermKind::iri ? "uri" : term.kind == TermKind::blank ? "bnode" : "literal";
}

std::string json_results(Names names, Engine& engine) {
  std::string text = R"({"head":{"vars":[)";
  for (const std::string& name : names)
    text += join(&name == names.data() ? "" : ",", json_string(name));
  text += R"(]},"results":{"bindings":[)";
  for (std::size_t row = 0; row < engine.size(); ++row) {
    text += row == 0 ? "\n{" : ",\n{";
    for (std::size_t column = 0; column < names.size(); ++column) {
      const Term term = engine.term(row, column);
      if (!term) continue;
      text += join(text.back() == '{' ? "" : ",", json_string(names[column]), R"(:{"type":")",
                   kind_name(term), R"(","value":)", json_string(term.text));
      if (!term.language.empty()) text += R"(,"xml:lang":)" + json_string(term.language);
      if (!term.datatype.empty()) text += R"(,"datatype":)" + json_string(term.datatype);
      text += '}';
    }
    text += '}';
  }
  return text + "]}}\n";
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("<>&\"\r\n\t").find(letter) != std::string_view::npos) {
      escaped += join("&#", static_cast<int>(letter), ';');
    } else if (static_cast<unsigned char>(letter) < ' ') {
      escaped += "\uFFFD";  // XML cannot hold it.
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string xml_document(std::string_view head, std::string_view body) {
  return join(
      "<?xml version=\"1.0\"?>\n<sparql xmlns=\"http://www.w3.org/2005/sparql-results#\">\n<head>",
      head, "</head>\n", body, "\n</sparql>\n");
}

std::string xml_results(Names names, Engine& engine) {
  std::string head;
  for (const std::string& name : names) head += join("<variable name=\"", name, "\"/>");
  std::string body = "<results>\n";
  for (std::size_t row = 0; row < engine.size(); ++row) {
    body += "<result>";
    for (std::size_t column = 0; column < names.size(); ++column) {
      const Term term = engine.term(row, column);
      if (!term) continue;
      body += join("<binding name=\"", names[column], "\"><", kind_name(term));
      if (!term.language.empty()) body += join(" xml:lang=\"", xml_text(term.language), '"');
      if (!term.datatype.empty()) body += join(" datatype=\"", xml_text(term.datatype), '"');
      body += join('>', xml_text(term.text), "</", kind_name(term), "></binding>");
    }
    body += "</result>\n";
  }
  return xml_document(head, body + "</results>");
}

std::string csv_cell(const Term& term) {
  if (term.kind == TermKind::blank) return to_string(term);
  if (term.text.find_first_of("\",\r\n") == std::string_view::npos) return std::string(term.text);
  std::string cell = "\"";
  for (const char letter : term.text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string table_cell(const Term& term) {
  const bool is_bare = (number_of(term) && trim(term.text) == term.text) || boolean_of(term);
  return is_bare ? std::string(term.text) : to_string(term);
}

std::size_t letters_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, std::not_fn(is_continuation)));
}

std::string line_results(Names names, Engine& engine, ResultFormat format) {
  constexpr std::size_t widest_padding = 60;
  const bool is_csv = format == ResultFormat::csv;
  const bool is_table = format == ResultFormat::table;
  const auto cell = [&](std::size_t line, std::size_t column) {
    if (line == 0) return join(is_csv ? "" : "?", names[column]);
    const Term term = engine.term(line - 1, column);
    return is_csv ? csv_cell(term) : is_table ? table_cell(term) : to_string(term);
  };
  std::vector<std::size_t> widths(names.size());
  for (std::size_t line = 0; is_table && line <= engine.size(); ++line) {
    for (std::size_t column = 0; column + 1 < names.size(); ++column) {
      widths[column] = std::clamp(letters_in(cell(line, column)), widths[column], widest_padding);
    }
  }
  std::string text;
  for (std::size_t line = 0; line <= engine.size(); ++line) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string contents = cell(line, column);
      text.append(column == 0 ? "" : is_csv ? "," : is_table ? "  " : "\t").append(contents);
      text.append(widths[column] - std::min(widths[column], letters_in(contents)), ' ');
    }
    text += is_csv ? "\r\n" : "\n";
  }
  return text;
}

}  // namespace

std::string_view media_type_of(ResultFormat format) {
  constexpr std::array<std::string_view, 5> types{"application/sparql-results+json",
                                                  "application/sparql-results+xml", "text/csv",
                                                  "text/tab-separated-values", "text/plain"};
  return types[static_cast<std::size_t>(format)];
}

std::string write_results(const Request& request, Engine& engine, ResultFormat format) {
  if (request.form() == Form::ask) {
    const std::string_view truth = engine.truth() ? "true" : "false";
    if (format == ResultFormat::json) return join(R"({"head":{},"boolean":)", truth, "}\n");
    if (format == ResultFormat::xml)
      return xml_document("", join("<boolean>", truth, "</boolean>"));
    return join(truth, '\n');
  }
  if (format == ResultFormat::json) return json_results(request.columns(), engine);
  if (format == ResultFormat::xml) return xml_results(request.columns(), engine);
  return line_results(request.columns(), engine, format);
}

std::string write_triples(Engine& engine, Syntax syntax, std::span<const Prefix> prefixes) {
  if (syntax == Syntax::ntriples || syntax == Syntax::nquads) {
    std::string text;
    for (std::size_t row = 0; row < engine.size(); ++row) append_quad(text, engine.triple(row));
    return text;
  }
  Store triples;
  engine.insert_triples(triples);
  return write_store(triples, syntax, prefixes);
}

}  // namespace wits::rdf
