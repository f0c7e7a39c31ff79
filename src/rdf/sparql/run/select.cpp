// From solutions to a table: computed columns, order, DISTINCT, OFFSET and LIMIT.

#include "rdf/sparql/run/order.hpp"
#include "rdf/sparql/run/values.hpp"

namespace wits::rdf {
namespace {

/// Starts a row with the solution's columns, and gives the cell after them.
TermId* add_columns(const Evaluation& run, const Select& select, Table& table) {
  TermId* cell = table.add();
  for (const Variable column : select.columns) *cell++ = run.row[column];
  return cell;
}

/// Whether its rows are its solutions as they come, up to its limit.
bool is_plain(const Select& select) {
  return !select.is_grouped && !select.is_distinct && select.offset == 0 && select.order.empty() &&
         select.assignments.empty() && select.having.empty();
}

class Selection {
 public:
  Selection(Evaluation& run, const Select& select, Table& answer)
      : run_(run),
        select_(select),
        answer_(answer),
        seen_(run.scratch, answer.width()),
        unsorted_(run.scratch, answer.width() + select.order.size()),
        assigned_(&run.scratch),
        to_skip_(select.offset) {}

  /// Takes the solution that is in the row.
  bool take() {
    for (const Assignment& assignment : select_.assignments) {
      TermId& cell = run_.row[assignment.variable];
      if (cell != no_term) continue;
      cell = computed(run_, assignment.expression);
      assigned_.push_back(assignment.variable);
    }
    const bool is_sorted = !select_.order.empty();
    TermId* cell = add_columns(run_, select_, is_sorted ? unsorted_ : answer_);
    for (const Ordering& ordering : select_.order) *cell++ = computed(run_, ordering.key);
    for (; !assigned_.empty(); assigned_.pop_back()) run_.row[assigned_.back()] = no_term;
    return run_.spend(answer_.width() / 8) && (is_sorted ? run_.fits() : settle_last());
  }

  void sort() {
    const std::size_t count = unsorted_.size();
    const std::size_t key_count = select_.order.size();
    const bool needs_all = select_.is_distinct || select_.limit >= count || select_.offset >= count;
    const std::size_t wanted = needs_all ? count : std::min(count, select_.offset + select_.limit);
    const auto comparisons = static_cast<std::size_t>(std::bit_width(wanted));
    if (!run_.spend(count * comparisons)) return;
    Vector<SortKey> keys(&run_.scratch);
    keys.reserve(count * key_count);
    Vector<std::size_t> order(count, &run_.scratch);
    if (!run_.fits()) return;
    for (std::size_t row = 0; row < count; ++row) {
      order[row] = row;
      for (std::size_t key = 0; key < key_count; ++key) {
        keys.push_back(sort_key(run_, unsorted_[row][answer_.width() + key], comparisons));
      }
    }
    const auto precedes = [&](std::size_t left, std::size_t right) {
      for (std::size_t key = 0; key < key_count; ++key) {
        const auto result =
            compare(run_, keys[left * key_count + key], keys[right * key_count + key]);
        if (result != 0) return (result < 0) != select_.order[key].is_descending;
      }
      return left < right;
    };
    const auto last = order.begin() + static_cast<std::ptrdiff_t>(wanted);
    wanted == count ? std::sort(order.begin(), last, precedes)
                    : std::partial_sort(order.begin(), last, order.end(), precedes);
    for (auto row = order.begin(); row != last; ++row) {
      answer_.add(unsorted_[*row]);
      if (!settle_last()) return;
    }
  }

 private:
  /// Keeps or drops the answer's last row. False once no more are wanted.
  bool settle_last() {
    if (select_.is_distinct && !seen_.insert(answer_[answer_.size() - 1])) {
      answer_.drop_last();
    } else if (to_skip_ != 0) {
      --to_skip_;
      answer_.drop_last();
    }
    return run_.fits() && answer_.size() < select_.limit;
  }

  Evaluation& run_;
  const Select& select_;
  Table& answer_;
  RowSet seen_;
  Table unsorted_;  // The columns, then the keys.
  Vector<Variable> assigned_;
  std::uint64_t to_skip_;
};

}  // namespace

void solve(Evaluation& run, const Select& select, Table& answer) {
  if (select.limit == 0) return;
  if (is_plain(select)) {
    solve(run, select.where, [&] {
      add_columns(run, select, answer);
      return run.spend(answer.width() / 8) && run.fits() && answer.size() < select.limit;
    });
    return;
  }
  Selection selection(run, select, answer);
  const auto take = [&selection] { return selection.take(); };
  const auto take_if_wanted = [&] {
    for (const Expression& condition : select.having) {
      if (!holds(run, condition)) return run.work_left >= 0;
    }
    return select.values.empty() ? take() : match_rows(run, select.values[0], take);
  };
  if (select.is_grouped) {
    solve_grouped(run, select, take_if_wanted);
  } else {
    solve(run, select.where, select.having.empty() ? Next(take) : Next(take_if_wanted));
  }
  if (!select.order.empty() && run.outcome == Outcome::done) selection.sort();
}

}  // namespace wits::rdf
