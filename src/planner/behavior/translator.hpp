#pragma once

#include <set>

#include "planner/behavior/model.hpp"
#include "planner/search/builder.hpp"

namespace wits::planner {

/// Turns a brain's expressions into a planner's, in the compiler's current scope of names. What an
/// action can change is simulated. Any part of an expression that depends on none of that is an
/// input, which the brain works out for each request.
class Translator {
 public:
  /// A place that some condition wants the agent at.
  struct Destination {
    std::string name;
    Source source;
    Expr place;
    Mentions mentions;
  };

  Translator(detail::Compiler& compiler, BrainModel& model, double reach)
      : compiler_(compiler), model_(model), reach_(reach) {}

  // First, everything that actions change.
  void note_targets(const Text& script);
  void note_moves() { changed_.insert("position"); }

  /// The facts of a condition. `tests` gets its parts as expressions of the brain.
  std::vector<Fact> condition(const Text& text, std::vector<Source>* tests = nullptr);
  /// `own` says that the agent runs the script itself. Call `take_mentions` between actions.
  void effects(const Text& script, bool own, Action& action);
  /// With `lazy`, an expression that is no constant and needs no simulating is left there, and
  /// counts as 0.
  Expr number(const Text& text, Source* lazy = nullptr);
  /// A condition on the present, which the planner does not try to achieve.
  Source context(const Text& text);
  Variable own_position(const Location& where);

  /// What was mentioned since the last call.
  Mentions take_mentions();
  [[nodiscard]] const std::vector<Destination>& destinations() const { return destinations_; }

  DomainBuilder builder;

 private:
  // translator.cpp
  std::optional<Syntax> parse(const Text& text);
  Source compile(const Syntax& syntax);
  void note_selectors(const Syntax& syntax, Mentions& into) const;
  std::string identity(const Syntax& syntax);
  std::string place_identity(const Syntax& syntax, Type type);
  bool varies(const Syntax& syntax);
  Variable variable(const std::string& name, Source source);
  [[nodiscard]] Expr current(Variable variable) const;
  Expr place(const Syntax& syntax);
  void assignment(const Syntax& syntax, bool own, Action& action);
  std::vector<Fact> in_order(const std::vector<Fact>& first, const std::vector<Fact>& later);
  Expr cannot_follow(const Syntax& syntax);

  // formulas.cpp
  void add_facts(const Syntax& syntax, bool positive, std::vector<Fact>& facts);
  void add_comparison(const Syntax& syntax, std::size_t link, bool positive,
                      std::vector<Fact>& facts);
  Expr value(const Syntax& syntax);
  Expr input(const Syntax& syntax, Source source);
  Expr call(const Syntax& syntax);
  Expr way(const Syntax& syntax);
  /// 1 or 0.
  Expr truth(const Syntax& syntax);

  detail::Compiler& compiler_;
  BrainModel& model_;
  double reach_;
  const Text* text_ = nullptr;
  bool in_condition_ = false;
  std::set<std::string> changed_;
  std::set<Fact> simulated_;  ///< The facts that actions can change.
  std::map<std::string, Variable> variables_;
  std::map<std::string, std::uint32_t> places_;
  std::map<Source, std::size_t> parameters_;  ///< Numbers for those that are not keys.
  std::map<Variable, Expr> assigned_;         ///< By the action's statements so far.
  std::vector<Destination> destinations_;
  Mentions mentions_;
};

}  // namespace wits::planner
