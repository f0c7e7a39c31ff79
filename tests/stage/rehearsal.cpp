#include "stage/rehearsal.hpp"

namespace wits::stage {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.diagnostics()));
  return *std::move(result);
}

}  // namespace

Result<Scene> load_files(const Files& files, const SceneOptions& options) {
  return load_scene("scene.yaml", options, [&](const std::string& path) -> Result<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return read_file(WITS_SOURCE_DIR "/" + path);
    const std::string& text = found->second;
    return text.find("wits:") == std::string::npos ? text + "\nwits: 1\n" : text;
  });
}

Files files_of_page(const std::string& name) {
  const std::string page = or_throw(read_file(WITS_SOURCE_DIR "/docs/" + name));
  Files files;
  for (std::size_t at = 0; (at = page.find("```yaml", at)) != std::string::npos;) {
    const std::size_t begin = page.find('\n', at) + 1;
    at = page.find("```", begin);
    files[page.substr(begin + 2, page.find('\n', begin) - begin - 2)] =
        page.substr(begin, at - begin);
  }
  return files;
}

Rehearsal::Rehearsal(const Files& files, const SceneOptions& options, const StageOptions& run)
    : stage(or_throw(Stage::open(or_throw(load_files(files, options)), run))) {}

void Rehearsal::run(double seconds) {
  for (long left = std::lround(seconds * ticks_a_second); left > 0; --left) stage.tick();
}

double Rehearsal::finish(std::string_view action, std::uint64_t times) {
  for (std::uint32_t ticks = 0; ticks < 200 * ticks_a_second; ++ticks) {
    const ActionCounts now = counts(action);
    if (now.succeeded + now.failed + now.halted >= times) return ticks * tick_seconds;
    stage.tick();
  }
  throw std::runtime_error(std::string(action) + " does not end");
}

std::vector<Agent> Rehearsal::all(std::string_view archetype) const {
  const std::uint32_t wanted = stage.scene().find_archetype(Symbol(archetype));
  std::vector<Agent> agents;
  for (const Body& body : stage.state().bodies) {
    if (body.agent && body.archetype == wanted) agents.push_back(body.agent);
  }
  return agents;
}

Vec3 Rehearsal::position(Agent agent) const { return stage.state().motions[agent.index].position; }

std::string Rehearsal::doing(Agent agent) const {
  const std::uint32_t action = shown_action(stage.state().bodies[agent.index]);
  return action == none ? "" : stage.scene().actions[action].name;
}

ActionCounts Rehearsal::counts(std::string_view action) const {
  for (std::size_t i = 0; i < stage.scene().actions.size(); ++i) {
    if (stage.scene().actions[i].name == action) return stage.state().counts[i];
  }
  throw std::runtime_error("no action " + std::string(action));
}

std::optional<double> Rehearsal::metric(std::string_view name) const {
  for (const MetricValue& metric : stage.metrics()) {
    if (metric.name == name) return metric.value;
  }
  throw std::runtime_error("no metric " + std::string(name));
}

std::string once(const std::string& node, const std::string& sections) {
  return sections + "\nloop: false\nbehaviors:\n  main: " + node;
}

}  // namespace wits::stage
