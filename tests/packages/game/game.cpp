#include <cstdio>
#include <wits/builder.hpp>
#include <wits/runtime.hpp>
#include <wits/tree.hpp>

int main() {
  wits::Actions actions;
  actions.add("flee", [](wits::Vec3 from) { std::printf("flees from x = %g\n", from.x); });
  wits::BrainBuilder deer(actions);
  deer.key("threat", wits::Vec3{});
  deer.behavior("main", wits::tree::guard("threat.x > 0", wits::action("flee", {"threat"})));
  const auto brain = deer.build();
  if (!brain) return 1;

  wits::Runtime runtime;
  const wits::Agent doe = runtime.spawn(*brain);
  runtime.step(1.0 / 60);
  runtime.set(doe, brain->key<wits::Vec3>("threat"), {12, 0, 5});
  runtime.step(1.0 / 60);
}
