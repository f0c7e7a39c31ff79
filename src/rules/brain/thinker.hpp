#pragma once

#include "rules/brain/actuator.hpp"
#include "rules/brain/sensor.hpp"
#include "rules/solver/solver.hpp"
#include "runtime/jobs/job.hpp"
#include "wits/rules.hpp"

namespace wits::rules {

/// What reactive and planner brains share: the way from sensors to facts, and from an answer to
/// actuators. An agent keeps its latest facts and their answer in its keys, so a solve in progress
/// needs no state but when it is due.
class Thinker {
 public:
  enum class Facts : std::uint8_t { faulty, open, answered };

  Thinker(detail::Compiler& compiler, const detail::Bound& bound);
  Thinker(const Thinker&) = delete;  // Samplers point to it.
  virtual ~Thinker() = default;

  /// Acts on the kept answer, in the last turn of a job.
  virtual void conclude(const detail::Turn& turn) const = 0;
  /// For the fact template: the atoms of its plans.
  [[nodiscard]] virtual std::string describe_plans() const { return {}; }

  // thinker.cpp
  [[nodiscard]] Facts kept_state(const detail::Worker& worker) const;
  /// Nothing unless the kept facts are sound.
  [[nodiscard]] std::optional<asp::Request> solver_request(const detail::Worker& worker) const;
  /// Keeps the answer, and reports what is wrong with it.
  void accept(detail::Worker& worker, asp::Answer answer) const;
  [[nodiscard]] Spelling spelling(detail::Worker& worker) const { return {worker, alone_}; }

  // reports.cpp
  [[nodiscard]] Decision decision(const detail::Block& block, std::uint32_t slot) const;
  [[nodiscard]] std::string fact_template() const;
  /// Writes the facts into the folder that the host named.
  void keep_on_file(detail::Worker& worker, const asp::Terms& facts) const;
  /// Gives an account of the facts and the answer.
  void tell(detail::Worker& worker) const;

  [[nodiscard]] const std::shared_ptr<const asp::Program>& program() const { return program_; }
  [[nodiscard]] std::uint32_t latency() const { return latency_; }
  /// The number of the service that has the solver.
  [[nodiscard]] std::uint32_t solvers() const { return solvers_; }

 protected:
  /// Whether the trigger holds. If not, it says what must wake the agent.
  bool is_triggered(detail::Worker& worker) const;
  /// Keeps the sensors' present facts. If they differ from the last, their answer is forgotten.
  Facts look(detail::Worker& worker) const;
  /// Its outcome is `error` if there is none.
  [[nodiscard]] asp::Answer kept_answer(const detail::Worker& worker) const;
  /// False after a fault.
  bool actuate(detail::Worker& worker, const asp::Answer& answer) const;
  /// Why there is no answer, or why it may not be the best; otherwise empty.
  static std::string_view remark_on(const asp::Answer& answer);
  /// Gives that to the key `why`, if there is one.
  void write_remark(detail::Worker& worker, const asp::Answer& answer) const;
  /// Only in a job's turn.
  void warn(detail::Worker& worker, std::string message, std::string hint = {}) const;

  detail::Spot place_;
  std::uint32_t fact_reads_ = 0;  ///< The keys that the trigger and the sensors read.
  std::uint32_t actuator_reads_ = 0;

 private:
  // compile_thinker.cpp
  void compile_parts(detail::Compiler& compiler, const detail::Bound& bound);
  void check_predicates(detail::Compiler& compiler) const;
  void declare_ranges(detail::Compiler& compiler);

  void write_identity(std::int32_t id, asp::Terms& facts) const;

  std::uint32_t node_number_;
  std::uint32_t solvers_;
  std::vector<asp::Source> sources_;
  std::shared_ptr<const asp::Program> program_;
  std::shared_ptr<const asp::Ranges> ranges_;
  std::vector<Sensor> sensors_;
  std::vector<Actuator> actuators_;
  std::vector<std::string> configurations_;  ///< The actuators' names.
  bool alone_ = true;
  detail::Expr when_ = nullptr;
  double budget_ = 0;
  std::uint32_t latency_ = 1;
  std::uint32_t why_key_ = detail::no_key;
  std::uint32_t facts_key_ = detail::no_key;
  std::uint32_t answer_key_ = detail::no_key;
};

// solving.cpp

/// The job of a rule brain, whose site is also a Thinker.
struct SolvingType : detail::WorkType {
  const Thinker& (*thinker_of)(const detail::JobSite&);
};

std::unique_ptr<detail::Work> make_solving(Memory* memory);

template <class Site>
inline constexpr SolvingType solving_type{
    {make_solving},
    [](const detail::JobSite& site) -> const Thinker& { return static_cast<const Site&>(site); }};

/// Null unless the site is a rule brain.
const Thinker* thinker_at(const detail::JobSite& site);
std::uint32_t ask_for_solvers(detail::Compiler& compiler);
asp::SolverOptions solver_options_of(const SolverOptions& options);

}  // namespace wits::rules
