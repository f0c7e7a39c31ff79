#include "wits/save.hpp"

#include "fuzz/history.hpp"
#include "runtime/save/envelope.hpp"

namespace wits::fuzz {
namespace {

/// The input is a save's body, after one byte that says how to load it. Its checksums are made to
/// hold, or nothing would get past them. The bytes of running nodes are trusted, so it is not
/// stepped.
void load_body(std::string_view input) {
  if (input.empty()) return;
  const bool is_agent = (input[0] & 1) != 0;
  const Brain& brain = history_brain((input[0] & 2) != 0);
  const std::string save =
      *seal_save(is_agent ? detail::SaveKind::agent : detail::SaveKind::runtime, input.substr(1));
  Runtime runtime;
  runtime.spawn(brain);
  const std::uint64_t hash = runtime.state_hash();
  const bool loaded = accepted(is_agent ? load_agent(runtime, save, brain)
                                        : load_runtime(runtime, save, std::span(&brain, 1)));
  require(loaded || runtime.state_hash() == hash, "a refused save leaves the runtime as it was");
  if (loaded) require(accepted(save_runtime(runtime)), "what was loaded can be saved");
}

Texts saves() {
  Texts seeds;
  Runtime runtime = history_runtime();
  for (int steps = 0; steps < 3; ++steps) {
    play_history(runtime, 3);
    const std::array whole{*save_runtime(runtime), *save_agent(runtime, {0, 1})};
    for (char how = 0; how < 4; ++how)
      seeds.push_back(how + whole[how & 1].substr(sizeof(detail::Envelope)));
  }
  return seeds;
}

}  // namespace

const Registered save_target({.name = "save", .run = load_body, .seeds = saves});

}  // namespace wits::fuzz
