#include "rdf/store/reader.hpp"

#include <serd/serd.h>
#include <xxhash.h>

#include <cstdio>
#include <map>
#include <memory>

#include "core/text.hpp"
#include "rdf/store/feed.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {
namespace {

struct SyntaxNames {
  std::string_view ending;
  std::string_view media_type;
  SerdSyntax serd;
};
/// In the order of `Syntax`.
constexpr std::array<SyntaxNames, 4> syntax_names{{{".ttl", "text/turtle", SERD_TURTLE},
                                                   {".trig", "application/trig", SERD_TRIG},
                                                   {".nt", "application/n-triples", SERD_NTRIPLES},
                                                   {".nq", "application/n-quads", SERD_NQUADS}}};

std::optional<Syntax> syntax_named(std::string_view name, std::string_view SyntaxNames::*which) {
  for (std::size_t at = 0; at < syntax_names.size(); ++at) {
    if (std::ranges::equal(name, syntax_names[at].*which, {}, lower_case)) {
      return static_cast<Syntax>(at);
    }
  }
  return {};
}

std::string_view node_text(const SerdNode* node) {
  if (node == nullptr || node->buf == nullptr) return {};
  return {reinterpret_cast<const char*>(node->buf), node->n_bytes};
}

class Reading {
 public:
  /// Takes a quad and where its object starts; false if there is no room for it.
  using Sink = std::function<bool(const Quad&, std::size_t)>;

  Reading(std::string_view text, const ReadOptions& options, std::uint64_t blank_seed)
      : text_(without_bom(text)),
        syntax_(options.syntax),
        feed_(text_, syntax_ == Syntax::ntriples || syntax_ == Syntax::nquads),
        locator_(text_, options.start),
        base_(options.base),
        blank_seed_(XXH3_64bits_withSeed(text_.data(), text_.size(), blank_seed)) {
    for (const Prefix& prefix : options.prefixes) prefixes_[prefix.name] = prefix.iri;
  }

  Diagnostics run(const Sink& sink) {
    sink_ = &sink;
    if (!check_utf8(text_, locator_, diagnostics_)) return diagnostics_;
    while (!read_on() && !diagnostics_.full() && !is_full_ && feed_.recover()) {
    }
    if (feed_.is_too_deep()) {
      diagnostics_.error(locator_.at(feed_.term_start()),
                         join("brackets nest deeper than the limit of ", max_nesting),
                         "give an inner node a label, such as _:part");
    }
    return diagnostics_;
  }

