#include "rules/dialect/spellings.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace wits::asp {
namespace {

const std::vector<std::string_view>& clingo_directives() {
  static const std::vector<std::string_view> known{
      "#const",     "#count",    "#defined",  "#edge",    "#external", "#false",
      "#heuristic", "#inf",      "#infimum",  "#max",     "#maximise", "#maximize",
      "#min",       "#minimise", "#minimize", "#program", "#project",  "#show",
      "#sum",       "#sup",      "#supremum", "#true"};
  return known;
}

class Respeller {
 public:
  Respeller(Statement& statement, Vocabulary& vocabulary, Places& places, Diagnostics& diagnostics)
      : statement_(statement),
        vocabulary_(vocabulary),
        places_(places),
        diagnostics_(diagnostics) {}

  void respell_all() {
    if (statement_.has(0, "#maxint") && statement_.has(1, "=")) return drop_max_int();
    for (std::size_t at = 0; at < statement_.items.size() && !diagnostics_.full(); ++at) {
      respell_token(at);
    }
    for (const Part& part : statement_.parts) {
      if (part.is_atom) rename(part.first + (statement_.has(part.first, "-") ? 1 : 0));
    }
    if (statement_.has(0, "#show") || statement_.has(0, "#defined")) respell_signatures();
    if (statement_.has(0, ":~")) respell_weight();
    if (statement_.has(0, "#program") && !statement_.has(1, "base")) {
      diagnostics_.warning(places_.of(statement_[0]), "only the part 'base' is grounded",
                           "remove the #program line");
    }
  }

 private:
  void refuse(std::size_t at, std::string cause, std::string hint = {}) {
    diagnostics_.error(places_.of(statement_[at]), std::move(cause), std::move(hint));
  }

  void respell_token(std::size_t at) {
    Item& item = statement_[at];
    if (item.kind == Word::number) return check_number(at);
    if (item.kind == Word::directive) return respell_directive(at);
    if (item.kind == Word::variable && statement_.has(at + 1, "(")) return rename(at);
    if (item.is("v") && !item.ends_term) return item.replace("|");
    if (item.is("[") && at < statement_.stop) {
      return refuse(at, "DLV's lists, such as '[a,b]', are not supported",
                    "use a tuple, or indexed facts");
    }
    if (statement_.follows_term(at)) return;
    if (item.is("&")) return respell_external(at);
    if (item.is("@")) {
      refuse(at, "an '@' function needs a script, and scripts never run",
             "compute the value in a sensor");
    }
  }

  void check_number(std::size_t at) {
    const bool negative = statement_.has(at - 1, "-") && !statement_.follows_term(at - 1);
    const std::int64_t value = number_value(statement_[at].text);
    // clingo 5.4 misreads hexadecimal letters, and refuses leading zeros.
    if (value != 0 && statement_[at].text[0] == '0') statement_[at].replace(std::to_string(value));
    if (value <= std::int64_t{INT32_MAX} + (negative ? 1 : 0)) return;
    refuse(at, join(quote(statement_[at].text), " is not an integer that fits in 32 bits"),
           "integers run from -2147483648 to 2147483647");
  }

  /// The primes keep the new name apart from every name of the program and of its sensors.
  void rename(std::size_t at) {
    Item& item = statement_[at];
    const std::size_t letter = item.text.find_first_not_of("_'");
    if (item.kind != Word::variable || letter == std::string_view::npos) return;
    std::string name(item.text);
    name[letter] = lower_case(name[letter]);
    item.replace(name.append(vocabulary_.primes, '\''));
  }

  void drop_max_int() {
    if (statement_.items.size() != 4 || statement_[2].kind != Word::number) {
      return refuse(0, "#maxint takes one number", "write '#maxint=100.'");
    }
    check_number(2);
    statement_.items.clear();
    statement_.parts.clear();
  }

  void respell_directive(std::size_t at) {
    Item& item = statement_[at];
    if (std::ranges::count(clingo_directives(), item.text) > 0) return;
    if (item.is("#int") && has_separators(at + 1, ",,")) return respell_range(at, at + 1);
    if (item.is("#maxint") || (item.is("#int") && has_separators(at + 1, ""))) {
      if (vocabulary_.max_int.empty()) {
        return refuse(at, join(item.text, " needs the largest integer"), "add '#maxint=100.'");
      }
      if (item.is("#maxint")) return item.replace(vocabulary_.max_int);
      refuse_negated_range(at);
      return item.replace(join("0..", vocabulary_.max_int, "="));
    }
    if (item.is("#include")) {
      return refuse(at, "this #include cannot be resolved",
                    "in a file, write '#include \"name.asp\".' for another in its folder");
    }
    if (item.is("#script")) return refuse(at, "#script is refused: a brain's rules never run code");
    refuse(at, join(quote(item.text), " is not supported"),
           did_you_mean(item.text, clingo_directives()));
  }

