#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "rules/solver/engine/clingo.hpp"
#include "rules/solver/terms.hpp"

namespace wits::asp {

struct BytesHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view bytes) const {
    return std::hash<std::string_view>()(bytes);
  }
};

template <class Value>
using ByBytes = std::unordered_map<std::string, Value, BytesHash, std::equal_to<>>;

/// An atom with a variable for each argument, such as `p(X0,X1)`.
std::string general_atom(std::string_view name, std::size_t arity, bool negated);

/// Between terms and clingo's symbols.
class Symbols {
 public:
  explicit Symbols(const clingo::Api& api) : api_(api) {}

  /// The error names the first fact that clingo cannot hold.
  Result<std::vector<clingo::Symbol>> of_facts(std::string_view facts);
  /// False if the symbol nests too deep.
  bool write(clingo::Symbol symbol, Terms& out, std::uint32_t depth = 0) const;

 private:
  std::optional<clingo::Symbol> create(Term term);

  const clingo::Api& api_;
  ByBytes<clingo::Symbol> recent_;  ///< Most facts of a decision were in the one before.
  std::size_t recent_bytes_ = 0;
};

}  // namespace wits::asp
