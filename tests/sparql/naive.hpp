#pragma once

// Random patterns, each with its text and its meaning as the standard's algebra gives it: every
// part is evaluated alone, and then combined.

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <set>

#include "core/text.hpp"
#include "support/dice.hpp"

namespace wits::test::naive {

/// Terms are 1 to 4, and stand for <x:1> and so on. 0 is unbound, or the default graph.
inline constexpr int term_count = 4;
inline constexpr int variable_count = 4;
using Row = std::array<int, variable_count>;
using Rows = std::vector<Row>;
using Triples = std::set<std::array<int, 3>>;
using Graphs = std::array<Triples, 3>;
using Pairs = std::vector<std::pair<int, int>>;
using Truth = std::optional<bool>;

template <class Function>
struct Written {
  std::string text;
  std::function<Function> meaning;
};
using Pattern = Written<Rows(const Graphs&, int graph)>;
using Condition = Written<Truth(const Row&, const Graphs&, int graph)>;
using Path = Written<Pairs(const Triples&)>;

inline std::optional<Row> merged(Row left, const Row& right) {
  for (int at = 0; at < variable_count; ++at) {
    if (left[at] != 0 && right[at] != 0 && left[at] != right[at]) return {};
    left[at] = std::max(left[at], right[at]);
  }
  return left;
}

inline Rows joined(const Rows& left, const Rows& right) {
  Rows rows;
  for (const Row& one : left) {
    for (const Row& other : right) {
      if (const auto both = merged(one, other)) rows.push_back(*both);
    }
  }
  return rows;
}

inline Pairs chained(const Pairs& left, const Pairs& right) {
  Pairs pairs;
  for (const auto& [from, middle] : left) {
    for (const auto& [again, to] : right) {
      if (middle == again) pairs.emplace_back(from, to);
    }
  }
  return pairs;
}

inline Pairs repeated(const Pairs& step, char mark, const Triples& triples) {
  std::set<std::pair<int, int>> all(step.begin(), step.end());
  for (int round = 0; mark != '?' && round < term_count; ++round) {
    for (const auto& pair : chained({all.begin(), all.end()}, step)) all.insert(pair);
  }
  for (const auto& triple : triples) {
    if (mark != '+') all.insert({{triple[0], triple[0]}, {triple[2], triple[2]}});
  }
  return {all.begin(), all.end()};
}

class Maker {
 public:
  explicit Maker(Dice& dice) : dice_(dice) {}

  Pattern pattern(int depth) {
    if (depth == 0) return dice_.one_in(6) ? values() : dice_.one_in(5) ? path_pattern() : triple();
    const Pattern left = pattern(dice_.below(depth));
    const Pattern right = pattern(depth - 1);
    switch (dice_.below(9)) {
      case 0: return choice(left, right);
      case 1: return optional(left, right);
      case 2: return minus(left, right);
      case 3: return filtered(right);
      case 4: return in_graph(right);
      case 5: return selected(right);
      case 6: return bound(right);
      default: break;
    }
    return {join(left.text, " { ", right.text, " } "), [=](const Graphs& data, int graph) {
              return joined(left.meaning(data, graph), right.meaning(data, graph));
            }};
  }

 private:
  /// A term, or variable `-1 - place`.
  int place(int odds_of_term) {
    return dice_.one_in(odds_of_term) ? dice_.between(1, term_count) : variable();
  }
  int variable() { return -1 - dice_.below(variable_count); }
  static std::string spelled(int place) {
    return place < 0    ? join(" ?v", -1 - place, ' ')
           : place == 0 ? " UNDEF "
                        : join(" <x:", place, "> ");
  }
  static int value(const Row& row, int place) { return place < 0 ? row[-1 - place] : place; }
  static bool unify(Row& row, int place, int term) {
    if (place < 0 && value(row, place) == 0) row[-1 - place] = term;
    return value(row, place) == term;
  }

  Pattern triple() {
    const std::array places{place(5), dice_.one_in(4) ? variable() : dice_.between(1, 2), place(5)};
    return {join(spelled(places[0]), spelled(places[1]), spelled(places[2]), '.'),
            [=](const Graphs& data, int graph) {
              Rows rows;
              for (const auto& [subject, predicate, object] : data[graph]) {
                Row row{};
                if (unify(row, places[0], subject) && unify(row, places[1], predicate) &&
                    unify(row, places[2], object)) {
                  rows.push_back(row);
                }
              }
              return rows;
            }};
  }

  Path path(int depth) {
    if (depth == 0) {
      const int predicate = dice_.between(1, 2);
      const bool is_negated = dice_.one_in(4);
      return {join(is_negated ? "!" : "", spelled(predicate)), [=](const Triples& triples) {
                Pairs pairs;
                for (const auto& one : triples) {
                  if ((one[1] == predicate) != is_negated) pairs.emplace_back(one[0], one[2]);
                }
                return pairs;
              }};
    }
    const Path left = path(depth - 1);
    const Path right = path(dice_.below(depth));
    const char mark = dice_.pick(std::string_view("|/^?*+"));
    const std::string text =
        mark == '^' ? join("^(", left.text, ')')
                    : join('(', left.text, ')', mark,
                           mark == '|' || mark == '/' ? join('(', right.text, ')') : "");
    return {text, [=](const Triples& triples) {
              Pairs pairs = left.meaning(triples);
              if (mark == '/') return chained(pairs, right.meaning(triples));
              if (mark == '|') {
                std::ranges::copy(right.meaning(triples), std::back_inserter(pairs));
              } else if (mark == '^') {
                for (auto& [from, to] : pairs) std::swap(from, to);
              } else {
                pairs = repeated(pairs, mark, triples);
              }
              return pairs;
            }};
  }

