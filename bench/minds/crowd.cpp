// 10,000 agents, each with beliefs of its own over one shared scene, tick a SPARQL tree.

#include <benchmark/benchmark.h>

#include "core/text.hpp"
#include "rdf/beliefs/minds.hpp"
#include "runtime/engine.hpp"
#include "wits/load.hpp"

namespace wits::bench {
namespace {

constexpr int believers = 10'000;
constexpr int scene_objects = 2'000;
constexpr int zones = 50;

void fill_scene(Runtime& runtime) {
  beliefs::SceneChanges scene;
  for (int i = 0; i < scene_objects; ++i) {
    scene.objects.push_back({join(i),
                             join("Object_", i),
                             {static_cast<float>(i % 100), 0, static_cast<float>(i % 37)},
                             {{"type", "Part"}, {"zone", join(i % zones)}}});
  }
  beliefs::change_scene(runtime, scene);
}

void teach_crowd(Runtime& runtime, const Brain& brain) {
  for (int i = 0; i < believers; ++i) {
    const std::uint64_t draw = random_bits(1, static_cast<std::uint64_t>(i));
    const Agent agent = runtime.spawn(brain);
    beliefs::Store(runtime, agent)
        .update(join("INSERT { ?self a mosim:Avatar ; rdfs:label 'Worker ", i,
                     "' ; w:alarmed false ;", " w:zone '", draw % zones,
                     "' ; w:wants <urn:wits:object:", (draw >> 20) % scene_objects,
                     "> ; w:holds <urn:wits:object:", (draw >> 40) % scene_objects,
                     "> } WHERE {}"));
  }
}

/// The label says how many requests an agent really ran in a step.
void tick_believers(benchmark::State& state, bool cache) {
  BrainBuilder builder;
  read_brain(WITS_SOURCE_DIR "/bench/minds/crowd.brain.yaml", builder);
  const Result<Brain> brain = builder.add(beliefs::settings().with("cache", cache)).build();
  if (!brain) return state.SkipWithError(to_string(brain.diagnostics()).c_str());
  Runtime runtime;
  fill_scene(runtime);
  teach_crowd(runtime, *brain);
  runtime.step(1.0 / 60);
  const beliefs::Minds& minds = *beliefs::Minds::find(detail::insides(runtime).world);
  const std::uint64_t before = minds.evaluated();
  for ([[maybe_unused]] auto step : state) runtime.step(1.0 / 60);
  if (!runtime.faults().empty()) return state.SkipWithError(to_string(runtime.faults()).c_str());
  const std::int64_t ticks = state.iterations() * believers;
  state.SetItemsProcessed(ticks);
  state.counters["bytes_per_agent"] = static_cast<double>(runtime.memory_used()) / believers;
  state.SetLabel(join(static_cast<float>(minds.evaluated() - before) / static_cast<float>(ticks),
                      " requests run for each agent-tick"));
}

BENCHMARK_CAPTURE(tick_believers, , false)
    ->Name("beliefs/agents/10000")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tick_believers, , true)
    ->Name("beliefs/agents_cached/10000")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace wits::bench
