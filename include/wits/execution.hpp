#pragma once

#include <variant>

#include "wits/beliefs.hpp"

/// Behaviour execution: named agents that are made from templates and run one at a time.
namespace wits::execution {

enum class State : std::uint8_t { fresh, running, succeeded, failed, aborted };

/// `FRESH`, `RUNNING`, `SUCCEEDED`, `FAILED` or `ABORTED`.
std::string_view to_string(State state);

/// Why a call changed nothing.
enum class Refusal : std::uint8_t {
  none,
  unknown,   ///< There is no such template, agent, behaviour, capability or instruction.
  conflict,  ///< The name is taken, or the template still has agents.
  invalid,   ///< The input has errors.
  limit,
};

template <class T = std::monostate>
struct [[nodiscard]] Answer {
  T value{};
  Refusal refusal = Refusal::none;
  Diagnostics diagnostics;  ///< The causes of a refusal, or else warnings.

  explicit operator bool() const { return refusal == Refusal::none; }
};

struct File {
  std::string name;  ///< Its ending gives the format.
  std::string text;
};

struct TemplateInfo {
  std::string name;  ///< An AJAN template's IRI, or a brain's name.
  std::string label;
  std::vector<std::string> capabilities;
  std::size_t agents = 0;
};

struct NewAgent {
  std::string name;
  std::string from;  ///< A template's name, or a label that only one has.
  beliefs::Graph knowledge;
  /// As in AJAN, it needs no `initialize` or `run`: it starts at once and goes on as far as it can
  /// after each input, and `advance` sees to its waits and replies.
  bool autonomous = false;
};

struct BehaviorInfo {
  std::string name;  ///< The fragment of its IRI; for a brain, `setup`, `main` or `teardown`.
  std::string iri;
  std::string label;
  State state = State::fresh;
};

struct AgentInfo {
  std::string name;
  std::string url;
  std::string from;
  State state = State::fresh;
  std::vector<BehaviorInfo> behaviors;
  std::vector<std::string> capabilities;
  std::size_t orders = 0;  ///< How many wait to be taken by `run`.
};

/// An instruction to start, or the word to stop one that was started. An action that is no motion
/// has its name as the type and its arguments as the properties.
struct Order {
  std::string agent;
  bool stop = false;
  /// False for AJAN's `MMUInstruction`, which counts as completed once it is handed out.
  bool awaited = true;
  beliefs::Motion motion;  ///< A stop repeats that of its start.
};

struct Options {
  /// Services, a transport, and whatever else brains use. Motions are added to them.
  /// They are called within calls of the Execution, so they must not call it.
  Actions actions;
  std::string base_url = "http://localhost:8080/ajan/agents/";  ///< An agent's name is appended.
  std::size_t max_agents = 100'000;
  std::size_t max_templates = 10'000;
  std::uint64_t seed = 0;
  /// Seconds since any moment. Left empty, it is the wall clock.
  std::function<double()> clock;
  /// Gets what goes wrong while an agent runs. It must not call the Execution.
  std::function<void(std::string_view agent, const Diagnostic& fault)> on_fault;
};

/// Any thread may call it. Agents of one template share its shared stores and keys.
class Execution {
 public:
  explicit Execution(Options options = {});
  ~Execution();

  /// Adds each brain (`.yaml`) that no other of the files includes, and each AJAN template (`.ttl`,
  /// `.trig`). The files see each other and nothing else. Gives the new names.
  Answer<std::vector<std::string>> add_templates(const std::vector<File>& files);
  Answer<> delete_template(std::string_view name);
  [[nodiscard]] std::vector<TemplateInfo> templates() const;

  Answer<AgentInfo> create_agent(const NewAgent& agent);
  /// Aborts it and starts its final behaviour, which `advance` carries on if it has to wait. The
  /// name is free at once. Gives the orders that were left, such as stops.
  Answer<std::vector<Order>> delete_agent(std::string_view agent);
  [[nodiscard]] std::vector<std::string> agents() const;
  Answer<AgentInfo> info(std::string_view agent) const;

  /// Starts its set-up tree, unless that was done. The first `run` or `fire` does so too.
  Answer<State> initialize(std::string_view agent);
  Answer<State> state(std::string_view agent) const;
  /// Each subject and predicate of the graph replaces its like in the agent's beliefs.
  Answer<> perceive(std::string_view agent, const beliefs::Graph& graph);
  /// Changes the scene that `perceive` leaves read; if the agent has none, its own beliefs.
  Answer<> perceive(std::string_view agent, const beliefs::SceneChanges& changes);
  /// Lets the agent decide until it has to wait, and takes its next order, if it has one.
  Answer<std::optional<Order>> run(std::string_view agent);
  /// `id` is that of the motion.
  Answer<> complete(std::string_view agent, std::string_view id, bool succeeded,
                    const beliefs::Graph& result = {});
  /// Halts all that it runs. `run` then gives the stops; `initialize` or `fire` starts it anew.
  Answer<> abort(std::string_view agent);

  /// Fires the event of the endpoint that has this capability.
  Answer<> fire(std::string_view agent, std::string_view capability, const beliefs::Graph& graph);
  /// The result of an asynchronous service action, whose `actn:asyncRequestURI` ends in `action`.
  Answer<> complete_action(std::string_view agent, std::string_view action,
                           const beliefs::Graph& result);

  /// Runs the autonomous agents that are due, and takes the orders of all autonomous agents. It
  /// costs nothing for those that sleep, so call it every few milliseconds.
  std::vector<Order> advance();

  /// The agent's beliefs, or a behaviour's own, as N-Quads.
  Answer<std::string> knowledge(std::string_view agent, std::string_view behavior = {}) const;
  /// As beliefs::Store::query and beliefs::Store::update.
  Answer<std::string> query(std::string_view agent, std::string_view request) const;
  Answer<> update(std::string_view agent, std::string_view request);
  /// Lends the agent to `use`, which may read and write it but must not step or call the Execution.
  Answer<> visit(std::string_view agent, const std::function<void(Runtime&, Agent)>& use);

 private:
  friend struct detail::Access;
  struct Insides;
  [[nodiscard]] Insides& insides() const { return *insides_; }

  std::unique_ptr<Insides> insides_;
};

}  // namespace wits::execution
