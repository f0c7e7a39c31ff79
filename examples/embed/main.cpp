#include <iostream>
#include <wits/wits.hpp>

int main() {
  wits::Actions actions;
  actions.add("graze", [](wits::Context& deer) { std::cout << deer.tick() << ": grazes\n"; });
  actions.add("flee", [](wits::Context& deer, wits::Vec3 from) {
    if (!deer.starting()) return wits::Status::success;
    std::cout << deer.tick() << ": flees from x = " << from.x << '\n';
    return deer.sleep_seconds(2);
  });

  const auto brain = wits::load_brain("deer.brain.yaml", actions);
  if (!brain) {
    std::cerr << to_string(brain.diagnostics());
    return 1;
  }

  wits::Runtime runtime({.seed = 7});
  const wits::Agent doe = runtime.spawn(*brain);
  for (int frame = 0; frame < 240; ++frame) {
    if (frame == 90) {
      runtime.set(doe, brain->key<wits::Vec3>("threat"), {12, 0, 5});
      runtime.set(doe, brain->key<bool>("threat_spotted"), true);
    }
    runtime.step(1.0 / 60);
  }
}
