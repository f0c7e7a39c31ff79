#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "formats/pddl/model.hpp"

namespace wits::pddl {

/// A name of a typed list such as `a b - block c`.
struct Declared {
  const Form* name;
  const Form* type;  ///< Null if it has none.
};

/// The names that a model has declared so far, and the place to report its faults.
class Scope {
 public:
  /// Without a domain, a name is declared by its first use.
  explicit Scope(bool has_domain);

  void enter(const Document& document) { document_ = &document; }
  [[nodiscard]] Location at(const Form& form) const { return document_->at(form); }
  void error(const Form& form, std::string message, std::string hint = {});
  void expected(const Form& form, std::string_view what);
  /// Reports that Wits does not read a construct.
  void refuse(const Form& form, std::string_view name, std::string hint = {});
  /// Reports a list that does not have `count` items after its first.
  bool has_arguments(const Form& form, std::size_t count);

  void declare_types(std::span<const Form> list);
  void declare_objects(std::span<const Form> list);
  void declare_relations(std::span<const Form> list, bool are_functions);
  /// Replaces the parameters that terms can name, and gives their types.
  std::vector<Types> declare_parameters(std::span<const Form> list);

  std::optional<Term> term(const Form& form);
  std::optional<Atom> atom(const Form& form) { return application(form, false); }
  std::optional<Atom> fluent(const Form& form) { return application(form, true); }
  /// Whether a word is a number or a function, rather than an object or a parameter.
  [[nodiscard]] bool is_numeric(const Form& form) const;

  Model model;
  Diagnostics diagnostics;

 private:
  using Names = std::unordered_map<std::string_view, std::uint32_t>;

  std::vector<Declared> typed_list(std::span<const Form> list);
  bool is_name(const Form& form, std::string_view what);
  std::uint32_t declare_type(std::string_view name);
  Types types_of(const Form* type, bool declares);
  std::uint32_t declare_relation(std::string_view name, std::size_t arity, bool is_function);
  std::optional<Atom> application(const Form& form, bool is_function);
  void unknown(const Form& form, std::string_view kind, std::string_view name, const Names& names);

  const Document* document_ = nullptr;
  bool has_domain_;
  Names types_;
  Names objects_;
  Names predicates_;
  Names functions_;
  Names parameters_;
};

}  // namespace wits::pddl
