#include "runtime/why/diary.hpp"

#include "core/text.hpp"
#include "runtime/why/running.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {
namespace {

NodeState::Is outcome_of(const TraceEvent& event) {
  using Is = NodeState::Is;
  if (event.what == TraceEvent::What::halted) return Is::halted;
  return event.status == Status::success   ? Is::succeeded
         : event.status == Status::failure ? Is::failed
         : event.status == Status::skipped ? Is::skipped
                                           : Is::running;
}

}  // namespace

bool is_same(const Value& a, const Value& b) {
  // NOLINTNEXTLINE(misc-redundant-expression): a value that holds NaN differs from itself.
  return a == b || (!(a == a) && to_string(a) == to_string(b));
}

const Reason* NodeLog::find(std::string_view topic) const {
  for (const Entry& entry : entries) {
    if (entry.reason.topic == topic) return &entry.reason;
  }
  return nullptr;
}

Diary::Diary(const Worker& worker, std::shared_ptr<const Program> traced)
    : brain(worker.population->brain),
      twin(std::move(traced)),
      agent(worker.agent()),
      first_tick(static_cast<std::uint64_t>(worker.world->tick) + 1),
      tick(first_tick - 1),
      nodes(twin->nodes.size()),
      changes(twin->keys.size()) {
  for (const KeySlot& slot : twin->slots) values_.emplace_back(worker.read(slot));
  find_running(insides(brain), worker.record, running_);
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (running_[at] && !twin->index->nodes[at].is_part) nodes[at].is = NodeState::Is::running;
  }
  if (worker.header().status != 0 || twin->root.behavior == nullptr) return;
  std::ranges::fill(changes, KeyChange{.tick = first_tick});
}

Reason& Diary::open(const Worker& /*worker*/, std::uint32_t of_node, std::string_view topic,
                    const void* source) {
  std::list<NodeLog::Entry>& entries = nodes[of_node].entries;
  auto entry = std::ranges::find_if(entries, [&](const NodeLog::Entry& one) {
    return one.source == source && one.reason.topic == topic;
  });
  if (entry == entries.end()) entry = entries.emplace(entry);
  *entry = {source, {std::string(topic), of_node, tick}};
  return entry->reason;
}

const Reason* Diary::last_test(std::uint32_t of_node) const {
  const Reason* const test = nodes[of_node].find("test");
  return test != nullptr ? test : nodes[of_node].find("value");
}

bool Diary::has_changed(const Worker& worker, std::uint32_t key) {
  const Value value = worker.read(twin->slots[key]);
  if (is_same(value, values_[key].view())) return false;
  values_[key] = value;
  return true;
}

KeyChange change_by_node(const Program& program, Agent agent, std::uint32_t node) {
  if (node == NodeInfo::no_parent) return {KeyChange::By::node, 0, agent, node, {}, "a node"};
  const std::string home = home_of(program, node);
  const bool is_faculty = home.find(' ') != std::string::npos && home.ends_with('\'');
  return {KeyChange::By::node,
          0,
          agent,
          node,
          program.nodes[node].where,
          join(name_of(program, node), " in ", is_faculty ? "the " + home : quote(home))};
}

bool Diary::add_answer(KeyChange& change, std::uint32_t of_node) const {
  for (const char* const topic : {"query", "condition", "answer"}) {
    const Reason* const found = nodes[of_node].find(topic);
    if (found == nullptr || found->tick != tick) continue;
    // The change's own place leads to what was asked.
    std::erase_if(change.because.emplace_back(*found).tables, [](const DetailTable& table) {
      return table.title == "request" || table.title == "given";
    });
    return true;
  }
  return false;
}

KeyChange Diary::written_by(std::uint32_t writer, std::uint32_t key) const {
  // A faculty that is named after a key keeps it up to date, whichever node has the word.
  for (std::uint32_t at = 0; at < std::min<std::size_t>(twin->index->root, nodes.size()); ++at) {
    const NodeInfo& info = twin->nodes[at];
    if (info.parent != NodeInfo::no_parent || info.target != twin->keys[key].name) continue;
    KeyChange derived{KeyChange::By::faculty, 0, agent, at, info.where, "its " + info.kind};
    if (add_answer(derived, at)) return derived;
  }
  KeyChange change = change_by_node(*twin, agent, writer);
  if (writer == NodeInfo::no_parent) return change;
  add_answer(change, writer);
  while (twin->nodes[writer].parent != NodeInfo::no_parent) writer = twin->nodes[writer].parent;
  if (const Reason* const won = nodes[writer].find("expert")) {
    // One level only, or an expert that reads what it wrote would keep all its past.
    for (TermValue& term : change.because.emplace_back(*won).terms) {
      if (term.change) term.change->because.clear();
    }
  }
  return change;
}

void Diary::on_node(const Worker& worker, const TraceEvent& event) {
  const std::uint32_t writer = event.what == TraceEvent::What::entered ? node : event.node;
  if (worker.written != 0)
    compare_keys(worker, worker.written,
                 [&](std::uint32_t key) { return written_by(writer, key); });
  NodeLog& log = nodes[event.node];
  const Moment now{tick, ++serial_};
  if (event.what == TraceEvent::What::entered) {
    if (log.is != NodeState::Is::running) log = {NodeState::Is::running, now};
    node = event.node;
    return;
  }
  log.is = outcome_of(event);
  log.ended = now;
  if (event.what == TraceEvent::What::halted) return;
  node = twin->nodes[event.node].parent;
  while (node != NodeInfo::no_parent && twin->index->nodes[node].is_part)
    node = twin->nodes[node].parent;
}

/// A plan's step that a rival displaces is halted outside the twin, so no event tells of that.
void Diary::end_tick(const Worker& worker) {
  node = NodeInfo::no_parent;
  samples.clear();
  if (twin->plan_nodes.size() < 2) return;
  find_running(insides(brain), worker.record, running_);
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (nodes[at].is != NodeState::Is::running || running_[at]) continue;
    nodes[at].is = NodeState::Is::halted;
    nodes[at].ended = {tick, ++serial_};
  }
}

void Diary::absorb(const Diary& earlier, std::span<const std::uint64_t> traceable) {
  const auto fill = [&](Reason& reason) {
    each_term(reason, [&](TermValue& term) {
      if (term.key != no_key && !term.change && reason.tick <= traceable[term.key])
        term.change = earlier.changes[term.key];
    });
  };
  for (std::uint32_t key = 0; key < changes.size(); ++key) {
    if (changes[key]) {
      for (Reason& cause : changes[key]->because) fill(cause);
    } else if (tick <= traceable[key]) {
      changes[key] = earlier.changes[key];
    }
  }
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    NodeLog& log = nodes[at];
    const NodeLog& before = earlier.nodes[at];
    for (NodeLog::Entry& entry : log.entries) fill(entry.reason);
    if (log.began) continue;
    if (log.is == NodeState::Is::unseen && before.is != NodeState::Is::running) {
      log.is = before.is;
      log.ended = before.ended;
    } else if (log.is == NodeState::Is::unseen || before.is != NodeState::Is::running) {
      continue;  // It changed in the ticks between.
    }
    log.began = before.began;
    for (const NodeLog::Entry& entry : before.entries) {
      if (log.find(entry.reason.topic) == nullptr) log.entries.push_back(entry);
    }
  }
  first_tick = earlier.first_tick;
}

}  // namespace wits::detail
