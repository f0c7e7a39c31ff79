#include "core/text.hpp"
#include "utility/breakdown.hpp"
#include "utility/kinds.hpp"
#include "utility/recall.hpp"
#include "utility/scoring.hpp"
#include "utility/settings.hpp"

namespace wits::utility {

using namespace detail;

namespace {

constexpr std::uint32_t max_columns = 16'384;

/// Whether any option has one of these arguments.
bool any_option_has(const Node& utility, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(utility.children, [&](const Node& option) {
    return std::ranges::any_of(option.arguments, [&](const Argument& argument) {
      return std::ranges::count(names, argument.name.text) != 0;
    });
  });
}

/// The agent's own key that a setting names, which must be of one of two kinds.
KeySlot own_key(Draft& draft, std::string_view setting, Kind kind, Kind other_kind = Kind::none) {
  const Text* const name = draft.bound.find(setting);
  const std::uint32_t key = name != nullptr ? draft.compiler.expressions.key(*name) : no_key;
  if (key == no_key) return {};
  const KeySlot slot = draft.compiler.program.slots[key];
  if (slot.scope == Scope::agent && (slot.type == kind || slot.type == other_kind)) return slot;
  draft.compiler.error(
      name->where,
      join(quote(setting), " takes a key of the agent's own, of type ", to_string(kind),
           other_kind == Kind::none ? "" : " or " + to_string(other_kind)),
      "declare it so in the blackboard");
  return {};
}

void read_keys(Draft& draft) {
  Model& model = draft.model;
  Compiler& compiler = draft.compiler;
  model.choice = own_key(draft, "choice", Kind::symbol, Kind::int32);
  model.score = own_key(draft, "score", Kind::float32);
  model.force = own_key(draft, "force", Kind::symbol, Kind::int32);
  model.force_target = own_key(draft, "force_target", Kind::entity);
  if (model.choice.bit != 0) return;
  const std::uint32_t key =
      compiler.keys.declare(join("choice#", compiler.program.nodes.size() - 1), Kind::int32,
                            draft.bound.node.where, true);
  if (key != no_key) model.choice = compiler.program.slots[key];
}

/// Declares what options need to read of their targets. False after an error.
bool declare_target_keys(Draft& draft) {
  Compiler& compiler = draft.compiler;
  Model& model = draft.model;
  const Node& node = draft.bound.node;
  const Text& name = draft.bound["as"];
  compiler.keys.embody(node.where);
  const std::uint32_t known = compiler.names.find(name.text);
  if (known == no_key) compiler.keys.declare(name.text, Kind::entity, name.where);
  model.target = own_key(draft, "as", Kind::entity);
  if (model.target.bit == 0 || compiler.program.position == no_key) return false;
  draft.target_key = compiler.names.find(name.text);
  model.layout.target = compiler.keys.reserve_as("target", sizeof(Agent), 4);
  model.layout.place_count = static_cast<std::uint32_t>(
      constant_of(compiler, draft.bound, "places", 0, max_places, Kind::int32));
  model.layout.avoids_until = compiler.keys.reserve(sizeof(Alarm), 4);
  model.layout.places = compiler.keys.reserve(model.layout.place_count * sizeof(Avoided), 4);
  if (!any_option_has(node, {"serves", "claim", "funds"})) return true;

  const ObjectKeys& keys = draft.object_keys.emplace(compiler, node.where);
  if (!keys.complete()) return false;
  model.layout.held = compiler.keys.reserve_as(Claims::held_label, sizeof(Agent), 4);
  model.claims_service = compiler.service<Claims>();
  model.release = {{},
                   model.layout.held,
                   compiler.program.slots[keys.users].offset,
                   compiler.program.slots[keys.capacity].offset};
  for (const Motive& motive : model.motives) {
    const std::uint32_t key =
        draft.gain_keys.emplace_back(declare_gain(compiler, motive.name, node.where));
    if (key == no_key) return false;
    model.gains.push_back(compiler.program.slots[key].offset);
  }
  return true;
}

void read_selection(Draft& draft) {
  Compiler& compiler = draft.compiler;
  const Bound& bound = draft.bound;
  Model& model = draft.model;
  model.select =
      static_cast<Model::Select>(choice_of(compiler, bound["select"], {"best", "top", "weighted"}));
  model.cutoff = static_cast<float>(constant_of(compiler, bound, "cutoff", 0, 1));
  if (bound.find("top") != nullptr) {
    model.shortlist = static_cast<std::uint32_t>(
        constant_of(compiler, bound, "top", 1, max_shortlist, Kind::int32));
    if (model.select == Model::Select::best) model.select = Model::Select::top;
  } else if (model.select != Model::Select::best) {
    const std::size_t all = bound.node.children.size() + (model.has_targets ? 16 : 0);
    model.shortlist =
        model.select == Model::Select::top ? 3 : std::min<std::size_t>(all, max_shortlist);
  }
  const Text* const buckets = bound.find("buckets");
  draft.has_buckets = buckets != nullptr;
  model.waits = draft.has_buckets && choice_of(compiler, *buckets, {"next", "wait"}) == 1;
  draft.commits = flag_of(compiler, bound["commit"]);
  draft.compensates = flag_of(compiler, bound["compensate"]);
  // Above 0, so that what failed is left out for the rest of the tick.
  model.retry = std::max(constant_of(compiler, bound, "retry", 0, 1e9), 1e-6);
  model.remember = duration_of(compiler, bound.find("remember"));
}

/// Gives what inertia reads.
std::uint32_t read_inertia(Draft& draft) {
  Lowering lowering(draft.compiler, draft.formula);
  const Term inertia = lowering.number(draft.bound["inertia"]);
  if (draft.formula.value(inertia).value_or(1) < 1) {
    draft.compiler.error(draft.bound["inertia"].where, "inertia cannot be below 1",
                         "1 turns it off");
  }
  draft.model.has_inertia = draft.formula.value(inertia) != 1;
  const Term bounded = draft.formula.clamp(inertia, 1, 1e6F);
  draft.inertia = draft.formula.make(Op::max, {draft.formula.constant(1), bounded});
  draft.model.inertia = draft.formula.keep(draft.inertia);
  draft.model.has_effects |= lowering.has_effects;
  return lowering.reads;
}

/// Works out when to decide again, while idle and for each running option.
void set_triggers(Draft& draft, std::span<const Outline> outlines, std::uint32_t inertia_reads) {
  Model& model = draft.model;
  std::optional<std::int64_t> every;
  if (draft.bound.find("every") != nullptr) {
    every =
        static_cast<std::int64_t>(constant_of(draft.compiler, draft.bound, "every", 0, 1e6) * 1e9);
  }
  const auto triggers_among = [&](auto is_rival) {
    constexpr std::int64_t usual_period = 250'000'000;
    Triggers triggers{.reads = inertia_reads | model.force.bit | (model.has_effects ? impure : 0)};
    for (std::size_t i = 0; i < outlines.size(); ++i) {
      if (!is_rival(outlines[i])) continue;
      triggers.any = true;
      triggers.reads |= outlines[i].reads | outlines[i].tier_reads;
      triggers.period = every.value_or(model.options[i].targets ? usual_period : triggers.period);
    }
    return triggers;
  };
  model.while_idle = triggers_among([](const Outline&) { return true; });
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const Outline& own = outlines[i];
    Option& option = model.options[i];
    option.while_running = triggers_among([&](const Outline& other) {
      return !option.committed || !own.rank || !other.rank || *other.rank > *own.rank;
    });
    if (model.waits) option.while_running.reads |= model.choice.bit;  // Inertia sways buckets too.
    model.tiered |= option.bucket != nothing || !own.rank || own.rank != outlines[0].rank;
  }
  model.while_idle.reads |= model.choice.bit;
  if (model.while_idle.period != 0) {
    model.layout.next_look = draft.compiler.keys.reserve_as("next_look", sizeof(Alarm), 4);
  }
}

/// A symbol key tells options apart by their names.
void check_names(Draft& draft, std::span<const Outline> outlines) {
  if (draft.model.choice.type != Kind::symbol && draft.model.force.type != Kind::symbol) return;
  std::set<std::string> seen;
  for (const Outline& outline : outlines) {
    const std::string name = option_name(*outline.node);
    draft.compiler.program.symbol_names.emplace(Symbol(name).id, name);
    if (!name.empty() && seen.insert(name).second) continue;
    draft.compiler.error(outline.node->where, "this option needs a name of its own",
                         "a symbol key names options; give it a 'name'");
  }
}

void check_size(Draft& draft) {
  std::uint32_t columns = draft.model.sheet.columns;
  for (const Option& option : draft.model.options) {
    columns = std::max(columns, option.sheet.columns);
    for (const LateFactor& late : option.late) columns = std::max(columns, late.sheet.columns);
  }
  if (columns <= max_columns) return;
  draft.compiler.error(draft.bound.node.where,
                       join("these scores need more than the limit of ", max_columns, " values"),
                       "split the options among nested utility behaviours");
}

Compiled compile_utility(Compiler& compiler, const Bound& bound) {
  Draft draft{compiler, bound};
  Model& model = draft.model;
  model.spot = compiler.spot_of(bound.node);
  model.scoring_service = compiler.service<Scoring>();
  model.has_targets = any_option_has(bound.node, {"targets", "serves"});
  read_keys(draft);
  model.motives = lower_motives(compiler, draft.formula);
  model.urgencies.resize(model.motives.size());
  model.layout.option_count = static_cast<std::uint32_t>(bound.node.children.size());
  model.layout.retry_at = compiler.keys.reserve(sizeof(Alarm), 4);
  model.layout.running = compiler.keys.reserve_as("running", sizeof(std::uint16_t), 2);
  model.layout.failed = compiler.keys.reserve((bound.node.children.size() + 7) / 8, 1);
  if (model.has_targets && !declare_target_keys(draft)) return {};
  read_selection(draft);
  const std::uint32_t inertia_reads = read_inertia(draft);

  std::vector<Outline> outlines;
  for (const Node& child : bound.node.children) {
    const Compiler::Visit visit(compiler, child);
    if (child.kind != &option_kind()) {
      compiler.error(child.where, "a utility behaviour holds only options",
                     "wrap this in utility::option");
    } else if (visit.bound) {
      outlines.push_back(compile_option(draft, *visit.bound));
    }
  }
  model.sheet = draft.formula.sheet_for_agents();
  if (compiler.traced()) model.breakdown = break_down(draft);
  set_triggers(draft, outlines, inertia_reads);
  check_names(draft, outlines);
  check_size(draft);
  if (compiler.diagnostics.ok()) warn_of_losers(draft, outlines);
  // What it looks at on a beat never wakes it, so a change there need not reach its agents.
  const auto watched = [](const Triggers& triggers) {
    return triggers.period == 0 ? triggers.reads : 0;
  };
  std::uint32_t reads =
      watched(model.while_idle) | model.force.bit | model.force_target.bit | clock_bit;
  for (const Option& option : model.options) reads |= watched(option.while_running);
  return draft.states.finish(make_behavior(compiler, std::move(model)), reads);
}

}  // namespace

const NodeKind& utility_kind() {
  static const NodeKind kind{.name = "utility",
                             .min_children = 1,
                             .max_children = max_options,
                             .parameters = {{"select", word_type, "best"},
                                            maybe("top", Kind::int32),
                                            {"cutoff", Kind::float32, "0"},
                                            maybe("buckets", word_type),
                                            {"compensate", Kind::boolean, "true"},
                                            {"inertia", Kind::float32, "1.2"},
                                            {"commit", Kind::boolean, "false"},
                                            maybe("every"),
                                            {"retry", Kind::float32, "1"},
                                            maybe("remember"),
                                            {"places", Kind::int32, "4"},
                                            {"as", word_type, "target"},
                                            maybe("choice", word_type),
                                            maybe("score", word_type),
                                            maybe("force", word_type),
                                            maybe("force_target", word_type)},
                             .compile = compile_utility};
  return kind;
}

}  // namespace wits::utility
