#include <stdio.h>
#include <wits/wits.h>

static wits_status graze(const wits_call* deer) {
  printf("%d: grazes\n", (int)deer->tick);
  return WITS_SUCCESS;
}

int main(void) {
  wits_instance wits = {0};
  wits_open(&wits);

  // `graze` is a callback. The brain declares `flee`, which thus becomes an instruction.
  wits_actions actions;
  wits_action_desc action;
  wits_create_actions(&wits, &actions);
  wits_default_action_desc(&action, sizeof action);
  action.name = "graze";
  action.form = WITS_FORM_INSTANT;
  action.run = graze;
  wits_add_action(actions, &action, NULL);

  wits_brain brain;
  if (wits_load_brain(&wits, "deer.brain.yaml", actions, &brain) != WITS_OK) {
    fprintf(stderr, "%s\n", wits_message(&wits));
    wits_close(&wits);
    return 1;
  }
  wits_key threat, spotted;
  uint32_t flee;
  wits_find_key(brain, "threat", &threat);
  wits_find_key(brain, "threat_spotted", &spotted);
  wits_action_id(&wits, "flee", &flee);

  wits_runtime runtime;
  wits_agent doe;
  wits_create_runtime(&wits, NULL, &runtime);
  wits_spawn(runtime, brain, &doe, 1);

  wits_result fled = {.status = WITS_SUCCESS};
  for (int t = 0; t < 240; ++t) {
    if (t == 90) {
      wits_set_vec3(runtime, doe, threat, (wits_vec3){12, 0, 5});
      wits_set_bool(runtime, doe, spotted, true);
    }
    if (t == 210) wits_complete(runtime, &fled, 1);

    wits_frame frame;
    wits_step(runtime, 1.0 / 60);
    wits_read_frame(runtime, &frame, sizeof frame);
    for (size_t i = 0; i < frame.instruction_count; ++i) {
      const wits_instruction* told = &frame.instructions[i];
      if (told->order != WITS_ORDER_START || told->action != flee) continue;
      printf("%d: flees from x = %g\n", t, frame.arguments[told->first_argument].as.vec3.x);
      fled.ticket = told->ticket;
    }
  }
  return wits_close(&wits);
}
