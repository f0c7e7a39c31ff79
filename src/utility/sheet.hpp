#pragma once

#include <array>
#include <vector>

#include "core/allocator.hpp"
#include "runtime/expression/expression.hpp"
#include "utility/kernels.hpp"

namespace wits::utility {

/// Where a column's numbers come from.
struct Source {
  enum class Form : std::uint8_t {
    record,      ///< The agent's own key, at `offset`.
    published,   ///< The agent's published key `number`, at `offset` within its cell.
    field,       ///< The same, of the target.
    expression,  ///< Evaluated for one row at a time.
    result,      ///< The result `number` of the sheet for agents.
    carried,     ///< The product so far.
  };

  Form form = Form::record;
  Kind kind = Kind::float32;
  std::uint32_t number = 0;  ///< For a key, its position in Program::shared_keys.
  std::uint32_t offset = 0;
  const detail::Expression* expression = nullptr;
  bool repeatable = true;  ///< An explanation may evaluate it again.
};

/// A column of a sheet, or a constant.
struct Place {
  static constexpr std::uint32_t no_column = ~0U;

  std::uint32_t column = no_column;
  float constant = 0;
};

/// A straight run of operations on columns, in which a row is an agent or a candidate.
struct Sheet {
  struct Step {
    Op op;
    std::uint32_t column;
    std::uint32_t operand_count;
    std::array<Place, max_operands> operands;
    std::vector<Knot> knots;
  };

  std::vector<Source> sources;  ///< They fill the first columns.
  std::vector<Step> steps;
  std::vector<Place> results;
  std::uint32_t columns = 0;
};

/// The room in which sheets are worked out.
class Page {
 public:
  explicit Page(Memory* memory) : values_(memory), columns_(memory) {}

  void make_room(const Sheet& sheet);
  /// Gives a source's column to be filled, row by row.
  float* fill(std::uint32_t column) {
    values_[column] = {columns_[column].rows.data(), true};
    return columns_[column].rows.data();
  }
  /// Gives a source one value for all rows.
  void set(std::uint32_t column, float value) {
    *fill(column) = value;
    values_[column].varies = false;
  }
  /// Makes a source stand for values that lie elsewhere.
  void borrow(std::uint32_t column, Values values) { values_[column] = values; }

  void work_out(const Sheet& sheet, const Kernels& kernels, std::size_t rows);
  Values operator[](const Place& place) const {
    return place.column == Place::no_column ? Values{&place.constant, false}
                                            : values_[place.column];
  }

 private:
  struct alignas(64) Column {
    std::array<float, tile_rows> rows;
  };

  Vector<Values> values_;
  Vector<Column> columns_;
};

}  // namespace wits::utility
