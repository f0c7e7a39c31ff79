// Answers a question about a past tick. It watches the agent from the snapshot before that tick,
// then goes back stretch by stretch for the decisions and writes that the answer still lacks.

#include "runtime/why/inquest.hpp"

#include <set>

#include "core/text.hpp"
#include "runtime/why/change_index.hpp"
#include "runtime/why/running.hpp"
#include "runtime/why/story.hpp"
#include "runtime/why/watcher.hpp"

namespace wits::detail {
namespace {

/// For so many ticks times agents, stretches are replayed that may matter but end as they began.
/// That an agent woke says less than that its key was written, so it is followed up less far.
constexpr std::uint64_t work_for_keys = 3'000'000;
constexpr std::uint64_t work_for_dates = 1'000'000;

/// The living agent with this index; null if there is none.
Agent agent_numbered(const Runtime& runtime, std::uint32_t index) {
  const World& world = insides(runtime).world;
  const Block* const block = world.block_at({index, 1});
  const Agent agent = block != nullptr ? block->agent(index % block_size) : Agent();
  return runtime.alive(agent) ? agent : Agent();
}

/// Goes from a snapshot to `end`, and watches whoever has the index meanwhile.
Diagnostics watch_until(Past& past, std::uint32_t index, std::uint64_t end) {
  for (Agent watched;;) {
    if (const Agent agent = agent_numbered(past.runtime(), index); agent && agent != watched) {
      watch(past.runtime(), watched = agent, false);
      watch(past.runtime(), agent);
    }
    if (past.runtime().tick() >= end) return {};
    if (Diagnostics problems = past.step(); !problems.ok()) return problems;
  }
}

Result<Evidence> evidence_at(Past& past, std::uint32_t index, std::uint64_t tick) {
  const std::vector<std::uint64_t> snapshots = past.snapshots();
  const auto later = std::ranges::lower_bound(snapshots, tick);
  Diagnostics problems = past.seek(later == snapshots.begin() ? tick : *(later - 1));
  if (problems.ok()) problems = watch_until(past, index, tick);
  if (!problems.ok()) return problems;
  const Agent agent = agent_numbered(past.runtime(), index);
  if (!check_askable(insides(past.runtime()), agent ? agent : Agent{index, 0}, problems))
    return problems;
  Evidence evidence(insides(past.runtime()), agent);
  watch(past.runtime(), agent, false);
  return evidence;
}

/// An agent at a snapshot.
struct Glance {
  Glance(Past& past, Agent agent) {
    Worker worker(std::pmr::new_delete_resource());
    visit_agent(insides(past.runtime()), worker, agent);
    for (const KeySlot& slot : worker.program->slots) {
      values.emplace_back(worker.read(slot));
      seen_at.push_back(-1);
      if (slot.scope != Scope::group && slot.scope != Scope::global) continue;
      const Column& column = worker.world->columns[worker.population->columns[slot.offset]];
      const std::uint32_t instance = instance_of(slot, worker.record, worker.index);
      if (instance < column.seen_at.size()) seen_at.back() = column.seen_at[instance];
    }
    find_running(*worker.program, worker.record, running);
    if (agent.index < past.changes().size()) changes = past.changes()[agent.index];
  }

  std::vector<OwnedValue> values;
  std::vector<std::int64_t> seen_at;  ///< When each key of a group or the world last changed.
  std::vector<bool> running;
  std::uint32_t changes = all_keys;  ///< In the stretch before it.
};

/// What two glances say of the ticks between them.
struct Stretch {
  [[nodiscard]] bool changed(std::uint32_t key) const {
    return earlier.seen_at[key] != later.seen_at[key] ||
           !is_same(earlier.values[key].view(), later.values[key].view());
  }
  [[nodiscard]] bool may_have_changed(std::uint32_t key) const {
    const KeySlot& slot = program.slots[key];
    return slot.scope == Scope::published ||
           (slot.scope == Scope::agent && (later.changes & slot.bit) != 0);
  }
  [[nodiscard]] bool started_or_ended(std::uint32_t node) const {
    return earlier.running[node] != later.running[node];
  }
  [[nodiscard]] bool woke() const { return (later.changes & ChangeIndex::awake) != 0; }

  const Program& program;
  const Glance& earlier;
  const Glance& later;
};

class Inquest {
 public:
  Inquest(Past& past, const Question& question, Evidence evidence)
      : past_(past),
        question_(question),
        evidence_(std::move(evidence)),
        traceable_(evidence_.twin().keys.size(), evidence_.tick) {}

  Result<Explanation> answer() {
    if (!tell()) return problems_;
    std::vector<std::uint64_t> snapshots = past_.snapshots();
    std::erase_if(snapshots, [this](std::uint64_t at) { return at >= evidence_.diary.first_tick; });
    if (lacks_something() && !snapshots.empty() && go_to(snapshots.back())) {
      std::optional<Glance> later(std::in_place, past_, evidence_.diary.agent);
      for (; later && lacks_something() && snapshots.size() > 1; snapshots.pop_back())
        later = go_back(snapshots.end()[-2], snapshots.back(), *later);
    }
    if (!problems_.ok()) return problems_;
    if (first_skipped_ != 0) own_up();
    return std::move(explanation_);
  }

 private:
  [[nodiscard]] Engine& engine() const { return insides(past_.runtime()); }
  [[nodiscard]] bool lacks_something() const { return !undated_.empty() || !unexplained_.empty(); }

