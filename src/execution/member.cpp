#include "execution/member.hpp"

#include "core/text.hpp"
#include "rdf/ajan/host.hpp"
#include "rdf/ajan/words.hpp"
#include "rdf/beliefs/terms.hpp"
#include "rdf/store/writer.hpp"
#include "runtime/engine.hpp"
#include "runtime/jobs/queue.hpp"
#include "runtime/spotlight.hpp"

namespace wits::execution {
namespace {

/// An agent that still has something to do after this many goes on in the next call.
constexpr int most_steps = 32;

bool concerns_others(const detail::World& world, const detail::Command& command) {
  return command.verb != detail::Command::Verb::post ||
         world.services[command.target].type() != &detail::service_type<detail::JobQueue>;
}

beliefs::Motion motion_for(const Instruction& instruction, const Brain& brain) {
  if (std::optional<beliefs::Motion> motion = beliefs::motion_of(instruction)) return *motion;
  beliefs::Motion motion{join(instruction.name, "-", instruction.ticket.serial),
                         std::string(instruction.name)};
  const auto& parameters =
      detail::insides(detail::insides(brain).source->actions).find(instruction.name)->parameters;
  Arena arena;
  for (std::size_t i = 0; i < std::min(parameters.size(), instruction.arguments.size()); ++i) {
    const Value& value = instruction.arguments[i];
    const rdf::Term term = beliefs::term_of(value, &detail::insides(brain), arena);
    motion.properties[parameters[i].name] = term ? std::string(term.text) : to_string(value);
  }
  return motion;
}

bool is_awaited(const beliefs::Motion& motion) {
  std::string line;
  rdf::append_quad(line, ajan::not_awaited);
  return !motion.graph.starts_with(line) && motion.graph.find('\n' + line) == std::string::npos;
}

}  // namespace

Venue::Venue(std::uint64_t seed, double now) : runtime({.seed = seed}), clock(now) {
  detail::Engine& engine = detail::insides(runtime);
  engine.world.services.emplace_back(detail::service_type<detail::Spotlight>,
                                     engine.options.memory);
}

void Venue::step(double now, Agent agent) {
  constexpr double year = 365 * 86'400.0;
  detail::Engine& engine = detail::insides(runtime);
  detail::Spotlight::find(engine.world)->agent = agent;
  engine.step(now > clock ? std::min(now - clock, year) : 0);
  clock = std::max(clock, now);
  for (const detail::Command& command : engine.workers.front().commands) {
    is_stirred = is_stirred || concerns_others(engine.world, command);
  }
}

Member::Member(std::shared_ptr<Template> of, std::string called, std::string address,
               std::uint64_t serial)
    : from(std::move(of)),
      name(std::move(called)),
      url(std::move(address)),
      number(serial),
      agent_(runtime().spawn(from->model.brain)),
      node_states_(from->model.brain.nodes().size()) {
  runtime().set_tracing(agent_, true);
}

Member::~Member() { runtime().despawn(agent_); }

beliefs::HostStore Member::beliefs() const { return *beliefs::HostStore::open(runtime(), agent_); }

State Member::state() const {
  return is_alive() ? ajan::state_of(runtime(), agent_) : State::aborted;
}

AgentInfo Member::info() const {
  AgentInfo info{name,          url, from->model.name, state(), {}, from->model.capabilities(),
                 orders_.size()};
  for (const ajan::Duty& duty : from->model.roster().duties) {
    info.behaviors.push_back(
        {duty.name, duty.iri, duty.label,
         is_alive() ? ajan::state_of(runtime(), agent_, duty) : State::aborted});
  }
  return info;
}

void Member::initialize() {
  if (std::exchange(is_initialized_, true) && !is_aborted_) return;
  is_aborted_ = is_started_ = false;
  ajan::command(runtime(), agent_, ajan::initialize);
}

void Member::start() {
  if (is_aborted_) return;
  initialize();
  if (std::exchange(is_started_, true) && !from->model.loops) return;
  ajan::command(runtime(), agent_, ajan::start_main);
}

void Member::abort() {
  is_aborted_ = true;
  ajan::command(runtime(), agent_, ajan::abort_all);
}

void Member::finalize() {
  is_aborted_ = true;
  // What was never set up needs no tearing down.
  ajan::command(runtime(), agent_, ajan::abort_all | (is_initialized_ ? ajan::finalize : 0));
}

const std::byte* Member::record() const {
  return detail::insides(runtime()).world.block_of(agent_)->record(agent_.index %
                                                                   detail::block_size);
}

std::uint64_t Member::job_serials() const {
  std::uint64_t sum = 0;
  if (!is_alive()) return sum;
  const std::byte* const bytes = record();
  for (const detail::JobSite* site : detail::insides(from->model.brain).job_sites)
    sum += site->serial(bytes);
  return sum;
}

bool Member::may_be_concerned() const {
  if (!is_alive()) return false;
  const detail::Program& program = detail::insides(from->model.brain);
  const auto header = detail::load<detail::RecordHeader>(record());
  std::uint32_t keys = header.changed;
  for (const std::uint32_t key : program.shared_keys) keys |= program.slots[key].bit;
  return (header.watch & (keys | from->model.shared_store_bits)) != 0;
}

void Member::decide(double now, const Options& options) {
  const detail::Worker& worker = detail::insides(runtime()).workers.front();
  bool again = true;
  for (int count = 0; again && count < most_steps && is_alive(); ++count) {
    job_serials_ = job_serials();
    from->venue->step(now, agent_);
    note_step(options);
    again = worker.wake_tick != detail::Frame::never || (worker.watch & worker.written) != 0 ||
            has_job_results();
  }
  job_serials_ = job_serials();
  has_jobs_ = is_alive() &&
              std::ranges::any_of(detail::insides(from->model.brain).job_sites,
                                  [this](const auto* site) { return site->pending(record()); });
  const bool restarts = from->model.loops && !is_aborted_ && state() != State::running;
  if (again || restarts || (worker.watch & detail::impure) != 0) {
    due_ = now;
  } else if (worker.wake_time == detail::Frame::never) {
    due_ = never;
  } else {
    due_ = now + static_cast<double>(worker.wake_time - worker.now) / 1e9;
  }
}

void Member::note_step(const Options& options) {
  for (const Instruction& instruction : runtime().instructions()) {
    if (instruction.ticket.agent == agent_) note_instruction(instruction);
  }
  for (const TraceEvent& event : runtime().trace()) {
    if (event.agent != agent_ || event.what == TraceEvent::What::entered) continue;
    node_states_[event.node] = event.what == TraceEvent::What::halted ? State::aborted
                               : event.status == Status::running      ? State::running
                               : event.status == Status::failure      ? State::failed
                                                                      : State::succeeded;
  }
  for (const Diagnostic& fault : runtime().faults()) {
    if (options.on_fault) options.on_fault(name, fault);
  }
  // Nothing could ever run them.
  const std::vector<Spawned> spawned(runtime().spawned().begin(), runtime().spawned().end());
  for (const Spawned& child : spawned) runtime().despawn(child.agent);
}

void Member::note_instruction(const Instruction& instruction) {
  if (instruction.order == Instruction::Order::start) {
    beliefs::Motion motion = motion_for(instruction, from->model.brain);
    // The name of a deleted agent is free, so no result could reach it.
    const bool awaited = !leaves_at && is_awaited(motion);
    runs_.push_back({instruction.ticket, {name, false, awaited, std::move(motion)}});
    orders_.emplace_back(instruction.ticket);
    return;
  }
  const auto run = std::ranges::find(runs_, instruction.ticket, &Run::ticket);
  if (run == runs_.end()) return;
  if (run->was_taken) {
    run->order.stop = true;
    orders_.emplace_back(std::move(run->order));
  } else {
    std::erase_if(orders_, [&instruction](const auto& order) {
      const Ticket* const start = std::get_if<Ticket>(&order);
      return start != nullptr && *start == instruction.ticket;
    });
  }
  runs_.erase(run);
}

std::optional<Order> Member::take_order() {
  if (orders_.empty()) return std::nullopt;
  std::variant<Ticket, Order> next = std::move(orders_.front());
  orders_.erase(orders_.begin());
  if (Order* const stop = std::get_if<Order>(&next)) return std::move(*stop);
  const auto run = std::ranges::find(runs_, *std::get_if<Ticket>(&next), &Run::ticket);
  run->was_taken = true;
  Order order = run->order;
  if (!order.awaited) {
    runtime().complete(run->ticket, Status::success);
    runs_.erase(run);
    due_ = from->venue->clock;
  }
  return order;
}

bool Member::complete(std::string_view id, bool succeeded, const rdf::Store& result) {
  const auto run = std::ranges::find_if(
      runs_, [id](const Run& one) { return one.was_taken && one.order.motion.id == id; });
  if (run == runs_.end()) return false;
  const Ticket ticket = run->ticket;
  runs_.erase(run);
  const Status status = succeeded ? Status::success : Status::failure;
  return beliefs::complete_with(runtime(), ticket, status, result) == Error::none;
}

}  // namespace wits::execution
