#include "utility/compile_option.hpp"

#include "core/text.hpp"
#include "runtime/why/probe.hpp"
#include "runtime/why/twin.hpp"
#include "utility/kinds.hpp"
#include "utility/settings.hpp"

namespace wits::utility {

using namespace detail;

namespace {

constexpr float heaviest = 1e30F;

class OptionCompiler {
 public:
  OptionCompiler(Draft& draft, const Bound& bound)
      : draft_(draft),
        compiler_(draft.compiler),
        formula_(draft.formula),
        bound_(bound),
        targeted_(bound.find("targets") != nullptr || bound.find("serves") != nullptr),
        per_agent_(compiler_, formula_),
        per_candidate_(compiler_, formula_, true, targeted_ ? draft.target_key : no_key) {}

  Outline compile() {
    option_.name = Symbol(option_name(bound_.node));
    const Text* const commit = bound_.find("commit");
    option_.committed = commit != nullptr ? flag_of(compiler_, *commit) : draft_.commits;
    read_served();
    read_tier();
    read_cooldowns();
    add_weight();
    if (const Text* const test = bound_.find("if"))
      add_plain(per_candidate_.condition(*test), label("if ", test));
    targeted_ ? read_targets() : refuse_target_settings();
    add_considerations();
    multiply_out();
    body_ = static_cast<std::uint32_t>(compiler_.program.nodes.size());
    option_.child = draft_.states.overlay(compiler_.compile(bound_.node.children.back()));

    if (compiler_.traced()) keep_recipe();
    outline_.node = &bound_.node;
    outline_.always_available = !targeted_ && option_.cooldown == nullptr;
    outline_.reads |= per_agent_.reads | per_candidate_.reads | (targeted_ ? impure : 0);
    draft_.model.has_effects |= per_agent_.has_effects || per_candidate_.has_effects;
    draft_.model.options.push_back(std::move(option_));
    return outline_;
  }

 private:
  FactorLabel label(std::string_view lead, const Text* text = nullptr) const {
    if (!compiler_.traced()) return {};
    return {join(lead, text != nullptr ? one_line(text->text) : ""), compiler_.node(),
            text != nullptr ? spare_probe(compiler_, *text) : nullptr};
  }

  void keep_recipe() {
    recipe_.node = compiler_.node();
    recipe_.name = option_name(bound_.node);
    if (recipe_.name.empty()) recipe_.name = title_of(compiler_.program, body_);
    recipe_.factors = std::move(factors_);
    draft_.recipes.push_back(std::move(recipe_));
  }

  std::uint32_t find_motive(const Text& name) {
    std::vector<std::string_view> names;
    for (const Motive& motive : draft_.model.motives) names.push_back(motive.name);
    const auto found = std::ranges::find(names, name.text);
    if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin());
    const std::string hint = did_you_mean(name.text, names);
    compiler_.error(name.where, "there is no motive " + quote(name.text),
                    hint.empty() ? "declare it under 'motives'" : hint);
    return nothing;
  }

  void read_served() {
    const Text* const serves = bound_.find("serves");
    const auto count = static_cast<std::uint32_t>(draft_.model.motives.size());
    if (serves != nullptr && serves->text == "all" && count != 0) {
      for (std::uint32_t motive = 0; motive < count; ++motive) served_.push_back(motive);
      return;
    }
    for (const Text& name : words_of(serves)) {
      if (const std::uint32_t motive = find_motive(name); motive != nothing)
        served_.push_back(motive);
    }
  }

  void read_tier() {
    Lowering lowering(compiler_, formula_);
    const Term lowest = formula_.constant(-heaviest);  // NaN counts as this.
    const Term rank = formula_.make(
        Op::max, {lowest, formula_.clamp(lowering.number(bound_["rank"]), -heaviest, heaviest)});
    recipe_.rank = rank;
    option_.rank = formula_.keep(rank);
    outline_.rank = formula_.value(rank);
    outline_.tier_reads = lowering.reads;
    draft_.model.has_effects |= lowering.has_effects;
    if (const Text* const bucket = bound_.find("bucket")) {
      option_.bucket = find_motive(*bucket);
    } else if (draft_.has_buckets && served_.size() == 1) {
      option_.bucket = served_.front();
    }
    if (option_.bucket == nothing) return;
    const Motive& motive = draft_.model.motives[option_.bucket];
    draft_.model.urgencies[option_.bucket] = formula_.keep(motive.urgency);
    recipe_.urgency = motive.urgency;
    outline_.tier_reads |= motive.reads;
  }

  void read_cooldowns() {
    option_.cooldown = duration_of(compiler_, bound_.find("cooldown"));
    option_.target_cooldown = duration_of(compiler_, bound_.find("target_cooldown"));
    if (option_.cooldown == nullptr) return;
    option_.ready_at = compiler_.keys.reserve_as("ready_at", sizeof(Alarm), 4);
    draft_.model.has_cooldowns = true;
  }