  Pattern path_pattern() {
    const std::array ends{variable(), variable()};
    const Path way = path(dice_.between(1, 2));
    return {join(spelled(ends[0]), way.text, spelled(ends[1]), '.'),
            [=](const Graphs& data, int graph) {
              Rows rows;
              for (const auto& [from, to] : way.meaning(data[graph])) {
                if (Row row{}; unify(row, ends[0], from) && unify(row, ends[1], to))
                  rows.push_back(row);
              }
              return rows;
            }};
  }

  Pattern values() {
    const int first = dice_.below(variable_count - 1);
    std::string text = join(" VALUES (?v", first, " ?v", first + 1, ") {");
    Rows rows(dice_.one_in(4) ? 10 : dice_.below(4));
    for (Row& row : rows) {
      row[first] = dice_.below(term_count + 1);
      row[first + 1] = dice_.below(term_count + 1);
      text += join('(', spelled(row[first]), spelled(row[first + 1]), ')');
    }
    return {text + "} ", [=](const Graphs&, int) { return rows; }};
  }

  Condition condition() {
    const int left = variable();
    const int right = place(2);
    const bool wanted = dice_.one_in(2);
    if (dice_.one_in(3)) {
      return {
          join(" FILTER (", wanted ? "" : "!", "BOUND(", spelled(left), ")) "),
          [=](const Row& row, const Graphs&, int) { return (value(row, left) != 0) == wanted; }};
    }
    if (dice_.one_in(3)) {
      const Pattern body = triple();
      return {join(" FILTER ", wanted ? "" : "NOT", " EXISTS {", body.text, "} "),
              [=](const Row& row, const Graphs& data, int graph) {
                return joined({row}, body.meaning(data, graph)).empty() != wanted;
              }};
    }
    return {join(" FILTER (", spelled(left), wanted ? "=" : "!=", spelled(right), ") "),
            [=](const Row& row, const Graphs&, int) -> Truth {
              if (value(row, left) == 0 || value(row, right) == 0) return {};
              return (value(row, left) == value(row, right)) == wanted;
            }};
  }

  static Pattern choice(const Pattern& left, const Pattern& right) {
    return {join(" { ", left.text, " } UNION { ", right.text, " } "),
            [=](const Graphs& data, int graph) {
              Rows rows = left.meaning(data, graph);
              std::ranges::copy(right.meaning(data, graph), std::back_inserter(rows));
              return rows;
            }};
  }

  Pattern optional(const Pattern& left, const Pattern& right) {
    const Condition test = dice_.one_in(2) ? condition() : Condition{};
    return {join(left.text, " OPTIONAL { ", right.text, test.text, " } "),
            [=](const Graphs& data, int graph) {
              Rows rows;
              const Rows others = right.meaning(data, graph);
              for (const Row& row : left.meaning(data, graph)) {
                const std::size_t before = rows.size();
                for (const Row& both : joined({row}, others)) {
                  if (!test.meaning || test.meaning(both, data, graph) == true)
                    rows.push_back(both);
                }
                if (rows.size() == before) rows.push_back(row);
              }
              return rows;
            }};
  }

  static Pattern minus(const Pattern& left, const Pattern& right) {
    return {join(left.text, " MINUS { ", right.text, " } "), [=](const Graphs& data, int graph) {
              Rows rows = left.meaning(data, graph);
              for (const Row& other : right.meaning(data, graph)) {
                std::erase_if(rows, [&](const Row& row) {
                  bool shares = false;
                  for (int at = 0; at < variable_count; ++at)
                    shares |= row[at] != 0 && other[at] != 0;
                  return shares && merged(row, other);
                });
              }
              return rows;
            }};
  }

  Pattern filtered(const Pattern& body) {
    const Condition test = condition();
    return {join(" { ", test.text, body.text, " } "), [=](const Graphs& data, int graph) {
              Rows rows = body.meaning(data, graph);
              std::erase_if(rows,
                            [&](const Row& row) { return test.meaning(row, data, graph) != true; });
              return rows;
            }};
  }

  Pattern in_graph(const Pattern& body) {
    const int name = place(2);
    return {join(" GRAPH", spelled(name), "{ ", body.text, " } "), [=](const Graphs& data, int) {
              Rows rows;
              for (const int graph : {1, 2}) {
                for (Row row : body.meaning(data, graph)) {
                  if (!data[graph].empty() && unify(row, name, graph)) rows.push_back(row);
                }
              }
              return rows;
            }};
  }

  Pattern selected(const Pattern& body) {
    const std::array kept{variable(), variable()};
    const bool is_distinct = dice_.one_in(2);
    return {join(" { SELECT ", is_distinct ? "DISTINCT" : "", spelled(kept[0]), spelled(kept[1]),
                 '{', body.text, "} } "),
            [=](const Graphs& data, int graph) {
              Rows rows;
              for (const Row& whole : body.meaning(data, graph)) {
                Row row{};
                for (const int one : kept) unify(row, one, value(whole, one));
                if (!is_distinct || std::ranges::find(rows, row) == rows.end()) rows.push_back(row);
              }
              return rows;
            }};
  }

  Pattern bound(const Pattern& body) {
    const int source = place(4);
    const int target = variable();
    if (body.text.find(spelled(target).substr(1, 3)) != std::string::npos) return body;
    return {join(" { ", body.text, " BIND (", spelled(source), "AS", spelled(target), ") } "),
            [=](const Graphs& data, int graph) {
              Rows rows = body.meaning(data, graph);
              for (Row& row : rows) unify(row, target, value(row, source));
              return rows;
            }};
  }

  Dice& dice_;
};

}  // namespace wits::test::naive
