#include "utility/sheet.hpp"

namespace wits::utility {

void Page::make_room(const Sheet& sheet) {
  if (sheet.columns <= columns_.size()) return;
  values_.resize(sheet.columns);
  columns_.resize(sheet.columns);
}

void Page::work_out(const Sheet& sheet, const Kernels& kernels, std::size_t rows) {
  for (const Sheet::Step& step : sheet.steps) {
    std::array<Values, max_operands> operands;
    bool varies = false;
    for (std::uint32_t i = 0; i < step.operand_count; ++i) {
      operands[i] = (*this)[step.operands[i]];
      varies |= operands[i].varies;
    }
    float* const results = columns_[step.column].rows.data();
    const std::size_t count = varies ? rows : 1;
    (count > 1 ? kernels : scalar_).operate({step.op, operands.data(), step.knots, results, count});
    values_[step.column] = {results, varies};
  }
}

}  // namespace wits::utility
