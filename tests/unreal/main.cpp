// A game's module, as docs/unreal.md describes it, on stand-ins for the engine. Like one, it is
// compiled without exceptions and RTTI.

#include <cstdio>

#include "wits_unreal.hpp"

#if defined(__cpp_exceptions) || defined(__cpp_rtti)
#error "This is to be compiled as Unreal compiles."
#endif

DEFINE_LOG_CATEGORY(LogWits);

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::printf("Failed: %s\n", what);
  ++failures;
}

wits::Result<wits::Brain> deer_brain() {
  namespace tree = wits::tree;
  wits::Actions actions;
  actions.instruction("flee", {{"from", wits::Kind::vec3}});
  wits::BrainBuilder builder(actions);
  builder.key("threat", wits::Vec3{});
  builder.behavior("main", tree::sequence({(tree::check)("threat.y > 0"), tree::wait("random()"),
                                           wits::action("flee", {"threat"})}));
  return builder.build();
}

/// Gives the hash of a herd that has fled.
std::uint64_t run_herd(const wits::RuntimeOptions& options) {
  constexpr int herd = 2100;
  const wits::Result<wits::Brain> brain = deer_brain();
  wits::Runtime runtime(options);
  for (int i = 0; i < herd; ++i) {
    runtime.set(runtime.spawn(*brain), brain->key<wits::Vec3>("threat"),
                wits_unreal::to_wits({100, 200, 300}));
  }
  int fled = 0;
  for (int frame = 0; frame < 6; ++frame) {
    runtime.step(0.25);
    for (const wits::Instruction& instruction : runtime.instructions()) {
      const wits::Vec3 from = instruction.arguments[0].vec3();
      const FVector place = wits_unreal::to_unreal(from);
      if (from == wits::Vec3{1, 3, 2} && place.X == 100 && place.Y == 200 && place.Z == 300) ++fled;
    }
  }
  expect(fled == herd, "every deer flees from the engine's point");
  return runtime.state_hash();
}

void use_memory_and_tasks() {
  const std::uint64_t alone = run_herd({});
  expect(engine::allocations == 0 && engine::tasks == 0, "a plain runtime leaves the engine alone");
  wits_unreal::EngineMemory memory;
  expect(run_herd(wits_unreal::runtime_options(memory)) == alone, "the state is the same");
  expect(engine::tasks > 0, "steps run on the engine's tasks");
  expect(engine::allocations > 0, "agents lie in the engine's memory");
  expect(engine::frees == engine::allocations, "all of it is given back");
}

void use_files_and_log() {
  engine::files = {{"Brains/deer.brain.yaml",
                    "wits: 1\nblackboard: {paths: list<int>, path: 0}\nbehaviors:\n"
                    "  main: {set: 'path = paths[3]'}\n"},
                   {"Brains/rules/flee.asp", "flee."}};
  expect(*wits_unreal::read_file("Brains/*") == "deer.brain.yaml\nrules/\n", "a folder is listed");
  expect(bool(wits::rules::files("Brains/**/*.asp", wits_unreal::read_file)), "a pattern matches");
  expect(!wits::load_brain("Brains/wolf.brain.yaml", {}, wits_unreal::read_file),
         "a missing file is an error");

  const auto brain = wits::load_brain("Brains/deer.brain.yaml", {}, wits_unreal::read_file);
  expect(bool(brain), wits::to_string(brain.diagnostics()).c_str());
  if (!brain) return;
  wits_unreal::EngineMemory memory;
  wits::Runtime runtime(wits_unreal::runtime_options(memory));
  runtime.spawn(*brain);
  runtime.step(1.0 / 60);
  expect(engine::log.size() == 1 && engine::log[0].starts_with("Brains/deer.brain.yaml:4:"),
         "a fault is in the engine's log");
}

}  // namespace

int main() {
  use_memory_and_tasks();
  use_files_and_log();
  return failures;
}
