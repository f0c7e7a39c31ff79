#include "rules/brain/kinds.hpp"
#include "rules/brain/thinker.hpp"

namespace wits::rules {
namespace {

/// Takes one decision: it succeeds when an answer has been given to the actuators, and fails if
/// there is none. Its one byte says whether it has asked for that.
class ReactiveBrain final : public detail::Behavior, public detail::JobSite, public Thinker {
 public:
  ReactiveBrain(detail::Compiler& compiler, const detail::Bound& bound)
      : JobSite(compiler, solving_type<ReactiveBrain>),
        Thinker(compiler, bound),
        obeyed_(compiler.keys.reserve(1, 1)) {}

  [[nodiscard]] std::uint32_t reads() const { return fact_reads_ | actuator_reads_; }

  Status tick(detail::Frame& frame, std::byte* state) const override {
    detail::Worker& worker = detail::worker_of(frame);
    if (*state == std::byte{0}) return begin(worker, state);
    worker.mark_impure();
    if (pending(worker.record)) return Status::running;
    *state = std::byte{0};
    return std::exchange(worker.record[obeyed_], std::byte{0}) != std::byte{0} ? Status::success
                                                                               : Status::failure;
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    cancel(frame.record);
    *state = frame.record[obeyed_] = std::byte{0};
  }

  void explain(detail::Frame& frame, const std::byte* /*state*/) const override {
    tell(detail::worker_of(frame));
  }

  void conclude(const detail::Turn& turn) const override {
    const asp::Answer answer = kept_answer(turn.worker);
    for (const asp::Term atom : answer.atoms) {
      if (!atom.is("applyAction", 2)) continue;
      warn(turn.worker, "nothing carries out " + to_string(atom),
           "list the rule brain's 'actions', which makes it a planner");
      break;
    }
    detail::store(turn.worker.record + obeyed_, obey(turn.worker, answer));
  }

 private:
  Status begin(detail::Worker& worker, std::byte* state) const {
    if (!is_triggered(worker)) return Status::running;
    cancel(worker.record);
    if (look(worker) != Facts::open)
      return obey(worker, kept_answer(worker)) ? Status::success : Status::failure;
    worker.mark_impure();
    request(worker);
    *state = std::byte{1};
    return Status::running;
  }

  bool obey(detail::Worker& worker, const asp::Answer& answer) const {
    tell(worker);
    write_remark(worker, answer);
    return answer.found() && actuate(worker, answer);
  }

  std::uint32_t obeyed_;  ///< Where in the record the job leaves its result.
};

}  // namespace

detail::Compiled compile_reactive(detail::Compiler& compiler, const detail::Bound& bound) {
  const auto* const brain = compiler.make<ReactiveBrain>(compiler, bound);
  return detail::StateLayout(1).finish(brain, brain->reads());
}

}  // namespace wits::rules
