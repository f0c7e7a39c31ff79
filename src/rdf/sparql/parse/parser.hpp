#pragma once

#include <map>
#include <unordered_map>

#include "rdf/sparql/parse/tokens.hpp"
#include "rdf/sparql/program.hpp"
#include "rdf/store/source.hpp"

namespace wits::rdf {

inline constexpr std::size_t max_request_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_variables = 4096;
/// Patterns, path steps and other elements that one solution must pass. Each takes stack to run.
inline constexpr std::size_t max_elements = 1000;

/// Reads SPARQL by recursive descent. After an error of syntax every token is the end of the text,
/// so callers need not check for one.
class Parser {
 public:
  enum class Wanted : std::uint8_t { query, update, either };

  Parser(std::string_view text, const CompileOptions& options);
  Result<Request> request(Wanted wanted);

 private:
  /// Where the triples that are being read go, which decides what they may hold.
  enum class Block : std::uint8_t { pattern, plain_pattern, insertion, deletion };
  struct Sink {
    Block block;
    std::vector<Triple>& triples;
    bool is_data = false;
    Operand graph = no_term;
  };
  struct Verb {
    Operand predicate = no_term;
    std::optional<Path> path;
  };
  struct Projection {
    bool is_all = false;
    std::vector<std::size_t> offsets;  ///< Of each column, or of the star.
  };
  class Nested {
   public:
    explicit Nested(Parser& parser);
    Nested(const Nested&) = delete;
    ~Nested() { --parser_.depth_; }

   private:
    Parser& parser_;
  };

  // terms.cpp
  void advance();
  [[nodiscard]] bool at(Token::Kind kind) const { return token_.kind == kind; }
  /// `text` is a symbol, or a keyword in capitals.
  [[nodiscard]] bool at(std::string_view text) const;
  [[nodiscard]] bool at_iri() const { return at(Token::Kind::iri) || at(Token::Kind::prefixed); }
  [[nodiscard]] bool at_constant() const;
  bool accept(std::string_view text);
  void expect(std::string_view text);
  void expected(std::string_view what);
  void fail(std::string cause, std::string hint = {});
  void report(std::size_t offset, std::string cause, std::string hint = {});
  void count_element();
  void count_expansion(std::size_t bytes);
  void prologue();
  std::string written_iri();
  std::string iri_text();
  std::string string_text();
  TermId keep(const Term& term);
  TermId named();
  TermId constant();
  Variable new_variable(std::string_view name = {});
  Variable variable();
  /// The same, where it gets a value.
  Variable bound_variable();
  /// Ends a query or an operation.
  void note_loose_variables();
  Operand variable_or_iri();

  // triples.cpp
  [[nodiscard]] bool at_node() const;
  [[nodiscard]] bool at_verb(const Sink& sink) const;
  void triples(Sink& sink);
  void triples_of_subject(Sink& sink);
  void properties(Sink& sink, Operand subject);
  Operand node(Sink& sink);
  Operand collection(Sink& sink);
  Operand blank_node(const Sink& sink, std::string_view label = {});
  Verb verb(Sink& sink);
  void emit(Sink& sink, Operand subject, Operand predicate, Operand object);
  void emit(Sink& sink, Operand subject, const Path& path, Operand object);
  Path path_choice();
  Path path_sequence();
  Path path_step();
  Path path_link();
  Path path_exclusion();
  void note_read(Operand predicate);
  void note_reads(const Path& path);

  // patterns.cpp
  Group group();
  Group open_group();
  bool element(Group& into);
  Step step_with_body(Step::Kind kind, Operand operand = no_term);
  Step choice();
  Step binding(const Group& before);
  Step values();
  Step service();
  Filter filter();

  // expressions.cpp
  Expression expression();
  Expression conjunction();
  Expression comparison();
  Expression sum();
  Expression product();
  Expression unary();
  Expression primary();
  Expression bracketed();
  [[nodiscard]] bool at_constraint() const;
  Expression constraint();
  std::vector<Expression> arguments();
  Expression iri_or_call();
  Expression built_in();
  Expression exists(bool is_negated);
  Expression aggregate(Aggregate::Kind kind);
  void prepare_regex(Expression& call, std::size_t offset);

  // queries.cpp
  void query(Operation& operation);
  void construct(Operation& operation);
  void describe(Operation& operation);
  Select subquery();
  Projection projection(Select& select);
  void dataset(Operation& operation, std::string_view keyword);
  void where_and_modifiers(Select& select);
  void modifiers(Select& select);
  void grouping(Select& select);
  std::uint64_t row_count();
  void check_projection(Select& select, const Projection& written);
  [[nodiscard]] std::vector<Variable> named_among(const VariableSet& variables) const;

  // updates.cpp
  void update();
  void operation(Operation& made);
  void modification(Operation& made);
  TermId graph_or_default();
  std::vector<Triple> quads(Block block, bool is_data = false);
  std::vector<QuadPattern> as_template(const std::vector<Triple>& written, Operation& operation);

  std::string_view text_;
  Locator locator_;
  Token token_;
  std::size_t previous_end_ = 0;
  std::shared_ptr<Program> program_ = std::make_shared<Program>();
  Diagnostics diagnostics_;
  bool has_stopped_ = false;
  std::span<const Prefix> given_prefixes_;
  std::map<std::string_view, std::string> prefixes_;
  std::unordered_map<std::string_view, Variable> variables_;
  VariableSet used_;  ///< In this query or operation, as are the next two.
  VariableSet bound_;
  std::vector<std::pair<Variable, std::size_t>> first_uses_;
  /// For each label, what stands for it and the basic graph pattern or block of data that has it.
  std::unordered_map<std::string_view, std::pair<Operand, std::size_t>> labels_;
  std::unordered_map<std::string_view, Operand> template_labels_;
  std::vector<TermId> written_;
  std::size_t block_ = 0;
  std::size_t blocks_ = 0;
  std::size_t new_blanks_ = 0;
  std::size_t depth_ = 0;
  std::size_t elements_ = 0;
  std::size_t regexes_ = 0;
  std::size_t expansion_ = 0;
  std::uint32_t triple_count_ = 0;
  Select* aggregating_ = nullptr;  ///< Where an aggregate may stand, the query that it belongs to.
  bool is_in_absence_ = false;
};

}  // namespace wits::rdf
