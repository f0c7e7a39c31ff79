#pragma once

// One agent of an Execution, and how it is run apart from all others.

#include "execution/templates.hpp"
#include "rdf/beliefs/host.hpp"

namespace wits::execution {

class Member;
/// By their numbers, so in the order of their creation.
using Members = std::map<std::uint64_t, Member*>;

/// The runtime of the templates that were added together.
struct Venue {
  Venue(std::uint64_t seed, double now);

  /// Moves the clock on and gives jobs a turn. Only `agent` decides; it may be null.
  void step(double now, Agent agent);

  Runtime runtime;
  double clock;  ///< The host's, at the last step.
  Members autonomous;
  bool is_stirred = false;  ///< Something was written that other agents may wait for.
  bool is_listed = false;   ///< For the next `advance` to look for those.
};

struct Template {
  Model model;
  std::shared_ptr<Venue> venue;
  std::size_t agents = 0;
};

class Member {
 public:
  static constexpr double never = std::numeric_limits<double>::infinity();

  /// It is not alive if the runtime refused it.
  Member(std::shared_ptr<Template> of, std::string called, std::string address,
         std::uint64_t serial);
  Member(const Member&) = delete;
  ~Member();

  [[nodiscard]] bool is_alive() const { return runtime().alive(agent_); }
  [[nodiscard]] Runtime& runtime() const { return from->venue->runtime; }
  [[nodiscard]] Agent agent() const { return agent_; }
  [[nodiscard]] beliefs::HostStore beliefs() const;
  [[nodiscard]] State state() const;
  [[nodiscard]] AgentInfo info() const;
  /// Of each node of the brain.
  [[nodiscard]] std::span<const State> node_states() const { return node_states_; }

  // These take effect in `decide`.
  /// Does nothing if it was done since the last abort.
  void initialize();
  /// Starts the main behaviour, if that is its due.
  void start();
  void abort();
  void finalize();
  /// Lets the agent decide until it has to wait.
  void decide(double now, const Options& options);

  [[nodiscard]] bool has_orders() const { return !orders_.empty(); }
  std::optional<Order> take_order();
  /// False unless such a motion was handed out and still runs.
  bool complete(std::string_view id, bool succeeded, const rdf::Store& result);

  // What the last `decide` left it waiting for.
  [[nodiscard]] double due() const { return due_; }
  [[nodiscard]] bool has_jobs() const { return has_jobs_; }
  [[nodiscard]] bool has_job_results() const { return job_serials() != job_serials_; }
  /// Whether it waits for something that others may have written.
  [[nodiscard]] bool may_be_concerned() const;

  const std::shared_ptr<Template> from;
  const std::string name;
  const std::string url;
  const std::uint64_t number;
  bool is_autonomous = false;
  /// Once it is deleted: when its final behaviour is given up.
  std::optional<double> leaves_at;
  std::uint64_t departure = 0;  ///< Its number among those that leave.
  double scheduled_at = never;  ///< Its place in the Execution's agenda.

 private:
  struct Run {
    Ticket ticket;
    Order order;
    bool was_taken = false;
  };

  [[nodiscard]] const std::byte* record() const;
  /// Changes whenever a job is asked for or ends.
  [[nodiscard]] std::uint64_t job_serials() const;
  void note_instruction(const Instruction& instruction);
  void note_step(const Options& options);

  Agent agent_;
  std::vector<Run> runs_;
  /// Each is a ticket of `runs_` to start, or else a stop.
  std::vector<std::variant<Ticket, Order>> orders_;
  std::vector<State> node_states_;
  double due_ = never;
  std::uint64_t job_serials_ = 0;
  bool has_jobs_ = false;
  bool is_initialized_ = false;
  bool is_started_ = false;
  bool is_aborted_ = false;
};

// description.cpp
std::string description_of(const Member& member);
std::string description_of(const Member& member, const ajan::Duty& duty, bool detail);

/// Text as one segment of a URL's path.
std::string path_segment(std::string_view text);

}  // namespace wits::execution
