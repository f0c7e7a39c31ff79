#include "utility/sheet.hpp"

namespace wits::utility {

void Page::make_room(const Sheet& sheet) {
  if (sheet.columns <= columns_.size()) return;
  values_.resize(sheet.columns);
  columns_.resize(sheet.columns);
}

void Page::work_out(const Sheet& sheet, const Kernels& kernels, std::size_t rows) {
  for (const Sheet::Step& step : sheet.steps) {
    Operands row;
    bool varies = false;
    for (std::uint32_t i = 0; i < step.operand_count; ++i) {
      const Values values = (*this)[step.operands[i]];
      row[i] = *values.first;
      varies |= values.varies;
    }
    if (varies && rows > 1) {
      std::array<Values, max_operands> operands;
      for (std::uint32_t i = 0; i < step.operand_count; ++i)
        operands[i] = (*this)[step.operands[i]];
      kernels.operate({step.op, operands.data(), step.knots, fill(step.column), rows});
      continue;
    }
    *fill(step.column) = operate_once(step.op, row, step.knots);
    values_[step.column].varies = varies;
  }
}

}  // namespace wits::utility
