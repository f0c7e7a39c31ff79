#include "rdf/store/json_ld.hpp"

#include <xxhash.h>

#include <map>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

using Json = nlohmann::json;

/// Finds where a text stops being JSON, or nests too deep.
class JsonCheck final : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*name*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return ++depth <= max_nesting; }
  bool start_array(std::size_t /*size*/) override { return ++depth <= max_nesting; }
  bool end_object() override { return depth-- != 0; }
  bool end_array() override { return depth-- != 0; }
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    offset = position - (position != 0 ? 1 : 0);
    return false;
  }

  std::size_t depth = 0;
  std::size_t offset = 0;
};

const std::string& string_in(const Json& value) { return *value.get_ptr<const std::string*>(); }

/// Empty unless the member is a string.
std::string member_text(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? string_in(*found) : "";
}

template <class Visit>
void each_item(const Json& value, const Visit& visit) {
  if (!value.is_array()) return visit(value);
  for (const Json& item : value) visit(item);
}

/// The terms that one `@context` defines, over those of the contexts around it.
struct JsonContext {
  [[nodiscard]] const Json* definition(const std::string& term) const {
    for (const JsonContext* at = this; at != nullptr; at = at->outer) {
      if (const auto found = at->terms.find(term); found != at->terms.end()) return found->second;
    }
    return nullptr;
  }
  [[nodiscard]] std::string setting(const std::string& name) const {
    const Json* const given = definition(name);
    return given != nullptr && given->is_string() ? string_in(*given) : "";
  }
  /// A part of a term's expanded definition.
  [[nodiscard]] std::string part(const std::string& term, const char* name) const {
    const Json* const given = definition(term);
    return given != nullptr && given->is_object() ? member_text(*given, name) : "";
  }

  const JsonContext* outer = nullptr;
  std::map<std::string, const Json*> terms;
};

class JsonLdReader {
 public:
  JsonLdReader(std::string_view base, std::uint64_t seed) : base_(base), seed_(seed) {}

  /// Gives the node's name, after adding what is said of it.
  OwnedTerm node(const Json& object, const JsonContext& outer, const Term& graph, bool is_top) {
    const JsonContext context = context_of(object, outer);
    const Json* const id = keyword(object, context, "@id");
    OwnedTerm subject =
        id != nullptr && id->is_string() ? resource(string_in(*id), context, false) : new_blank();
    for (auto member = object.begin(); member != object.end(); ++member) {
      const std::string property = expand(member.key(), context, true);
      if (property == "@type") {
        each_item(*member, [&](const Json& type) {
          if (type.is_string())
            add(subject, rdf_type, resource(string_in(type), context, true), graph);
        });
      } else if (property == "@graph" || property == "@included") {
        const bool is_named = property == "@graph" && (id != nullptr || !is_top);
        nodes(*member, context, is_named ? subject.view() : graph, false);
      } else if (property == "@reverse" || property == "@nest") {
        fail(property + " is not supported");
      } else if (has_scheme(property)) {
        values(subject, property, member.key(), *member, context, graph);
      }
    }
    return subject;
  }

  void nodes(const Json& value, const JsonContext& context, const Term& graph, bool is_top) {
    each_item(value, [&](const Json& item) {
      item.is_object() ? void(node(item, context, graph, is_top)) : fail("expected an object");
    });
  }

  Store quads;
  std::string mistake;

 private:
  void fail(const std::string& cause) {
    if (mistake.empty()) mistake = cause;
  }

  JsonContext context_of(const Json& object, const JsonContext& outer) {
    JsonContext context{&outer};
    const auto given = object.find("@context");
    if (given == object.end()) return context;
    each_item(*given, [&](const Json& one) {
      if (one.is_null()) context = {};
      if (!one.is_object() && !one.is_null()) fail("a context must stand in the document itself");
      for (auto term = one.begin(); one.is_object() && term != one.end(); ++term) {
        context.terms[term.key()] = &*term;
        const bool is_odd =
            term->is_object() && (term->contains("@reverse") || term->contains("@context"));
        if (is_odd || term.key() == "@import")
          fail("the definition of " + quote(term.key()) + " is not supported");
      }
    });
    return context;
  }

