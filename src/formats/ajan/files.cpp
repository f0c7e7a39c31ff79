#include "formats/ajan/files.hpp"

#include "formats/load/reading.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/beliefs/setup.hpp"
#include "rdf/store/gzip.hpp"
#include "rdf/store/source.hpp"

namespace wits::ajan {
namespace {

constexpr std::size_t most_siblings = 64;

constexpr std::array<std::pair<std::string_view, std::string_view>, 12> known_namespaces{{
    {"bt", bt_namespace},
    {"rdf", beliefs::vocabulary::rdf_namespace},
    {"rdfs", beliefs::vocabulary::rdfs_namespace},
    {"ajan", ajan_namespace},
    {"actn", actn_namespace},
    {"bt-mosim", bt_mosim_namespace},
    {"http", "http://www.w3.org/2006/http#"},
    {"sp", "http://spinrdf.org/sp#"},
    {"strips", "http://www.ajan.de/behavior/strips-ns#"},
    {"asp", "http://www.ajan.de/behavior/asp-ns#"},
    {"mosim", beliefs::vocabulary::mosim_namespace},
    {"xsd", rdf::xsd_namespace},
}};

bool is_named(std::string_view iri, std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string_view local = name.substr(colon + 1);
  if (!iri.ends_with(local)) return false;
  iri.remove_suffix(local.size());
  return std::ranges::count(known_namespaces, std::pair(name.substr(0, colon), iri)) != 0;
}

std::string_view namespace_of(std::string_view iri) {
  return iri.substr(0, iri.find_last_of("#/:") + 1);
}

std::size_t offset_of(std::string_view text, const Location& place) {
  rdf::Locator locator(text, {});
  std::size_t offset = 0;
  for (; offset < text.size(); ++offset) {
    const Location here = locator.at(offset);
    const bool reached = std::pair(here.line, here.column) >= std::pair(place.line, place.column);
    if (reached && !rdf::is_continuation(text[offset])) break;
  }
  return offset;
}

/// Where a place in a literal's value was written, with the escapes that lie before it.
Location place_in_file(const Fact& literal, const Location& inner) {
  const std::string_view value = literal.text();
  const std::string_view written = rdf::without_bom(literal.file->text);
  const std::size_t wanted = offset_of(value, inner);
  std::size_t at = offset_of(written, literal.statement->text_start);
  for (std::size_t read = 0; read < wanted && at + 1 < written.size();) {
    const bool escaped = written[at] == '\\';
    at += !escaped ? 1 : written[at + 1] == 'u' ? 6 : written[at + 1] == 'U' ? 10 : 2;
    ++read;
    while (escaped && read < value.size() && rdf::is_continuation(value[read])) ++read;
  }
  return rdf::Locator(written, {literal.where().file}).at(at);
}

}  // namespace

Fact Resource::operator[](std::string_view property) const {
  Fact first;
  for (const Fact& fact : facts) {
    if (!is_named(fact.statement->predicate.text, property)) continue;
    if (fact.file == home.file) return fact;
    if (!first) first = fact;
  }
  return first;
}

std::vector<Fact> Resource::all(std::string_view property) const {
  std::vector<Fact> values;
  std::set<rdf::TermId> seen;
  for (const Fact& fact : facts) {
    if (is_named(fact.statement->predicate.text, property) &&
        seen.insert(rdf::id_of(fact.statement->object)).second) {
      values.push_back(fact);
    }
  }
  return values;
}

bool Resource::is_a(std::string_view type) const {
  return std::ranges::any_of(facts, [type](const Fact& fact) {
    return fact.statement->predicate.text == rdf::rdf_type && is_named(fact.text(), type);
  });
}

std::string Resource::label() const {
  const Fact given = (*this)["rdfs:label"];
  return given ? given.text() : "";
}

std::string short_name(std::string_view iri) {
  for (const auto& [prefix, space] : known_namespaces) {
    if (iri.starts_with(space)) return join(prefix, ":", iri.substr(space.size()));
  }
  return join("<", iri, ">");
}

std::optional<rdf::Syntax> syntax_of(std::string_view path) {
  return rdf::syntax_of_file(rdf::without_gz(path));
}

Diagnostics Files::add(const std::string& path, std::string_view text) {
  return read(path, text, true);
}

Diagnostics Files::read(const std::string& path, std::string_view text, bool is_given) {
  Result<std::string> plain = rdf::inflated(path, std::string(text));
  if (!plain) return plain.diagnostics();
  Result<rdf::Document> document = rdf::read_document(
      *plain, {.syntax = syntax_of(path).value_or(rdf::Syntax::trig), .start = in_file(path)});
  if (document) {
    index(files_.emplace_back(
        File{path, std::move(*plain), std::move(document->statements), is_given}));
  }
  return document.diagnostics();
}

void Files::index(const File& file) {
  for (const rdf::Statement& statement : file.statements) {
    Resource*& subject = by_id_[rdf::id_of(statement.subject)];
    if (subject == nullptr) {
      subject = &resources_.emplace_back();
      subject->home = {&statement, &file};
      if (statement.subject.kind == rdf::TermKind::iri) subject->iri = statement.subject.text;
    }
    // A file beside them may be another version of the same.
    if (!file.is_given && subject->is_typed && subject->home.file != &file) continue;
    subject->facts.push_back({&statement, &file});
    if (subject->is_typed || statement.predicate.text != rdf::rdf_type) continue;
    subject->is_typed = true;
    subject->home = subject->facts.back();
    if (!subject->iri.empty()) namespaces_.emplace(namespace_of(subject->iri));
  }
}

void Files::look_beside() {
  if (std::exchange(has_looked_, true) || !read_) return;
  std::set<std::string> given;
  std::set<std::string> folders;
  for (const File& file : files_) {
    given.insert(formats::path_beside("", file.path));
    folders.insert(formats::path_beside(file.path, "*"));
  }
  std::set<std::string> paths;
  for (const std::string& folder : folders) {
    const Result<std::string> names = read_(folder);
    for (std::string_view rest = names ? std::string_view(*names) : ""; !rest.empty();) {
      const std::string name(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
      const std::string path = formats::path_beside(folder, name);
      if (syntax_of(name) && !given.contains(path)) paths.insert(path);
    }
  }
  std::size_t count = 0;
  for (auto path = paths.begin(); path != paths.end() && count < most_siblings; ++path, ++count) {
    if (const Result<std::string> text = read_(*path)) read(*path, *text, false);
  }
}

const Resource* Files::known(const rdf::Term& term) const {
  const auto found = by_id_.find(rdf::id_of(term));
  return found == by_id_.end() ? nullptr : found->second;
}

const Resource* Files::find(const rdf::Term& term) {
  const Resource* const found = known(term);
  if (term.kind != rdf::TermKind::iri || (found != nullptr && found->is_typed)) return found;
  look_beside();
  return known(term);
}

bool Files::knows_namespace_of(std::string_view iri) const {
  return namespaces_.contains(namespace_of(iri));
}

std::vector<const Resource*> Files::of_type(std::string_view type) const {
  std::vector<const Resource*> found;
  for (const Resource& resource : resources_) {
    if (resource.is_typed && resource.is_a(type)) found.push_back(&resource);
  }
  return found;
}

const Diagnostics& Files::check_request(const Fact& literal) {
  const auto [entry, is_new] = checked_.try_emplace(literal.statement);
  if (!is_new || trim(literal.text()).empty()) return entry->second;
  const Result<rdf::Request> request =
      rdf::compile_request(literal.text(), {.prefixes = beliefs::usual_prefixes()});
  for (Diagnostic problem : request.diagnostics()) {
    // Finding the place reads the file, which is worth it only for as many as are shown.
    const bool is_shown = ++placed_ <= Diagnostics::limit;
    problem.where = is_shown ? place_in_file(literal, problem.where) : literal.where();
    entry->second.add(std::move(problem));
  }
  return entry->second;
}

}  // namespace wits::ajan
