// The guard's brain in a game of its own: a field with a thicket that blocks sight, two guards,
// and an intruder who is heard, is seen, and hides. Run it in the folder of guard.brain.yaml.

#include <algorithm>
#include <array>
#include <iostream>
#include <optional>
#include <wits/load.hpp>
#include <wits/runtime.hpp>

namespace {

using wits::Vec3;

constexpr int frames_a_second = 60;
constexpr float dt = 1.0F / frames_a_second;
constexpr Vec3 thicket{10, 0, 9};
constexpr float thicket_radius = 3;

bool is_in_sight(Vec3 from, Vec3 to) {
  const Vec3 way = normalize(to - from);
  const float along = std::clamp(dot(thicket - from, way), 0.0F, distance(from, to));
  return distance(from + way * along, thicket) > thicket_radius;
}

struct Body {
  wits::Agent agent;
  Vec3 position;
  Vec3 facing;

  /// True once it is there.
  bool walk(Vec3 to, float speed) {
    if (distance(position, to) < 0.5F) return true;
    facing = normalize(to - position);
    position = position + facing * (speed * dt);
    return false;
  }
};

/// An instruction that the game is carrying out.
struct Task {
  wits::Ticket ticket;
  std::string action;
  Vec3 point;  ///< Every action of this brain but `chase` takes one.
  int frames = 0;
};

struct Guard {
  std::string name;
  Body body;
  std::optional<Task> task{};
  std::string announced{};
};

class Game {
 public:
  Game(const wits::Brain& guard, const wits::Brain& intruder) {
    intruder_ = {runtime_.spawn(intruder), {13, 0, -1}, {}};
    add_guard(guard, "Ann", std::array<Vec3, 2>{{{0, 0, 0}, {-10, 0, 0}}});
    add_guard(guard, "Bob", std::array<Vec3, 2>{{{-15, 0, 15}, {-15, 0, 5}}});
  }

  /// False after a fault.
  bool frame() {
    move_intruder();
    for (Guard& guard : guards_) carry_on(guard);
    runtime_.step(dt);
    for (const wits::Instruction& instruction : runtime_.instructions()) obey(instruction);
    std::cerr << to_string(runtime_.faults());
    return runtime_.faults().ok();
  }

 private:
  void add_guard(const wits::Brain& brain, const std::string& name, std::span<const Vec3> route) {
    const wits::Agent agent = runtime_.spawn(brain);
    runtime_.set(agent, brain.key<std::span<const Vec3>>("route"), route);
    guards_.push_back({name, {agent, route[0], {-1, 0, 0}}});
  }

  /// The player's part: step on a twig, and run for the thicket once a guard gives chase.
  void move_intruder() {
    if (runtime_.tick() == frames_a_second) {
      runtime_.make_noise({intruder_.position, 1, wits::Symbol("intruder"), intruder_.agent});
    }
    if (chased_) intruder_.walk(thicket, 5);
    runtime_.place(intruder_.agent, intruder_.position, intruder_.facing);
  }

  void carry_on(Guard& guard) {
    if (guard.task && advance(guard.body, *guard.task)) {
      runtime_.complete(guard.task->ticket, wits::Status::success);
      guard.task.reset();
    }
    runtime_.place(guard.body.agent, guard.body.position, guard.body.facing);
  }

  /// True when the task is done.
  bool advance(Body& body, Task& task) const {
    ++task.frames;
    if (task.action == "chase") return body.walk(intruder_.position, 3);
    if (task.action == "rush") return body.walk(task.point, 3);
    if (task.action != "look") return body.walk(task.point, 1.5F);
    body.facing = normalize(task.point - body.position);
    return task.frames >= frames_a_second / 2;
  }

  void obey(const wits::Instruction& instruction) {
    Guard& guard = *std::ranges::find(guards_, instruction.ticket.agent,
                                      [](const Guard& one) { return one.body.agent; });
    guard.task.reset();
    if (instruction.order == wits::Instruction::Order::stop) return;
    Task task{instruction.ticket, std::string(instruction.name), instruction.arguments[0].vec3()};
    if (task.action == "search") task.point = task.point + guard.body.facing * -4;
    chased_ = chased_ || task.action == "chase";
    announce(guard, task.action);
    guard.task = std::move(task);
  }

  void announce(Guard& guard, const std::string& action) const {
    if (action == "look" || action == guard.announced) return;
    guard.announced = action;
    std::cout << runtime_.tick() / frames_a_second << " s: " << guard.name << ' ' << action << '\n';
  }

  wits::Runtime runtime_{{.line_of_sight = is_in_sight}};
  std::vector<Guard> guards_;
  Body intruder_;
  bool chased_ = false;
};

}  // namespace

int main() {
  // The file declares its actions and none is registered, so each becomes an instruction.
  const wits::Result<wits::Brain> guard = wits::load_brain("guard.brain.yaml");

  // Senses find only agents, so the player needs a brain: a tag, and no behaviour.
  wits::BrainBuilder player;
  player.tags.emplace_back("intruder");
  const wits::Result<wits::Brain> intruder = player.build();

  std::cerr << to_string(guard.diagnostics()) << to_string(intruder.diagnostics());
  if (!guard || !intruder) return 1;
  Game game(*guard, *intruder);
  for (int frame = 0; frame < 40 * frames_a_second; ++frame) {
    if (!game.frame()) return 1;
  }
}
