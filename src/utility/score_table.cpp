// The table of scores that explains a choice, with a verdict on each option.

#include "core/text.hpp"
#include "runtime/why/account.hpp"
#include "utility/score_card.hpp"

namespace wits::utility {

using namespace detail;

namespace {

class ScoreTable {
 public:
  ScoreTable(const Model& model, Worker& worker, Choice choice, Occasion occasion)
      : model_(model), worker_(worker), agent_(model, worker, worker.record), occasion_(occasion) {
    for (std::uint32_t option = 0; option < model.options.size(); ++option) {
      ScoreCard card(model, worker, option);
      const bool is_chosen = option == choice.option;
      const std::uint32_t bucket = model.options[option].bucket;
      const Tier tier{card.rank, card.urgency, bucket == nothing ? 0 : nothing - bucket};
      for (OptionScore& score :
           card.rows(is_chosen ? std::optional(choice.target) : std::nullopt)) {
        score.chosen =
            is_chosen && (!model.options[option].targets || score.target == choice.target);
        if (!is_chosen && agent_.blocks(option)) score.verdict = blockage(option);
        rows_.push_back({std::move(score), option, tier});
      }
    }
    // The chosen first, then those that could compete, in the order in which they would win.
    std::ranges::stable_sort(rows_, std::greater(), [](const Row& row) {
      const bool competes = row.score.verdict.empty();
      return std::tuple(row.score.chosen, competes, competes ? row.tier : Tier(),
                        competes ? row.score.score : 0);
    });
  }

  void tell(const Account& account) {
    Reason& reason = account.reason();
    const Row& first = rows_.front();
    if (first.score.chosen) {
      reason.about = first.score.node;
      account.say(headline(first));
    } else if (first.score.verdict.empty() && occasion_ == Occasion::asked) {
      account.say(join("as things stand, ", quote(first.score.option), " scores best"));
    } else {
      account.object(first.score.verdict.empty()
                         ? "no option of the most urgent motive scores above 0"
                         : "no option scores above 0");
    }
    tell_motives(account);
    for (const Row& row : rows_) {
      OptionScore& told = reason.scores.emplace_back(row.score);
      if (told.chosen || told.verdict.empty()) told.verdict = verdict(row);
    }
  }

 private:
  using Tier = std::tuple<float, float, std::uint32_t>;  ///< Rank, urgency and the bucket's order.
  struct Row {
    OptionScore score;
    std::uint32_t option;
    Tier tier;
  };

  [[nodiscard]] std::string blockage(std::uint32_t option) const {
    const std::uint32_t ready_at = model_.options[option].ready_at;
    if (ready_at != 0 && !worker_.is_due(agent_.get<Alarm>(ready_at)))
      return "cools down for another " + spell_wait(worker_, agent_.get<Alarm>(ready_at));
    return "failed, and is left out for another " +
           spell_wait(worker_, agent_.get<Alarm>(model_.layout.retry_at));
  }

  [[nodiscard]] std::string motive_of(const Row& row) const {
    const std::uint32_t bucket = model_.options[row.option].bucket;
    return bucket == nothing ? "no motive" : quote(model_.motives[bucket].name);
  }

  [[nodiscard]] std::string name_of(const Row& row) const {
    return quote(row.score.option) +
           (row.score.target ? " for " + spell_value(worker_, row.score.target) : "");
  }

  [[nodiscard]] std::string headline(const Row& winner) const {
    const std::string score = detail::spell_number(winner.score.score);
    if (occasion_ == Occasion::forced) return join(name_of(winner), " is forced on it");
    if (occasion_ == Occasion::asked) return join(name_of(winner), " scores ", score, " now");
    const bool kept = agent_.running() == winner.option && agent_.target() == winner.score.target;
    std::string chose = join(kept ? "kept " : "chose ", name_of(winner), " with ", score);
    if (rows_.size() == 1) return chose;
    const Row& second = rows_[1];
    if (!second.score.verdict.empty()) return chose + ", as nothing else could run";
    if (second.tier != winner.tier) {
      return chose + (second.score.rank != winner.score.rank
                          ? ", alone in the highest rank"
                          : join(", alone in serving ", motive_of(winner)));
    }
    const double margin = winner.score.score - second.score.score;
    return join(chose, model_.shortlist != 1 ? " by a draw among the best, " : ", ",
                detail::spell_number(std::abs(margin)), margin >= 0 ? " ahead of " : " behind ",
                name_of(second));
  }

  /// For an option that is chosen, or scores above 0.
  [[nodiscard]] std::string verdict(const Row& row) const {
    const Row& first = rows_.front();
    if (row.score.chosen) return occasion_ == Occasion::asked ? "runs" : "chosen";
    if (occasion_ == Occasion::forced) return "was overruled by force";
    if (!first.score.chosen && occasion_ != Occasion::asked)
      return "waits for a more urgent motive";
    if (&row == &first) return "scores best";
    if (row.score.rank < first.score.rank) {
      return join("has rank ", detail::spell_number(row.score.rank), ", below ",
                  detail::spell_number(first.score.rank));
    }
    if (row.tier < first.tier)
      return join("serves ", motive_of(row), ", which is less urgent than ", motive_of(first));
    const double margin = first.score.score - row.score.score;
    if (row.tier > first.tier || (margin < 0 && occasion_ == Occasion::asked))
      return "would win if it chose now";
    const bool was_drawn_from =
        occasion_ == Occasion::decided && model_.shortlist != 1 && is_shortlisted(row);
    if (was_drawn_from) return "lost the draw";
    return margin == 0 ? "tied, and the earlier wins" : "lost by " + detail::spell_number(margin);
  }

  [[nodiscard]] bool is_shortlisted(const Row& row) const {
    std::uint32_t better = 0;
    double best = row.score.score;
    for (const Row& other : rows_) {
      if (other.tier != row.tier || !other.score.verdict.empty()) continue;
      better += other.score.score > row.score.score ? 1 : 0;
      best = std::max(best, other.score.score);
    }
    return better < model_.shortlist && row.score.score >= model_.cutoff * best;
  }

  void tell_motives(const Account& account) const {
    std::map<std::uint32_t, float> urgencies;
    for (const Row& row : rows_)
      urgencies[model_.options[row.option].bucket] = std::get<1>(row.tier);
    urgencies.erase(nothing);
    std::vector<std::pair<std::uint32_t, float>> ordered(urgencies.begin(), urgencies.end());
    std::ranges::stable_sort(ordered, std::greater(), &std::pair<std::uint32_t, float>::second);
    std::vector<std::vector<std::string>> rows;
    for (const auto& [bucket, urgency] : ordered) {
      const Motive& motive = model_.motives[bucket];
      rows.push_back({std::string(motive.name), account.spell(worker_.read(motive.key)),
                      detail::spell_number(urgency)});
    }
    if (!rows.empty()) account.table("motives", {"motive", "level", "urgency"}, std::move(rows));
  }

  const Model& model_;
  Worker& worker_;
  Recall agent_;
  Occasion occasion_;
  std::vector<Row> rows_;
};

}  // namespace

void tell_scores(const Model& model, Worker& worker, Choice choice, Occasion occasion) {
  if (model.breakdown == nullptr) return;
  if (const Account account{worker, "scores"})
    ScoreTable(model, worker, choice, occasion).tell(account);
}

}  // namespace wits::utility
