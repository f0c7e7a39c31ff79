#include "runtime/why/watcher.hpp"

#include "core/text.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {
namespace {

/// The sense or motive that a key is named after, or else the owner of the pass.
KeyChange change_by_faculty(const Diary& diary, std::uint32_t key, std::uint32_t owner) {
  const Program& twin = *diary.twin;
  const std::string_view name = twin.keys[key].name;
  for (std::uint32_t node = 0; node < std::min<std::size_t>(twin.index->root, twin.nodes.size());
       ++node) {
    const NodeInfo& info = twin.nodes[node];
    const bool named = !info.target.empty() && name.substr(0, name.find('.')) == info.target;
    if (named && info.parent == NodeInfo::no_parent && info.kind != "expert") owner = node;
  }
  if (owner == NodeInfo::no_parent)
    return {KeyChange::By::faculty, 0, {}, owner, {}, "the runtime"};
  const NodeInfo& info = twin.nodes[owner];
  return {KeyChange::By::faculty,
          0,
          diary.agent,
          owner,
          info.where,
          info.kind == "motive" ? "its decay" : "the " + name_of(twin, owner)};
}

/// The node whose text holds this place: the last to begin before it in its file.
std::uint32_t node_at(const Program& program, const Location& where) {
  const auto place = [](const Location& at) { return std::pair(at.line, at.column); };
  std::uint32_t found = NodeInfo::no_parent;
  for (std::uint32_t node = 0; where.line != 0 && node < program.nodes.size(); ++node) {
    const Location& begins = program.nodes[node].where;
    if (begins.file_name() != where.file_name() || place(begins) > place(where)) continue;
    if (found == NodeInfo::no_parent || place(begins) >= place(program.nodes[found].where))
      found = node;
  }
  return found;
}

KeyChange change_by_command(const World& world, const Command& command, Agent reader) {
  using Verb = Command::Verb;
  const Block* const block = world.block_at(command.from);
  if (block == nullptr)
    return {KeyChange::By::faculty, 0, {}, NodeInfo::no_parent, {}, "the runtime"};
  const Program& program = *block->program;
  const Location where = command.spot.location();
  KeyChange change = change_by_node(program, command.from, node_at(program, where));
  // A plan's effects are written apart from its nodes, so the nearest node may not be the writer.
  if (change.node != NodeInfo::no_parent && change.where.line != where.line &&
      program.nodes[change.node].kind != "set") {
    change.node = NodeInfo::no_parent;
  }
  if (change.node == NodeInfo::no_parent)
    change.text = command.verb == Verb::post ? "a request" : "an action";
  change.where = where;
  const std::string who = command.from == reader
                              ? "this agent"
                              : join("agent ", command.from.index, " (", program.name(), ")");
  if (command.verb >= Verb::send && command.verb <= Verb::broadcast_group) {
    change.by = KeyChange::By::message;
    change.text = "a message from " + who;
  } else if (command.from != reader || change.node == NodeInfo::no_parent) {
    change.text += " of " + who;
  }
  return change;
}

/// The bits of an agent's keys that a command may have changed.
std::uint32_t keys_reached(const Command& command, const Worker& reader) {
  using Verb = Command::Verb;
  if (command.verb == Verb::edit) {
    const auto& columns = reader.population->columns;
    const auto shared = std::ranges::find(columns, command.target);
    if (shared == columns.end()) return 0;
    return reader.program->slots[reader.program->shared_keys[shared - columns.begin()]].bit;
  }
  const bool is_for_another = command.verb == Verb::send && command.to != reader.agent();
  return is_for_another || command.verb == Verb::noise ? 0 : all_keys;
}

}  // namespace

void visit_agent(Engine& engine, Worker& worker, Agent agent) {
  engine.brief(worker);
  worker.enter(*engine.world.block_of(agent));
  worker.point_at(agent.index % block_size);
}

Diary begin_diary(Engine& engine, Worker& worker, Agent agent) {
  visit_agent(engine, worker, agent);
  Population& population = engine.world.populations[worker.block->population];
  twin_of(population);
  return {worker, population.traced};
}

void Watcher::add(Engine& engine, Agent agent) {
  catch_up(engine);
  if (!diaries_.contains(agent.index))
    diaries_.emplace(agent.index, begin_diary(engine, reader_, agent));
}

void Watcher::remove(Agent agent) {
  const auto found = diaries_.find(agent.index);
  if (found != diaries_.end() && found->second.agent == agent) diaries_.erase(found);
}

