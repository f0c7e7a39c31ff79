#include "agency.hpp"

namespace wits::agents {
namespace {

constexpr std::chrono::milliseconds advance_period{4};
constexpr unsigned advances_per_expiry = 50;

}  // namespace

Agency::Agency(const Options& options, const std::string& origin) : options_(options) {
  transport_.emplace(options.allowed);
  link_.emplace(options.mosim, options.allowed, std::bind_front(&Agency::finish, this));
  execution::Options inner{.base_url = origin + "/ajan/agents/",
                           .max_agents = options.max_agents,
                           .seed = options.seed,
                           .on_fault = options.on_fault};
  transport_->add_to(inner.actions);
  link_->add_to(inner.actions);
  execution_.emplace(std::move(inner));
}

Agency::~Agency() {
  closing_.set_value();
  if (pump_.joinable()) pump_.join();
  // From here on agents must not run, since they would call what is being taken down.
  const std::unique_lock lock(finishing_);
  is_closed_ = true;
}

Diagnostics Agency::start() {
  Diagnostics problems = motions().open();
  if (problems.ok()) pump_ = std::thread([this] { keep_going(); });
  return problems;
}

void Agency::keep_going() {
  const std::future<void> closing = closing_.get_future();
  for (unsigned round = 0; closing.wait_for(advance_period) != std::future_status::ready; ++round) {
    if (round % advances_per_expiry == 0) motions().expire();
    const std::lock_guard lock(orders_);
    for (const execution::Order& order : execution_->advance()) motions().take(order);
  }
}

execution::Answer<execution::AgentInfo> Agency::create(const execution::NewAgent& agent) {
  const std::lock_guard lock(orders_);
  auto made = execution_->create_agent(agent);
  if (made && agent.autonomous) autonomous_.insert(agent.name);
  if (made && !agent.autonomous) autonomous_.erase(agent.name);
  return made;
}

execution::Answer<std::vector<execution::Order>> Agency::remove(const std::string& agent) {
  const std::lock_guard lock(orders_);
  auto left = execution_->delete_agent(agent);
  if (autonomous_.erase(agent) == 0) return left;
  for (const execution::Order& order : std::exchange(left.value, {})) motions().take(order);
  motions().forget(agent);
  return left;
}

void Agency::finish(const std::string& agent, const std::string& id, mosim::Motions::End end,
                    const std::string& cause) {
  using End = mosim::Motions::End;
  const std::unique_lock lock(finishing_);
  if (is_closed_) return;
  if (!cause.empty() && options_.on_fault) options_.on_fault(agent, {.message = cause});
  const char* const result = end == End::fault ? "[] a <http://www.ajan.de/actn#FAULT> ." : "";
  // The agent may be gone, or have stopped waiting.
  std::ignore = execution_->complete(agent, id, end == End::done, {result});
}

}  // namespace wits::agents
