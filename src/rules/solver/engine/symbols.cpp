#include "rules/solver/engine/symbols.hpp"

#include "core/text.hpp"

namespace wits::asp {

std::string general_atom(std::string_view name, std::size_t arity, bool negated) {
  std::string atom = join(negated ? "-" : "", name);
  for (std::size_t index = 0; index < arity; ++index) atom += join(index == 0 ? "(X" : ",X", index);
  return arity == 0 ? atom : atom + ")";
}

Result<std::vector<clingo::Symbol>> Symbols::of_facts(std::string_view facts) {
  constexpr std::size_t most_recent_bytes = 2 << 20;
  if (recent_bytes_ > most_recent_bytes) {
    recent_.clear();
    recent_bytes_ = 0;
  }
  std::vector<clingo::Symbol> symbols;
  Diagnostics diagnostics;
  for (const Term fact : TermList(facts)) {
    if (const auto known = recent_.find(fact.bytes()); known != recent_.end()) {
      symbols.push_back(known->second);
      continue;
    }
    if (!Terms::from_bytes(fact.bytes())) {
      diagnostics.error({}, join("a fact is incomplete, or nests deeper than ", max_term_depth));
      return diagnostics;
    }
    const bool is_atom = fact.kind() != TermKind::string && !fact.text().empty();
    const auto symbol = is_atom ? create(fact) : std::nullopt;
    if (!symbol) {
      diagnostics.error({}, join(quote(to_string(fact)), " cannot be a fact"),
                        "names start with a small letter, and strings hold no NUL character");
      return diagnostics;
    }
    symbols.push_back(*symbol);
    recent_.emplace(fact.bytes(), *symbol);
    recent_bytes_ += fact.bytes().size() + 64;
  }
  return symbols;
}

std::optional<clingo::Symbol> Symbols::create(Term term) {
  clingo::Symbol symbol = 0;
  const std::string text(term.text());
  switch (term.kind()) {
    case TermKind::number: api_.symbol_create_number(term.number(), &symbol); return symbol;
    case TermKind::infimum: api_.symbol_create_infimum(&symbol); return symbol;
    case TermKind::supremum: api_.symbol_create_supremum(&symbol); return symbol;
    case TermKind::string:
      if (text.find('\0') != std::string::npos) return std::nullopt;
      return api_.symbol_create_string(text.c_str(), &symbol) ? std::optional(symbol)
                                                              : std::nullopt;
    case TermKind::function:
    case TermKind::negated: break;
    default: return std::nullopt;
  }
  if (!text.empty() && !is_name(text)) return std::nullopt;
  std::vector<clingo::Symbol> arguments;
  for (const Term argument : term.arguments()) {
    const auto made = create(argument);
    if (!made) return std::nullopt;
    arguments.push_back(*made);
  }
  const bool made = api_.symbol_create_function(text.c_str(), arguments.data(), arguments.size(),
                                                term.kind() == TermKind::function, &symbol);
  return made ? std::optional(symbol) : std::nullopt;
}

bool Symbols::write(clingo::Symbol symbol, Terms& out, std::uint32_t depth) const {
  int number = 0;
  const char* text = "";
  switch (api_.symbol_type(symbol)) {
    case clingo::infimum: out.infimum(); return true;
    case clingo::supremum: out.supremum(); return true;
    case clingo::number:
      api_.symbol_number(symbol, &number);
      out.number(number);
      return true;
    case clingo::string:
      api_.symbol_string(symbol, &text);
      out.string(text);
      return true;
    default: break;
  }
  const clingo::Symbol* arguments = nullptr;
  std::size_t arity = 0;
  bool negated = false;
  api_.symbol_name(symbol, &text);
  api_.symbol_is_negative(symbol, &negated);
  api_.symbol_arguments(symbol, &arguments, &arity);
  out.function(text, static_cast<std::uint32_t>(arity), negated);
  for (std::size_t index = 0; index < arity; ++index) {
    if (depth == max_term_depth || !write(arguments[index], out, depth + 1)) return false;
  }
  return true;
}

}  // namespace wits::asp
