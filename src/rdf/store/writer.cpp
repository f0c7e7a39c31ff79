#include "rdf/store/writer.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

void append_code(std::string& text, char letter) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  text.append("\\u00").append({digits[letter >> 4 & 15], digits[letter & 15]});
}

void append_iri(std::string& text, std::string_view address) {
  text += '<';
  for (const char letter : address)
    fits_iri(letter) ? text.push_back(letter) : append_code(text, letter);
  text += '>';
}

void append_quoted(std::string& text, std::string_view contents) {
  constexpr std::string_view special = "\"\\\n\r\t";
  text += '"';
  for (const char letter : contents) {
    if (static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\') {
      text += letter;
    } else if (const std::size_t at = special.find(letter); at != special.npos) {
      text.append({'\\', "\"\\nrt"[at]});
    } else {
      append_code(text, letter);
    }
  }
  text += '"';
}

bool is_plain_letter(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }

/// A label or language from the host or from a save may hold anything.
void append_name(std::string& text, std::string_view name) {
  for (const char letter : name) {
    if (is_plain_letter(letter) || letter == '-') {
      text += letter;
    } else {
      text += join("-x", static_cast<unsigned>(static_cast<unsigned char>(letter)));
    }
  }
}

class TurtleWriter {
 public:
  explicit TurtleWriter(std::span<const Prefix> prefixes) : prefixes_(prefixes) {
    for (const Prefix& prefix : prefixes) {
      text_ += join("@prefix ", prefix.name, ": ", to_string(iri(prefix.iri)), " .\n");
    }
  }

  void write(const QuadIds& ids, const Quad& quad) {
    const bool is_new_graph = ids[3] != last_[3];
    if (is_new_graph) {
      close_graph();
      if (quad.graph) write(quad.graph, " {\n");
    }
    const std::string_view margin = quad.graph ? "  " : "";
    if (is_new_graph || ids[0] != last_[0]) {
      text_.append(is_new_graph ? "" : " .\n").append(margin);
      write(quad.subject, " ");
    } else {
      text_.append(" ;\n  ").append(margin);
    }
    quad.predicate.text == rdf_type ? void(text_ += "a ") : write(quad.predicate, " ");
    write(quad.object, "");
    last_ = ids;
  }

  std::string finish() && {
    close_graph();
    return std::move(text_);
  }

 private:
  void close_graph() {
    if (last_[3] != no_term) text_ += last_[3] == default_graph ? " .\n" : " .\n}\n";
  }

  void write(const Term& term, std::string_view after) {
    const auto prefix = std::ranges::find_if(prefixes_, [&term](const Prefix& candidate) {
      return term.kind == TermKind::iri && term.text.starts_with(candidate.iri) &&
             std::ranges::all_of(term.text.substr(candidate.iri.size()), is_plain_letter);
    });
    if (prefix == prefixes_.end()) {
      append_term(text_, term);
    } else {
      text_.append(prefix->name).append(":").append(term.text.substr(prefix->iri.size()));
    }
    text_ += after;
  }

  std::span<const Prefix> prefixes_;
  std::string text_;
  QuadIds last_{};
};

/// Every quad, the oldest of a graph first.
std::vector<Store::Scan> places_in(const Store& store) {
  std::vector<Store::Scan> places;
  places.reserve(store.size());
  for (Store::Scan at = store.scan({}); at.left != 0; store.advance(at)) places.push_back(at);
  std::ranges::reverse(places);
  return places;
}

}  // namespace

void append_term(std::string& text, const Term& term) {
  if (term.kind == TermKind::iri) append_iri(text, term.text);
  if (term.kind == TermKind::blank) append_name(text += "_:", term.text);
  if (term.kind != TermKind::literal) return;
  append_quoted(text, term.text);
  if (!term.language.empty()) {
    append_name(text += '@', term.language);
  } else if (!term.datatype.empty()) {
    append_iri(text += "^^", term.datatype);
  }
}

std::string to_string(const Term& term) {
  std::string text;
  append_term(text, term);
  return text;
}

void append_quad(std::string& text, const Quad& quad) {
  for (const Term* term : {&quad.subject, &quad.predicate, &quad.object, &quad.graph}) {
    append_term(text, *term);
    if (*term) text += ' ';
  }
  text += ".\n";
}

std::string write_store(const Store& store, Syntax syntax, std::span<const Prefix> prefixes) {
  const bool has_graphs = syntax == Syntax::trig || syntax == Syntax::nquads;
  const bool has_default = store.contains(QuadIds{no_term, no_term, no_term, default_graph});
  if (!has_graphs && store.graph_count() > (has_default ? 1 : 0)) {
    Store triples;
    triples.insert_all(store, Term{});
    return write_store(triples, syntax, prefixes);
  }
  std::array<TermRoom, 4> rooms;
  if (syntax == Syntax::ntriples || syntax == Syntax::nquads) {
    std::string text;
    for (const Store::Scan& at : places_in(store)) append_quad(text, store.quad_at(at, rooms));
    return text;
  }
  TurtleWriter writer(prefixes);
  for (const Store::Scan& at : places_in(store)) {
    writer.write(store.ids_at(at), store.quad_at(at, rooms));
  }
  return std::move(writer).finish();
}

}  // namespace wits::rdf
