#include "deer/herd.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <ctime>
#include <vector>

namespace deer {
namespace {

struct Size {
  std::uint32_t deer;
  std::uint32_t timed_steps;
  std::uint64_t checksum;
};

constexpr std::uint32_t untimed_steps = 100;
constexpr std::array<Size, 3> sizes = {{{100, 5000, 0x1ae5967be8b329da},
                                        {10'000, 200, 0x5edbc8f731732821},
                                        {1'000'000, 100, 0x8cb93868f2862513}}};

std::vector<std::vector<Stimulus>> list_stimuli(const Size& size) {
  using Sort = Stimulus::Sort;
  std::vector<std::vector<Stimulus>> steps(untimed_steps + size.timed_steps);
  for (std::uint32_t step = 0; step < steps.size(); ++step) {
    for (std::uint32_t deer = 0; deer < size.deer; ++deer) {
      const std::uint32_t draw = mix(mix(deer + 1) + step * 0x9E3779B9) % 10'000;
      if (draw >= 50) continue;
      steps[step].push_back({deer, draw < 2    ? Sort::death
                                   : draw < 12 ? Sort::sight
                                   : draw < 20 ? Sort::loud_noise
                                               : Sort::soft_noise});
    }
  }
  return steps;
}

std::uint64_t checksum_of(const Herd& herd, std::uint32_t count) {
  std::uint64_t sum = 0xCBF29CE484222325;
  for (std::uint32_t deer = 0; deer < count; ++deer) {
    const Body& body = herd.body(deer);
    for (const std::uint32_t value : {body.rng, static_cast<std::uint32_t>(body.x),
                                      static_cast<std::uint32_t>(body.y), body.trace, body.halts}) {
      sum = (sum ^ value) * 0x100000001B3;
    }
  }
  return sum;
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

void measure(benchmark::State& state,
             const std::function<std::unique_ptr<Herd>(std::uint32_t)>& make, bool threaded) {
  const Size& size = *std::ranges::find(sizes, state.range(0), &Size::deer);
  const std::vector<std::vector<Stimulus>> stimuli = list_stimuli(size);
  double creating = 0;
  double processor = 0;
  double wall = 0;
  std::uint64_t checksum = 0;
  for ([[maybe_unused]] const auto run : state) {
    state.PauseTiming();
    const double empty = heap_bytes();
    creating -= seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    std::unique_ptr<Herd> herd = make(size.deer);
    creating += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    for (std::uint32_t step = 0; step < untimed_steps; ++step) herd->step(stimuli[step]);

    state.ResumeTiming();
    processor -= seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    wall -= seconds_on(CLOCK_MONOTONIC);
    for (std::size_t step = untimed_steps; step < stimuli.size(); ++step) herd->step(stimuli[step]);
    wall += seconds_on(CLOCK_MONOTONIC);
    processor += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    state.PauseTiming();

    state.counters["bytes_per_agent"] = (heap_bytes() - empty) / size.deer;
    checksum = checksum_of(*herd, size.deer);
    herd.reset();
    state.ResumeTiming();
  }
  const double created = static_cast<double>(state.iterations()) * size.deer;
  const double seconds = threaded ? wall : processor;
  state.counters["items_per_second"] = created * size.timed_steps / seconds;
  state.counters["ns_per_agent_tick"] = seconds * 1e9 / (created * size.timed_steps);
  state.counters["step_ms"] =
      wall * 1e3 / (static_cast<double>(state.iterations()) * size.timed_steps);
  state.counters["create_ns"] = creating * 1e9 / created;
  std::array<char, 17> label{};
  std::snprintf(label.data(), label.size(), "%016" PRIx64, checksum);
  state.SetLabel(label.data());
  if (checksum != size.checksum) state.SkipWithError("the checksum is wrong");
}

}  // namespace deer
