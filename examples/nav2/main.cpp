// Runs a BehaviorTree.CPP file with controls of the host's own: nav2 examples/nav2/delivery.xml

#include <cstdio>

#include "controls.hpp"
#include "wits/load.hpp"
#include "wits/runtime.hpp"

namespace {

using wits::Context;
using wits::Status;

/// A robot in a corridor, with a cable on the floor that it must back away from.
struct Robot {
  void say(const Context& agent, const char* what) const {
    std::printf("%4.1f s  %.1f m  %s\n", agent.time(), position, what);
  }

  Status drive(const Context& agent, double to, double speed) {
    if (snagged && position >= cable) {
      say(agent, "stuck");
      return Status::failure;
    }
    position = std::min(position + speed * agent.dt(), to);
    return position == to ? Status::success : Status::running;
  }

  double position = 0;
  double cable = 1.45;
  bool snagged = true;
};

wits::Actions actions_of(Robot& robot) {
  wits::Actions actions;
  nav2::add_controls(actions);
  actions
      .add("PlanPath",
           [&robot](Context& agent, double goal, wits::Key<double> path) {
             robot.say(agent, "plans a path");
             agent.set(path, goal);
           })
      .parameters({"goal", "path"});
  actions
      .add("FollowPath", [&robot](Context& agent, double path,
                                  double speed) { return robot.drive(agent, path, speed); })
      .parameters({"path", {"speed", "0.5"}});
  actions.add("ClearMap", [&robot](Context& agent) { robot.say(agent, "clears its map"); });
  actions
      .add("Spin",
           [&robot](Context& agent) {
             if (!agent.starting()) return Status::success;
             robot.say(agent, "spins");
             return agent.sleep_seconds(2);
           })
      .on_halt([&robot](Context& agent) { robot.say(agent, "stops spinning"); });
  actions
      .add("BackUp",
           [&robot](Context& agent, double distance) {
             robot.position -= distance;
             robot.snagged = false;
             robot.say(agent, "backs up");
           })
      .parameters({"distance"});
  return actions;
}

}  // namespace

int main(int count, char** arguments) {
  Robot robot;
  const char* const path = count > 1 ? arguments[1] : "examples/nav2/delivery.xml";
  const wits::Result<wits::Brain> tree = wits::load_brain(path, actions_of(robot));
  if (!tree) {
    std::fputs(to_string(tree.diagnostics()).c_str(), stderr);
    return 2;
  }
  wits::Runtime runtime;
  const wits::Agent agent = runtime.spawn(*tree);
  runtime.set(agent, tree->key<double>("goal"), 3.0);
  do {
    runtime.step(0.1);
  } while (runtime.status(agent) == Status::running && runtime.time() < 60);
  const bool arrived = runtime.status(agent) == Status::success;
  std::puts(arrived ? "Arrived." : "Gave up.");
  return arrived ? 0 : 1;
}
