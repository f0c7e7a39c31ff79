#include "formats/pddl/scope.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace wits::pddl {

Scope::Scope(bool has_domain) : has_domain_(has_domain) { declare_type("object"); }

void Scope::error(const Form& form, std::string message, std::string hint) {
  diagnostics.error(at(form), std::move(message), std::move(hint));
}

void Scope::expected(const Form& form, std::string_view what) {
  error(form, join("expected ", what, ", not ", form.is_list() ? "this list" : quote(form.word)));
}

void Scope::refuse(const Form& form, std::string_view name, std::string hint) {
  error(form, join(quote(name), " is not supported"), std::move(hint));
}

bool Scope::has_arguments(const Form& form, std::size_t count) {
  if (form.rest().size() == count) return true;
  error(form, join(quote(form.is_list() ? form.head() : form.word), " takes ", count,
                   count == 1 ? " argument, not " : " arguments, not ", form.rest().size()));
  return false;
}

void Scope::declare_types(std::span<const Form> list) {
  for (const auto& [name, type] : typed_list(list)) {
    if (!is_name(*name, "the name of a type")) continue;
    const std::uint32_t index = declare_type(name->word);
    for (const std::uint32_t parent : types_of(type, true)) {
      model.types[index].types.push_back(parent);
    }
  }
}

void Scope::declare_objects(std::span<const Form> list) {
  for (const auto& [name, type] : typed_list(list)) {
    if (!is_name(*name, "the name of an object")) continue;
    const auto [entry, is_new] = objects_.try_emplace(name->word, model.objects.size());
    if (is_new) {
      model.objects.push_back({std::string(name->word)});
    } else {
      diagnostics.warning(at(*name), join("object ", quote(name->word), " is declared twice"));
    }
    for (const std::uint32_t index : types_of(type, !has_domain_)) {
      model.objects[entry->second].types.push_back(index);
    }
  }
}

void Scope::declare_relations(std::span<const Form> list, bool are_functions) {
  for (const auto& [form, type] : typed_list(list)) {
    if (type != nullptr && !are_functions) {
      error(*type, "a predicate has no type");
    } else if (type != nullptr && type->word != "number") {
      refuse(*type, ":object-fluents", "a function's type must be 'number'");
    }
    if (form->head().empty()) {
      expected(*form, "a declaration such as (at ?x ?y)");
    } else if ((are_functions ? functions_ : predicates_).contains(form->head())) {
      error(*form, join(quote(form->head()), " is declared twice"));
    } else if (is_name(form->items[0], "a name")) {
      // Published domains repeat these names, as in (in ?obj ?obj), and nothing refers to them.
      const std::vector<Declared> arguments = typed_list(form->rest());
      for (const Declared& argument : arguments) {
        if (!argument.name->word.starts_with('?')) expected(*argument.name, "a ?parameter");
        types_of(argument.type, false);
      }
      declare_relation(form->head(), arguments.size(), are_functions);
    }
  }
}

std::vector<Types> Scope::declare_parameters(std::span<const Form> list) {
  parameters_ = {};
  std::vector<Types> types;
  for (const auto& [name, type] : typed_list(list)) {
    if (!name->word.starts_with('?')) {
      expected(*name, "a ?parameter");
    } else if (!parameters_.try_emplace(name->word, types.size()).second) {
      error(*name, join("parameter ", quote(name->word), " is declared twice"));
    }
    if (types.size() == max_parameters) {
      error(*name, join("an action can have ", max_parameters, " parameters at most"));
    }
    types.push_back(types_of(type, false));
  }
  return types;
}

std::optional<Term> Scope::term(const Form& form) {
  if (form.is_list()) {
    expected(form, "an object or a ?parameter");
    return std::nullopt;
  }
  const bool is_parameter = form.word.starts_with('?');
  const Names& names = is_parameter ? parameters_ : objects_;
  if (!has_domain_ && !is_parameter && !names.contains(form.word)) declare_objects({&form, 1});
  if (const auto found = names.find(form.word); found != names.end()) {
    return Term{is_parameter, found->second};
  }
  unknown(form, is_parameter ? "parameter" : "object", form.word, names);
  return std::nullopt;
}