  /// Whether brackets open at `open`, with just these marks between their terms.
  [[nodiscard]] bool has_separators(std::size_t open, std::string_view wanted) const {
    if (!statement_.has(open, "(")) return false;
    std::string found;
    for (const std::size_t at : separators(open)) found += statement_.items[at].text;
    return found == wanted;
  }

  [[nodiscard]] std::vector<std::size_t> separators(std::size_t open) const {
    std::vector<std::size_t> found;
    for (std::size_t at = open + 1; at < statement_.items[open].partner;
         at = statement_.beyond(at)) {
      if (statement_.has(at, ",") || statement_.has(at, ";")) found.push_back(at);
    }
    return found;
  }

  void refuse_negated_range(std::size_t at) {
    if (!statement_.has(at - 1, "not")) return;
    refuse(at, "a range of integers cannot stand after 'not'", "compare with its ends");
  }

  /// `&int(A,B;X)` becomes `(A)..(B)=(X)`.
  void respell_range(std::size_t first, std::size_t open) {
    refuse_negated_range(first);
    const std::vector<std::size_t> marks = separators(open);
    for (std::size_t at = first; at < open; ++at) statement_[at].replace("");
    statement_[marks[0]].replace(")..(");
    statement_[marks[1]].replace(")=(");
  }

  void respell_external(std::size_t at) {
    if (statement_.has(at + 1, "int") && has_separators(at + 2, ",;"))
      return respell_range(at, at + 2);
    if (statement_.has(at + 1, "abs") && has_separators(at + 2, ";")) {
      statement_[at].replace("|");
      statement_[at + 1].replace("");
      return statement_[separators(at + 2)[0]].replace(")|=(");
    }
    refuse(
        at,
        join("the external atom ", quote(join("&", statement_[at + 1].text)), " is not supported"),
        "only '&abs(X;Y)' and '&int(A,B;X)' are");
  }

  /// `#show p/1,Q/2.` becomes one directive for each.
  void respell_signatures() {
    const auto name_of = [&](const Part& part) { return part.last - 3; };
    const bool all_signatures = std::ranges::all_of(statement_.parts, [&](const Part& part) {
      return part.role == Part::Role::tuple &&
             part.last - part.first == (statement_.has(part.first, "-") ? 4U : 3U) &&
             statement_.has(part.last - 2, "/") && statement_[part.last - 1].kind == Word::number;
    });
    if (!all_signatures) return;
    for (const Part& part : statement_.parts) {
      rename(name_of(part));
      if (statement_.has(part.last, ","))
        statement_[part.last].replace(join(". ", statement_[0].text, " "));
    }
  }

  /// Under DLV's `[W:L]` every ground instance counts, so each gets a tuple of its own.
  void respell_weight() {
    const std::size_t open = statement_.stop + 1;
    const std::size_t close = statement_.items.size() - 1;
    if (open > close)
      return refuse(close, "the weak constraint has no weight", "add one, such as '[1@1]'");
    std::size_t colon = open + 1;
    while (colon < close && !statement_.has(colon, ":")) colon = statement_.beyond(colon);
    if (colon == close) return;
    statement_[colon].replace(
        join(colon == open + 1 ? "1" : "", "@", colon + 1 == close ? "1" : ""));
    std::set<std::string_view> variables;
    for (const Part& part : statement_.parts) {
      if (part.local || part.first > statement_.stop) continue;
      for (std::size_t at = part.first; at < part.last; ++at) {
        const Item& item = statement_[at];
        if (item.kind == Word::variable && !item.replaced && !item.is("_"))
          variables.insert(item.text);
      }
    }
    std::string& tuple = statement_[close].before;
    tuple = join(",weak", std::string(vocabulary_.primes, '\''), "(",
                 ++vocabulary_.weak_constraints, ")");
    for (const std::string_view variable : variables) tuple += join(",", variable);
  }

  Statement& statement_;
  Vocabulary& vocabulary_;
  Places& places_;
  Diagnostics& diagnostics_;
};

}  // namespace

void Vocabulary::survey(const Source& source) {
  constexpr std::size_t most_primes = 32;
  Diagnostics reported_later;
  Scanner scanner(source, reported_later);
  Token directive;
  Token sign;
  for (Token token = scanner.next(); token.kind != Word::end; token = scanner.next()) {
    if (token.kind == Word::name) {
      const std::size_t needed = token.text.size() - token.text.find_last_not_of('\'');
      primes = std::clamp(needed, primes, most_primes);
    }
    if (directive.is("#maxint") && sign.is("=") && token.kind == Word::number) {
      max_int = std::to_string(number_value(token.text));
    }
    directive = std::exchange(sign, token);
  }
}

void respell(Statement& statement, Vocabulary& vocabulary, Places& places,
             Diagnostics& diagnostics) {
  Respeller(statement, vocabulary, places, diagnostics).respell_all();
}

}  // namespace wits::asp
