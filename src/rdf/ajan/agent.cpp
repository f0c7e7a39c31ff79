// The node that runs an agent's behaviours side by side, and starts each on its events.

#include "rdf/ajan/parts.hpp"
#include "rdf/beliefs/terms.hpp"
#include "runtime/carry.hpp"
#include "runtime/why/account.hpp"

namespace wits::ajan {
namespace {

using Role = Duty::Role;

/// Behaviours that keep waking each other go on in the next step.
constexpr int most_rounds = 64;

/// Its state is a byte for each behaviour, which is 1 while that runs.
class AgentNode final : public detail::Behavior {
 public:
  AgentNode(const Roster& roster, const beliefs::Setup& setup, std::vector<detail::Child> trees,
            std::uint32_t listens)
      : roster_(roster), setup_(setup), trees_(std::move(trees)), listens_(listens) {}

  Status tick(detail::Frame& frame, std::byte* state) const override {
    detail::Worker& worker = detail::worker_of(frame);
    take_commands(worker, state);
    bool again = true;
    for (int round = 0; again && round < most_rounds; ++round) {
      if (round != 0) frame.distrust_earlier_results();
      const Arena::Loan for_this_round(worker.scratch);
      again = tick_duties(worker, state) || take_event(worker);
    }
    if (again) frame.wake_at(frame.after_ticks(1));
    frame.reads = listens_;
    frame.watch |= listens_;
    const State last = roster_.bearing(frame.record).state;
    if (again || any_runs(state) || last == State::fresh) return Status::running;
    return success_if(last == State::succeeded);
  }

  void halt(detail::Frame& frame, std::byte* state) const override {
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      if (state[i] == std::byte{0}) continue;
      trees_[i].halt(frame, state);
      end(detail::worker_of(frame), i, state, State::aborted);
    }
  }

  bool list_running(const std::byte* /*record*/, const std::byte* state,
                    std::vector<std::uint32_t>& parts) const override {
    for (std::uint32_t i = 0; i < trees_.size(); ++i) {
      if (state[i] != std::byte{0}) parts.push_back(i);
    }
    return true;
  }

  bool carry(detail::Carry& carry) const override {
    carry.move_marks(static_cast<std::uint32_t>(trees_.size()));
    return true;
  }

  void explain(detail::Frame& frame, const std::byte* /*state*/) const override {
    const detail::Account account{detail::worker_of(frame), "behaviours"};
    if (!account) return;
    std::vector<std::vector<std::string>> rows;
    for (const Duty& duty : roster_.duties) {
      const Letters pending = duty.pending.letters(detail::worker_of(frame));
      rows.push_back({duty.label.empty() ? duty.name : duty.label,
                      std::string(to_string(duty.standing(frame.record).state)),
                      pending.empty() ? "" : pending.front().name});
    }
    account.say("it starts each behaviour on its events");
    account.table("behaviours", {"behaviour", "state", "pending event"}, std::move(rows));
  }

 private:
  /// Its own come last.
  [[nodiscard]] const Duty& duty_at(std::size_t i) const {
    return roster_.duties[roster_.duties.size() - trees_.size() + i];
  }

  template <class Change>
  void change(const detail::Worker& worker, const Change& how) const {
    Bearing bearing = roster_.bearing(worker.record);
    how(bearing);
    detail::store(worker.record + roster_.room, bearing);
  }

  [[nodiscard]] bool any_runs(const std::byte* state) const {
    return std::any_of(state, state + trees_.size(),
                       [](auto runs) { return runs != std::byte{0}; });
  }

  void call_on(const detail::Worker& worker, const std::byte* state, Role role) const {
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      if (duty_at(i).role != role || state[i] != std::byte{0}) continue;
      duty_at(i).change(worker.record, [](Standing& standing) { standing.is_due = 1; });
    }
  }

  void take_commands(detail::Worker& worker, std::byte* state) const {
    auto commands = static_cast<int>(worker.read(worker.program->slots[roster_.orders]).number());
    worker.edit(roster_.orders, {.value = 0}, roster_.inbox.spot);
    const Bearing bearing = roster_.bearing(worker.record);
    // An agent that nobody commands starts by itself.
    if (commands == 0 && bearing.is_initialized == 0 && bearing.state == State::fresh) {
      commands = initialize | start_main;
    }
    if ((commands & abort_all) != 0) abort(worker, state);
    if ((commands & initialize) != 0) set_up(worker, state);
    if ((commands & start_main) != 0) call_on(worker, state, Role::main);
    if ((commands & finalize) != 0) call_on(worker, state, Role::teardown);
  }

