#include "planning/yard.hpp"

namespace wits::test {

Result<Brain> try_brain(const std::string& yaml, const Actions& actions, Files others) {
  others["brain.yaml"] = yaml + "\nwits: 1\n";
  return load_brain("brain.yaml", actions, reader_of(std::move(others)));
}

Brain brain_of(const std::string& yaml, const Actions& actions, Files others) {
  const Result<Brain> brain = try_brain(yaml, actions, std::move(others));
  if (!brain) throw std::runtime_error(to_string(brain.diagnostics()));
  return *brain;
}

Yard::Yard(const std::string& yaml, const Actions& actions, Files others)
    : brain(brain_of(yaml, actions, std::move(others))), agent(runtime.spawn(brain)) {}

Agent Yard::put(const std::string& tag, Vec3 at) {
  BrainBuilder thing;
  thing.name = tag;
  const Agent entity =
      runtime.spawn(*thing.embodied().key("willing", true, Scope::published).build());
  runtime.place(entity, at);
  return entity;
}

void Yard::set_willing(Agent entity, bool willing) {
  runtime.set(entity, runtime.brain(entity)->key<bool>("willing"), willing);
}

void Yard::step(int count) {
  for (; count > 0; --count) {
    runtime.step(0.1);
    faults += to_string(runtime.faults());
    for (const Instruction& order : runtime.instructions()) {
      const std::string name(order.name);
      const bool starts = order.order == Instruction::Order::start;
      log.push_back(starts ? name : "stop " + name);
      if (!starts || endless.contains(name)) continue;
      if (name == "go_to") runtime.place(order.ticket.agent, order.arguments[0].vec3());
      runtime.complete(order.ticket, failing.contains(name) ? Status::failure : Status::success);
    }
  }
}

Status Yard::finish() {
  step();
  for (int i = 0; i < 600 && runtime.status(agent) == Status::running; ++i) step();
  return runtime.status(agent).value();
}

void Yard::run_until(const std::string& instruction) {
  const auto before = std::ranges::count(log, instruction);
  for (int i = 0; i < 600 && std::ranges::count(log, instruction) == before; ++i) step();
  ASSERT_GT(std::ranges::count(log, instruction), before) << instruction;
}

PlanReport Yard::think(std::size_t node) {
  Snapshot before;
  runtime.snapshot(before);
  runtime.step(0.1);
  while (runtime.job_counters().waiting != 0) runtime.step(0.1);
  faults += to_string(runtime.faults());
  PlanReport made = report(node);
  runtime.restore(before);
  return made;
}

std::string woodcutting(const std::string& move, const std::string& more) {
  return R"(
action_sets:
  woodcutter:
    select: {axe: axe, glove: glove, tree: tree}
    move: {)" +
         move + R"(, do: {go_to: destination}}
    actions:
      get_axe: {needs: at(axe), effects: has_axe = true, do: pick}
      get_glove: {needs: at(glove), effects: has_glove = true, do: pick}
      hug: {needs: at(tree), effects: hugged = true}
      chop:
        needs: has_axe && has_glove then at(tree)
        effects: wood += 1
        do: swing
)" + more +
         "\n";
}

Agent put_tools_and_tree(Yard& yard) {
  yard.put("axe", {7, 0, 7});
  yard.put("tree", {0, 0, 19});
  return yard.put("glove", {-7, 0, 7});
}

}  // namespace wits::test