const Diary* Watcher::diary_of(Engine& engine, Agent agent) {
  catch_up(engine);
  const auto found = diaries_.find(agent.index);
  return found != diaries_.end() && found->second.agent == agent ? &found->second : nullptr;
}

void Watcher::catch_up(Engine& engine) {
  World& world = engine.world;
  std::erase_if(diaries_,
                [&](const auto& entry) { return world.block_of(entry.second.agent) == nullptr; });
  for (auto& [index, diary] : diaries_) {
    visit_agent(engine, reader_, diary.agent);
    Population& population = world.populations[reader_.block->population];
    const bool same_brain = population.brain == diary.brain;
    if (same_brain && !population.traced) population.traced = diary.twin;
    const auto tick = static_cast<std::uint64_t>(world.tick);
    if (diary.tick != tick || population.traced != diary.twin)
      diary = begin_diary(engine, reader_, diary.agent);
    diary.compare_keys(reader_, all_keys, [](std::uint32_t) {
      return KeyChange{.by = KeyChange::By::host, .text = "the host"};
    });
  }
}

void Watcher::begin_step(Engine& engine) {
  catch_up(engine);
  for (auto& [index, diary] : diaries_) ++diary.tick;
}

void Watcher::end_step(Engine& engine) {
  for (auto& entry : diaries_) {
    Diary& diary = entry.second;
    if (engine.world.block_of(diary.agent) == nullptr) continue;
    visit_agent(engine, reader_, diary.agent);
    diary.compare_keys(reader_, all_keys, [&](std::uint32_t key) {
      return change_by_faculty(diary, key, NodeInfo::no_parent);
    });
  }
}

void Watcher::choose(const Block& block, AgentBits& chosen) const {
  for (auto entry = diaries_.lower_bound(block.first_index);
       entry != diaries_.end() && entry->first < block.first_index + block_size; ++entry) {
    set_bit(chosen, entry->first % block_size);
  }
}

void Watcher::after(Worker& worker, Work work, std::size_t pass) {
  if (work != Work::entering && work != Work::pass) return;
  const std::uint32_t first = worker.block->first_index;
  for (auto entry = diaries_.lower_bound(first);
       entry != diaries_.end() && entry->first < first + block_size; ++entry) {
    Diary& diary = entry->second;
    const std::uint32_t owner =
        work == Work::pass ? diary.twin->index->pass_nodes[pass] : NodeInfo::no_parent;
    worker.point_at(entry->first % block_size);
    // Whatever a pass writes is among the agent's changed keys.
    diary.compare_keys(worker, worker.header().changed,
                       [&](std::uint32_t key) { return change_by_faculty(diary, key, owner); });
  }
}

void Watcher::begin_tick(Worker& worker) {
  const auto found = diaries_.find(worker.index);
  if (found == diaries_.end() || found->second.agent != worker.agent()) return;
  worker.witness = &found->second;
  worker.at_hand = {};  // Its nodes must not take the quick ways that tell nothing.
}

void Watcher::on_node(Worker& worker, const TraceEvent& event) {
  if (worker.witness != nullptr) static_cast<Diary*>(worker.witness)->on_node(worker, event);
}

void Watcher::end_tick(Worker& worker) {
  if (worker.witness != nullptr) static_cast<Diary*>(worker.witness)->end_tick(worker);
  worker.witness = nullptr;
}

void Watcher::begin_turn(Worker& worker, std::uint32_t node) {
  begin_tick(worker);
  if (worker.witness != nullptr) worker.witness->node = node;
}

void Watcher::end_turn(Worker& worker, std::uint32_t node) {
  if (worker.witness == nullptr) return;
  Diary& diary = *static_cast<Diary*>(worker.witness);
  diary.compare_keys(worker, all_keys, [&](std::uint32_t) {
    KeyChange change = change_by_node(*diary.twin, diary.agent, node);
    change.by = KeyChange::By::job;
    change.text = "the job of " + change.text;
    diary.add_answer(change, node);
    return change;
  });
  end_tick(worker);
}

void Watcher::after_command(Engine& engine, const Command& command) {
  for (auto& entry : diaries_) {
    Diary& diary = entry.second;
    if (engine.world.block_of(diary.agent) == nullptr) continue;
    visit_agent(engine, reader_, diary.agent);
    const std::uint32_t bits = keys_reached(command, reader_);
    if (bits == 0) continue;
    diary.compare_keys(reader_, bits, [&](std::uint32_t) {
      return change_by_command(engine.world, command, diary.agent);
    });
  }
}

}  // namespace wits::detail
