// The code of docs/extending.md, which excerpts.py compares with this file.

#include <gmock/gmock.h>

#include "runtime/compiler.hpp"
#include "runtime/why/probe.hpp"
#include "support/rig.hpp"
#include "wits/save.hpp"
#include "wits/why.hpp"

namespace wits::detail {
namespace {

/// Its state is one byte: whether its child runs.
class Latch final : public Behavior {
 public:
  Latch(Child child, Expr start, Expr stop) : child_(child), start_(start), stop_(stop) {}

  Status tick(Frame& frame, std::byte* state) const override {
    const bool is_open = load<bool>(state) || start_->test(frame);
    if (!is_open || stop_->test(frame)) {
      halt(frame, state);
      return Status::failure;
    }
    const Status status = child_.tick(frame, state);
    store(state, status == Status::running);
    if (status == Status::running) frame.watch |= stop_->reads;
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    if (load<bool>(state)) child_.halt(frame, state);
    store(state, false);
  }

 private:
  Child child_;
  Expr start_;
  Expr stop_;
};

Compiled compile_latch(Compiler& compiler, const Bound& bound) {
  const Expr start = explained_condition(compiler, bound["start"]);
  const Expr stop = explained_condition(compiler, bound["stop"]);
  StateLayout layout(sizeof(bool));
  const Child child = layout.overlay(compiler.compile(bound.node.children[0]));
  return layout.finish(compiler.make<Latch>(child, start, stop), start->reads | stop->reads);
}

const NodeKind& latch_kind() {
  static const NodeKind kind{
      "latch", 1, 1, {{"start", Kind::boolean}, {"stop", Kind::boolean}}, compile_latch};
  return kind;
}

Node latch(const Text& start, const Text& stop, Node child) {
  return make_decorator(latch_kind(), {start, stop}, std::move(child));
}

class ExtendingPage : public testing::Test, public test::Rig {
 protected:
  ExtendingPage() {
    builder.key("energy", 50);
    agent = start(latch("energy < 20", "energy > 90", action("hold", {"'rest'"})));
  }

  std::string with_energy(int energy) {
    set(agent, "energy", energy);
    return step();
  }

  Agent agent;
};

TEST_F(ExtendingPage, TheLatchHoldsBetweenItsConditions) {
  EXPECT_EQ(with_energy(50), "");
  EXPECT_EQ(with_energy(10), "+rest");
  EXPECT_EQ(with_energy(50), "");
  EXPECT_EQ(runtime.status(agent), Status::running);
  EXPECT_EQ(with_energy(95), "-rest");
  EXPECT_EQ(with_energy(50), "");
}

TEST_F(ExtendingPage, ItIsSavedAndExplainedWithNoCodeOfItsOwn) {
  watch(runtime, agent);
  with_energy(10);
  EXPECT_THAT(to_string(*why(runtime, agent)), testing::HasSubstr("energy < 20"));

  const std::array brains{runtime.brain(agent).value()};
  const std::string save = *save_runtime(runtime);
  runtime = Runtime();
  ASSERT_TRUE(load_runtime(runtime, save, brains));
  EXPECT_EQ(with_energy(50), "");
  EXPECT_EQ(with_energy(95), "-rest");
}

}  // namespace
}  // namespace wits::detail
