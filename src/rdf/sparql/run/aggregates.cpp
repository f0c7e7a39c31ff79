// GROUP BY and the aggregates.

#include "rdf/sparql/run/order.hpp"
#include "rdf/sparql/run/values.hpp"

namespace wits::rdf {
namespace {

class Grouping {
 public:
  Grouping(Evaluation& run, const Select& select)
      : run_(run),
        select_(select),
        groups_(run.scratch, select.keys.size()),
        key_(select.keys.size(), &run.scratch),
        totals_(&run.scratch),
        seen_values_(run.scratch, 2),
        seen_rows_(run.scratch, 1 + select.visible.size()),
        whole_row_(&run.scratch) {
    // With no GROUP BY there is one group, even of no rows.
    if (select.keys.empty()) add_group();
  }

  /// Takes the solution that is in the row.
  bool take() {
    for (std::size_t at = 0; at < key_.size(); ++at)
      key_[at] = computed(run_, select_.keys[at].expression);
    std::size_t group = groups_.find(key_.data());
    if (group == RowSet::absent) group = add_group();
    std::size_t total = group * select_.aggregates.size();
    for (const Aggregate& aggregate : select_.aggregates) accumulate(aggregate, total++);
    return run_.spend(select_.aggregates.size() + key_.size() / 4) && run_.fits();
  }

  bool give(Next next) {
    Vector<TermId> row(run_.given, run_.given + run_.program->variables.size(), &run_.scratch);
    TermId* const outer = std::exchange(run_.row, row.data());
    bool goes_on = true;
    const Total* total = totals_.data();
    for (std::size_t group = 0; group < groups_.size() && goes_on; ++group) {
      for (std::size_t at = 0; at < key_.size(); ++at) {
        row[select_.keys[at].variable] = groups_.rows()[group][at];
      }
      for (const Aggregate& aggregate : select_.aggregates) {
        row[aggregate.result] = result_of(aggregate, *total++);
      }
      ++run_.solution;
      goes_on = run_.fits() && next();
    }
    run_.row = outer;
    return goes_on;
  }

 private:
  struct Total {
    Number sum;
    SortKey best{};
    std::int64_t count = 0;
    Vector<char>* text = nullptr;
    bool has_failed = false;
  };

  std::size_t add_group() {
    groups_.add(key_.data());
    totals_.resize(totals_.size() + select_.aggregates.size());
    return groups_.size() - 1;
  }

  bool is_new_row(std::size_t total) {
    whole_row_.assign(1, total);
    for (const Variable variable : select_.visible) whole_row_.push_back(run_.row[variable]);
    return seen_rows_.insert(whole_row_.data());
  }

  void accumulate(const Aggregate& aggregate, std::size_t number) {
    using Kind = Aggregate::Kind;
    Total& total = totals_[number];
    if (aggregate.kind == Kind::count_rows) {
      total.count += !aggregate.is_distinct || is_new_row(number) ? 1 : 0;
      return;
    }
    const TermId id = computed(run_, aggregate.argument);
    total.has_failed |= id == no_term;
    if (id == no_term) return;
    if (aggregate.is_distinct && !seen_values_.insert(std::array<TermId, 2>{number, id}.data()))
      return;
    if (aggregate.kind == Kind::sum || aggregate.kind == Kind::average) {
      const auto term = number_in(run_, {id});
      const auto sum = term ? calculate('+', total.sum, *term) : term;
      total.has_failed |= !sum;
      total.sum = sum.value_or(Number{});
    } else if (aggregate.kind == Kind::least || aggregate.kind == Kind::most) {
      const SortKey key = sort_key(run_, id);
      const std::weak_ordering order = compare(run_, key, total.best);
      if (total.count == 0 || (aggregate.kind == Kind::least ? order < 0 : order > 0))
        total.best = key;
    } else if (aggregate.kind == Kind::sample && total.count == 0) {
      total.best.id = id;
    } else if (aggregate.kind == Kind::concat) {
      append_text(total, aggregate.separator, id);
    }
    ++total.count;
  }

  void append_text(Total& total, std::string_view separator, TermId id) {
    TermRoom room;
    const std::string_view text = run_.term(id, room).text;
    if (total.text == nullptr) total.text = &run_.scratch.make<Vector<char>>(&run_.scratch);
    total.has_failed |= is_blank(id) || !run_.spend((text.size() + separator.size()) / 16);
    if (total.count != 0) total.text->insert(total.text->end(), separator.begin(), separator.end());
    total.text->insert(total.text->end(), text.begin(), text.end());
  }

  TermId result_of(const Aggregate& aggregate, const Total& total) {
    using Kind = Aggregate::Kind;
    switch (aggregate.kind) {
      case Kind::count_rows:
      case Kind::count: return remembered_number(run_, whole_number(total.count));
      case Kind::least:
      case Kind::most:
      case Kind::sample: return total.best.id;
      default: break;
    }
    if (total.has_failed) return no_term;
    if (aggregate.kind == Kind::concat) {
      return run_.remember(literal(
          total.text == nullptr ? "" : std::string_view(total.text->data(), total.text->size())));
    }
    if (aggregate.kind == Kind::sum || total.count == 0) return remembered_number(run_, total.sum);
    const auto average = calculate('/', total.sum, whole_number(total.count));
    return average ? remembered_number(run_, *average) : no_term;
  }

  Evaluation& run_;
  const Select& select_;
  RowSet groups_;
  Vector<TermId> key_;
  Vector<Total> totals_;  // For each group, one for each aggregate.
  // For DISTINCT. Their rows start with the number of a total.
  RowSet seen_values_;
  RowSet seen_rows_;
  Vector<TermId> whole_row_;
};

}  // namespace

bool solve_grouped(Evaluation& run, const Select& select, Next next) {
  Grouping grouping(run, select);
  return solve(run, select.where, [&grouping] { return grouping.take(); }) && grouping.give(next);
}

}  // namespace wits::rdf