  /// A factor that is from 0 to 1, unless it has a ceiling.
  void add_plain(Term factor, FactorLabel told, std::optional<Term> ceiling = {}) {
    const std::optional<float> known = formula_.value(factor);
    factors_.push_back({formula_.level(factor),
                        [&formula = formula_, factor](Term product) {
                          return formula.make(Op::multiply, {product, factor});
                        },
                        known ? Interval{*known, *known} : Interval{0, ceiling ? heaviest : 1},
                        ceiling, std::move(told)});
  }

  void add_weight() {
    // No other factor can be negative, so a negative weight keeps the score from passing 0.
    const Term limit = formula_.constant(heaviest);
    const Term weight = per_candidate_.number(bound_["weight"]);
    const std::optional<float> known = formula_.value(weight);
    add_plain(formula_.make(Op::min, {weight, limit}),
              known == 1 ? FactorLabel()
              : known    ? label("weight")
                         : label("weight ", &bound_["weight"]),
              limit);
  }

  void refuse_target_settings() {
    for (const char* const name : {"within", "claim", "funds", "target_cooldown", "reward"}) {
      if (bound_.find(name) == nullptr) continue;
      compiler_.error(bound_[name].where, join(quote(name), " is for an option with targets"),
                      "add 'targets' or 'serves'");
    }
  }

  void read_targets() {
    TargetFilter& filter = option_.targets.emplace();
    const auto flag = [&](const char* name) {
      return bound_.find(name) != nullptr ? flag_of(compiler_, bound_[name]) : !served_.empty();
    };
    option_.claims = filter.needs_capacity = flag("claim");
    option_.rewards = flag("reward") && !served_.empty();
    Hasher identity;
    for (const Text& tag : words_of(bound_.find("targets"))) {
      identity.add(filter.tags.emplace_back(tag.text).id);
    }
    if (filter.tags.empty() && words_of(bound_.find("serves")).empty()) {
      compiler_.error(bound_.node.where, "this option names nothing to choose among",
                      "give 'targets' a tag or a brain's name, or 'serves' a motive");
    }
    for (const std::uint32_t motive : served_) {
      identity.add(~Symbol(draft_.model.motives[motive].name).id);
      filter.gains.push_back(draft_.model.gains[motive]);
    }
    if (const Text* const within = bound_.find("within")) add_reach(*within, filter);
    identity.add(std::uint64_t{std::bit_cast<std::uint32_t>(filter.cell_size)} << 1 |
                 (option_.claims ? 1 : 0));
    filter.identity = identity.value();
    if (!served_.empty()) add_gains();
    if (const Text* const funds = bound_.find("funds")) add_price(*funds);
  }

  void add_reach(const Text& within, TargetFilter& filter) {
    constexpr float usual_reach = 16;
    const Term reach = per_agent_.number(within);
    if (formula_.value(reach).value_or(1) <= 0) {
      compiler_.error(within.where, "'within' must be above 0");
    }
    recipe_.reach = reach;
    option_.within = formula_.keep(reach);
    filter.cell_size = formula_.value(reach).value_or(usual_reach) / 2;
    add_plain(formula_.make(Op::if_at_most, {per_candidate_.distance_to_target(), reach,
                                             formula_.constant(1), formula_.constant(0)}),
              {});
  }

  /// The sum of `urgency * min(gain, need) / max` over the motives that it serves.
  void add_gains() {
    Term value = formula_.constant(0);
    Term ceiling = value;
    const auto add_to = [&](Term& sum, Term worth, Term amount) {
      const Term part = formula_.make(Op::multiply, {worth, amount});
      sum = formula_.value(sum) == 0 ? part : formula_.make(Op::add, {sum, part});
    };
    for (const std::uint32_t served : served_) {
      const Motive& motive = draft_.model.motives[served];
      const Term worth =
          formula_.make(Op::divide, {motive.urgency, formula_.constant(motive.most)});
      const Term gain = per_candidate_.field(draft_.gain_keys[served]);
      add_to(value, worth, formula_.make(Op::min, {gain, motive.need}));
      add_to(ceiling, worth, motive.need);
      outline_.reads |= motive.reads;
    }
    add_plain(formula_.clamp(value, 0, heaviest), label("what it gains, by urgency"), ceiling);
  }

