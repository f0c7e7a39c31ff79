// A library without its optional parts runs a brain made in code, and says what it lacks.

#include <stdio.h>
#include <wits/wits.h>

static wits_instance wits;
static int failures;

#define CHECK(holds) check(holds, __LINE__)
static void check(bool holds, int line) {
  if (holds) return;
  printf("line %d: %s\n", line, wits_message(&wits));
  ++failures;
}

static wits_error build_deer(wits_actions actions, wits_brain* brain) {
  const wits_key_declaration fear = {.name = "fear", .initial = wits_float(0.75f)};
  const wits_node flee = {.target = "flee"};
  const wits_node branches[] = {
      {.kind = "guard",
       .arguments = &(wits_argument){"if", "fear > 0.5"},
       .argument_count = 1,
       .children = &flee,
       .child_count = 1},
      {.kind = "wait", .arguments = &(wits_argument){NULL, "2s"}, .argument_count = 1}};
  const wits_node root = {.kind = "priority", .children = branches, .child_count = 2};

  wits_brain_desc desc;
  wits_default_brain_desc(&desc, sizeof desc);
  desc.actions = actions;
  desc.keys = &fear;
  desc.key_count = 1;
  desc.behaviors = &(wits_behavior){.name = "main", .body = &root};
  desc.behavior_count = 1;
  return wits_create_brain(&wits, &desc, brain);
}

int main(void) {
  wits_actions actions;
  wits_action_desc flee;
  wits_brain brain;
  wits_runtime runtime;
  wits_agent deer;
  wits_frame frame;
  wits_text text;
  CHECK(wits_parts() == 0);
  CHECK(wits_open(&wits) == WITS_OK);
  CHECK(wits_create_actions(&wits, &actions) == WITS_OK);
  CHECK(wits_default_action_desc(&flee, sizeof flee) == WITS_OK);
  flee.name = "flee";
  CHECK(wits_add_action(actions, &flee, NULL) == WITS_OK);
  CHECK(build_deer(actions, &brain) == WITS_OK);
  CHECK(wits_create_runtime(&wits, NULL, &runtime) == WITS_OK);
  CHECK(wits_spawn(runtime, brain, &deer, 1) == WITS_OK);
  CHECK(wits_step(runtime, 0.1) == WITS_OK);
  CHECK(wits_read_frame(runtime, &frame, sizeof frame) == WITS_OK && frame.instruction_count == 1);
  CHECK(wits_why(runtime, deer, NULL, WITS_FORMAT_TEXT, &text) == WITS_OK &&
        strstr(text.data, "flee"));

  CHECK(wits_load_brain(&wits, "deer.brain.yaml", actions, &brain) == WITS_ERROR_NOT_BUILT);
  CHECK(strstr(wits_message(&wits), "not in this build; build Wits with WITS_FORMATS=ON"));
  CHECK(wits_start_recorder(runtime, NULL) == WITS_ERROR_NOT_BUILT);
  CHECK(wits_why(runtime, deer, NULL, WITS_FORMAT_JSON, &text) == WITS_ERROR_NOT_BUILT);
  CHECK(wits_attach_studio(runtime, NULL, &text) == WITS_ERROR_NOT_BUILT);
  CHECK(strstr(wits_message(&wits), "WITS_TOOLS=ON"));
  CHECK(wits_close(&wits) == WITS_OK);
  return failures;
}
