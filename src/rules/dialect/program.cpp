#include "rules/dialect/program.hpp"

#include <algorithm>
#include <set>

#include "core/random.hpp"
#include "core/text.hpp"
#include "rules/dialect/arithmetic.hpp"
#include "rules/dialect/spellings.hpp"

namespace wits::asp {

using Signatures = std::set<std::pair<std::string, std::uint32_t>>;

/// Writes a program token by token. Comments are left out, so clingo sees only what was checked.
class Rewriter {
 public:
  explicit Rewriter(Program& program) : program_(program) {}

  Diagnostics rewrite() {
    for (const Source& source : program_.sources_) vocabulary_.survey(source);
    for (; source_ < program_.sources_.size(); ++source_) rewrite(program_.sources_[source_]);
    Hasher hasher;
    hasher.add(std::as_bytes(std::span(program_.text_)));
    program_.hash_ = hasher.value();
    return diagnostics_;
  }

 private:
  void rewrite(const Source& source) {
    StatementReader reader(source, diagnostics_);
    Places places(source);
    Places atom_places(source);
    bool has_parts = false;
    copied_to_ = 0;
    for (Statement statement; reader.next(statement);) {
      has_parts |= statement.has(0, "#program");
      find_parts(statement);
      respell(statement, vocabulary_, places, diagnostics_);
      guard_arithmetic(statement, places, diagnostics_);
      for (const Part& part : statement.parts) {
        if (part.is_atom) note_predicate(statement, part, atom_places);
      }
      for (const Item& item : statement.items) write(item, source.text);
    }
    add(has_parts ? "\n#program base.\n" : "\n", source.text.size(), false);
  }

  void note_predicate(const Statement& statement, const Part& atom, Places& places) {
    const bool supplies = atom.role == Part::Role::head && !atom.negated;
    const std::size_t name = atom.first + (statement.has(atom.first, "-") ? 1 : 0);
    const std::string spelling = join(name == atom.first ? "" : "-", statement.items[name].text);
    const auto note = [&](std::uint32_t arity) {
      if (!(supplies ? supplied_ : used_).emplace(spelling, arity).second) return;
      (supplies ? program_.supplied_ : program_.used_)
          .push_back({spelling, arity, places.of(statement.items[name])});
    };
    std::uint32_t arity = name + 3 < atom.last ? 1 : 0;
    for (std::size_t at = name + 2; at + 1 < atom.last; at = statement.beyond(at)) {
      if (statement.has(at, ",")) ++arity;
      if (statement.has(at, ";")) note(std::exchange(arity, 1));
    }
    note(arity);
  }

  void write(const Item& item, std::string_view text) {
    const auto origin = static_cast<std::size_t>(item.text.data() - text.data());
    const std::string_view gap = text.substr(copied_to_, origin - copied_to_);
    const bool is_blank = gap.find_first_not_of(" \t\r\n") == std::string_view::npos;
    add(is_blank ? gap : "\n", copied_to_, is_blank);
    add(item.before, origin, false);
    add(item.replaced ? item.replacement : item.text, origin, !item.replaced);
    add(item.after, origin, false);
    copied_to_ = origin + item.text.size();
  }

  void add(std::string_view text, std::size_t origin, bool is_copy) {
    if (text.empty()) return;
    auto& pieces = program_.pieces_;
    const std::size_t offset = program_.text_.size();
    const bool continues = is_copy && !pieces.empty() && pieces.back().is_copy &&
                           pieces.back().origin + (offset - pieces.back().offset) == origin;
    if (!continues) pieces.push_back({offset, source_, origin, is_copy});
    program_.text_ += text;
  }

  Program& program_;
  Vocabulary vocabulary_;
  Diagnostics diagnostics_;
  Signatures supplied_;
  Signatures used_;
  std::size_t source_ = 0;
  std::size_t copied_to_ = 0;
};

Result<std::shared_ptr<const Program>> Program::compile(std::span<const Source> sources) {
  const auto program = std::make_shared<Program>();
  program->sources_.assign(sources.begin(), sources.end());
  Diagnostics diagnostics = Rewriter(*program).rewrite();
  if (!diagnostics.ok()) return diagnostics;
  return {program, std::move(diagnostics)};
}

Diagnostics Program::warn_of_unsupplied(std::span<const Predicate> sensed) const {
  Signatures known;
  for (const Predicate& predicate : supplied_) known.emplace(predicate.name, predicate.arity);
  for (const Predicate& predicate : sensed) known.emplace(predicate.name, predicate.arity);
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const auto& signature : known) names.push_back(signature.first);
  Diagnostics diagnostics;
  for (const auto& [name, arity, where] : used_) {
    if (known.contains({name, arity}) || diagnostics.full()) continue;
    const auto namesake = known.lower_bound({name, 0});
    diagnostics.warning(where, join("no sensor or rule supplies ", name, "/", arity),
                        namesake != known.end() && namesake->first == name
                            ? join("did you mean ", name, "/", namesake->second, "?")
                            : did_you_mean(name, names));
  }
  return diagnostics;
}

Location Program::locate(std::uint32_t line, std::uint32_t column) const {
  if (pieces_.empty()) return {};
  if (line == 0) return {sources_.front().start.file};
  std::size_t offset = 0;
  for (; line > 1 && offset < text_.size(); --line) offset = text_.find('\n', offset) + 1;
  offset += std::max(column, 1U) - 1;
  const Piece& piece = *std::prev(std::ranges::upper_bound(pieces_, offset, {}, &Piece::offset));
  return Places(sources_[piece.source])
      .at(piece.origin + (piece.is_copy ? offset - piece.offset : 0));
}

}  // namespace wits::asp
