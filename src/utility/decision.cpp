#include "utility/decision.hpp"

#include "utility/tile.hpp"

namespace wits::utility {

using namespace detail;

namespace {

Scoring& scoring_of(const Model& model, const Worker& worker) {
  return worker.engine->service<Scoring>(*worker.population, model.scoring_service);
}

Lookahead& lookahead_of(const Model& model, const Worker& worker) {
  return scoring_of(model, worker).desk(model, worker).lookaheads[Scoring::thread_of(worker)];
}

/// One agent's decision.
class Decision {
 public:
  Decision(const Model& model, Worker& worker)
      : model_(model),
        worker_(worker),
        scoring_(readied(model, worker)),
        desk_(scoring_.desk(model, worker)),
        ahead_(desk_.lookaheads[Scoring::thread_of(worker)]) {}

  Choice make() {
    const bool is_alone = model_.has_effects || worker_.witness != nullptr;
    if (is_fresh(model_, worker_) && !is_alone && (is_scored() || score_ahead())) {
      ++ahead_.taken;
      const std::uint32_t row = ahead_.next++;
      if (model_.shortlist != 1) return draw(ahead_.together, row);
      worker_.at_hand = {&model_, &ahead_};
      return ahead_.best[row];
    }
    return pick(score_alone(nothing), 0);
  }

  Choice make_forced(std::uint32_t option, Agent target) {
    const Option& forced = model_.options[option];
    if (forced.targets && target) {
      const Block* const block = worker_.world->block_of(target);
      const bool fits =
          block != nullptr && (!forced.claims || (forced.targets->admits(*block->program) &&
                                                  recall().has_room(target, worker_)));
      return fits ? Choice{option, 0, target} : Choice{};
    }
    const Shortlists& lists = score_alone(option);
    if (lists.score(0) > 0) return choice_at(lists, 0, 0);
    return forced.targets ? nearest(option) : Choice{option};
  }

 private:
  /// A halt between steps can tick an exit, and so decide, when nothing is prepared.
  static Scoring& readied(const Model& model, Worker& worker) {
    Scoring& scoring = scoring_of(model, worker);
    if (&worker == &worker.engine->host) [[unlikely]] {
      scoring.forget_tables();
      scoring.prepare(model, *worker.engine, *worker.population);
    }
    return scoring;
  }

  [[nodiscard]] Recall recall() const { return {model_, worker_, worker_.record}; }

  bool is_scored() {
    while (ahead_.next < ahead_.count && ahead_.slots[ahead_.next] < worker_.slot()) ++ahead_.next;
    return ahead_.next < ahead_.count && ahead_.slots[ahead_.next] == worker_.slot();
  }

  /// Scores this agent with the next ones that would decide if their ticks came here.
  bool score_ahead() {
    if (ahead_.next < ahead_.count) return false;
    if (ahead_.count > 1) {
      const bool paid = 4 * ahead_.taken >= 3 * ahead_.count;
      ahead_.reach = std::clamp(paid ? 2 * ahead_.reach : ahead_.reach / 4, 2U, tile_rows);
    }
    const std::uint32_t count = list_deciders();
    const std::uint32_t faults = worker_.faults;
    const std::uint32_t reads = worker_.reads;
    const std::size_t reported = worker_.reported.size();
    Tile(model_, worker_, std::span(ahead_.slots).first(count), ahead_.together).score();
    note_best(count);
    ahead_.count = count;
    ahead_.next = ahead_.taken = 0;
    if (worker_.faults == faults) return true;
    // The fault may be that of an agent that never comes here, so each is scored in its own tick.
    worker_.faults = faults;
    worker_.reads = reads;
    worker_.reported.resize(reported);
    ahead_.next = count;
    return false;
  }

  /// Fills Lookahead::slots, and gives their number.
  std::uint32_t list_deciders() {
    std::array<std::uint16_t, tile_rows> slots;  // Local, so that writing it reloads nothing.
    std::uint32_t count = 0;
    slots[count++] = static_cast<std::uint16_t>(worker_.slot());
    auto slot = std::ranges::upper_bound(ahead_.awake, worker_.slot());
    for (; slot != ahead_.awake.end() && count < ahead_.reach; ++slot) {
      std::byte* const record = worker_.block->record(*slot);
      const auto& header = *reinterpret_cast<const RecordHeader*>(record);
      const std::uint32_t changed = (header.changed | clock_bit) & header.watch;
      if (Recall(model_, worker_, record).is_time_to_decide(changed)) slots[count++] = *slot;
    }
    std::copy_n(slots.begin(), count, ahead_.slots.begin());
    return count;
  }

