#include "run_report.hpp"

#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "insight/json.hpp"

namespace wits::cli {
namespace {

/// The scene's own actions, and those of the stage that ran.
std::vector<std::size_t> reported_actions(const stage::Stage& stage) {
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < stage.scene().actions.size(); ++i) {
    if (stage.scene().actions[i].named || stage.state().counts[i].started > 0) numbers.push_back(i);
  }
  return numbers;
}

/// The size that `--agents` sets.
std::uint32_t main_population(const stage::Scene& scene) {
  return scene.main == stage::none ? 0 : scene.archetypes[scene.main].planned();
}

double bytes_per_agent(const stage::Stage& stage) {
  return static_cast<double>(stage.runtime().memory_used()) / std::max(stage.walkers(), 1U);
}

std::string hash_text(const stage::Stage& stage) {
  return fmt::format("{:016x}", stage.state_hash());
}

std::string_view steering_name(const stage::Scene& scene) {
  return scene.steering == stage::Steering::crowd ? "crowd" : "straight";
}

Json metric_json(const std::optional<double>& value) {
  if (!value) return nullptr;
  const bool whole = *value == std::trunc(*value) && std::abs(*value) < 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(*value)) : Json(*value);
}

void print_heading(const stage::Stage& stage) {
  const stage::Scene& scene = stage.scene();
  const Vec3 size = stage.map().area().high;
  const std::uint32_t ticks = stage.state().tick;
  fmt::print("{}: {} ({:.1f} s) on {:.0f} x {:.0f} m, with {} steering\n", scene.name,
             counted(ticks, "tick"), ticks * stage::tick_seconds, size.x, size.z,
             steering_name(scene));
}

std::string order_text(const stage::Order& order) {
  std::string text = order.command;
  for (const stage::Given& given : order.arguments) {
    const Value value = given.value;
    text += fmt::format(" {}={}", given.name,
                        value.type() == Kind::vec3
                            ? fmt::format("[{:g}, {:g}]", value.vec3().x, value.vec3().z)
                            : to_string(value));
  }
  return text;
}

void print_story(const stage::Stage& stage) {
  const auto line = [](std::uint32_t tick, const std::string& text) {
    fmt::print("{:>7.1f} s  {}\n", tick * stage::tick_seconds, text);
  };
  if (!stage.journal().empty() || stage.ending() != nullptr) fmt::print("\n");
  for (const auto& [tick, cue, receipt] : stage.journal()) {
    const std::string outcome = !receipt            ? ": refused, as " + receipt.reason
                                : receipt.price > 0 ? fmt::format(": paid {:.9g}", receipt.price)
                                : receipt.price < 0 ? fmt::format(": got {:.9g}", -receipt.price)
                                                    : "";
    line(tick, order_text(stage.scene().timeline[cue].order) + outcome);
  }
  if (stage.ending() != nullptr) line(stage.state().tick, "The end: " + stage.ending()->name);
}

Json timeline_json(const stage::Stage& stage) {
  Json entries = Json::array();
  for (const auto& [tick, cue, receipt] : stage.journal()) {
    entries.push_back({{"tick", tick},
                       {"command", stage.scene().timeline[cue].order.command},
                       {"price", metric_json(receipt.price)},
                       {"refusal", receipt ? Json() : Json(receipt.reason)}});
  }
  return entries;
}

}  // namespace

Diagnostics fault_warnings(const stage::Stage& stage) {
  Diagnostics faults;
  for (auto [fault, count] : stage.faults()) {
    fault.severity = Severity::warning;
    fault.message += fmt::format(" ({} in this run)", counted(count, "time"));
    faults.add(std::move(fault));
  }
  return faults;
}

void RunTimes::tick(stage::Stage& stage) {
  const std::uint32_t agents = stage.walkers();
  const stage::TickTime time = stage.tick();
  total_.wits += time.wits;
  total_.stage += time.stage;
  ++ticks_;
  agent_ticks_ += std::max(agents, 1U);
  const auto nanoseconds = static_cast<std::uint64_t>(time.wits.count());
  const int dropped = std::max(static_cast<int>(std::bit_width(nanoseconds)) - 8, 0);
  ++histogram_[nanoseconds >> dropped << dropped];
}

