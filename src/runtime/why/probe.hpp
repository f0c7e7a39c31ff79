#pragma once

// In a traced twin, these give an expression that tells the values of its parts whenever it is
// evaluated, as a reason of the node being compiled. Elsewhere they give the plain expression.

#include "runtime/compiler.hpp"

namespace wits {
struct TermValue;
}

namespace wits::detail {

Expr explained_condition(Compiler& compiler, const Text& text);
/// `name` says what it is, such as `rank`.
Expr explained_number(Compiler& compiler, const Text& text, std::string_view name);
Expr explained_value(Compiler& compiler, const Text& text, std::string_view name);
Operand explained_operand(Compiler& compiler, const Text* text, const Parameter& parameter);

/// For a twin that evaluates the text in some way of its own: a second compilation, for `parts_of`.
/// Null if it is a constant, or is not repeatable.
Expr spare_probe(Compiler& compiler, const Text& text);
/// Evaluates a probe, without a trace of that. The worker must have a witness.
std::vector<TermValue> parts_of(Worker& worker, Expr probe);

/// Whether evaluating it once more could neither change a result nor be noticed by the host.
bool is_repeatable(const Compiler& compiler, const Syntax& syntax, Expr compiled);

/// While it lives, evaluating leaves no fault and no reads behind.
class Aside {
 public:
  explicit Aside(Worker& worker)
      : worker_(worker),
        reads_(worker.reads),
        faults_(worker.faults),
        reported_(worker.reported.size()) {}
  Aside(const Aside&) = delete;
  ~Aside() {
    worker_.reads = reads_;
    worker_.faults = faults_;
    worker_.reported.resize(reported_);
  }

  [[nodiscard]] bool faulted() const { return worker_.faults != faults_; }

 private:
  Worker& worker_;
  std::uint32_t reads_;
  std::uint32_t faults_;
  std::size_t reported_;
};

}  // namespace wits::detail
