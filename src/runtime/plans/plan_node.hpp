#pragma once

#include "runtime/compiler.hpp"
#include "runtime/jobs/job.hpp"
#include "runtime/plans/steps.hpp"
#include "wits/plans.hpp"

namespace wits::detail {

/// Something that a plan's steps can do.
struct PlanAction {
  std::string name;
  Compiled body;                          ///< Without a behaviour, it succeeds at once.
  std::vector<std::uint32_t> parameters;  ///< The keys in which the body finds a step's arguments.
};

/// The behaviour of every source of plans: it asks for a plan as a job, runs it when the agent's
/// scheduler allows, and asks again, with back-off, when it goes wrong. A technique derives from
/// it, gives it actions, and has its Work call `deliver` or `refuse`.
///
/// All its state, that of its steps too, lies at a fixed place in the record, so that a rival can
/// halt it. Its rivals are the agent's other plan nodes that stand in the same plan's steps, or in
/// none.
class PlanNode : public Behavior, public JobSite {
 public:
  /// `own`, followed by the parameters that every plan node has.
  static std::vector<Parameter> with_common_parameters(std::vector<Parameter> own);

  Status tick(Frame& frame, std::byte* state) const final;
  void halt(Frame& frame, std::byte* state) const final;
  bool list_running(const std::byte* record, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const final;
  /// Tells of the plan and its progress, or of why there is none.
  void explain(Frame& frame, const std::byte* state) const override;

  // For its Work.
  void deliver(const Turn& turn, std::span<const std::byte> steps, double cost) const;
  void refuse(const Turn& turn, std::string_view why) const;
  /// An action that failed twice in a row, which the plan asked for should do without. If that is
  /// refused, the node asks again.
  [[nodiscard]] std::optional<std::uint32_t> shunned(const std::byte* record) const;

  /// Whether it has a plan that waits for the scheduler, which `deliver` would replace.
  [[nodiscard]] bool is_waiting(const std::byte* record) const {
    return run_in(record).phase == Phase::waiting;
  }

  [[nodiscard]] std::span<const PlanAction> actions() const { return actions_; }
  [[nodiscard]] PlanReport report(const Block& block, std::uint32_t slot) const;

 protected:
  /// What is left of a plan.
  struct Rest {
    Steps steps;
    std::uint32_t done;  ///< Of the first step's count.
  };
  struct Verdict {
    enum class Is : std::uint8_t { sound, broken, needless };
    Is is = Is::sound;
    std::string_view why;
  };

  PlanNode(Compiler& compiler, const Bound& bound, const WorkType& type);

  /// Call once, after compiling the bodies. `reads` are the keys that the hooks below watch.
  Compiled finish(Compiler& compiler, std::vector<PlanAction> actions, std::uint32_t reads);
  /// Declares a key of this node alone.
  std::uint32_t own_key(Compiler& compiler, std::string_view name, Type type) const;
  /// Declares keys for the parameters of a host's action or a behaviour, and compiles a use of it.
  PlanAction compile_named_action(Compiler& compiler, const Text& name) const;
  /// The same, with keys of these parameters' types.
  PlanAction compile_named_action(Compiler& compiler, const Text& name,
                                  std::span<const Parameter> parameters) const;

  /// Asked before each request. If not, it says what must wake the agent to be asked again.
  virtual bool may_ask(Worker& /*worker*/) const { return true; }
  /// Called on each tick in which its plan waits for the scheduler. It may request a better one.
  virtual void reconsider(Worker& /*worker*/) const {}
  /// Whether there is nothing to plan for. It accounts for Frame::reads.
  virtual bool is_needless(Worker& /*worker*/) const { return false; }
  /// Asked before each step, and with no steps at the end.
  virtual Verdict check_before(Worker& /*worker*/, Rest /*rest*/) const { return {}; }
  /// Asked on each later tick of the first step of `rest`.
  virtual Verdict check_during(Worker& /*worker*/, Rest /*rest*/) const { return {}; }
  /// Says what must wake the agent for `check_during`.
  virtual void watch(Worker& /*worker*/) const {}
  /// The action's body has succeeded. False makes the step fail.
  virtual bool complete(Worker& /*worker*/, std::uint32_t /*action*/) const { return true; }

  Spot spot_;

 private:
  enum class Phase : std::uint8_t {
    idle,
    thinking,
    refused,
    resting,    ///< It asks again at the alarm.
    displaced,  ///< It asks again when no rival is in its way.
    waiting,    ///< It has a plan, but not the scheduler.
    // In these it has the scheduler.
    between_steps,
    in_step,
  };

  struct Run {
    Alarm alarm;
    double priority;
    double cost;
    std::uint32_t cursor;  ///< Where the present step lies in the plan.
    std::uint32_t done;
    std::uint32_t failed_action;  ///< 1 + the last that failed.
    std::uint16_t failures;
    std::uint8_t setbacks;
    std::uint8_t defeats;  ///< Runs in a row that failed. This outlasts a run.
    Phase phase;
    bool shuns;
    bool replans;
    bool has_plan;              ///< Else `plan_` holds why not.
    std::uint32_t step_action;  ///< While in a step.
  };

  /// Nothing while the tick goes on.
  using Ending = std::optional<Status>;

  [[nodiscard]] Run& run_in(std::byte* record) const {
    return *reinterpret_cast<Run*>(record + run_);
  }
  [[nodiscard]] const Run& run_in(const std::byte* record) const {
    return *reinterpret_cast<const Run*>(record + run_);
  }
  [[nodiscard]] Rest rest_of(const Worker& worker) const;

  // plan_node.cpp
  Ending advance(Worker& worker, Run& run) const;
  Status begin(Worker& worker, Run& run) const;
  Status ask(Worker& worker, Run& run) const;
  Ending start_step(Worker& worker, Run& run) const;
  Ending continue_step(Worker& worker, Run& run) const;
  Ending tick_step(Worker& worker, Run& run) const;
  Ending setback(Worker& worker, Run& run, std::string_view why, bool is_failure) const;
  Status end(Worker& worker, Run& run, Status status) const;
  void keep_why(Worker& worker, std::string_view why) const;
  [[nodiscard]] Alarm back_off(const Worker& worker, std::uint32_t times) const;

  // scheduler.cpp
  [[nodiscard]] bool is_rival(const PlanNode& other) const;
  [[nodiscard]] bool has_way(Worker& worker) const;
  void take_scheduler(Worker& worker) const;
  /// Halts the running step, and tells the rivals.
  void leave_scheduler(Worker& worker, Phase next) const;

  std::uint32_t node_;
  std::size_t first_inner_;  ///< The plan nodes from here on in Program::plan_nodes are inside it.
  std::uint32_t outer_ = NodeInfo::no_parent;
  std::uint32_t run_;
  std::uint32_t step_state_ = 0;
  std::uint32_t plan_;
  std::uint32_t why_ = no_key;
  std::uint32_t scheduler_bit_ = 0;
  Expr priority_;
  std::uint32_t retries_ = 0;
  double backoff_ = 0;
  std::vector<PlanAction> actions_;
};

/// Keeps a plan node for as long as the program, and gives what its `compile` makes of it.
template <class T>
Compiled compile_plan_node(Compiler& compiler, const Bound& bound) {
  static constexpr char identity = 0;
  auto made = std::make_unique<T>(compiler, bound);
  const Compiled compiled = made->compile(compiler, bound);
  compiler.keep(std::move(made), &identity);
  return compiled;
}

/// Of the behaviour of this name, or else of the host's action.
std::vector<Parameter> parameters_of_named_action(const BrainBuilder& source,
                                                  std::string_view name);

const NodeKind& reason_kind();

}  // namespace wits::detail
