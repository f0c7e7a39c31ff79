#include "stage/play/measure.hpp"

#include "runtime/engine.hpp"
#include "stage/play/desk.hpp"

namespace wits::stage {
namespace {

std::optional<double> over_members(const Scene& scene, const Runtime& runtime,
                                   const Metric& metric) {
  const detail::World& world = detail::insides(runtime).world;
  std::uint32_t members = 0;
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const detail::Population& population : world.populations) {
    if (std::ranges::count(metric.kinds, archetype_with(scene, population.brain)) == 0) continue;
    const Key<> key = population.brain.key(metric.source.text);
    for (const std::uint32_t block : population.blocks) {
      detail::each_bit(world.blocks[block].alive, [&](std::uint32_t slot) {
        const Agent member = world.blocks[block].agent(slot);
        const double value = runtime.get(member, key).value_or(Value()).number();
        ++members;
        sum += value;
        least = std::min(least, value);
        most = std::max(most, value);
      });
    }
  }
  if (metric.form == Metric::Form::sum) return sum;
  if (members == 0) return std::nullopt;
  return metric.form == Metric::Form::mean  ? sum / members
         : metric.form == Metric::Form::min ? least
                                            : most;
}

void calculate(Desk desk, const JobCounters& jobs, std::vector<MetricValue>& values) {
  for (const auto& [name, counter] : job_metrics)
    desk.set(name, static_cast<double>(jobs.*counter));
  for (const Instruction& report : desk.work()) {
    values[static_cast<std::size_t>(report.arguments[0].number())].value =
        report.arguments[1].number();
  }
}

}  // namespace

std::uint32_t archetype_with(const Scene& scene, const Brain& brain) {
  const std::vector<Symbol>& tags = detail::insides(brain).tags;
  std::uint32_t best = none;
  int best_fit = 0;
  for (std::uint32_t number = 0; number < scene.archetypes.size(); ++number) {
    const Archetype& one = scene.archetypes[number];
    if (!one.brain) continue;
    const int fit = *one.brain == brain                                    ? 3
                    : detail::insides(*one.brain).tags == tags             ? 2
                    : std::ranges::count(tags, Symbol(one.name.text)) != 0 ? 1
                                                                           : 0;
    if (fit > best_fit) best = number;
    best_fit = std::max(fit, best_fit);
  }
  return best;
}

std::vector<MetricValue> measure(const Scene& scene, const Runtime& runtime, std::uint64_t seed,
                                 const Log& log) {
  std::vector<MetricValue> values;
  for (const Metric& metric : scene.metrics) {
    const bool counted = metric.form != Metric::Form::expression;
    values.push_back({metric.name, counted ? over_members(scene, runtime, metric) : std::nullopt});
  }
  if (scene.calculator)
    calculate(Desk(runtime, seed, *scene.calculator, log), runtime.job_counters(), values);
  for (MetricValue& metric : values) {
    if (metric.value && !std::isfinite(*metric.value)) metric.value.reset();
  }
  return values;
}

std::vector<MetricValue> Stage::metrics() const {
  return measure(scene(), runtime(), state().dice.state,
                 [this](const Diagnostic& fault) { world_->note_fault(fault); });
}

}  // namespace wits::stage
