#include "runtime/why/running.hpp"
#include "runtime/why/story.hpp"
#include "runtime/why/watcher.hpp"

namespace wits {

using detail::Watcher;

Error watch(Runtime& runtime, Agent agent, bool on) {
  detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return Error::in_step;
  Watcher* watcher = detail::find_observer<Watcher>(engine);
  if (on && runtime.alive(agent)) {
    if (watcher == nullptr)
      watcher =
          static_cast<Watcher*>(engine.observers.emplace_back(std::make_shared<Watcher>()).get());
    watcher->add(engine, agent);
  } else if (watcher != nullptr) {
    watcher->remove(agent);
    if (watcher->empty()) detail::remove_observer<Watcher>(engine);
  }
  return runtime.alive(agent) ? Error::none : Error::stale_agent;
}

Result<Explanation> why(const Runtime& runtime, Agent agent) {
  Diagnostics problems;
  if (!detail::check_askable(detail::insides(runtime), agent, problems)) return problems;
  const detail::Evidence evidence(detail::insides(runtime), agent);
  detail::Story story(evidence);
  story.tell_why();
  return std::move(story.explanation);
}

Result<Explanation> why_not(const Runtime& runtime, Agent agent, std::string_view name) {
  Diagnostics problems;
  if (!detail::check_askable(detail::insides(runtime), agent, problems)) return problems;
  const detail::Evidence evidence(detail::insides(runtime), agent);
  detail::Story story(evidence);
  if (!story.tell_why_not(name, problems)) return problems;
  return std::move(story.explanation);
}

std::optional<Mind> mind_of(const Runtime& runtime, Agent agent) {
  if (detail::insides(runtime).busy || !runtime.alive(agent)) return std::nullopt;
  return detail::mind_from(detail::Evidence(detail::insides(runtime), agent));
}

Error running_leaves(const Runtime& runtime, Agent agent, std::vector<std::uint32_t>& leaves) {
  leaves.clear();
  const detail::Engine& engine = detail::insides(runtime);
  if (engine.busy) return Error::in_step;
  const detail::Block* const block = engine.world.block_of(agent);
  if (block == nullptr) return Error::stale_agent;
  const std::vector<NodeInfo>& nodes = block->program->nodes;
  std::vector<std::uint32_t> room;
  const auto visit = [&](std::uint32_t node, const std::byte* /*state*/) {
    std::uint32_t outer = node;
    while (!leaves.empty() && outer != NodeInfo::no_parent && outer > leaves.back())
      outer = nodes[outer].parent;
    if (!leaves.empty() && outer == leaves.back()) leaves.pop_back();
    leaves.push_back(node);
  };
  detail::each_running_node(*block->program, block->record(agent.index % detail::block_size), room,
                            visit);
  return Error::none;
}

}  // namespace wits