double RunTimes::per_agent_tick(std::chrono::nanoseconds time) const {
  return static_cast<double>(time.count()) /
         static_cast<double>(std::max<std::uint64_t>(agent_ticks_, 1));
}

double RunTimes::step_ms(double fraction) const {
  double wanted = fraction * static_cast<double>(ticks_);
  for (const auto& [nanoseconds, count] : histogram_) {
    wanted -= static_cast<double>(count);
    if (wanted <= 0) return static_cast<double>(nanoseconds) / 1e6;
  }
  return 0;
}

Json RunReport::json() const {
  const stage::Scene& scene = stage.scene();
  Json actions = Json::object();
  for (const std::size_t i : reported_actions(stage)) {
    const stage::ActionCounts& counts = stage.state().counts[i];
    actions[scene.actions[i].name] = {{"started", counts.started},
                                      {"succeeded", counts.succeeded},
                                      {"failed", counts.failed},
                                      {"halted", counts.halted}};
  }
  Json values = Json::object();
  for (const auto& [name, value] : metrics) values[name] = metric_json(value);
  std::uint64_t faults = 0;
  for (const stage::Fault& fault : stage.faults()) faults += fault.count;
  return {
      {"ticks", stage.state().tick},
      {"agents", main_population(scene)},
      {"steering", steering_name(scene)},
      {"state_hash", hash_text(stage)},
      {"ns_per_agent_tick", times.wits_ns_per_agent_tick()},
      {"stage_ns_per_agent_tick", times.stage_ns_per_agent_tick()},
      {"bytes_per_agent", bytes_per_agent(stage)},
      {"step_ms",
       {{"median", times.step_ms(0.5)}, {"p99", times.step_ms(0.99)}, {"max", times.step_ms(1)}}},
      {"actions", std::move(actions)},
      {"metrics", std::move(values)},
      {"timeline", timeline_json(stage)},
      {"ending", stage.ending() == nullptr ? Json() : Json(stage.ending()->name)},
      {"faults", faults},
      {"plan_failures", insight::json_of(plan_failures(stage.runtime()))}};
}

void RunReport::print() const {
  const std::vector<std::size_t> actions = reported_actions(stage);
  std::size_t width = 10;
  for (const std::size_t i : actions) width = std::max(width, stage.scene().actions[i].name.size());
  for (const stage::MetricValue& metric : metrics) width = std::max(width, metric.name.size());

  print_heading(stage);
  print_story(stage);
  constexpr auto row = "{:<{}} {:>10} {:>10} {:>10} {:>10}\n";
  if (!actions.empty()) {
    fmt::print("\n");
    fmt::print(row, "Action", width, "started", "succeeded", "failed", "halted");
  }
  for (const std::size_t i : actions) {
    const auto& [started, succeeded, failed, halted] = stage.state().counts[i];
    fmt::print(row, stage.scene().actions[i].name, width, started, succeeded, failed, halted);
  }
  if (!metrics.empty()) fmt::print("\n{:<{}} {:>10}\n", "Metric", width, "value");
  for (const auto& [name, value] : metrics) {
    fmt::print("{:<{}} {:>10}\n", name, width, value ? fmt::format("{:.9g}", *value) : "none");
  }
  fmt::print("\nAgents  {} at the end, {:.0f} bytes each\n", stage.walkers(),
             bytes_per_agent(stage));
  fmt::print(
      "Wits    {:.1f} ns an agent-tick; a step takes {:.3f} ms (p99 {:.3f}, longest {:.3f})\n",
      times.wits_ns_per_agent_tick(), times.step_ms(0.5), times.step_ms(0.99), times.step_ms(1));
  fmt::print("Stage   {:.1f} ns an agent-tick\n", times.stage_ns_per_agent_tick());
  fmt::print("Hash    {}\n", hash_text(stage));
}

}  // namespace wits::cli
