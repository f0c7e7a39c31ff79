#pragma once

#include "runtime/compiler.hpp"

/// How the parts of utility read their arguments. Each function reports what is wrong.
namespace wits::utility {

/// A parameter that may be left out.
inline Parameter maybe(const char* name, Type type = Kind::float32) {
  return Parameter(name, type).or_none();
}

/// The words of a list such as `wolf, bear`, each once and with its place; none for null.
std::vector<Text> words_of(const Text* list);
/// The position of a word among `choices`; 0 after an error.
std::size_t choice_of(detail::Compiler& compiler, const Text& word,
                      const std::vector<std::string_view>& choices);
/// A constant from `least` to `most`; `least` after an error.
double constant_of(detail::Compiler& compiler, const detail::Bound& bound, std::string_view name,
                   double least, double most, Kind kind = Kind::float64);
bool flag_of(detail::Compiler& compiler, const Text& text);
/// A duration that is evaluated when it begins; null for null.
detail::Expr duration_of(detail::Compiler& compiler, const Text* text);
/// Whether a faculty before this one, of the same kind, has the same name.
bool is_declared_twice(detail::Compiler& compiler, const Node& faculty);

}  // namespace wits::utility
