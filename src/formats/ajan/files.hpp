#pragma once

// The statements of AJAN's files, by subject.

#include <deque>
#include <map>
#include <set>

#include "rdf/store/reader.hpp"
#include "wits/host.hpp"

namespace wits::ajan {

struct File {
  std::string path;
  std::string text;
  std::vector<rdf::Statement> statements;
  bool is_given = false;  ///< Otherwise it was only found beside one.
};

/// A statement, as the value of one of a resource's properties.
struct Fact {
  const rdf::Statement* statement = nullptr;
  const File* file = nullptr;

  explicit operator bool() const { return statement != nullptr; }
  [[nodiscard]] const std::string& text() const { return statement->object.text; }
  [[nodiscard]] const Location& where() const { return statement->where; }
};

/// Names of properties and classes are written with a prefix, as in `bt:hasChild`.
struct Resource {
  /// The first value, from its own file if that has one. AJAN's editor leaves older ones behind.
  [[nodiscard]] Fact operator[](std::string_view property) const;
  [[nodiscard]] std::vector<Fact> all(std::string_view property) const;
  [[nodiscard]] bool is_a(std::string_view type) const;
  /// Empty if it has none.
  [[nodiscard]] std::string label() const;
  /// Where it is given its type.
  [[nodiscard]] const Location& where() const { return home.where(); }

  std::string iri;  ///< Empty for a blank node.
  std::vector<Fact> facts;
  Fact home;  ///< Its first type, or else its first fact.
  bool is_typed = false;
};

/// With its prefix if it is one of AJAN's, and otherwise in angle brackets.
std::string short_name(std::string_view iri);
/// By the ending of its name, after which `.gz` may stand.
std::optional<rdf::Syntax> syntax_of(std::string_view path);

class Files {
 public:
  explicit Files(ReadFile read) : read_(std::move(read)) {}

  /// A file with errors adds nothing.
  Diagnostics add(const std::string& path, std::string_view text);
  /// Adds what the given files do not describe from the others in their folders.
  void look_beside();

  /// Null if no file describes it, even beside the given ones.
  const Resource* find(const rdf::Term& term);
  /// The same among the files that are read already.
  [[nodiscard]] const Resource* known(const rdf::Term& term) const;
  /// Whether any resource with a type lies in this IRI's namespace.
  [[nodiscard]] bool knows_namespace_of(std::string_view iri) const;
  /// In the order of the files.
  [[nodiscard]] std::vector<const Resource*> of_type(std::string_view type) const;
  [[nodiscard]] const std::deque<File>& all() const { return files_; }

  /// The problems of the SPARQL in a literal, at their places in the file.
  const Diagnostics& check_request(const Fact& literal);

 private:
  Diagnostics read(const std::string& path, std::string_view text, bool is_given);
  void index(const File& file);

  ReadFile read_;
  std::deque<File> files_;
  std::deque<Resource> resources_;
  std::map<rdf::TermId, Resource*> by_id_;
  std::set<std::string, std::less<>> namespaces_;
  std::map<const rdf::Statement*, Diagnostics> checked_;
  std::size_t placed_ = 0;
  bool has_looked_ = false;
};

}  // namespace wits::ajan
