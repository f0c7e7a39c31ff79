#include "probe.hpp"

#include "core/text.hpp"
#include "runtime/why/probe.hpp"

namespace wits::studio {
namespace {

/// Compiles a brain again, which lays its keys out alike, so that more can be compiled in it.
struct Recompiled {
  explicit Recompiled(const Brain& brain)
      : twin(blank_twin(detail::insides(brain))),
        compiler(*twin, detail::insides(brain).entry_types, false) {
    compiler.declare();
    compiler.compile_brain();
    compiler.diagnostics = {};
  }

  static std::shared_ptr<detail::Program> blank_twin(const detail::Program& program) {
    auto made = std::make_shared<detail::Program>();
    made->source = program.source;
    made->identity = &program;
    return made;
  }

  std::shared_ptr<detail::Program> twin;
  detail::Compiler compiler;
};

}  // namespace

Result<Probe> Probe::compile(const Brain& brain, const std::string& text) {
  Recompiled again(brain);
  detail::Compiler& compiler = again.compiler;
  const std::vector<KeyInfo>& keys = again.twin->keys;
  const std::size_t known_keys = keys.size();
  Probe probe;
  probe.twin_ = again.twin;
  compiler.expressions.on_part = [&](const Syntax& syntax, detail::Expr part) {
    const bool is_own = part->key != detail::no_key && keys[part->key].scope != Scope::global;
    if (is_own || syntax.text == "self") probe.is_global_ = false;
    return part;
  };
  probe.condition_ = compiler.expressions.condition(Text(text, Location()));
  if (!compiler.diagnostics.ok()) return compiler.diagnostics;

  Diagnostics problems;
  const auto syntax = compiler.expressions.syntaxes.find(text);
  if (keys.size() != known_keys) {
    problems.error({}, join("there is no key ", quote(keys[known_keys].name)));
  } else if (syntax == compiler.expressions.syntaxes.end() ||
             !is_repeatable(compiler, syntax->second, probe.condition_)) {
    problems.error({}, "this may not assign, draw a random number or call the game's functions");
  }
  if (!problems.ok()) return problems;
  return probe;
}

void Probe::test(const Runtime& runtime, const detail::Population& population,
                 std::optional<std::uint32_t> only,
                 const std::function<void(Agent, bool)>& visit) const {
  detail::Worker worker(std::pmr::new_delete_resource());
  detail::insides(runtime).brief(worker);
  each_agent(runtime, &population, [&](detail::Block& block, std::uint32_t slot) {
    if (only && *only != block.first_index + slot) return;
    worker.enter(block);
    worker.point_at(slot);
    const detail::Aside aside(worker);
    visit(block.agent(slot), condition_->test(worker));
  });
}

bool Probes::renew(const Runtime& runtime) {
  const auto& populations = detail::insides(runtime).world.populations;
  std::size_t kept = 0;
  while (kept < std::min(compiled_.size(), populations.size()) &&
         compiled_[kept].first == populations[kept].brain) {
    ++kept;
  }
  if (kept == compiled_.size() && kept == populations.size()) return error_.empty();
  while (compiled_.size() > kept) compiled_.pop_back();
  for (const detail::Population& population : std::span(populations).subspan(kept))
    compiled_.emplace_back(population.brain, Probe::compile(population.brain, text_));

  error_.clear();
  if (populations.empty() || !of(runtime).empty()) return true;
  const auto largest = std::ranges::max_element(populations, {}, &detail::Population::count);
  error_ = complaint(compiled_[largest - populations.begin()].second.diagnostics());
  return false;
}

std::vector<std::pair<const detail::Population*, const Probe*>> Probes::of(
    const Runtime& runtime) const {
  std::vector<std::pair<const detail::Population*, const Probe*>> fitting;
  for (std::size_t i = 0; i < compiled_.size(); ++i) {
    if (const Result<Probe>& probe = compiled_[i].second)
      fitting.emplace_back(&detail::insides(runtime).world.populations[i], &*probe);
  }
  return fitting;
}

double usual_number(const Brain& brain, const std::string& text) {
  if (const std::optional<double> number = parse_number(text)) return *number;
  Recompiled again(brain);
  const detail::Expr number = again.compiler.expressions.number(Text(text, Location()));
  if (number->is_constant) return again.compiler.expressions.factory.value_of(number).number();
  return number->key != detail::no_key ? again.twin->keys[number->key].initial.view().number() : 0;
}

std::string complaint(const Diagnostics& problems) {
  const auto first = std::ranges::find(problems, Severity::error, &Diagnostic::severity);
  if (first == problems.end()) return {};
  return join(first->message, first->hint.empty() ? "" : "; ", first->hint);
}

}  // namespace wits::studio