  /// 1 for what is free, 0 for what costs more than the funds, and `1 - thrift * price / funds`.
  void add_price(const Text& written) {
    const Term zero = formula_.constant(0);
    const Term one = formula_.constant(1);
    const Term funds = per_agent_.number(written);
    const Term price = per_candidate_.field(draft_.object_keys->price);
    const Term share = formula_.make(Op::divide, {price, funds});
    const Term regret = formula_.make(Op::multiply, {per_agent_.number(bound_["thrift"]), share});
    const Term left = formula_.clamp(formula_.make(Op::subtract, {one, regret}), 0, 1);
    const Term paid = formula_.make(Op::if_at_most, {price, funds, left, zero});
    add_plain(formula_.make(Op::if_at_most, {price, zero, one, paid}),
              label("the price against ", &written));
  }

  void add_considerations() {
    const auto nodes = std::span(bound_.node.children).first(bound_.node.children.size() - 1);
    // Rounded so that adding 1 to it is exact, and a response of 1 stays 1.
    const float strength = 2 - 1 / std::max(static_cast<float>(nodes.size()), 1.0F);
    const float compensation = draft_.compensates ? strength - 1 : 0;
    for (const Node& node : nodes) {
      const Compiler::Visit visit(compiler_, node);
      if (node.kind != &consideration_kind()) {
        compiler_.error(node.where, "an option has considerations, then one behaviour",
                        "group several behaviours in a sequence");
        continue;
      }
      if (!visit.bound) continue;
      const Term input = per_candidate_.number((*visit.bound)["input"]);
      const Response response(per_candidate_, *visit.bound,
                              {formula_.constant(0), formula_.constant(1)});
      const auto apply = [=](Term product) { return response.apply(input, product, compensation); };
      const std::optional<float> known = formula_.value(apply(formula_.constant(1)));
      FactorLabel told = label("", &(*visit.bound)["input"]);
      const bool has_curve = !node.children.empty() && node.children[0].kind != nullptr;
      told.curve = has_curve ? node.children[0].kind->name : "linear";
      factors_.push_back({std::max(formula_.level(input), response.level()), apply,
                          known ? Interval{*known, *known} : response.extent(compensation),
                          std::nullopt, std::move(told), response, input});
    }
  }

  void multiply_out() {
    std::ranges::stable_sort(factors_, {}, [](const Factor& factor) {
      return std::pair(std::max(factor.level, Level::agent),
                       factor.level == Level::late && !factor.ceiling);
    });
    Term product = formula_.constant(1);
    Term ceiling = product;
    outline_.score = {1, 1};
    for (const Factor& factor : factors_) {
      outline_.score = {outline_.score.least * factor.extent.least,
                        outline_.score.most * factor.extent.most};
      if (factor.level == Level::late) {
        const Term carried = formula_.source({.form = Source::Form::carried}, Level::late);
        option_.late.push_back({formula_.sheet_for(factor.apply(carried)), !factor.ceiling});
      } else {
        product = factor.apply(product);
      }
      if (factor.level <= Level::agent) {
        ceiling = product;
      } else if (factor.ceiling) {
        ceiling = formula_.make(Op::multiply, {ceiling, *factor.ceiling});
      }
    }
    option_.ceiling = formula_.keep(ceiling);
    option_.by_candidate = targeted_ || !option_.late.empty();
    if (option_.by_candidate) option_.sheet = formula_.sheet_for(product);
  }

  Draft& draft_;
  Compiler& compiler_;
  Formula& formula_;
  const Bound& bound_;
  bool targeted_;
  Lowering per_agent_;
  Lowering per_candidate_;
  Option option_;
  Outline outline_;
  std::vector<std::uint32_t> served_;
  std::vector<Factor> factors_;
  Recipe recipe_;
  std::uint32_t body_ = 0;
};

}  // namespace

Outline compile_option(Draft& draft, const Bound& bound) {
  return OptionCompiler(draft, bound).compile();
}

const NodeKind& option_kind() {
  static const NodeKind kind{.name = "option",
                             .min_children = 1,
                             .max_children = max_considerations + 1,
                             .parameters = {{"weight", Kind::float32, "1"},
                                            {"rank", Kind::float32, "0"},
                                            maybe("if", Kind::boolean),
                                            maybe("bucket", word_type),
                                            maybe("commit", Kind::boolean),
                                            maybe("cooldown"),
                                            maybe("targets", word_type),
                                            maybe("serves", word_type),
                                            maybe("within"),
                                            maybe("target_cooldown"),
                                            maybe("claim", Kind::boolean),
                                            maybe("reward", Kind::boolean),
                                            maybe("funds"),
                                            {"thrift", Kind::float32, "0.5"}}};
  return kind;
}

const NodeKind& consideration_kind() {
  static const NodeKind kind{
      .name = "consideration",
      .max_children = 1,
      .parameters = {
          {"input", Kind::float32}, maybe("from"), maybe("to"), maybe("low"), maybe("high")}};
  return kind;
}

}  // namespace wits::utility
