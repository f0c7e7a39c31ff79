#include "core/text.hpp"
#include "rules/brain/kinds.hpp"
#include "rules/brain/thinker.hpp"
#include "runtime/samples/sampler.hpp"
#include "runtime/why/probe.hpp"

namespace wits::rules {
namespace {

using detail::Bound;
using detail::Compiler;

class SensorSampler final : public detail::Sampler {
 public:
  SensorSampler(Compiler& compiler, const Thinker& thinker, const Sensor& sensor,
                std::uint32_t every)
      : Sampler(compiler, every), thinker_(thinker), sensor_(sensor) {}

 private:
  std::size_t sample(detail::Worker& worker) const override {
    return sensor_.sample(thinker_.spelling(worker));
  }

  const Thinker& thinker_;
  const Sensor& sensor_;
};

double number_between(Compiler& compiler, const Text& text, Type type, double least, double most) {
  const OwnedValue value = compiler.expressions.constant(text, type);
  const double number = value.view().number();
  if (number >= least && number <= most) return number;
  if (value.view().is_set())
    compiler.error(text.where, join("expected a number from ", least, " to ", most));
  return least;
}

/// An answer may write any word of its program into a symbol key, which a sensor then reads back.
void learn_words(std::string_view text, detail::Program& program) {
  const auto learn = [&program](std::string_view word) {
    program.symbol_names.emplace(Symbol(word).id, word);
  };
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_'";
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '%') {
      at = text.find('\n', at);
    } else if (text[at] == '"') {
      std::string word;
      for (++at; at < text.size() && text[at] != '"'; ++at) {
        const bool is_escape = text[at] == '\\' && at + 1 < text.size();
        at += is_escape ? 1 : 0;
        word += is_escape && text[at] == 'n' ? '\n' : text[at];
      }
      learn(word);
      ++at;
    } else {
      const std::size_t end =
          std::max(std::min(text.find_first_not_of(letters, at), text.size()), at + 1);
      if (text[at] >= 'a' && text[at] <= 'z') learn(text.substr(at, end - at));
      at = end;
    }
  }
}

}  // namespace

Thinker::Thinker(Compiler& compiler, const Bound& bound)
    : place_(compiler.spot_of(bound.node)),
      node_number_(compiler.node()),
      solvers_(ask_for_solvers(compiler)),
      budget_(number_between(compiler, bound["budget"], Kind::float64, 0.001, 86'400)),
      latency_(static_cast<std::uint32_t>(
          number_between(compiler, bound["latency"], Kind::int32, 1, 1e6))) {
  if (const Text* const when = bound.find("when")) {
    when_ = detail::explained_condition(compiler, *when);
    fact_reads_ |= when_->reads;
  }
  if (const Text* const why = bound.find("why")) {
    const detail::Operand given =
        compiler.expressions.operand(why, {"why", Kind::string, {}, Direction::out});
    if (given.key.program != nullptr) why_key_ = given.key.index;
    actuator_reads_ |= given.reads;
  }
  compile_parts(compiler, bound);
  for (const Sensor& sensor : sensors_) {
    fact_reads_ |= sensor.reads;
    alone_ = alone_ && !sensor.names_entities();
    if (!sensor.window) continue;
    compiler.program.passes.push_back(
        std::make_unique<SensorSampler>(compiler, *this, sensor, sensor.window->every()));
  }
  for (const Actuator& actuator : actuators_) {
    actuator_reads_ |= actuator.reads;
    if (std::ranges::count(configurations_, actuator.configuration) == 0)
      configurations_.push_back(actuator.configuration);
  }
  declare_ranges(compiler);
  const auto own_key = [&](const std::string& name) {
    return compiler.keys.declare(join("rules#", node_number_, "/", name), Kind::string,
                                 bound.node.where, true);
  };
  facts_key_ = own_key("facts");
  // The name keeps an edited program from inheriting this one's answer.
  answer_key_ = own_key(join("answer-", program_ ? program_->hash() : 0, "-", budget_));
}

void Thinker::compile_parts(Compiler& compiler, const Bound& bound) {
  for (const Node& part : bound.node.children) {
    if (part.kind == &sensor_kind()) {
      compile_sensor(compiler, part, bound, sensors_);
    } else if (part.kind == &actuator_kind()) {
      compile_actuator(compiler, part, bound, actuators_);
    } else if (part.kind == &program_kind()) {
      for (const Argument& file : part.arguments)
        sources_.push_back({file.value.where, file.value.text});
    } else {
      compiler.error(part.where, "a rule brain is made of programs, sensors and actuators");
    }
  }
  if (sources_.empty())
    compiler.error(bound.node.where, "this rule brain has no program",
                   "give it 'files' or 'program'");
  const auto compiled = asp::Program::compile(sources_);
  compiler.diagnostics.add(compiled.diagnostics());
  if (!compiled) return;
  program_ = *compiled;
  // A sensor with a mistake may be the one that supplies a predicate.
  if (compiler.diagnostics.ok()) check_predicates(compiler);
  const auto writes_symbols = [&](const KeyInfo& key) { return key.type.kind == Kind::symbol; };
  if (std::ranges::any_of(compiler.program.keys, writes_symbols) ||
      bound.find("actions") != nullptr) {
    learn_words(program_->text(), compiler.program);
  }
}

void Thinker::check_predicates(Compiler& compiler) const {
  std::vector<asp::Predicate> sensed{{"currentBrainID", 1}};
  if (!actuators_.empty()) sensed.push_back({"objectIndex", 2});
  for (const Sensor& sensor : sensors_)
    sensed.push_back({sensor.shape.predicate, sensor.shape.arity, sensor.spot.location()});
  compiler.diagnostics.add(program_->warn_of_unsupplied(sensed));
}

void Thinker::declare_ranges(Compiler& compiler) {
  if (std::ranges::none_of(sensors_, &Sensor::declares_bounds)) return;
  auto ranges = std::make_shared<asp::Ranges>();
  write_identity(1, ranges->certain);
  for (const Sensor& sensor : sensors_) {
    if (const std::string_view why = sensor.why_unbounded(); !why.empty()) {
      return compiler.diagnostics.warning(
          sensor.spot.location(),
          join("the program cannot be grounded once, since the sensor ", quote(sensor.name), " ",
               why),
          "bound every sensor, or remove the others' 'range' and 'size'");
    }
    sensor.write_possible(ranges->possible);
  }
  ranges_ = std::move(ranges);
}

}  // namespace wits::rules
