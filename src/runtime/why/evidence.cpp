#include "runtime/why/evidence.hpp"

#include "core/text.hpp"
#include "runtime/why/probe.hpp"
#include "runtime/why/running.hpp"
#include "runtime/why/watcher.hpp"

namespace wits::detail {
namespace {

constexpr std::uint32_t nobody = NodeInfo::no_parent;

/// Takes down what nodes tell when they are asked.
class Interviewer final : public Witness {
 public:
  explicit Interviewer(std::uint64_t tick) : tick_(tick) {}

  Reason& open(const Worker& /*worker*/, std::uint32_t of_node, std::string_view topic,
               const void* /*source*/) override {
    return told.emplace_back(Reason{std::string(topic), of_node, tick_});
  }
  [[nodiscard]] const KeyChange* last_change(std::uint32_t /*key*/) const override {
    return nullptr;
  }

  std::list<Reason> told;

 private:
  std::uint64_t tick_;
};

/// The indices of each brain's agents.
std::string agents_hint(const World& world) {
  std::string hint;
  for (const Population& population : world.populations) {
    if (population.count == 0 || population.program().name().empty()) continue;
    std::uint32_t least = ~0U;
    std::uint32_t most = 0;
    for (const std::uint32_t number : population.blocks) {
      each_bit(world.blocks[number].alive, [&](std::uint32_t slot) {
        least = std::min(least, number * block_size + slot);
        most = std::max(most, number * block_size + slot);
      });
    }
    hint += join(hint.empty() ? "the agents then are " : "; ", population.program().name(), ": ",
                 least, least == most ? "" : join(" to ", most));
  }
  return hint;
}

Diary diary_so_far(Engine& engine, Agent agent) {
  Watcher* const watcher = find_observer<Watcher>(engine);
  if (const Diary* const kept = watcher != nullptr ? watcher->diary_of(engine, agent) : nullptr)
    return *kept;
  Worker worker(std::pmr::new_delete_resource());
  return begin_diary(engine, worker, agent);
}

void interview(Worker& worker, Interviewer& interviewer, const TwinNode& node,
               const std::byte* state) {
  for (const Expression* const probe : node.probes) {
    const Aside aside(worker);
    probe->value(worker);
    // It may be guarded by something that is false now.
    aside.faulted() ? interviewer.told.pop_back() : void(interviewer.told.back().text += " now");
  }
  if (node.behavior != nullptr) node.behavior->explain(worker, state);
  worker.scratch.reset();
}

}  // namespace

Evidence::Evidence(Engine& engine, Agent agent)
    : diary(diary_so_far(engine, agent)),
      tick(static_cast<std::uint64_t>(engine.world.tick)),
      now(diary.nodes.size()) {
  Worker worker(std::pmr::new_delete_resource());
  visit_agent(engine, worker, agent);
  if (const int stored = worker.header().status; stored != 0)
    status = static_cast<Status>(stored - 1);
  find_running(*worker.program, worker.record, running);
  std::vector<const std::byte*> states(now.size());
  std::vector<std::uint32_t> room;
  each_running_node(*worker.program, worker.record, room,
                    [&](std::uint32_t id, const std::byte* state) { states[id] = state; });

  Interviewer interviewer(tick);
  worker.witness = &interviewer;
  for (interviewer.node = 0; interviewer.node < now.size(); ++interviewer.node)
    interview(worker, interviewer, node(interviewer.node), states[interviewer.node]);
  for (Reason& reason : interviewer.told) {
    // A state or an option runs even while nothing inside it does.
    if (reason.topic == "running") running[reason.about] = true;
    now[reason.node].push_back(std::move(reason));
  }
  for (std::uint32_t key = 0; key < twin().keys.size(); ++key) {
    if (!twin().keys[key].internal) keys.push_back(key_term(worker, key));
  }
}

std::uint32_t Evidence::body(std::uint32_t id) const {
  while (node(id).is_part) {
    if (node(id).children.empty() || kind(id) == "state" || kind(id) == "expert") return nobody;
    id = node(id).children.back();
  }
  return id;
}

const Reason* Evidence::told_now(std::uint32_t id, std::string_view topic) const {
  const auto found = std::ranges::find(now[id], topic, &Reason::topic);
  return found == now[id].end() ? nullptr : &*found;
}

std::optional<std::uint64_t> Evidence::since(std::uint32_t id) const {
  if (kind(id) == "state") {
    const std::uint32_t machine = twin().nodes[id].parent;
    const Reason* const transition = log(machine).find("transition");
    return transition != nullptr ? transition->tick : since(machine);
  }
  if (!node(id).is_part) return log(id).began ? std::optional(log(id).began->tick) : std::nullopt;
  for (const std::uint32_t child : node(id).children) {
    if (running[child]) return since(child);
  }
  return std::nullopt;
}

bool Evidence::ended_within(std::uint32_t child, std::uint32_t ancestor) const {
  const NodeLog& inner = log(child);
  if (inner.is == NodeState::Is::unseen || inner.is == NodeState::Is::running) return false;
  return !log(ancestor).began || *log(ancestor).began < inner.ended;
}

Reason with_changes(const Evidence& evidence, Reason reason) {
  each_term(reason, [&](TermValue& term) {
    if (term.key != TermValue::no_key) term.change = evidence.diary.changes[term.key];
  });
  return reason;
}

Mind mind_from(const Evidence& evidence) {
  Mind mind{{}, with_changes(evidence, {.terms = evidence.keys}).terms};
  for (std::uint32_t id = 0; id < evidence.running.size(); ++id) {
    NodeState& state = mind.nodes.emplace_back(NodeState{title_of(evidence.twin(), id)});
    const std::uint32_t body = evidence.body(id);
    if (evidence.running[id]) {
      state.is = NodeState::Is::running;
      state.tick = evidence.since(id);
    } else if (body != nobody && evidence.log(body).is > NodeState::Is::running) {
      state.is = evidence.log(body).is;
      state.tick = evidence.log(body).ended.tick;
    }
    for (const NodeLog::Entry& entry : evidence.log(id).entries)
      state.reasons.push_back(entry.reason);
    for (const Reason& reason : evidence.now[id])
      state.now.push_back(with_changes(evidence, reason));
  }
  return mind;
}

bool check_askable(const Engine& engine, Agent agent, Diagnostics& problems) {
  if (engine.busy) {
    problems.error({}, "an agent cannot be asked inside a step", "ask between steps");
  } else if (engine.world.block_of(agent) == nullptr) {
    problems.error({}, join("there is no agent ", agent.index, " at tick ", engine.world.tick),
                   agents_hint(engine.world));
  }
  return problems.ok();
}

}  // namespace wits::detail