  void abort(detail::Worker& worker, std::byte* state) const {
    halt(worker, state);
    roster_.inbox.keep(worker, "");
    for (const Duty& duty : roster_.duties) {
      duty.pending.keep(worker, "");
      duty.queue.keep(worker, "");
      duty.change(worker.record, [](Standing& standing) { standing.is_due = 0; });
    }
    change(worker, [](Bearing& bearing) { bearing = {State::aborted, 1}; });
  }

  void set_up(detail::Worker& worker, const std::byte* state) const {
    const Access access(worker, setup_);
    access.change(setup_.own(), [&](rdf::Store& beliefs) {
      if (url_in(beliefs).empty()) {
        roster_.introduce(beliefs, access.self().text,
                          beliefs::id_text(worker.agent(), worker.scratch));
      }
      return true;
    });
    call_on(worker, state, Role::setup);
    const bool has_setup = std::ranges::count(roster_.duties, Role::setup, &Duty::role) != 0;
    change(worker, [has_setup](Bearing& bearing) {
      bearing = {State::fresh, 1, static_cast<std::uint8_t>(has_setup)};
    });
  }

  /// Whether the set-up still runs, or has failed.
  [[nodiscard]] bool awaits_setup(const std::byte* record) const {
    return std::ranges::any_of(roster_.duties, [record](const Duty& duty) {
      const Standing standing = duty.standing(record);
      return duty.role == Role::setup &&
             (standing.is_due != 0 || standing.state != State::succeeded);
    });
  }

  [[nodiscard]] bool may_start(const Duty& duty, const std::byte* record) const {
    return duty.standing(record).is_due != 0 && (duty.role != Role::main || !awaits_setup(record));
  }

  /// Gives whether another round is needed.
  bool tick_duties(detail::Worker& worker, std::byte* state) const {
    bool goal_ended = false;
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      const Duty& duty = duty_at(i);
      if (state[i] == std::byte{0} && !may_start(duty, worker.record)) continue;
      const Status status = tick_duty(worker, i, state);
      if (status == Status::running) continue;
      goal_ended = goal_ended || duty.standing(worker.record).serves_goal != 0;
      end(worker, i, state, status == Status::failure ? State::failed : State::succeeded);
    }
    return goal_ended || std::ranges::any_of(roster_.duties, [&](const Duty& duty) {
             return may_start(duty, worker.record);
           });
  }

  Status tick_duty(detail::Worker& worker, std::size_t i, std::byte* state) const {
    const Duty& duty = duty_at(i);
    duty.change(worker.record, [](Standing& standing) {
      standing.is_due = 0;
      standing.state = State::running;
    });
    state[i] = std::byte{1};
    worker.reads = 0;
    const Status status = trees_[i].tick(worker, state);
    change(worker, [&duty](Bearing& bearing) {
      if (duty.role == Role::setup && bearing.is_blocked == 0) bearing.holds_events = 0;
      bearing.is_blocked = 0;
    });
    return status;
  }

  void end(detail::Worker& worker, std::size_t i, std::byte* state, State outcome) const {
    const Duty& duty = duty_at(i);
    state[i] = std::byte{0};
    const bool more_queued = !duty.queue.text(worker).empty();
    duty.change(worker.record, [&](Standing& standing) {
      if (standing.took_from_queue != 0 && more_queued) standing.is_due = 1;
      standing = {standing.ends + 1, standing.events, outcome, standing.is_due};
    });
    change(worker, [&](Bearing& bearing) {
      bearing.state = outcome;
      if (duty.role == Role::setup) bearing.holds_events = 0;
    });
    if (!duty.clears) return;
    Access(worker, setup_).change(duty.knowledge, [](rdf::Store& store) {
      store.clear();
      return true;
    });
  }

  /// Gives whether there was one.
  bool take_event(detail::Worker& worker) const {
    if (roster_.inbox.text(worker).empty() || roster_.bearing(worker.record).holds_events != 0) {
      return false;
    }
    std::string_view waiting = roster_.inbox.text(worker);
    const Letter event = take_letter(waiting);
    const bool taken = roster_.inbox.keep(worker, std::string(waiting));
    roster_.deliver(worker, event);
    return taken;
  }

  const Roster& roster_;
  const beliefs::Setup& setup_;
  std::vector<detail::Child> trees_;
  std::uint32_t listens_;
};

