// Loading a large BehaviorTree.CPP file, from its text to a compiled brain.

#include <benchmark/benchmark.h>

#include <random>

#include "core/text.hpp"
#include "wits/load.hpp"

namespace {

using wits::join;

/// A seeded tree of controls, decorators, scripts, conditions and leaves with typed ports.
class TreeText {
 public:
  explicit TreeText(int nodes) : text("<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"Main\">\n") {
    add(nodes);
    text += "</BehaviorTree>\n</root>\n";
  }

  std::string text;

 private:
  std::string key(const char* family) { return join(family, random_() % 20); }

  std::string leaf() {
    switch (random_() % 6) {
      case 0: return join("Script code=\"", key("n"), " := ", key("n"), " + 1\"");
      case 1: return join("ScriptCondition code=\"", key("n"), " &lt; 5\"");
      case 2: return join("AtLeast value=\"{", key("level"), "}\" min=\"2\"");
      case 3: return "Sleep msec=\"250\"";
      default: return join("Move speed=\"1.5\" steps=\"{", key("level"), "}\" gait=\"trot\"");
    }
  }

  void add(int nodes) {
    static constexpr std::array controls{"Sequence", "Fallback", "ReactiveSequence",
                                         "ReactiveFallback", "Parallel"};
    const std::string skip = random_() % 10 == 0 ? join(" _skipIf=\"", key("n"), " == 3\"") : "";
    if (nodes == 1) {
      text += join("<", leaf(), skip, "/>\n");
      return;
    }
    const int children = std::min(nodes - 1, static_cast<int>(1 + random_() % 5));
    const char* const tag = children == 1 ? "Inverter" : controls.at(random_() % controls.size());
    text += join("<", tag, " name=\"step ", nodes, "\"", skip, ">\n");
    for (int child = 0; child < children; ++child) add((nodes - 1 + child) / children);
    text += join("</", tag, ">\n");
  }

  std::mt19937 random_{1};
};

void load_xml(benchmark::State& state) {
  const std::string text = TreeText(static_cast<int>(state.range(0))).text;
  const wits::ReadFile read = [&text](const std::string&) { return std::string(text); };
  wits::Actions actions;
  actions.condition("AtLeast", [](int value, int min) { return value >= min; })
      .parameters({"value", "min"});
  actions.add("Move", [](float, int, wits::Symbol) { return wits::Status::running; })
      .parameters({"speed", "steps", "gait"});
  for ([[maybe_unused]] auto iteration : state) {
    std::optional<wits::Result<wits::Brain>> loaded = wits::load_brain("tree.xml", actions, read);
    const wits::Result<wits::Brain>& brain = *loaded;
    if (!brain) return state.SkipWithError(to_string(brain.diagnostics()).c_str());
    state.SetLabel(join(text.size(), " bytes, ", brain->nodes().size(), " compiled nodes"));
    state.PauseTiming();  // Unloading is no part of loading.
    loaded.reset();
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(load_xml)->Name("load/xml")->Arg(5000)->Arg(50000)->Unit(benchmark::kMillisecond);

}  // namespace
