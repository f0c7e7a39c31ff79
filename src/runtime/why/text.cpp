// An explanation as text.

#include <cmath>

#include "core/text.hpp"
#include "runtime/why/witness.hpp"

namespace wits {
namespace {

using detail::spell_number;

std::string place_of(const Location& where) {
  if (where.line == 0) return "";
  const std::string_view file = where.file_name();
  return join(file.substr(file.find_last_of("/\\") + 1), ":", where.line);
}

std::size_t letters_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }));
}

std::string known_number(double number) { return std::isnan(number) ? "?" : spell_number(number); }

class Printer {
 public:
  explicit Printer(std::uint64_t tick) : now_(tick) {}

  void reason(const Reason& told, std::uint32_t depth) {
    const bool is_dated = told.text.find("since tick") != std::string::npos || told.topic == "runs";
    if (is_dated) since_ = told.tick;
    const bool needs_date = !is_dated && told.topic != "planned" && told.tick != 0 &&
                            told.tick != now_ && told.tick != since_;
    line(depth,
         join(told.text.empty() ? told.topic : told.text,
              needs_date ? join(" (tick ", told.tick, ")") : ""),
         told.where);
    terms(told.terms, depth + 1);
    for (const DetailTable& details : told.tables) table(details, depth + 1);
    scores(told.scores, depth + 1);
    if (told.plan && told.plan->state != PlanReport::State::idle) plan(*told.plan, depth + 1);
  }

  std::string text;

 private:
  static constexpr std::size_t margin = 84;
  static constexpr std::size_t most_rows = 24;

  void line(std::uint32_t depth, std::string_view words, const Location& where = {}) {
    std::string made = join(std::string(2 * std::size_t{depth}, ' '), words);
    // What comes from a brain or a solver must not move a terminal's cursor.
    std::ranges::replace_if(
        made, [](unsigned char byte) { return byte < ' '; }, ' ');
    made.erase(made.find_last_not_of(' ') + 1);
    if (const std::string place = place_of(where); !place.empty())
      made += std::string(margin + 2 - std::min(margin, letters_in(made)), ' ') + place;
    text += made + '\n';
  }

  void terms(std::span<const TermValue> all, std::uint32_t depth) {
    for (const TermValue& term : all) {
      const std::string value =
          join(term.text, term.key == TermValue::no_key ? " is " : " = ", term.value);
      if (!term.change) {
        line(depth, value);
      } else if (term.change->by == KeyChange::By::nobody) {
        line(depth, value + ", as it was at the start");
      } else {
        const KeyChange& change = *term.change;
        line(depth, join(value, ", set at tick ", change.tick, " by ", change.text), change.where);
        const std::uint64_t outer = std::exchange(since_, change.tick);
        for (const Reason& cause : change.because) reason(cause, depth + 1);
        since_ = outer;
      }
    }
  }

  void table(const DetailTable& details, std::uint32_t depth) {
    const auto shown = std::span(details.rows).first(std::min(details.rows.size(), most_rows));
    std::vector<std::size_t> widths;
    const auto measure = [&](const std::vector<std::string>& row) {
      widths.resize(std::max(widths.size(), row.size()));
      for (std::size_t i = 0; i < row.size(); ++i)
        widths[i] = std::max(widths[i], letters_in(row[i]));
    };
    const auto print = [&](const std::vector<std::string>& row) {
      std::string cells;
      for (std::size_t i = 0; i < row.size(); ++i)
        cells += row[i] + std::string(widths[i] + 2 - letters_in(row[i]), ' ');
      line(depth + (details.title.empty() ? 0 : 1), cells);
    };
    measure(details.columns);
    std::ranges::for_each(shown, measure);
    if (!details.title.empty()) line(depth, details.title + (shown.empty() ? ": none" : ":"));
    if (!details.columns.empty() && !shown.empty()) print(details.columns);
    std::ranges::for_each(shown, print);
    if (const std::size_t more = details.rows.size() - shown.size() + details.left_out; more != 0)
      line(depth + 1, join("and ", more, " more"));
  }

  void scores(std::span<const OptionScore> all, std::uint32_t depth) {
    if (all.empty()) return;
    DetailTable made{"", {"  option", "score", ""}};
    for (const OptionScore& score : all) {
      made.rows.push_back({join(score.chosen ? "> " : "  ", score.option,
                                score.target ? join(" for agent ", score.target.index) : ""),
                           known_number(score.score), score.verdict});
    }
    table(made, depth);
    for (const OptionScore& score : all) {
      if (score.chosen || !score.terms.empty()) factors(score, depth);
    }
  }

  void factors(const OptionScore& score, std::uint32_t depth) {
    DetailTable made{join("factors of ", quote(score.option))};
    for (const ScoreFactor& factor : score.factors) {
      made.rows.push_back({known_number(factor.output), factor.text});
      if (factor.curve.empty()) continue;
      made.rows.back().back() +=
          join(" is ", known_number(factor.input), ": ", factor.curve, " from ",
               known_number(factor.from), " to ", known_number(factor.to));
    }
    if (!made.rows.empty()) table(made, depth);
    terms(score.terms, depth + 1);
  }

  void plan(const PlanReport& report, std::uint32_t depth) {
    DetailTable made;
    for (std::size_t at = 0; at < report.steps.size(); ++at) {
      made.rows.push_back({at < report.next    ? "done"
                           : at == report.next ? ">"
                                               : "",
                           to_string(std::span(report.steps).subspan(at, 1))});
    }
    table(made, depth);
  }

  std::uint64_t now_;
  std::uint64_t since_ = 0;  ///< Of the step above, whose grounds need no date of their own.
};

}  // namespace

std::string to_string(const Explanation& explanation) {
  Printer printer(explanation.tick);
  for (const Reason& reason : explanation.reasons) printer.reason(reason, reason.depth);
  return join("Agent ", explanation.agent.index, " (", explanation.brain, ") at tick ",
              explanation.tick, ": ", explanation.summary, printer.text.empty() ? "\n" : "\n\n",
              printer.text);
}

}  // namespace wits
