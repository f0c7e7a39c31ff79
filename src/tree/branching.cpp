// Controls that pick one branch by a result or by a value.

#include "core/math.hpp"
#include "core/text.hpp"
#include "runtime/expression/operators.hpp"
#include "runtime/why/probe.hpp"
#include "tree/kinds.hpp"
#include "tree/one_branch.hpp"
#include "tree/rerun.hpp"
#include "tree/yielding.hpp"

namespace wits::tree {

using namespace detail;

namespace {

class Branching : public OneBranch<std::uint8_t> {
 public:
  using OneBranch::OneBranch;

 protected:
  static bool runs(const std::byte* state, std::size_t branch) {
    return load<std::uint8_t>(state) == branch + 1;
  }

  /// Halts any other branch, then ticks this one. One that is not there fails.
  Status take(Frame& frame, std::byte* state, std::size_t branch) const {
    if (!runs(state, branch)) Branching::halt(frame, state);
    if (branch >= children_.size()) return Status::failure;
    const Status status = children_[branch].tick(frame, state);
    state[0] = std::byte(status == Status::running ? branch + 1 : 0);
    return status;
  }
};

class IfThenElse final : public Branching {
 public:
  using Branching::Branching;

  Status tick(Frame& frame, std::byte* state) const override {
    if (const auto running = load<std::uint8_t>(state); running > 1) {
      return take(frame, state, running - 1);
    }
    const Status test = take(frame, state, 0);
    if (test == Status::running || test == Status::skipped) return test;
    return take(frame, state, test == Status::success ? 1 : 2);
  }
};

Compiled compile_if_then_else(Compiler& compiler, const Bound& bound) {
  StateLayout layout(1);
  std::vector<Child> children = layout.overlay(compiler.compile_children(bound.node));
  return layout.finish(compiler.make<IfThenElse>(std::move(children)));
}

/// The second byte of its state says that the test is running, while any branch is paused.
class WhileDoElse final : public Branching {
 public:
  WhileDoElse(Child test, std::vector<Child> branches)
      : Branching(std::move(branches)), test_(test) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const bool paused = load<bool>(state + 1);
    const auto [test, depends_on] = tick_to_rerun(frame, state, test_, paused);
    store(state + 1, test == Status::running);
    if (test == Status::running) return test;
    if (test == Status::skipped) {
      halt(frame, state);
      return test;
    }
    if (paused) frame.distrust_earlier_results();
    return hold(frame, take(frame, state, test == Status::success ? 0 : 1), depends_on);
  }

  void halt(Frame& frame, std::byte* state) const override {
    if (load<bool>(state + 1)) test_.halt(frame, state);
    store(state + 1, false);
    Branching::halt(frame, state);
  }

  bool list_running(const std::byte* record, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    Branching::list_running(record, state, parts);
    if (load<bool>(state + 1)) parts.push_back(static_cast<std::uint32_t>(children_.size()));
    return true;
  }

 private:
  Child test_;
};

Compiled compile_while_do_else(Compiler& compiler, const Bound& bound) {
  const std::vector<Compiled> children = compiler.compile_children(bound.node);
  StateLayout layout(2);
  std::vector<Child> branches = layout.overlay(std::span(children).subspan(1));
  const Child test = layout.append(children[0]);
  return layout.finish(compiler.make<WhileDoElse>(test, std::move(branches)));
}

/// Its two branches are the sequence that it tries, and the last child.
class TryCatch final : public Branching {
 public:
  TryCatch(std::vector<Child> parts, Expr catch_on_halt)
      : Branching(std::move(parts)), catch_on_halt_(catch_on_halt) {}

  Status tick(Frame& frame, std::byte* state) const override {
    if (!runs(state, 1)) {
      const Status status = take(frame, state, 0);
      if (status != Status::failure) return status;
    }
    return take(frame, state, 1) == Status::running ? Status::running : Status::failure;
  }

  void halt(Frame& frame, std::byte* state) const override {
    if (runs(state, 0) && catch_on_halt_->test(frame)) take(frame, state, 1);
    Branching::halt(frame, state);
  }

