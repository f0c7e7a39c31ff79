#include "utility/score_card.hpp"

#include "core/text.hpp"
#include "runtime/why/probe.hpp"

namespace wits::utility {

using namespace detail;

namespace {

constexpr std::size_t curve_samples = 33;
constexpr float not_worked_out = std::numeric_limits<float>::quiet_NaN();

/// While it lives, the target key holds a candidate.
class ShownTarget {
 public:
  ShownTarget(const Model& model, const Option& option, Worker& worker, Agent target)
      : key_(option.targets ? worker.record + model.target.offset : nullptr) {
    if (key_ == nullptr) return;
    kept_ = load<Agent>(key_);
    store(key_, target);
  }
  ShownTarget(const ShownTarget&) = delete;
  ~ShownTarget() {
    if (key_ != nullptr) store(key_, kept_);
  }

 private:
  std::byte* key_;
  Agent kept_;
};

}  // namespace

ScoreCard::ScoreCard(const Model& model, Worker& worker, std::uint32_t option)
    : model_(model),
      worker_(worker),
      number_(option),
      option_(model.options[option]),
      entry_(model.breakdown->options[option]),
      agent_(model, worker, worker.record) {
  page_.make_room(entry_.sheet);
  work_out({});
  rank = result(Breakdown::rank);
  const std::uint32_t incumbent = agent_.incumbent();
  const bool favoured = incumbent != nothing && model.options[incumbent].bucket == option_.bucket;
  urgency = result(Breakdown::urgency) * (favoured ? result(Breakdown::inertia) : 1);
}

float ScoreCard::read(const Source& source, Agent target) const {
  if (source.form == Source::Form::record)
    return PublishedNumber::read(source.kind, worker_.record + source.offset);
  if (source.form != Source::Form::expression) {
    const Column& column = worker_.world->columns[worker_.population->columns[source.number]];
    const bool is_own = source.form == Source::Form::published;
    return PublishedNumber(column, source.kind,
                           source.offset)(is_own ? worker_.index : target.index);
  }
  if (!source.repeatable) {
    const auto& samples = worker_.witness->samples;
    const auto taken = std::find_if(samples.rbegin(), samples.rend(), [&](const auto& sample) {
      return sample.expression == source.expression && (!sample.target || sample.target == target);
    });
    return taken != samples.rend() ? taken->number : not_worked_out;
  }
  const Aside aside(worker_);
  const auto number = static_cast<float>(source.expression->number(worker_));
  return aside.faulted() ? not_worked_out : number;
}

void ScoreCard::work_out(Agent target, std::size_t samples) {
  const ShownTarget shown(model_, option_, worker_, target);
  for (std::uint32_t column = 0; column < entry_.sheet.sources.size(); ++column) {
    const Source& source = entry_.sheet.sources[column];
    if (source.form != Source::Form::carried) {
      page_.set(column, read(source, target));
      continue;
    }
    float* const along = page_.fill(column);
    for (std::size_t i = 0; i < samples; ++i)
      along[i] = static_cast<float>(i) / static_cast<float>(curve_samples - 1);
  }
  page_.work_out(entry_.sheet, kernels_, samples);
}

bool ScoreCard::is_favoured(Agent target) const {
  return agent_.incumbent() == number_ && (!option_.targets || agent_.target() == target);
}

std::vector<std::pair<float, Agent>> ScoreCard::candidates(Lacking& lacking) {
  const World& world = *worker_.world;
  const TargetFilter& filter = *option_.targets;
  const float reach = result(Breakdown::reach);
  const auto is_avoided = [&](Agent target) {
    for (std::uint32_t place = 0; place < model_.layout.place_count; ++place) {
      if (const Avoided one = agent_.avoided(place);
          one.target == target && one.bars(number_, worker_))
        return agent_.running() != number_ || agent_.target() != target;
    }
    return false;
  };
  std::vector<std::pair<float, Agent>> found;
  filter.each_target(world, *worker_.population, [&](Agent target) {
    if (target == worker_.agent()) return;
    const float away = distance(world.position(worker_.index), world.position(target.index));
    if (option_.within != nothing && !(away <= reach * 1.001F)) return void(++lacking.far);
    if (is_avoided(target)) return void(++lacking.avoided);
    if (option_.claims && !agent_.has_room(target, worker_)) return void(++lacking.full);
    work_out(target);
    const float score =
        result(Breakdown::score) * (is_favoured(target) ? result(Breakdown::inertia) : 1);
    found.emplace_back(score > 0 ? score : 0, target);
  });
  std::ranges::stable_sort(found, std::greater(), &std::pair<float, Agent>::first);
  return found;
}

void ScoreCard::add_terms(OptionScore& score) const {
  const ShownTarget shown(model_, option_, worker_, score.target);
  for (const auto& [label, per_agent] : entry_.pieces) {
    if (label.probe == nullptr || (!per_agent && option_.targets && !score.target)) continue;
    for (TermValue& term : parts_of(worker_, label.probe)) {
      const bool is_target = option_.targets && term.key != no_key &&
                             worker_.program->slots[term.key].scope == Scope::agent &&
                             worker_.program->slots[term.key].offset == model_.target.offset;
      if (!is_target && std::ranges::count(score.terms, term.text, &TermValue::text) == 0)
        score.terms.push_back(std::move(term));
    }
  }
}

OptionScore ScoreCard::row(Agent target, bool lacks_target) {
  work_out(target, curve_samples);
  OptionScore score{entry_.name, entry_.node, target, result(Breakdown::score), rank};
  double compensation = 1;
  for (std::size_t i = 0; i < entry_.pieces.size(); ++i) {
    const auto& [label, per_agent] = entry_.pieces[i];
    const auto part = [&](Breakdown::Part which, std::size_t at = 0) {
      return result(Breakdown::first_factor + i * Breakdown::parts + which, at);
    };
    if (label.text.empty()) continue;
    const bool is_known = per_agent || !lacks_target;
    ScoreFactor& factor = score.factors.emplace_back(
        ScoreFactor{label.text, label.node, is_known ? part(Breakdown::output) : not_worked_out,
                    is_known ? part(Breakdown::input) : not_worked_out, part(Breakdown::from),
                    part(Breakdown::to), label.curve});
    for (std::size_t at = 0; !label.curve.empty() && at < curve_samples; ++at)
      factor.samples.push_back(part(Breakdown::curve, at));
    if (factor.output > 0) compensation *= part(Breakdown::applied) / factor.output;
  }
  if (compensation != 1) score.factors.push_back({"compensation", entry_.node, compensation});
  if (const float inertia = result(Breakdown::inertia); inertia != 1 && is_favoured(target)) {
    score.factors.push_back({"inertia", entry_.node, inertia});
    score.score = result(Breakdown::score) * inertia;
  }
  const auto vetoes = [](const ScoreFactor& factor) { return factor.output <= 0; };
  const auto veto = std::ranges::find_if(score.factors, vetoes);
  if (veto != score.factors.end()) {
    score.verdict = veto->text.starts_with("if ")
                        ? join("is out, as ", veto->text.substr(3), " is false")
                        : join("gets 0 from ", veto->text);
  } else if (std::isnan(score.score) && !lacks_target) {
    score.verdict = "was not worked out in full, or has a fault";
  }
  if (veto != score.factors.end() || lacks_target) score.score = 0;
  add_terms(score);
  return score;
}

std::vector<OptionScore> ScoreCard::rows(std::optional<Agent> chosen) {
  std::vector<OptionScore> made;
  if (!option_.targets) {
    made.push_back(row({}, false));
    return made;
  }
  Lacking lacking;
  const float reach = result(Breakdown::reach);
  const std::vector<std::pair<float, Agent>> found = candidates(lacking);
  if (chosen) made.push_back(row(*chosen, false));
  for (const auto& [score, target] : found) {
    if (made.size() < (chosen ? 3U : 1U) && target != chosen) made.push_back(row(target, false));
  }
  if (!made.empty()) return made;
  std::string& verdict = made.emplace_back(row({}, true)).verdict;
  if (!verdict.empty()) return made;
  verdict = "has no target";
  const auto count = [&](std::uint32_t number, const std::string& how) {
    if (number != 0) verdict += join(verdict.ends_with("target") ? ": " : ", ", number, " ", how);
  };
  count(lacking.far, "farther than " + detail::spell_number(reach));
  count(lacking.full, "full");
  count(lacking.avoided, "left alone for a while");
  return made;
}

}  // namespace wits::utility
