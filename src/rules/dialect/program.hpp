#pragma once

// From a user's files to a program that clingo accepts.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wits/diagnostics.hpp"
#include "wits/host.hpp"

namespace wits::asp {

/// The text of one file, in the user's own spelling.
struct Source {
  Location start;  ///< Where the text begins; line 0 means the start of the file.
  std::string text;
};

/// Reads files and those that they include, each once. An `#include` must stay inside the folder of
/// the file in `paths` that led to it, and is blanked out, so the result needs no file any more.
Result<std::vector<Source>> read_sources(std::span<const std::string> paths,
                                         const ReadFile& read = read_file);

/// A predicate, spelt as the user wrote it, and the first place where it stands.
struct Predicate {
  std::string name;
  std::uint32_t arity = 0;
  Location where;
};

/// Sources rewritten into clingo's language. It never changes, so threads may share it.
class Program {
 public:
  /// Opens no file and needs no clingo. `Solver::check` finds the mistakes that only clingo can.
  static Result<std::shared_ptr<const Program>> compile(std::span<const Source> sources);

  /// What clingo is given.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Of the text.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// The predicates of heads and facts.
  [[nodiscard]] const std::vector<Predicate>& supplied() const { return supplied_; }
  /// The predicates of bodies and conditions.
  [[nodiscard]] const std::vector<Predicate>& used() const { return used_; }
  /// A warning for each used predicate that neither a rule nor one of `sensed` supplies.
  [[nodiscard]] Diagnostics warn_of_unsupplied(std::span<const Predicate> sensed) const;

  /// The user's place for a line and a column of `text`. Line 0 gives the first file.
  [[nodiscard]] Location locate(std::uint32_t line, std::uint32_t column) const;

 private:
  friend class Rewriter;

  /// From `offset` on, `text_` comes from `source` at `origin`, until the next piece.
  struct Piece {
    std::size_t offset = 0;
    std::size_t source = 0;
    std::size_t origin = 0;
    bool is_copy = false;  ///< Otherwise all of it stands for the one place.
  };

  std::string text_;
  std::uint64_t hash_ = 0;
  std::vector<Source> sources_;
  std::vector<Piece> pieces_;
  std::vector<Predicate> supplied_;
  std::vector<Predicate> used_;
};

}  // namespace wits::asp
