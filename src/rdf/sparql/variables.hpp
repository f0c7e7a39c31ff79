#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "rdf/store/ids.hpp"

namespace wits::rdf {

using Variable = std::uint32_t;

/// A term's id; or, in ranges that no term uses, a variable or the blank node of a template.
using Operand = TermId;
inline constexpr Operand first_variable = Operand{1} << 32;
inline constexpr Operand first_new_blank = Operand{2} << 32;

constexpr bool is_variable(Operand operand) { return operand >> 32 == 1; }
constexpr bool is_new_blank(Operand operand) { return operand >> 32 == 2; }
constexpr Variable variable_in(Operand operand) { return static_cast<Variable>(operand); }

class VariableSet {
 public:
  void add(Variable variable) {
    if (variable / 64 > rest_.size()) rest_.resize(variable / 64);
    at(variable / 64) |= std::uint64_t{1} << variable % 64;
  }
  void add_operand(Operand operand) {
    if (is_variable(operand)) add(variable_in(operand));
  }
  void add(const VariableSet& others) {
    if (others.rest_.size() > rest_.size()) rest_.resize(others.rest_.size());
    for (std::size_t index = 0; index <= rest_.size(); ++index) at(index) |= others.word(index);
  }
  [[nodiscard]] bool has(Variable variable) const {
    return (word(variable / 64) >> variable % 64 & 1) != 0;
  }
  [[nodiscard]] VariableSet within(const VariableSet& others) const { return masked(others, 0); }
  [[nodiscard]] VariableSet without(const VariableSet& others) const {
    return masked(others, ~std::uint64_t{0});
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t index = 0; index <= rest_.size(); ++index) {
      for (std::uint64_t bits = word(index); bits != 0; bits &= bits - 1) {
        visit(static_cast<Variable>(index * 64 + std::countr_zero(bits)));
      }
    }
  }
  [[nodiscard]] std::vector<Variable> list() const {
    std::vector<Variable> variables;
    for_each([&](Variable variable) { variables.push_back(variable); });
    return variables;
  }

 private:
  std::uint64_t& at(std::size_t index) { return index == 0 ? first_ : rest_[index - 1]; }
  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    return index == 0 ? first_ : index <= rest_.size() ? rest_[index - 1] : 0;
  }
  [[nodiscard]] VariableSet masked(const VariableSet& others, std::uint64_t flip) const {
    VariableSet kept = *this;
    for (std::size_t index = 0; index <= rest_.size(); ++index) {
      kept.at(index) &= others.word(index) ^ flip;
    }
    return kept;
  }

  std::uint64_t first_ = 0;
  std::vector<std::uint64_t> rest_;
};

}  // namespace wits::rdf