 private:
  Expr catch_on_halt_;
};

Compiled compile_try_catch(Compiler& compiler, const Bound& bound) {
  const Expr catch_on_halt = compiler.expressions.typed(bound["catch_on_halt"], Kind::boolean);
  const std::vector<Compiled> children = compiler.compile_children(bound.node);
  const std::array parts{
      make_plain_sequence(compiler, std::span(children).first(children.size() - 1)),
      children.back()};
  StateLayout layout(1);
  std::vector<Child> placed = layout.overlay(parts);
  return layout.finish(compiler.make<TryCatch>(std::move(placed), catch_on_halt),
                       catch_on_halt->reads);
}

std::optional<double> read_as_number(const Value& value, Arena& arena) {
  const std::optional<Value> number = convert_leniently(value, Kind::float64, arena);
  return number && value.is_set() ? std::optional(number->number()) : std::nullopt;
}

struct SwitchCase {
  std::size_t branch;
  Expr value;
  std::optional<double> number;  ///< Of a constant.
};

class Switch final : public Branching {
 public:
  Switch(std::vector<Child> branches, Expr value, std::vector<SwitchCase> cases,
         std::uint32_t reads)
      : Branching(std::move(branches)), value_(value), cases_(std::move(cases)), reads_(reads) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const std::uint32_t faults = frame.faults;
    const std::size_t branch = choose(worker_of(frame));
    const Status status = take(frame, state, frame.faults == faults ? branch : children_.size());
    return hold(frame, status, reads_);
  }

 private:
  std::size_t choose(Worker& worker) const {
    const Value value = worker.scratch.keep(value_->value(worker));
    if (!value.is_set()) return children_.size() - 1;
    const std::optional<double> number = read_as_number(value, worker.scratch);
    for (const SwitchCase& option : cases_) {
      const Value other = option.value->value(worker);
      const std::optional<double> other_number =
          option.value->is_constant ? option.number : read_as_number(other, worker.scratch);
      const bool equal =
          number && other_number
              ? std::abs(*number - *other_number) <= number_tolerance
              : other.is_set() && convert(other, value.type(), worker.scratch) == value;
      if (equal) return option.branch;
    }
    return children_.size() - 1;
  }

  Expr value_;
  std::vector<SwitchCase> cases_;
  std::uint32_t reads_;
};

/// A text that names one of the host's constants also stands for its number.
std::optional<double> number_of_case(Compiler& compiler, Expr value) {
  if (!value->is_constant) return std::nullopt;
  const Value given = compiler.expressions.factory.value_of(value);
  const auto& constants = detail::insides(compiler.program.source->actions).constants();
  const auto named = constants.find(given.text());
  Arena arena;
  return read_as_number(named != constants.end() ? named->second.view() : given, arena);
}

Compiled compile_switch(Compiler& compiler, const Bound& bound) {
  const Expr value = explained_value(compiler, bound["value"], "the value");
  const std::size_t count = bound.node.children.size();
  std::vector<SwitchCase> cases;
  std::uint32_t reads = value->reads;
  for (std::size_t number = 1; number < bound.node.kind->parameters.size(); ++number) {
    const Text* const text = bound.at(number);
    if (text == nullptr) continue;
    if (number >= count) {
      compiler.error(text->where, join("there is no child for case ", number),
                     "the last child is for when no case fits");
    }
    const Expr option =
        compiler.expressions.typed(*text, value->type == Kind::symbol ? Kind::symbol : Kind::any);
    cases.push_back({number - 1, option, number_of_case(compiler, option)});
    reads |= option->reads;
  }
  StateLayout layout(1);
  std::vector<Child> branches = layout.overlay(compiler.compile_children(bound.node));
  return layout.finish(compiler.make<Switch>(std::move(branches), value, std::move(cases), reads),
                       reads);
}

}  // namespace

Kinds branching_kinds() {
  const auto option = [](const char* name) { return Parameter(name, Kind::any).or_none(); };
  static const NodeKind kinds[] = {
      {"if_then_else", 2, 3, {}, compile_if_then_else},
      {"while_do_else", 2, 3, {}, compile_while_do_else},
      {"try_catch",
       2,
       many_children,
       {{"catch_on_halt", Kind::boolean, "false"}},
       compile_try_catch},
      {"switch",
       2,
       7,
       {{"value", Kind::any},
        option("case_1"),
        option("case_2"),
        option("case_3"),
        option("case_4"),
        option("case_5"),
        option("case_6")},
       compile_switch},
  };
  return kinds;
}

}  // namespace wits::tree