  /// Fills Lookahead::best. One loop finds them in less time than as many ticks would.
  void note_best(std::uint32_t count) {
    const Shortlists& lists = ahead_.together;
    for (std::uint32_t row = 0; row < count; ++row) ahead_.best[row] = choice_at(lists, row, 0);
  }

  const Shortlists& score_alone(std::uint32_t only) {
    const auto slot = static_cast<std::uint16_t>(worker_.slot());
    Tile(model_, worker_, std::span(&slot, 1), ahead_.alone).score(only);
    return ahead_.alone;
  }

  [[nodiscard, gnu::always_inline]] Choice choice_at(const Shortlists& lists, std::uint32_t row,
                                                     std::uint32_t place) const {
    const std::uint32_t candidate = lists.candidate(row, place);
    Choice choice{candidate, lists.score(row, place)};
    if (!model_.has_targets || candidate == nothing) return choice;
    const std::span<const std::uint32_t> firsts = desk_.first_candidates;
    choice.option = last_at_most(firsts, candidate, std::identity());
    if (model_.options[choice.option].targets) {
      choice.target = targets_of(choice.option)[candidate - firsts[choice.option]];
    }
    return choice;
  }

  Choice pick(const Shortlists& lists, std::uint32_t row) {
    return model_.shortlist == 1 ? choice_at(lists, row, 0) : draw(lists, row);
  }

  Choice draw(const Shortlists& lists, std::uint32_t row) {
    const auto weight = [&](std::uint32_t place) {
      return model_.select == Model::Select::top ? 1.0 : std::min(lists.score(row, place), 3e38F);
    };
    std::uint32_t count = 0;
    double total = 0;
    for (; count < model_.shortlist; ++count) {
      const float score = lists.score(row, count);
      if (score == 0 || score < model_.cutoff * lists.score(row)) break;
      const Choice choice = choice_at(lists, row, count);
      if (choice.option == recall().running() && choice.target == recall().target()) return choice;
      total += weight(count);
    }
    double left = count > 1 ? worker_.random() * total : 0;
    std::uint32_t place = 0;
    while (place + 1 < count && (left -= weight(place)) >= 0) ++place;
    return choice_at(lists, row, place);
  }

  [[nodiscard]] std::span<const Agent> targets_of(std::uint32_t option) const {
    return scoring_.tables[desk_.tables[option]].agents();
  }

  [[nodiscard]] Choice nearest(std::uint32_t option) const {
    const World& world = *worker_.world;
    Choice choice;
    float least = std::numeric_limits<float>::infinity();
    for (const Agent target : targets_of(option)) {
      const float away = distance(world.position(worker_.index), world.position(target.index));
      const bool full = model_.options[option].claims && !recall().has_room(target, worker_);
      if (!(away < least) || full || target == worker_.agent()) continue;
      least = away;
      choice = {option, 0, target};
    }
    return choice;
  }

  const Model& model_;
  Worker& worker_;
  Scoring& scoring_;
  Desk& desk_;
  Lookahead& ahead_;
};

class ScoringPass final : public Pass {
 public:
  explicit ScoringPass(const Model& model) : model_(model) {}

  void begin_step(Engine& engine, const Population& population) const override {
    engine.service<Scoring>(population, model_.scoring_service).prepare(model_, engine, population);
  }

  void sense(Worker& worker) const override {
    if (!model_.has_targets) return;
    Block& block = *worker.block;
    const auto may_be_target = [&](const Population& population) {
      const auto admits = [&](const Option& option) {
        return option.targets &&
               (model_.force_target.bit != 0 || option.targets->admits(population.program()));
      };
      return population.lost_at == worker.tick && std::ranges::any_of(model_.options, admits);
    };
    if (std::ranges::none_of(worker.world->populations, may_be_target)) return;
    each_bit(block.alive, [&](std::uint32_t slot) {
      if (Recall(model_, worker, block.record(slot)).lost_target(*worker.world)) {
        block.wake(slot, worker.tick);
      }
    });
  }

  void prepare(Worker& worker, std::span<const std::uint16_t> slots) const override {
    Lookahead& ahead = lookahead_of(model_, worker);
    ahead.awake = slots;
    ahead.next = ahead.count;
  }

  void on_despawn(Worker& worker) const override {
    if (model_.layout.held != 0) Claims::settle(*worker.engine, worker.agent(), model_.release);
  }

 private:
  const Model& model_;
};

}  // namespace

Choice decide(const Model& model, Worker& worker) { return Decision(model, worker).make(); }

Choice force(const Model& model, Worker& worker, std::uint32_t option, Agent target) {
  return Decision(model, worker).make_forced(option, target);
}

std::unique_ptr<Pass> make_scoring_pass(const Model& model) {
  return std::make_unique<ScoringPass>(model);
}

}  // namespace wits::utility
