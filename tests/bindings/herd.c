// The twin of herd.cpp in C: see README.md.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <wits/wits.h>

#define NEVER UINT32_MAX

static wits_instance wits;

typedef struct herd {
  wits_runtime runtime;
  uint32_t size;
  uint32_t play;
  wits_column columns[3];
  bool* dead;
  bool* spotted;
  float* heard;
  uint32_t* due;
  wits_ticket* tickets;
  wits_result* results;
} herd;

static void check(wits_error error) {
  if (error == WITS_OK) return;
  fprintf(stderr, "%s\n", wits_message(&wits));
  exit(1);
}

static uint32_t mix(uint32_t h) {
  h = (h ^ h >> 16) * 0x85EBCA6Bu;
  h = (h ^ h >> 13) * 0xC2B2AE35u;
  return h ^ h >> 16;
}

static wits_column column_of(wits_brain brain, const char* key, wits_kind kind,
                             const wits_agent* agents, void* values, size_t count) {
  wits_column column = {.agents = agents, .values = values, .count = count, .kind = kind};
  check(wits_find_key(brain, key, &column.key));
  return column;
}

static herd make_herd(uint32_t size) {
  herd made = {.size = size};
  wits_brain brain;
  wits_runtime_desc desc;
  wits_agent* const deer = calloc(size, sizeof *deer);
  made.dead = calloc(size, sizeof *made.dead);
  made.spotted = calloc(size, sizeof *made.spotted);
  made.heard = calloc(size, sizeof *made.heard);
  made.due = calloc(size, sizeof *made.due);
  made.tickets = calloc(size, sizeof *made.tickets);
  made.results = calloc(size, sizeof *made.results);
  for (uint32_t i = 0; i < size; ++i) made.due[i] = NEVER;

  check(wits_load_brain(&wits, WITS_DEER_BRAIN, (wits_actions){0}, &brain));
  check(wits_action_id(&wits, "play", &made.play));
  check(wits_default_runtime_desc(&desc, sizeof desc));
  desc.seed = 7;
  check(wits_create_runtime(&wits, &desc, &made.runtime));
  check(wits_spawn(made.runtime, brain, deer, size));
  made.columns[0] = column_of(brain, "dead", WITS_KIND_BOOL, deer, made.dead, size);
  made.columns[1] = column_of(brain, "spotted", WITS_KIND_BOOL, deer, made.spotted, size);
  made.columns[2] = column_of(brain, "heard", WITS_KIND_FLOAT, deer, made.heard, size);
  return made;
}

static void sense(herd deer, uint32_t t) {
  for (uint32_t i = 0; i < deer.size; ++i) {
    const uint32_t h = mix(i * 0x85EBCA6Bu + ((t + i) >> 5) * 0x9E3779B9u);
    deer.dead[i] = (h & 255) == 0;
    deer.spotted[i] = (h >> 8 & 31) == 0;
    deer.heard[i] = (float)(h >> 16 & 255) / 256;
  }
  check(wits_set_columns(deer.runtime, deer.columns, 3));
}

static void complete(herd deer, uint32_t t) {
  size_t count = 0;
  for (uint32_t i = 0; i < deer.size; ++i) {
    if (deer.due[i] == t) deer.results[count++] = (wits_result){deer.tickets[i], WITS_SUCCESS};
  }
  check(wits_complete(deer.runtime, deer.results, count));
}

static void obey(herd deer, uint32_t t) {
  wits_frame frame;
  check(wits_read_frame(deer.runtime, &frame, sizeof frame));
  for (size_t n = 0; n < frame.instruction_count; ++n) {
    const wits_instruction* const instruction = &frame.instructions[n];
    const uint32_t i = instruction->ticket.agent.index;
    if (instruction->order == WITS_ORDER_STOP) {
      deer.due[i] = NEVER;
      continue;
    }
    const wits_value* const arguments = frame.arguments + instruction->first_argument;
    uint32_t steps = (uint32_t)arguments[0].as.number;
    if (instruction->action != deer.play) steps /= (uint32_t)arguments[1].as.number;
    deer.tickets[i] = instruction->ticket;
    deer.due[i] = t + steps;
  }
}

int main(int argc, char** argv) {
  const int agents = argc == 3 ? atoi(argv[1]) : 0;
  const int steps = argc == 3 ? atoi(argv[2]) : 0;
  if (agents <= 0 || steps <= 0) {
    fputs("usage: wits-herd-c AGENTS STEPS\n", stderr);
    return 2;
  }
  check(wits_open(&wits));
  const herd deer = make_herd((uint32_t)agents);
  const clock_t begin = clock();
  for (uint32_t t = 0; t < (uint32_t)steps; ++t) {
    sense(deer, t);
    complete(deer, t);
    check(wits_step(deer.runtime, 1.0 / 60));
    obey(deer, t);
  }
  const double seconds = (double)(clock() - begin) / CLOCKS_PER_SEC;
  uint64_t hash;
  check(wits_state_hash(deer.runtime, &hash));
  printf("%016" PRIx64 " %.2f\n", hash, seconds * 1e9 / agents / steps);
  return wits_close(&wits);
}
