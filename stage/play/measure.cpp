#include "stage/play/desk.hpp"
#include "stage/play/stage.hpp"

namespace wits::stage {
namespace {

std::optional<double> over_members(const World& world, const Metric& metric) {
  const std::uint32_t of = world.scene.find_archetype(Symbol(metric.of.text));
  const std::optional<Brain>& brain = world.scene.archetypes[of].brain;
  const Key<> key = brain ? brain->key(metric.source.text) : Key<>();
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const Body& body : world.state.bodies) {
    if (!body.agent || body.archetype != of) continue;
    const double value = world.runtime.get(body.agent, key).value_or(Value()).number();
    sum += value;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  if (metric.form == Metric::Form::sum) return sum;
  const std::uint32_t members = world.state.census[of].members;
  if (members == 0) return std::nullopt;
  return metric.form == Metric::Form::mean  ? sum / members
         : metric.form == Metric::Form::min ? least
                                            : most;
}

void calculate(World& world, const Brain& calculator, std::vector<MetricValue>& values) {
  Desk desk(world, calculator, [&world](const Diagnostic& fault) { world.note_fault(fault); });
  const JobCounters jobs = world.runtime.job_counters();
  for (const auto& [name, counter] : job_metrics)
    desk.set(name, static_cast<double>(jobs.*counter));
  for (const Instruction& report : desk.work()) {
    values[static_cast<std::size_t>(report.arguments[0].number())].value =
        report.arguments[1].number();
  }
}

}  // namespace

std::vector<MetricValue> Stage::metrics() const {
  std::vector<MetricValue> values;
  for (const Metric& metric : scene().metrics) {
    const bool counted = metric.form != Metric::Form::expression;
    values.push_back({metric.name, counted ? over_members(*world_, metric) : std::nullopt});
  }
  if (const auto& calculator = scene().calculator) calculate(*world_, *calculator, values);
  for (MetricValue& metric : values) {
    if (metric.value && !std::isfinite(*metric.value)) metric.value.reset();
  }
  return values;
}

}  // namespace wits::stage