  /// Answers from what is known so far, and notes what is not.
  bool tell() {
    Story story(evidence_);
    if (!question_.why_not) {
      story.tell_why();
    } else if (!story.tell_why_not(*question_.why_not, problems_)) {
      return false;
    }
    explanation_ = std::move(story.explanation);
    undated_ = std::move(story.undated);
    unexplained_.clear();
    for (const Reason& reason : explanation_.reasons) {
      each_term(reason, [&](const TermValue& term) {
        if (term.key != no_key && !term.change && reason.tick <= traceable_[term.key])
          unexplained_.push_back(term.key);
      });
    }
    return true;
  }

  /// Whether the agent is there, with the brain that it has at the tick in question.
  bool go_to(std::uint64_t snapshot) {
    problems_.add(past_.seek(snapshot));
    if (!problems_.ok()) return false;
    for (Population& population : engine().world.populations) {
      if (population.brain == evidence_.diary.brain && !population.traced)
        population.traced = evidence_.diary.twin;
    }
    return past_.runtime().brain(evidence_.diary.agent) == evidence_.diary.brain;
  }

  void own_up() {
    std::string what;
    for (const std::uint32_t key : doubtful_) what += quote(evidence_.twin().keys[key].name) + ", ";
    if (doubts_dates_) what += "when nodes began, ";
    explanation_.reasons.push_back(
        {.topic = "skipped",
         .text = join("for ", what, "ticks ", first_skipped_, " to ", last_skipped_,
                      " were compared only at keyframes; a thorough question replays them")});
  }

  /// Takes in one stretch. It gives the agent at its beginning; nothing if it was not there yet.
  std::optional<Glance> go_back(std::uint64_t begin, std::uint64_t end, const Glance& later) {
    const Agent agent = evidence_.diary.agent;
    std::optional<Glance> earlier;
    if (go_to(begin)) earlier.emplace(past_, agent);
    if (!problems_.ok()) return {};
    if (!earlier || !past_.runtime().status(agent) ||
        is_worth_replaying({evidence_.twin(), *earlier, later}, begin, end)) {
      replay_until(end);
    }
    return earlier;
  }

  /// If not, it notes what that leaves in doubt.
  bool is_worth_replaying(const Stretch& stretch, std::uint64_t begin, std::uint64_t end) {
    const auto changed = [&](std::uint32_t key) { return stretch.changed(key); };
    const auto may_have_changed = [&](std::uint32_t key) { return stretch.may_have_changed(key); };
    const auto turned = [&](std::uint32_t node) { return stretch.started_or_ended(node); };
    if (std::ranges::any_of(unexplained_, changed) || std::ranges::any_of(undated_, turned))
      return true;
    const bool may_have_begun = !undated_.empty() && stretch.woke();
    const bool is_about_keys = std::ranges::any_of(unexplained_, may_have_changed);
    if (may_have_begun || is_about_keys) {
      const std::uint64_t work = (end - begin) * past_.runtime().agent_count();
      std::uint64_t& left = is_about_keys ? left_for_keys_ : left_for_dates_;
      if (question_.thorough) return true;
      if (work <= left) {
        left -= work;
        return true;
      }
      std::ranges::copy_if(unexplained_, std::inserter(doubtful_, doubtful_.end()),
                           may_have_changed);
      doubts_dates_ = doubts_dates_ || may_have_begun;
      first_skipped_ = begin + 1;
      last_skipped_ = std::max(last_skipped_, end);
    }
    // A key that nothing asks about yet cannot be traced through here, if it may have changed.
    for (std::uint32_t key = 0; key < traceable_.size(); ++key) {
      if (changed(key) || (may_have_changed(key) && !doubtful_.contains(key)))
        traceable_[key] = begin;
    }
    return false;
  }

  void replay_until(std::uint64_t end) {
    const Agent agent = evidence_.diary.agent;
    problems_.add(watch_until(past_, agent.index, end));
    Watcher* const watcher = find_observer<Watcher>(engine());
    const Diary* const diary = watcher != nullptr ? watcher->diary_of(engine(), agent) : nullptr;
    if (problems_.ok() && diary != nullptr && diary->brain == evidence_.diary.brain) {
      evidence_.diary.absorb(*diary, traceable_);
      tell();
    }
    watch(past_.runtime(), agent, false);
  }

  Past& past_;
  const Question& question_;
  Evidence evidence_;
  Explanation explanation_;
  Diagnostics problems_;
  std::vector<std::uint32_t> undated_;
  std::vector<std::uint32_t> unexplained_;  ///< Keys whose last change is not known.
  std::vector<std::uint64_t> traceable_;    ///< By key: see Diary::absorb.
  std::set<std::uint32_t> doubtful_;  ///< Keys that may have changed, unseen, and changed back.
  bool doubts_dates_ = false;
  std::uint64_t left_for_keys_ = work_for_keys;
  std::uint64_t left_for_dates_ = work_for_dates;
  std::uint64_t first_skipped_ = 0;
  std::uint64_t last_skipped_ = 0;
};

}  // namespace

Result<Explanation> inquire(Past& past, const Question& question) {
  Result<Evidence> evidence = evidence_at(past, question.agent, question.tick);
  if (!evidence) return evidence.diagnostics();
  return Inquest(past, question, *std::move(evidence)).answer();
}

Result<Mind> recall_mind(Past& past, std::uint32_t agent, std::uint64_t tick) {
  const Result<Evidence> evidence = evidence_at(past, agent, tick);
  if (!evidence) return evidence.diagnostics();
  return mind_from(*evidence);
}

}  // namespace wits::detail
