// A rule brain's job: it hands the facts to the solver, and waits outside for the answer.

#include "rules/brain/thinker.hpp"
#include "runtime/engine.hpp"

namespace wits::rules {
namespace {

using detail::Turn;
using detail::TurnResult;

/// What the stepping thread spends on a solve, beside its facts.
constexpr std::uint64_t work_per_solve = 100;
constexpr std::size_t fact_bytes_per_work = 256;

class Solving;

/// A runtime's solver. It is no state: a snapshot or a save holds the facts, and asks again.
class Solvers final : public detail::Service {
 public:
  static constexpr std::string_view name = "rules";

  explicit Solvers(Memory* /*memory*/) {}

  void assign(const Service& /*other*/) override {}
  void hash(Hasher& /*hasher*/) const override {}
  void begin_step(detail::Engine& /*engine*/) override { has_begun_one = false; }
  /// Starting its threads must not hold up a step.
  void on_spawn(detail::Engine& engine, Agent /*agent*/) override {
    if (engine.options.jobs.seconds_per_step > 0 && !engine.is_replay()) solver(engine);
  }

  asp::Solver& solver(const detail::Engine& engine) {
    if (!solver_) solver_.emplace(solver_options_of(engine.options.solver));
    return *solver_;
  }

  bool has_begun_one = false;  ///< In this step.
  /// A step's first solve is held back, since the stepping thread is quickest at a single one.
  Solving* held = nullptr;

 private:
  std::optional<asp::Solver> solver_;
};

class Solving final : public detail::Work {
 public:
  explicit Solving(Memory* memory) : received_(memory) {}

  void assign(const Work& other) override { due_ = static_cast<const Solving&>(other).due_; }
  void hash(Hasher& hasher) const override { hasher.add(static_cast<std::uint64_t>(due_)); }
  void save(detail::ArchiveWriter& out) const override { out.signed_number(due_); }
  void load(detail::ArchiveReader& in, const detail::JobSite& /*site*/) override {
    due_ = in.signed_number();
  }

  void abandon() override {
    request_.reset();
    ticket_.cancel();
  }

  TurnResult start(const Turn& turn) override {
    const Thinker& thinker = *thinker_at(turn.site);
    if (thinker.kept_state(turn.worker) == Thinker::Facts::open)
      request_ = thinker.solver_request(turn.worker);
    if (!request_) {
      thinker.conclude(turn);
      return {TurnResult::Next::done, work_per_solve};
    }
    const std::uint64_t work =
        work_per_solve + request_->facts.bytes().size() / fact_bytes_per_work;
    thinker.keep_on_file(turn.worker, request_->facts);
    due_ = turn.worker.tick + thinker.latency() - 1;
    if (!turn.is_replay()) send(turn, thinker);
    return {TurnResult::Next::outside, work};
  }

  TurnResult resume(const Turn& turn) override {
    const Thinker& thinker = *thinker_at(turn.site);
    if (!turn.is_replay() && !ticket_ && !request_) {
      // It was loaded or restored.
      request_ = thinker.solver_request(turn.worker).value_or(asp::Request{thinker.program()});
      submit(turn, thinker);
    }
    const auto poll = [&](Bytes& into) {
      const std::optional<asp::Answer> answer =
          is_real_time(turn) ? ticket_.poll() : wait(turn, thinker);
      if (!answer) return false;
      const std::string packed = asp::pack(*answer);
      into.resize(packed.size());
      std::ranges::copy(std::as_bytes(std::span(packed)), into.data());
      return true;
    };
    const bool is_early = !is_real_time(turn) && turn.worker.tick < due_;
    if (is_early || !turn.receive(received_, poll)) return {TurnResult::Next::outside, 0};
    abandon();
    ++turn.counters.solves;
    const std::string_view packed(reinterpret_cast<const char*>(received_.data()),
                                  received_.size());
    thinker.accept(turn.worker, asp::unpack_answer(packed).value_or(asp::Answer()));
    thinker.conclude(turn);
    return {TurnResult::Next::done, work_per_solve};
  }

 private:
  static bool is_real_time(const Turn& turn) {
    return turn.worker.engine->options.jobs.seconds_per_step > 0;
  }
  static Solvers& solvers(const Turn& turn, const Thinker& thinker) {
    return turn.worker.engine->service<Solvers>(*turn.worker.population, thinker.solvers());
  }

  void send(const Turn& turn, const Thinker& thinker) {
    Solvers& shared = solvers(turn, thinker);
    const bool is_first = !std::exchange(shared.has_begun_one, true);
    if (is_first && !is_real_time(turn) && thinker.latency() == 1) {
      shared.held = this;
      return;
    }
    if (shared.held != nullptr) std::exchange(shared.held, nullptr)->submit(turn, thinker);
    submit(turn, thinker);
  }

  void submit(const Turn& turn, const Thinker& thinker) {
    if (request_)
      ticket_ = solvers(turn, thinker).solver(*turn.worker.engine).submit(std::move(*request_));
    request_.reset();
  }

  asp::Answer wait(const Turn& turn, const Thinker& thinker) {
    if (!request_) return ticket_.wait();
    Solvers& shared = solvers(turn, thinker);
    shared.held = nullptr;
    return shared.solver(*turn.worker.engine).solve(std::move(*request_));
  }

  std::int64_t due_ = 0;  ///< In deterministic mode, the step that first sees the answer.
  std::optional<asp::Request> request_;  ///< Until it is submitted.
  asp::Ticket ticket_;
  Bytes received_;
};

}  // namespace

std::unique_ptr<detail::Work> make_solving(Memory* memory) {
  return std::make_unique<Solving>(memory);
}

const Thinker* thinker_at(const detail::JobSite& site) {
  if (site.type().make != make_solving) return nullptr;
  return &static_cast<const SolvingType&>(site.type()).thinker_of(site);
}

std::uint32_t ask_for_solvers(detail::Compiler& compiler) { return compiler.service<Solvers>(); }

asp::SolverOptions solver_options_of(const SolverOptions& options) {
  return {.in_process = options.in_process,
          .workers = std::max(options.workers, 1U),
          .max_memory_bytes = options.max_memory_bytes};
}

}  // namespace wits::rules