bool Scope::is_numeric(const Form& form) const {
  if (form.is_list()) return true;
  return !objects_.contains(form.word) &&
         (functions_.contains(form.word) || parse_number(form.word));
}

std::vector<Declared> Scope::typed_list(std::span<const Form> list) {
  std::vector<Declared> declared;
  std::size_t untyped = 0;
  for (std::size_t next = 0; next < list.size(); ++next) {
    if (list[next].word != "-") {
      declared.push_back({&list[next], nullptr});
    } else if (++next == list.size()) {
      error(list.back(), "a type must follow '-'");
    } else {
      for (; untyped < declared.size(); ++untyped) declared[untyped].type = &list[next];
    }
  }
  return declared;
}

bool Scope::is_name(const Form& form, std::string_view what) {
  // Word processors turn the '-' of a typed list into a dash, which would pass for one more name.
  for (const std::string_view dash : {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"}) {
    if (!form.word.starts_with(dash)) continue;
    error(form, join(quote(form.word), " is not a name"), "write a plain '-' before a type");
    return false;
  }
  if (form.word.starts_with('-')) {
    error(form, join(quote(form.word), " is not a name"), "put a space between '-' and a type");
    return false;
  }
  const bool valid = !form.is_list() && !form.word.starts_with('?') && !form.word.starts_with(':');
  if (!valid) expected(form, what);
  return valid;
}

std::uint32_t Scope::declare_type(std::string_view name) {
  const auto [entry, is_new] = types_.try_emplace(name, model.types.size());
  if (is_new) model.types.push_back({std::string(name), {0}});
  return entry->second;
}

Types Scope::types_of(const Form* type, bool declares) {
  if (type == nullptr) return {0};
  Types types;
  for (const Form& name : type->head() == "either" ? type->rest() : std::span(type, 1)) {
    if (!is_name(name, "a type")) continue;
    if (declares || types_.contains(name.word)) {
      types.push_back(declare_type(name.word));
    } else {
      unknown(name, "type", name.word, types_);
    }
  }
  return types;
}

std::uint32_t Scope::declare_relation(std::string_view name, std::size_t arity, bool is_function) {
  const auto index = static_cast<std::uint32_t>(model.relations.size());
  (is_function ? functions_ : predicates_)[name] = index;
  model.relations.push_back({std::string(name), arity, is_function});
  if (is_function && name == "total-cost" && arity == 0) model.total_cost = index;
  return index;
}

std::optional<Atom> Scope::application(const Form& form, bool is_function) {
  // A function without arguments may go without its parentheses.
  const std::string_view name = is_function && !form.is_list() ? form.word : form.head();
  if (name.empty()) {
    expected(form, is_function ? "a function such as (fuel ?x)" : "an atom such as (at ?x ?y)");
    return std::nullopt;
  }
  const Names& names = is_function ? functions_ : predicates_;
  if (!has_domain_ && !names.contains(name))
    declare_relation(name, form.rest().size(), is_function);
  const auto found = names.find(name);
  if (found == names.end()) {
    unknown(form.is_list() ? form.items[0] : form, is_function ? "function" : "predicate", name,
            names);
    return std::nullopt;
  }
  Atom atom{found->second};
  if (!has_arguments(form, model.relations[atom.relation].arity)) return std::nullopt;
  for (const Form& argument : form.rest()) {
    if (const auto resolved = term(argument)) atom.terms.push_back(*resolved);
  }
  if (atom.terms.size() != form.rest().size()) return std::nullopt;
  return atom;
}

void Scope::unknown(const Form& form, std::string_view kind, std::string_view name,
                    const Names& names) {
  // Hints cost a pass over every name, so a flood of faults in a huge file goes without them.
  std::vector<std::string_view> candidates;
  if (!diagnostics.full() && diagnostics.size() * names.size() < 200'000) {
    for (const auto& entry : names) candidates.push_back(entry.first);
    std::sort(candidates.begin(), candidates.end());
  }
  error(form, join("unknown ", kind, " ", quote(name)), did_you_mean(name, candidates));
}

}  // namespace wits::pddl
