// A binding's frame allocates nothing once it is warm. This counts by standing in for glibc's
// malloc.

#include <stdio.h>
#include <wits/wits.h>

enum { herd_size = 50, warm_steps = 200 };

static size_t allocations;
void* __libc_malloc(size_t size);
void* malloc(size_t size) {
  ++allocations;
  return __libc_malloc(size);
}

static const char yaml[] =
    "wits: 1\n"
    "tags: [deer]\n"
    "blackboard: {afraid: false, word: string}\n"
    "actions: {say: {word: string}, flee: }\n"
    "behaviors: {main: {priority: [{if: afraid, do: flee}, {say: word}]}}\n";

static struct deer {
  wits_agent agent;
  bool afraid;
} herd[herd_size];
static wits_result results[2 * herd_size];

int main(void) {
  wits_instance wits = {0};
  wits_brain_desc desc;
  wits_brain brain;
  wits_runtime runtime;
  wits_column fear = {.agents = &herd[0].agent,
                      .values = &herd[0].afraid,
                      .count = herd_size,
                      .agent_stride = sizeof *herd,
                      .value_stride = sizeof *herd,
                      .kind = WITS_KIND_BOOL};
  wits_cell word = {.value = wits_string("a text too long to lie inside a std::string")};
  wits_error failed = wits_open(&wits) | wits_default_brain_desc(&desc, sizeof desc);
  desc.path = "deer.yaml";
  desc.text = (wits_text){yaml, sizeof yaml - 1};
  failed |= wits_create_brain(&wits, &desc, &brain);
  failed |= wits_create_runtime(&wits, NULL, &runtime);
  failed |= wits_find_key(brain, "afraid", &fear.key) | wits_find_key(brain, "word", &word.key);
  for (int i = 0; i < herd_size; ++i) failed |= wits_spawn(runtime, brain, &herd[i].agent, 1);
  word.agent = herd[0].agent;

  size_t cold = 0;
  int stale = 0;
  for (int t = 0; t < 2 * warm_steps; ++t) {
    wits_frame frame;
    wits_cell read = word;
    if (t == warm_steps) cold = allocations;
    for (int i = 0; i < herd_size; ++i) herd[i].afraid = (t + i) % 4 == 0;
    failed |= wits_set_columns(runtime, &fear, 1);
    failed |= wits_set_cells(runtime, &word, 1);
    failed |= wits_place(runtime, &(wits_placement){.agent = word.agent}, 1);
    failed |= wits_step(runtime, 0.1);
    failed |= wits_read_frame(runtime, &frame, sizeof frame);
    failed |= wits_get_columns(runtime, &fear, 1);
    failed |= wits_get_cells(runtime, &read, 1);
    // The tickets of stops are stale.
    for (size_t i = 0; i < frame.instruction_count; ++i) {
      results[i] = (wits_result){frame.instructions[i].ticket, WITS_SUCCESS};
    }
    stale +=
        wits_complete(runtime, results, frame.instruction_count / 2) == WITS_ERROR_STALE_TICKET;
  }
  const size_t warm = allocations - cold;
  printf("%zu allocations cold, %zu warm, %d stale; %s\n", cold, warm, stale, wits_message(&wits));
  return failed != WITS_OK || cold == 0 || warm != 0 || stale <= warm_steps;
}