  /// `is_word` for a property or a type, which terms and `@vocab` apply to.
  std::string expand(const std::string& text, const JsonContext& context, bool is_word,
                     int depth = 0) const {
    if (text.starts_with('@') || text.starts_with("_:") || depth > 8) return text;
    if (const Json* const defined = is_word ? context.definition(text) : nullptr) {
      if (defined->is_null()) return "";
      const std::string id = defined->is_string() ? string_in(*defined) : context.part(text, "@id");
      if (!id.empty() && id != text) return expand(id, context, true, depth + 1);
    }
    if (const std::size_t colon = text.find(':'); colon != std::string::npos) {
      const std::string prefix = text.substr(0, colon);
      if (text.compare(colon, 3, "://") != 0 && context.definition(prefix) != nullptr) {
        return expand(prefix, context, true, depth + 1) + text.substr(colon + 1);
      }
      if (has_scheme(text)) return text;
    }
    if (is_word) return context.setting("@vocab") + text;
    return resolve_iri(text, resolve_iri(context.setting("@base"), base_));
  }

  const Json* keyword(const Json& object, const JsonContext& context, std::string_view name) const {
    for (auto member = object.begin(); member != object.end(); ++member) {
      if (member.key() == name || context.setting(member.key()) == name) return &*member;
    }
    return nullptr;
  }

  OwnedTerm new_blank() {
    TermRoom room;
    ++blanks_;
    return fresh_blank(XXH3_64bits_withSeed(&blanks_, sizeof blanks_, ~seed_), room);
  }

  OwnedTerm resource(const std::string& text, const JsonContext& context, bool is_word) {
    const std::string name = expand(text, context, is_word);
    TermRoom room;
    if (name.starts_with("_:"))
      return fresh_blank(XXH3_64bits_withSeed(name.data(), name.size(), seed_), room);
    return iri(checked(name));
  }

  std::string_view checked(std::string_view name) {
    if (!std::ranges::all_of(name, fits_iri)) fail(quote(name) + " is no IRI");
    return name;
  }

  void add(const Term& subject, std::string_view property, const Term& object, const Term& graph) {
    if (object && mistake.empty() &&
        quads.insert({subject, iri(checked(property)), object, graph}) ==
            Store::Insertion::refused) {
      fail("a statement does not fit the store");
    }
  }

  void values(const Term& subject, const std::string& property, const std::string& term,
              const Json& given, const JsonContext& context, const Term& graph) {
    const std::string container = context.part(term, "@container");
    if (!container.empty() && container != "@set" && container != "@list") {
      return fail("the container " + quote(container) + " is not supported");
    }
    if (container == "@list" && given.is_array()) {
      return add(subject, property, list(given, term, context, graph), graph);
    }
    const Json* const set = given.is_object() ? keyword(given, context, "@set") : nullptr;
    if (set == nullptr && !given.is_array()) {
      return add(subject, property, value(given, term, context, graph), graph);
    }
    each_item(set != nullptr ? *set : given,
              [&](const Json& item) { values(subject, property, term, item, context, graph); });
  }

  OwnedTerm list(const Json& items, const std::string& term, const JsonContext& context,
                 const Term& graph) {
    std::vector<OwnedTerm> terms;
    each_item(items, [&](const Json& item) { terms.push_back(value(item, term, context, graph)); });
    OwnedTerm rest = iri(rdf_nil);
    for (auto item = terms.rbegin(); item != terms.rend(); ++item) {
      if (!item->view()) continue;
      OwnedTerm cell = new_blank();
      add(cell, rdf_first, *item, graph);
      add(cell, rdf_rest, rest, graph);
      rest = std::move(cell);
    }
    return rest;
  }

