// Prints the hashes of some runs and of their saves. Every build must print the same, on any
// machine: see scripts/compare-builds and scripts/check-platform.

#include <cstdio>
#include <filesystem>
#include <random>

#include "core/random.hpp"
#include "core/text.hpp"
#include "tree/troupe.hpp"
#include "wits/planner.hpp"
#include "wits/save.hpp"
#include "wits/senses.hpp"
#include "wits/tree.hpp"
#include "wits/utility.hpp"

namespace {

using namespace wits;

void print_hashes(const char* name, std::uint64_t number, const Runtime& runtime) {
  const std::string save = *save_runtime(runtime);
  Hasher hasher;
  hasher.add(std::as_bytes(std::span(save)));
  std::printf("%s %llu: state %016llx, save %016llx\n", name,
              static_cast<unsigned long long>(number),
              static_cast<unsigned long long>(runtime.state_hash()),
              static_cast<unsigned long long>(hasher.value()));
}

/// Standard libraries have their own ways to read and write numbers.
void print_numbers() {
  for (const char* const text : {"0.1",
                                 "-12.5e+3",
                                 ".5",
                                 "5.",
                                 "1E-7",
                                 "0x1F",
                                 "9007199254740993",
                                 "2.2250738585072011e-308",
                                 "1e308",
                                 "1e309",
                                 "1e-400",
                                 "0e99999999999",
                                 "1e",
                                 "1e+",
                                 "1e+-2",
                                 "e5",
                                 ".",
                                 "1.2.3",
                                 "1,5",
                                 " 1",
                                 "inf"}) {
    const std::optional<double> number = parse_number(text);
    std::printf("number '%s': %s\n", text, number ? number_text(*number).c_str() : "refused");
  }
}

/// Whether a save comes back from a file that it has replaced, whose name is not ASCII.
bool survives_a_file(const Runtime& runtime) {
  const std::string save = *save_runtime(runtime);
  const std::filesystem::path path =
      (std::filesystem::temp_directory_path() / join("wits-", std::random_device()()))
          .concat(u8"-\u0161.save");
  const std::u8string utf8 = path.u8string();
  const std::string name(utf8.begin(), utf8.end());
  Diagnostics problems = write_save(name, "earlier");
  problems.add(write_save(name, save));
  const Result<std::string> read = read_save(name);
  problems.add(read.diagnostics());
  std::fputs(to_string(problems).c_str(), stderr);
  return std::filesystem::remove(path) && read && *read == save;
}

void run_random_tree(std::uint64_t seed) {
  test::Dice dice(seed);
  test::Troupe troupe(test::random_sketch(dice, 25), seed);
  for (int step = 0; step < 40; ++step) {
    const Agent agent = dice.pick(troupe.agents);
    const Key<int> key = troupe.keys[dice.between(test::key_a, test::global)];
    troupe.runtime.set(agent, key, dice.below(4));
    troupe.step(0.125);
  }
  print_hashes("tree", seed, troupe.runtime);
}

/// It uses every curve, the portable maths, senses, an influence map and searches that take steps.
Result<Brain> crowd_brain() {
  using utility::consideration;
  using utility::option;
  BrainBuilder builder;
  builder.tags = {"person"};
  builder.key("wood", 0).key("planks", 0).key("mood", 0.5F).key("heading", Vec3{1, 0, 0});
  builder.add(utility::trait("zeal", "random()"))
      .add(utility::motive("rest", "0.7 + zeal", utility::logistic()));
  builder.add(utility::influence("crowding", "person", 9));
  builder.add(senses::vision("eyes", {.of = "person", .range = 6, .cone = 130}));
  builder.add(planner::action_set(
      "work",
      {planner::step("chop", tree::wait("0.05 * zeal"))
           .with("effects", "wood += 1")
           .with("cost", "1 + zeal"),
       planner::step("saw").with("needs", "wood >= 2").with("effects", "wood -= 2; planks += 1")}));
  Node ponder = tree::set(
      "mood = abs(sin(mood * 7 + zeal)) * exp(-zeal) + sqrt(zeal) / 3; planks = 0;"
      "heading = normalize(heading * 3 + eyes.position - position)");
  builder.behavior(
      "main",
      utility::choose(
          {option("work", planner::plan("planks >= 3", "work"),
                  {consideration("mood", 0, 1, utility::power(1.7)),
                   consideration("zeal", 0, 1, utility::logit())}),
           option("ponder", tree::sequence({std::move(ponder), tree::wait(0.1)}),
                  {consideration("crowding(position)", 0, 30, utility::bell(0.4, 0.5))}),
           option("greet", tree::wait("distance(position, target.position) / 20"),
                  {consideration("distance(position, target.position)", 9, 0, utility::logistic())})
               .with("targets", "person")
               .with("within", 9)})
          .with("select", "weighted"));
  return builder.build();
}

bool run_crowd(std::uint32_t threads) {
  const Result<Brain> brain = crowd_brain();
  std::fputs(to_string(brain.diagnostics()).c_str(), stderr);
  if (!brain) return false;
  Runtime runtime({.seed = 3, .threads = threads});
  std::vector<Placement> places(1100);
  test::Dice dice(1);
  for (Placement& place : places) {
    place = {runtime.spawn(*brain),
             {static_cast<float>(dice.real(0, 90)), 0, static_cast<float>(dice.real(0, 90))}};
  }
  for (int step = 0; step < 30; ++step) {
    for (Placement& place : places) {
      place.facing = *runtime.get(place.agent, brain->key<Vec3>("heading"));
      place.position = place.position + place.facing * 0.3F;
    }
    runtime.place(places);
    runtime.step(1.0 / 30);
  }
  print_hashes("crowd", threads, runtime);
  return runtime.job_counters().plans != 0 && survives_a_file(runtime);
}

}  // namespace

int main() {
  print_numbers();
  for (std::uint64_t seed = 0; seed < 30; ++seed) run_random_tree(seed);
  return run_crowd(1) && run_crowd(3) ? 0 : 1;
}
