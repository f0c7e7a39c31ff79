#include "runtime/why/twin.hpp"

#include "core/text.hpp"
#include "runtime/compiler.hpp"
#include "runtime/why/observer.hpp"

namespace wits::detail {
namespace {

std::string_view root_name_of(const BrainBuilder& source) {
  if (!source.root.text.empty()) return source.root.text;
  return source.behaviors.size() == 1 ? std::string_view(source.behaviors[0].name.text) : "main";
}

}  // namespace

const Program& twin_of(Population& population) {
  if (!population.traced) population.traced = compile_traced_twin(population.program());
  return *population.traced;
}

void note_event(Frame& frame, std::uint32_t node, TraceEvent::What what, Status status) {
  Worker& worker = worker_of(frame);
  const TraceEvent event{frame.agent(), node, what, status};
  if (is_traced_by_host(worker)) worker.trace.push_back(event);
  for (const auto& observer : worker.engine->observers) observer->on_node(worker, event);
}

std::string_view TwinNode::argument(std::string_view name) const {
  for (const auto& [known, text] : arguments) {
    if (known == name) return text;
  }
  return {};
}

void TwinIndex::begin(const Program& twin, const Node& node) {
  const auto id = static_cast<std::uint32_t>(twin.nodes.size() - 1);
  // A pass that was added between two faculties belongs to the earlier.
  std::uint32_t owner = twin.nodes[id].parent;
  for (std::uint32_t earlier = id; owner == NodeInfo::no_parent && earlier-- > 0;) {
    if (twin.nodes[earlier].parent == NodeInfo::no_parent) owner = earlier;
  }
  end(twin, owner);
  nodes.resize(id);
  TwinNode& added = nodes.emplace_back();
  added.is_part = node.kind->compile == nullptr;
  std::size_t next = 0;
  for (const auto& [name, value] : node.arguments) {
    const bool in_order = name.text.empty() && next < node.kind->parameters.size();
    added.arguments.emplace_back(in_order ? node.kind->parameters[next++].name : name.text,
                                 one_line(value.text));
  }
}

void TwinIndex::end(const Program& twin, std::uint32_t node) {
  pass_nodes.resize(twin.passes.size(), node);
}

void TwinIndex::finish(const Program& twin) {
  end(twin, NodeInfo::no_parent);
  nodes.resize(twin.nodes.size());
  root_name = root_name_of(*twin.source);
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    const std::uint32_t parent = twin.nodes[node].parent;
    if (parent != NodeInfo::no_parent) {
      nodes[parent].children.push_back(node);
    } else if (twin.root.behavior != nullptr) {
      root = node;  // It is compiled after the faculties.
    }
  }
}

std::string one_line(std::string_view text, std::size_t most) {
  std::string line;
  for (const char letter : trim(text)) {
    const bool continues_letter = (static_cast<unsigned char>(letter) & 0xC0) == 0x80;
    if (line.size() >= most && !continues_letter) return line + "...";
    if (static_cast<unsigned char>(letter) > ' ') {
      line += letter;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

std::string name_of(const Program& program, std::uint32_t node) {
  const NodeInfo& info = program.nodes[node];
  if (info.kind == "action" && info.name.empty()) return one_line(info.target);
  const std::string& name = info.name.empty() ? info.target : info.name;
  const bool uses = info.kind == "use" || info.kind == "subtree";
  const bool senses = info.kind == "vision" || info.kind == "hearing";
  const std::string kind = uses ? "behaviour" : senses ? "sense" : info.kind;
  return name.empty() ? kind : join(kind, " ", quote(name));
}

std::string title_of(const Program& twin, std::uint32_t node) {
  const NodeInfo& info = twin.nodes[node];
  const TwinNode& own = twin.index->nodes[node];
  if (!info.name.empty() || !info.target.empty()) return name_of(twin, node);
  if (info.kind == "option") {
    const std::string& runs = twin.nodes[own.children.back()].target;
    return join("option ", runs.empty() ? title_of(twin, own.children.back()) : quote(runs));
  }
  if (info.kind == "transition") return join("transition to ", quote(own.argument("to")));
  constexpr std::size_t room = 60;
  const std::string lead = info.kind == "guard"      ? "if"
                           : info.kind == "plan"     ? "plan for"
                           : info.kind == "weighted" ? "branch of weight"
                           : info.kind == "ranked"   ? "branch of rank"
                                                     : info.kind;
  for (const char* const telling : {"if", "condition", "goal", "script", "duration", "input",
                                    "event", "value", "times", "rank", "weight", "motion"}) {
    const std::string_view text = own.argument(telling);
    if (!text.empty()) return join(lead, " ", one_line(text, room));
  }
  return info.kind;
}

std::string home_of(const Program& program, std::uint32_t node) {
  while (program.nodes[node].parent != NodeInfo::no_parent) {
    node = program.nodes[node].parent;
    const NodeInfo& outer = program.nodes[node];
    if (outer.kind == "use" || outer.kind == "subtree") return outer.target;
  }
  const auto is_top = [](const NodeInfo& info) { return info.parent == NodeInfo::no_parent; };
  const bool is_root = program.root.behavior != nullptr &&
                       std::ranges::none_of(std::span(program.nodes).subspan(node + 1), is_top);
  return is_root ? std::string(root_name_of(*program.source)) : name_of(program, node);
}

}  // namespace wits::detail
