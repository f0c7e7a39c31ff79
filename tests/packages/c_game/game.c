/* Lets a deer flee. The solver's worker also checks the rules of any brain file that is given. */

#include <stdio.h>
#include <stdlib.h>
#include <wits/wits.h>

static wits_instance wits;

static void must(wits_error error) {
  if (error == WITS_OK) return;
  fprintf(stderr, "%s\n", wits_message(&wits));
  exit(1);
}

static wits_brain deer_brain(wits_actions actions) {
  const wits_parameter from = {.name = "from"};
  wits_action_desc flee;
  must(wits_default_action_desc(&flee, sizeof flee));
  flee.name = "flee";
  flee.parameters = &from;
  flee.parameter_count = 1;
  must(wits_add_action(actions, &flee, NULL));

  const wits_argument threat = {"from", "vec3(12, 0, 5)"};
  const wits_node body = {.target = "flee", .arguments = &threat, .argument_count = 1};
  const wits_behavior behavior = {.name = "main", .body = &body};
  wits_brain_desc deer;
  must(wits_default_brain_desc(&deer, sizeof deer));
  deer.actions = actions;
  deer.behaviors = &behavior;
  deer.behavior_count = 1;
  wits_brain brain;
  must(wits_create_brain(&wits, &deer, &brain));
  return brain;
}

int main(int count, char** words) {
  wits_actions actions;
  wits_runtime_desc options;
  wits_runtime runtime;
  wits_agent doe;
  wits_frame frame;
  must(wits_open(&wits));
  must(wits_create_actions(&wits, &actions));
  must(wits_default_runtime_desc(&options, sizeof options));
  must(wits_create_runtime(&wits, &options, &runtime));
  must(wits_spawn(runtime, deer_brain(actions), &doe, 1));
  must(wits_step(runtime, 1.0 / 60));
  must(wits_read_frame(runtime, &frame, sizeof frame));
  if (frame.instruction_count == 1) printf("flees from x = %g\n", frame.arguments[0].as.vec3.x);

  if (count == 2) {
    wits_brain brain;
    must(wits_load_brain(&wits, words[1], actions, &brain));
    must(wits_check_rules(brain));
  }
  return wits_close(&wits);
}