  Statement statement(const Quad& quad, std::size_t start) {
    Statement made{quad.subject, quad.predicate, quad.object, quad.graph, locator_.at(start)};
    made.text_start = made.where;
    const std::string_view rest = text_.substr(start);
    if (rest.starts_with('"') || rest.starts_with('\'')) {
      made.text_start.column += rest.starts_with(R"(""")") || rest.starts_with("'''") ? 3 : 1;
    }
    return made;
  }

  std::vector<Prefix> declared;

 private:
  static Reading& self(void* handle) { return *static_cast<Reading*>(handle); }

  /// Reads from where the feed stands; false at an error.
  bool read_on() {
    has_failed_ = false;
    const std::unique_ptr<SerdReader, void (*)(SerdReader*)> reader(
        serd_reader_new(syntax_names[static_cast<std::size_t>(syntax_)].serd, this, nullptr,
                        on_base, on_prefix, on_statement, nullptr),
        serd_reader_free);
    serd_reader_set_strict(reader.get(), true);
    serd_reader_set_error_sink(reader.get(), on_error, this);
    const SerdStatus status = serd_reader_read_source(
        reader.get(), on_hunger, [](void*) { return 0; }, this,
        reinterpret_cast<const std::uint8_t*>("text"), 1);
    const bool is_unfinished = feed_.position() < text_.size();
    if (status > SERD_FAILURE || is_unfinished) fail("this is not a statement");
    return !has_failed_;
  }

  static std::size_t on_hunger(void* byte, std::size_t, std::size_t, void* handle) {
    return !self(handle).has_failed_ && self(handle).feed_.give(*static_cast<char*>(byte)) ? 1 : 0;
  }

  static SerdStatus on_base(void* handle, const SerdNode* address) {
    self(handle).base_ = resolve_iri(node_text(address), self(handle).base_);
    return SERD_SUCCESS;
  }

  static SerdStatus on_prefix(void* handle, const SerdNode* name, const SerdNode* address) {
    Reading& reading = self(handle);
    const Prefix& prefix = reading.declared.emplace_back(
        Prefix{std::string(node_text(name)), resolve_iri(node_text(address), reading.base_)});
    reading.prefixes_[prefix.name] = prefix.iri;
    return SERD_SUCCESS;
  }

  static SerdStatus on_error(void* handle, const SerdError* error) {
    std::array<char, 200> room{};
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): serd has started the list.
    std::vsnprintf(room.data(), room.size(), error->fmt, *error->args);
    // serd quotes single bytes, which may be a part of a letter or the end of the text.
    std::string cause;
    for (const char letter : trim(room.data())) {
      cause += letter == '`' ? '\'' : letter >= ' ' && letter <= '~' ? letter : '?';
    }
    self(handle).fail(cause == "bad verb" ? "expected a predicate" : cause);
    return SERD_SUCCESS;
  }

  static SerdStatus on_statement(void* handle, SerdStatementFlags, const SerdNode* graph,
                                 const SerdNode* subject, const SerdNode* predicate,
                                 const SerdNode* object, const SerdNode* datatype,
                                 const SerdNode* language) {
    Reading& reading = self(handle);
    if (reading.has_failed_) return SERD_ERR_BAD_SYNTAX;
    Quad quad{reading.term(subject, 0), reading.term(predicate, 1), reading.term(object, 2),
              reading.term(graph, 3)};
    const std::size_t start = reading.feed_.object_start();
    if (quad.object.kind == TermKind::literal) {
      quad.object = literal(quad.object.text, reading.term(datatype, 4).text);
      quad.object.language = node_text(language);
      // serd forgets the type of an integer that touches the statement's full stop.
      const char first = reading.text_[start];
      if (node_text(datatype).empty() && (is_digit(first) || first == '-' || first == '+')) {
        quad.object.datatype = xsd_integer;
      }
    }
    if (!reading.diagnostics_.ok() || (*reading.sink_)(quad, start)) return SERD_SUCCESS;
    reading.is_full_ = true;
    reading.fail("the statement does not fit the store");
    return SERD_ERR_BAD_ARG;
  }

  Term term(const SerdNode* node, std::size_t place) {
    if (node == nullptr || node->type == SERD_NOTHING) return {};
    const std::string_view text = node_text(node);
    if (node->type == SERD_LITERAL) return literal(text);
    if (node->type == SERD_BLANK) {
      return fresh_blank(XXH3_64bits_withSeed(text.data(), text.size(), blank_seed_),
                         rooms_[place]);
    }
    if (node->type == SERD_URI) {
      return iri(has_scheme(text) ? text : iris_[place] = resolve_iri(text, base_));
    }
    const std::string_view name = text.substr(0, text.find(':'));
    const auto found = prefixes_.find(name);
    if (found == prefixes_.end() || name.size() == text.size()) {
      report_prefix(text, name);
      return iri(text);
    }
    return iri(iris_[place].assign(found->second).append(text.substr(name.size() + 1)));
  }

  void report_prefix(std::string_view word, std::string_view name) {
    if (diagnostics_.full()) return;
    std::vector<std::string_view> known;
    known.reserve(prefixes_.size());
    for (const auto& prefix : prefixes_) known.emplace_back(prefix.first);
    const std::size_t last = std::min(feed_.position(), feed_.term_start() + 1);
    const std::size_t start = std::min(text_.rfind(word, last), feed_.term_start());
    diagnostics_.error(locator_.at(start), join("the prefix ", quote(name), " is not declared"),
                       hint_for_prefix(name, known));
    prefixes_.emplace(name, "");  // So that it is reported once.
  }

  void fail(std::string cause) {
    if (std::exchange(has_failed_, true) || feed_.is_too_deep()) return;
    std::size_t at = feed_.position();
    // Of these, serd complains only once it has read past them.
    if (cause.starts_with("invalid character") || cause.starts_with("invalid IRI character")) --at;
    if (cause.starts_with("invalid escaped") || cause.starts_with("unicode character")) {
      at = std::min(at, text_.rfind('\\', at - 1));
    }
    while (at > 0 && at < text_.size() && is_continuation(text_[at])) --at;
    if (cause == "expected digit" && at > 0 && text_[at - 1] == '.') {
      --at;
      cause = "expected an object";
    }
    std::string hint = hint_for_slip(text_, at);
    if (hint.empty()) hint = hint_for_slip(text_, feed_.term_start());
    if (hint.empty() && cause == "line end in short string")
      hint = R"(close the string, or put """ around one of several lines)";
    if (hint.empty() && cause.starts_with("invalid IRI character"))
      hint = "close the IRI with '>', and write a space as %20";
    if (hint.empty()) hint = "a statement is a subject, a predicate and an object, and ends in '.'";
    diagnostics_.error(locator_.at(at), std::move(cause), hint);
  }

  std::string_view text_;
  Syntax syntax_;
  Feed feed_;
  Locator locator_;
  std::string base_;
  std::uint64_t blank_seed_;
  std::map<std::string, std::string, std::less<>> prefixes_;
  std::array<std::string, 5> iris_;
  std::array<TermRoom, 5> rooms_{};
  const Sink* sink_ = nullptr;
  Diagnostics diagnostics_;
  bool has_failed_ = false;
  bool is_full_ = false;
};

}  // namespace

std::optional<Syntax> syntax_of_file(std::string_view path) {
  return syntax_named(path.substr(std::min(path.rfind('.'), path.size())), &SyntaxNames::ending);
}

std::optional<Syntax> syntax_of_media_type(std::string_view type) {
  return syntax_named(trim(type.substr(0, type.find(';'))), &SyntaxNames::media_type);
}

std::string_view media_type_of(Syntax syntax) {
  return syntax_names[static_cast<std::size_t>(syntax)].media_type;
}

Result<Document> read_document(std::string_view text, const ReadOptions& options) {
  Reading reading(text, options, options.blank_seed);
  Document document;
  Diagnostics diagnostics = reading.run([&](const Quad& quad, std::size_t start) {
    document.statements.push_back(reading.statement(quad, start));
    return true;
  });
  if (!diagnostics.ok()) return diagnostics;
  document.prefixes = std::move(reading.declared);
  return document;
}

Diagnostics read_into(Store& store, std::string_view text, const ReadOptions& options,
                      const Term& graph) {
  const bool was_empty = store.empty();
  const OwnedTerm name = graph;
  std::vector<QuadIds> added;
  Reading reading(text, options, options.blank_seed + store.hash());
  Diagnostics diagnostics = reading.run([&](Quad quad, std::size_t) {
    if (!quad.graph) quad.graph = name;
    const QuadIds ids = ids_of(quad);
    const Store::Insertion insertion = store.insert(ids, quad);
    if (insertion == Store::Insertion::added && !was_empty) added.push_back(ids);
    return insertion != Store::Insertion::refused;
  });
  if (diagnostics.ok()) return diagnostics;
  if (was_empty) store.clear();
  for (const QuadIds& ids : added) store.erase(ids);
  return diagnostics;
}

}  // namespace wits::rdf
