// Decorators that decide whether their child is ticked at all.

#include "core/text.hpp"
#include "runtime/why/account.hpp"
#include "runtime/why/probe.hpp"
#include "tree/kinds.hpp"
#include "tree/rerun.hpp"

namespace wits::tree {

using namespace detail;

namespace {

class Precondition final : public Gate {
 public:
  Precondition(Child child, Expr condition, Status otherwise)
      : Gate(child), condition_(condition), otherwise_(otherwise) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const std::uint32_t faults = frame.faults;
    if (child_runs(state) || condition_->test(frame)) return tick_child(frame, state);
    return frame.faults == faults ? hold(frame, otherwise_, condition_->reads) : Status::failure;
  }

 private:
  Expr condition_;
  Status otherwise_;
};

Compiled compile_precondition(Compiler& compiler, const Bound& bound) {
  const Expr condition = explained_condition(compiler, bound["condition"]);
  return make_gate<Precondition>(compiler, bound, condition->reads, condition,
                                 status_argument(compiler, bound["else"]));
}

/// The child's result lies at `memory` in the record; `running`, which is 0, until there is one.
class Once final : public Gate {
 public:
  Once(Child child, Expr then_skip, std::uint32_t memory)
      : Gate(child), then_skip_(then_skip), memory_(memory) {}

  Status tick(Frame& frame, std::byte* state) const override {
    if (const auto result = load<Status>(frame.record + memory_); result != Status::running) {
      if (const Account account{worker_of(frame), "once"})
        account.object(join("it runs only once, and has given its ", to_string(result)));
      const std::uint32_t faults = frame.faults;
      if (then_skip_->test(frame)) return Status::skipped;
      return frame.faults == faults ? result : Status::failure;
    }
    const Status status = tick_child(frame, state);
    if (status == Status::success || status == Status::failure) {
      frame.mark_impure();
      store(frame.record + memory_, status);
    }
    return status;
  }

 private:
  Expr then_skip_;
  std::uint32_t memory_;
};

Compiled compile_once(Compiler& compiler, const Bound& bound) {
  const Expr then_skip = compiler.expressions.typed(bound["then_skip"], Kind::boolean);
  return make_gate<Once>(compiler, bound, then_skip->reads, then_skip,
                         compiler.keys.reserve(sizeof(Status), 1));
}

class UntilFailure final : public Gate {
 public:
  using Gate::Gate;

  Status tick(Frame& frame, std::byte* state) const override {
    const auto [status, depends_on] = tick_to_rerun(frame, state, child_, child_runs(state));
    store(state, status == Status::running);
    if (status == Status::running || status == Status::failure) return status;
    return hold(frame, Status::running, depends_on);
  }
};

Compiled compile_until_failure(Compiler& compiler, const Bound& bound) {
  return make_gate<UntilFailure>(compiler, bound, 0);
}

/// Each is null if it was left out.
struct ConditionScripts {
  Expr failure_if, success_if, skip_if, holds, on_success, on_failure, on_halted, post;
};

/// BehaviorTree.CPP's pre- and postconditions.
class Conditions final : public Gate {
 public:
  Conditions(Child child, const ConditionScripts& scripts) : Gate(child), scripts_(scripts) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const std::uint32_t faults = frame.faults;
    Status status = verdict(frame, child_runs(state));
    if (frame.faults != faults) status = Status::failure;
    if (status == Status::running) {
      status = tick_child(frame, state);
    } else if (child_runs(state)) {
      halt(frame, state);
    }
    if (status == Status::success || status == Status::failure) {
      run(frame, status == Status::success ? scripts_.on_success : scripts_.on_failure);
      run(frame, scripts_.post);
    } else if (status == Status::running && scripts_.holds != nullptr) {
      frame.watch |= scripts_.holds->reads;
    }
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    Gate::halt(frame, state);
    run(frame, scripts_.on_halted);
  }

 private:
  static void run(Frame& frame, Expr script) {
    if (script != nullptr) script->run(frame);
  }

  /// `running` if the child is to be ticked.
  Status verdict(Frame& frame, bool running) const {
    const auto applies = [&](Expr test) {
      return !running && test != nullptr && test->test(frame);
    };
    if (applies(scripts_.failure_if)) return Status::failure;
    if (applies(scripts_.success_if)) return Status::success;
    if (applies(scripts_.skip_if)) return Status::skipped;
    const Expr holds = scripts_.holds;
    const bool still_holds = holds == nullptr || (running && !frame.is_stale(holds->reads));
    return still_holds || holds->test(frame) ? Status::running : Status::skipped;
  }

  ConditionScripts scripts_;
};

Compiled compile_conditions(Compiler& compiler, const Bound& bound) {
  std::uint32_t reads = 0;
  const auto given = [&](std::size_t position) -> Expr {
    const Text* const text = bound.at(position);
    if (text == nullptr) return nullptr;
    const Expr made = bound.node.kind->parameters[position].type == script_type
                          ? compiler.expressions.any(*text)
                          : explained_condition(compiler, *text);
    reads |= made->reads;
    return made;
  };
  const ConditionScripts scripts{given(0), given(1), given(2), given(3),
                                 given(4), given(5), given(6), given(7)};
  return make_gate<Conditions>(compiler, bound, reads, scripts);
}

}  // namespace

Status status_argument(Compiler& compiler, const Text& word) {
  for (const Status status : {Status::running, Status::success, Status::failure, Status::skipped}) {
    if (word.text == to_string(status)) return status;
  }
  compiler.error(word.where, quote(word.text) + " is no status",
                 "write success, failure, skipped or running");
  return Status::failure;
}

Kinds gate_kinds() {
  const auto test = [](const char* name) { return Parameter(name, Kind::boolean).or_none(); };
  const auto script = [](const char* name) { return Parameter(name, script_type).or_none(); };
  static const NodeKind kinds[] = {
      {"precondition",
       1,
       1,
       {{"condition", Kind::boolean}, {"else", word_type, "failure"}},
       compile_precondition},
      {"once", 1, 1, {{"then_skip", Kind::boolean, "true"}}, compile_once},
      {"until_failure", 1, 1, {}, compile_until_failure},
      {"conditions",
       1,
       1,
       {test("failure_if"), test("success_if"), test("skip_if"), test("while"),
        script("on_success"), script("on_failure"), script("on_halted"), script("post")},
       compile_conditions},
  };
  return kinds;
}

}  // namespace wits::tree
