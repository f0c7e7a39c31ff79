#pragma once

#include <initializer_list>

#include "runtime/worker.hpp"

namespace wits::detail {

/// The most operations in one expression, once parameters are put in.
inline constexpr std::uint32_t max_expression_cost = 100'000;

using Expr = const Expression*;

/// A number from an expression, read in place if it is a constant or one of the agent's own keys.
class NumberInput {
 public:
  NumberInput() = default;
  NumberInput(Expr expression, const Program& program);

  double operator()(Frame& frame) const {
    switch (source_) {
      case Kind::none: return constant_;
      case Kind::boolean: return load<bool>(frame.record + offset_) ? 1 : 0;
      case Kind::int32: return load<int>(frame.record + offset_);
      case Kind::float32: return load<float>(frame.record + offset_);
      default: return expression_->number(frame);
    }
  }

  [[nodiscard]] std::optional<double> constant() const {
    return source_ == Kind::none ? std::optional(constant_) : std::nullopt;
  }

 private:
  Kind source_ = Kind::none;  ///< `none` for a constant, `any` to evaluate.
  std::uint32_t offset_ = 0;
  double constant_ = 0;
  Expr expression_ = nullptr;
};

/// What an operation depends on, beside its operands.
enum class Purity : std::uint8_t {
  pure,          ///< Nothing; with constant operands it is worked out at load.
  hosted,        ///< Nothing, but it cannot be worked out at load.
  volatile_one,  ///< The clock, or other agents.
  effect,        ///< It writes or draws.
};

/// Makes expressions out of lambdas, and converts between types. No function here gives null: after
/// an error they give an invalid expression, which causes no further errors.
class ExpressionFactory {
 public:
  ExpressionFactory(Program& owner, Diagnostics& problems);

  struct Recipe {
    Type type;
    Spot spot;
    std::vector<Expr> operands;
    Purity purity = Purity::pure;
  };

  /// `function` takes a Worker and gives a double or a Value.
  template <class Function>
  Expr make(const Recipe& recipe, Function function) {
    return adopt(std::make_unique<Lambda<Function>>(std::move(function)), recipe);
  }

  Expr constant(const Value& value, Spot spot);
  /// Reads a key. An unset entry gives no value.
  Expr key(std::uint32_t key, Spot spot);
  Expr error(Spot spot, std::string message, std::string hint = {});
  [[nodiscard]] Expr invalid() const { return invalid_; }
  /// The value of a constant expression.
  Value value_of(Expr constant) { return constant->value(folder_); }

  /// `unset_as_zero`: an unset entry is no fault.
  Expr as_type(Expr from, Type type, bool unset_as_zero = false);
  /// Converts a value if there is one.
  Expr as_optional(Expr from, Type type);
  Expr as_number(Expr from);
  /// A number that is not 0 when the condition holds.
  Expr as_condition(Expr from);
  /// Faults if it is an unset entry.
  Expr as_set(Expr from);
  NumberInput input(Expr number) const { return {number, program}; }

  Program& program;
  Diagnostics& diagnostics;
  /// Whether text converts to and from other values, as in BehaviorTree.CPP.
  bool lenient = false;

 private:
  template <class Function>
  class Lambda final : public Expression {
   public:
    explicit Lambda(Function function) : function_(std::move(function)) {}  // NOLINT(performance-*)

    Value value(Frame& frame) const override {
      if constexpr (gives_number) {
        const double result = function_(worker_of(frame));
        return number_as(type.kind, result).value_or(Value(result));
      } else {
        return function_(worker_of(frame));
      }
    }

    double number(Frame& frame) const override {
      if constexpr (gives_number) {
        return function_(worker_of(frame));
      } else {
        return Value(function_(worker_of(frame))).number();
      }
    }

   private:
    static constexpr bool gives_number =
        std::is_arithmetic_v<std::invoke_result_t<Function, Worker&>>;

    Function function_;
  };

  Expr adopt(std::unique_ptr<Expression> made, const Recipe& recipe);
  Expression* keep(std::unique_ptr<Expression> made, Type type, Spot spot);
  Expr converting(Expr from, Type type, std::optional<Value> when_unset);

  Worker folder_;  ///< Evaluates constants.
  Expr invalid_;
};

/// Reports a fault and gives the zero of `type`.
Value faulted(Worker& worker, Spot spot, std::string message, Type type = {});

}  // namespace wits::detail