  OwnedTerm value(const Json& given, const std::string& term, const JsonContext& context,
                  const Term& graph) {
    if (given.is_array()) return list(given, term, context, graph);
    if (!given.is_object()) {
      const std::string type = context.part(term, "@type");
      const bool names = type == "@id" || type == "@vocab";
      if (names && given.is_string()) return resource(string_in(given), context, type == "@vocab");
      const std::string language = context.part(term, "@language");
      return scalar(given, names ? "" : type,
                    language.empty() ? context.setting("@language") : language, context);
    }
    if (const Json* const items = keyword(given, context, "@list"))
      return list(*items, term, context, graph);
    const Json* const plain = keyword(given, context, "@value");
    if (plain == nullptr) return node(given, context, graph, false);
    const auto text = [&](std::string_view name) {
      const Json* const found = keyword(given, context, name);
      return found != nullptr && found->is_string() ? string_in(*found) : "";
    };
    return scalar(*plain, text("@type"), text("@language"), context);
  }

  OwnedTerm scalar(const Json& given, const std::string& type, const std::string& language,
                   const JsonContext& context) {
    TermRoom room;
    OwnedTerm term;
    if (given.is_string()) {
      term = type.empty() ? tagged(string_in(given), language) : literal(string_in(given));
    } else if (given.is_boolean()) {
      term = boolean_term(given == true);
    } else if (given.is_number_float()) {
      term = double_term(*given.get_ptr<const double*>(), room);
    } else if (given.is_number()) {
      term = literal(given.dump(), xsd_integer);
    } else if (!given.is_null()) {
      fail("a value is a string, a number or a boolean");
    }
    const auto fits_tag = [](char letter) {
      return is_letter(letter) || is_digit(letter) || letter == '-';
    };
    if (!std::ranges::all_of(term.language, fits_tag))
      fail(quote(language) + " is no language tag");
    if (type.empty() || !term.view()) return term;
    return literal(term.text, checked(expand(type, context, true)));
  }

  std::string_view base_;
  std::uint64_t seed_;
  std::uint64_t blanks_ = 0;
};

std::string json_id(const Term& term) {
  return join(term.kind == TermKind::blank ? "_:" : "", term.text);
}

Json json_value(const Term& term) {
  Json value = Json::object();
  if (term.kind != TermKind::literal) value["@id"] = json_id(term);
  if (term.kind == TermKind::literal) value["@value"] = term.text;
  if (!term.datatype.empty()) value["@type"] = term.datatype;
  if (!term.language.empty()) value["@language"] = term.language;
  return value;
}

}  // namespace

bool is_json_ld(std::string_view media_type) {
  return std::ranges::equal(trim(media_type.substr(0, media_type.find(';'))), json_ld_media_type,
                            {}, lower_case);
}

Diagnostics read_json_ld(Store& store, std::string_view text, const ReadOptions& options) {
  text = without_bom(text);
  Diagnostics problems;
  Locator locator(text, options.start);
  JsonCheck check;
  if (!Json::sax_parse(text, &check)) {
    problems.error(locator.at(check.offset),
                   check.depth > max_nesting
                       ? join("brackets nest deeper than the limit of ", max_nesting)
                       : "this is not JSON");
    return problems;
  }
  JsonLdReader reader(options.base, XXH3_64bits_withSeed(text.data(), text.size(),
                                                         options.blank_seed + store.hash()));
  reader.nodes(Json::parse(text, nullptr, false), {}, {}, true);
  if (store.size() + reader.quads.size() > Store::max_quads) reader.mistake = "the store is full";
  if (reader.mistake.empty()) {
    store.insert_all(reader.quads);
  } else {
    problems.error(locator.at(0), reader.mistake, "send expanded JSON-LD, or Turtle");
  }
  return problems;
}

std::string write_json_ld(const Store& store) {
  std::map<std::string, std::map<std::string, Json>> graphs;
  store.for_each({}, [&graphs](const Quad& quad) {
    const std::string id = json_id(quad.subject);
    Json& node = graphs[json_id(quad.graph)][id];
    node["@id"] = id;
    if (quad.predicate.text == rdf_type && quad.object.kind != TermKind::literal) {
      node["@type"].push_back(json_id(quad.object));
    } else {
      node[std::string(quad.predicate.text)].push_back(json_value(quad.object));
    }
  });
  Json document = Json::array();
  for (auto& [name, nodes] : graphs) {
    if (!name.empty()) document.emplace_back(Json::object())["@id"] = name;
    Json& list = name.empty() ? document : document.back()["@graph"];
    for (auto& [id, node] : nodes) list.push_back(std::move(node));
  }
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace wits::rdf