void enrol_duty(detail::Compiler& compiler, Roster& roster, const detail::Bound& bound,
                std::size_t others) {
  constexpr std::array<std::string_view, 4> roles{"setup", "main", "triggered", "teardown"};
  const Text& name = bound["id"];
  if (std::ranges::count(roster.duties.begin() + static_cast<std::ptrdiff_t>(others),
                         roster.duties.end(), name.text, &Duty::name) != 0) {
    compiler.error(name.where, join("the agent has two behaviours called ", quote(name.text)));
  }
  const auto* const role = std::ranges::find(roles, bound["role"].text);
  if (role == roles.end()) {
    compiler.error(bound["role"].where, quote(bound["role"].text) + " is no role",
                   "use setup, main, triggered or teardown");
  }
  Duty& duty = roster.enrol(compiler, name.text);
  duty.iri = text_of(bound, "iri");
  duty.label = bound.node.name;
  duty.role = role == roles.end() ? Role::main : static_cast<Role>(role - roles.begin());
  duty.triggers = items_of(bound, "triggers");
  duty.clears = is_set(compiler, bound, "clear");
}

detail::Compiled compile_agent(detail::Compiler& compiler, const detail::Bound& bound) {
  Roster& roster = Roster::of(compiler);
  if (compiler.program.nodes[compiler.node()].parent != detail::no_node) {
    return compiler.error(bound.node.where, "an agent template cannot stand inside a tree",
                          "make it the brain's root");
  }
  // Those that came before are of routines, or of trees that are compiled only for their errors.
  const std::size_t others = roster.duties.size();
  roster.iri = text_of(bound, "iri");
  roster.queue_events = items_of(bound, "queues");
  if (const Text* const known = bound.find("knows")) {
    compiler.diagnostics.add(beliefs::placed_in(
        *known, rdf::read_into(roster.knowledge, known->text, {.syntax = rdf::Syntax::nquads})));
  }
  const auto is_duty = [](const Node& child) { return child.kind == find_kind("ajan_behavior"); };
  detail::StateLayout layout(
      static_cast<std::uint32_t>(std::ranges::count_if(bound.node.children, is_duty)));
  std::vector<detail::Child> trees;
  for (const Node& child : bound.node.children) {
    const detail::Compiler::Visit part(compiler, child);
    if (!part.bound) continue;
    if (is_duty(child)) {
      enrol_duty(compiler, roster, *part.bound, others);
      trees.push_back(layout.append(compiler.compile(child.children.front())));
    } else if (child.kind == find_kind("ajan_endpoint")) {
      roster.endpoints.push_back(
          {text_of(*part.bound, "capability"), text_of(*part.bound, "event")});
    } else {
      compiler.error(child.where, "an agent template holds only behaviours and endpoints");
    }
  }
  if (roster.orders == detail::no_key) return {};
  const std::uint32_t listens = compiler.program.slots[roster.orders].bit | roster.inbox.bit;
  return layout.finish(
      compiler.make<AgentNode>(roster, beliefs::Setup::of(compiler), std::move(trees), listens),
      listens);
}

}  // namespace

Kinds agent_kinds() {
  static const detail::NodeKind kinds[] = {
      {"ajan_agent",
       0,
       detail::many_children,
       {optional_word("iri"), optional_word("queues"), optional_word("knows")},
       compile_agent},
      {"ajan_behavior",
       1,
       1,
       {word("id"),
        word("role"),
        optional_word("iri"),
        optional_word("triggers"),
        {"clear", Kind::boolean, "false"}}},
      {"ajan_endpoint", 0, 0, {word("capability"), word("event")}},
  };
  return kinds;
}

}  // namespace wits::ajan

std::string_view wits::execution::to_string(State state) {
  constexpr std::array<std::string_view, 5> names{"FRESH", "RUNNING", "SUCCEEDED", "FAILED",
                                                  "ABORTED"};
  return names[static_cast<std::size_t>(state) % names.size()];
}
