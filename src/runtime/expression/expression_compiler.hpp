#pragma once

#include <unordered_map>

#include "core/syntax.hpp"
#include "runtime/expression/collections.hpp"
#include "runtime/names.hpp"

namespace wits::detail {

/// Compiles the text of expressions, in the current scope of names. No function gives null: after
/// an error they give an invalid expression.
class ExpressionCompiler {
 public:
  ExpressionCompiler(Program& program, Names& names, Diagnostics& diagnostics)
      : factory(program, diagnostics), names_(names) {}

  /// Of whatever type it has; a script too.
  Expr any(const Text& text);
  Expr typed(const Text& text, Type type);
  /// For Expression::number.
  Expr number(const Text& text) { return factory.as_number(any(text)); }
  /// For Expression::test.
  Expr condition(const Text& text);
  /// Its value, which is unset after an error.
  OwnedValue constant(const Text& text, Type type = Kind::any);
  /// The key that the text names; `no_key` after an error.
  std::uint32_t key(const Text& text);
  /// An argument of a host's action. `text` is null if it was left out.
  Operand operand(const Text* text, const Parameter& parameter);

  /// For a technique that looks into expressions itself. The Text lives as long as the program.
  struct Parsed {
    const Text* text;
    std::optional<Syntax> syntax;
  };
  Parsed parse(const Text& text);
  /// Compiles all or part of what `parse` gave.
  Expr compile(const Text* text, const Syntax& syntax);

  ExpressionFactory factory;
  /// Functions of one argument that the brain's faculties add, such as an influence map.
  std::map<std::string, std::function<Expr(Expr argument, Spot)>, std::less<>> faculty_functions;
  /// While set, it is shown each part that is compiled, and gives what is to stand for it.
  std::function<Expr(const Syntax&, Expr)> on_part;
  std::size_t parsed_bytes = 0;
  /// What each text parsed as. Texts recur, in each use of a subtree and in a second compilation.
  std::unordered_map<std::string, Syntax> syntaxes;

 private:
  /// Makes `text` the present one. Null after an error.
  const Syntax* syntax_of(const Text& text);
  Expr compile(const Syntax& syntax);
  Expr compile_form(const Syntax& syntax);
  std::vector<Expr> compile_operands(const Syntax& syntax);
  Expr literal(const Syntax& syntax);
  Expr for_type(const Syntax& syntax, Type type);
  Operand operand(const Syntax* syntax, const Parameter& parameter);
  bool check_key_argument(Expr argument, const Parameter& parameter);

  // names_and_calls.cpp
  /// Null if the name means nothing. With `create`, it may make an entry.
  Expr look_up(std::string_view name, Spot spot, bool create);
  Expr name(const Syntax& syntax);
  Expr member(const Syntax& syntax);
  Expr unknown_name(const std::string& name, Spot spot);
  Expr call(const Syntax& syntax);
  Expr host_call(const Definition& function, const Syntax& syntax);

  // assignments.cpp
  Expr assignment(const Syntax& syntax);
  Target target(const Syntax& syntax);

  [[nodiscard]] Spot spot_of(const Syntax& syntax) const { return {text_, syntax.offset}; }

  Names& names_;
  const Text* text_ = nullptr;
  /// What the name being compiled is wanted as, if it is the whole argument of an action.
  Type wanted_ = Kind::any;
};

}  // namespace wits::detail
