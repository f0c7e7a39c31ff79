#include "formats/pddl/instances.hpp"

#include <bitset>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "planner/search/lists.hpp"

namespace wits::pddl {
namespace {

using planner::none;

/// The objects of a type.
struct Extent {
  std::vector<bool> has;
  std::vector<std::uint32_t> objects;
};

Extent extent_of(const Model& model, const planner::Lists<std::uint32_t>& subtypes, Types open) {
  std::vector<bool> included(model.types.size());
  while (!open.empty()) {
    const std::uint32_t type = open.back();
    open.pop_back();
    if (included[type]) continue;
    included[type] = true;
    open.insert(open.end(), subtypes[type].begin(), subtypes[type].end());
  }
  Extent extent{std::vector<bool>(model.objects.size())};
  for (std::uint32_t object = 0; object < model.objects.size(); ++object) {
    extent.has[object] = std::ranges::any_of(model.objects[object].types,
                                             [&](std::uint32_t type) { return included[type]; });
    if (extent.has[object]) extent.objects.push_back(object);
  }
  return extent;
}

std::size_t steps_to_ground(const Atom& atom) { return 16 + atom.terms.size(); }

std::size_t steps_to_ground(const Quantity& quantity) {
  std::size_t steps = steps_to_ground(quantity.fluent);
  for (const Quantity& operand : quantity.operands) steps += steps_to_ground(operand);
  return steps;
}

std::size_t steps_to_ground(const Schema& schema) {
  std::size_t steps = schema.name.size() / 4;
  for (const Literal& literal : schema.precondition.literals)
    steps += steps_to_ground(literal.atom);
  for (const Literal& effect : schema.effects) steps += steps_to_ground(effect.atom);
  for (const Comparison& comparison : schema.precondition.comparisons) {
    steps += steps_to_ground(comparison.left) + steps_to_ground(comparison.right);
  }
  for (const Update& update : schema.updates) {
    steps += steps_to_ground(update.fluent) + steps_to_ground(update.value);
  }
  return steps;
}

/// Takes each reached atom in turn and joins it with the earlier ones, so that a binding is found
/// once: when the last atom of its precondition arrives.
class Joiner {
 public:
  Joiner(const Model& model, std::span<const Knowledge> knowledge)
      : model_(model),
        knowledge_(knowledge),
        triggers_(model.relations.size()),
        by_relation_(model.relations.size()) {
    subtypes_.gather(model.types.size(), [&](auto put) {
      for (std::uint32_t type = 0; type < model.types.size(); ++type) {
        for (const std::uint32_t parent : model.types[type].types) put(parent, type);
      }
    });
    std::uint64_t columns = 0;
    for (const Relation& relation : model.relations) {
      first_columns_.push_back(columns);
      columns += relation.arity;
    }
  }

  Result<Instances> run() && {
    for (const Atom& atom : model_.true_atoms) reach(bound(atom, {}));
    for (schema_ = 0; schema_ < model_.schemas.size() && spend(1); ++schema_) add_rule();
    for (std::uint32_t schema = 0; schema < rules_.size(); ++schema) {
      if (rules_[schema].missing == 0) join_all(schema);
    }
    for (newest_ = 0; newest_ < atoms_.size() && diagnostics_.ok(); ++newest_) take_newest();
    if (!diagnostics_.ok()) return std::move(diagnostics_);
    return std::move(found_);
  }

 private:
  using Matched = std::bitset<max_open_preconditions>;

  struct Rule {
    std::vector<const Atom*> patterns;  ///< The positive preconditions with parameters.
    std::size_t missing = 0;            ///< Those without, that are not reached yet.
    std::size_t steps_per_instance = 0;
    std::vector<const Extent*> extents;
    std::vector<const Atom*> excluded;  ///< Negative preconditions on fixed relations.
  };
  struct Trigger {
    std::uint32_t schema;
    std::uint32_t pattern;
  };

  void add_rule() {
    const Schema& schema = model_.schemas[schema_];
    Rule& rule = rules_.emplace_back();
    rule.steps_per_instance = steps_to_ground(schema);
    for (const Types& types : schema.parameters) {
      const auto [entry, is_new] = extents_.try_emplace(types);
      if (is_new && spend(model_.objects.size() + model_.types.size())) {
        entry->second = extent_of(model_, subtypes_, types);
      }
      rule.extents.push_back(&entry->second);
    }
    for (const auto& [atom, positive] : schema.precondition.literals) {
      if (knowledge_[atom.relation] == Knowledge::unknown) continue;
      if (!positive) {
        if (knowledge_[atom.relation] == Knowledge::fixed) rule.excluded.push_back(&atom);
      } else if (has_parameters(atom)) {
        triggers_[atom.relation].push_back(
            {schema_, static_cast<std::uint32_t>(rule.patterns.size())});
        rule.patterns.push_back(&atom);
      } else {
        waiting_[bound(atom, {})].push_back(schema_);
        ++rule.missing;
      }
    }
  }

  void reach(GroundAtom atom) {
    const auto [entry, is_new] = found_.reached.insert(std::move(atom));
    if (is_new) atoms_.push_back(&*entry);
  }

  [[nodiscard]] std::uint64_t cell(std::uint32_t relation, std::size_t column,
                                   std::uint32_t object) const {
    return (first_columns_[relation] + column) << 32 | object;
  }

  void take_newest() {
    const GroundAtom& atom = *atoms_[newest_];
    by_relation_[atom[0]].push_back(newest_);
    for (std::size_t at = 1; at < atom.size(); ++at) {
      by_cell_[cell(atom[0], at - 1, atom[at])].push_back(newest_);
    }
    for (const auto [schema, pattern] : triggers_[atom[0]]) {
      begin_join(schema, pattern);
      if (spend(1) && rules_[schema].missing == 0) try_atom(pattern, newest_, {});
    }
    if (const auto waiting = waiting_.find(atom); waiting != waiting_.end()) {
      for (const std::uint32_t schema : waiting->second) {
        if (--rules_[schema].missing == 0) join_all(schema);
      }
    }
  }

  void begin_join(std::uint32_t schema, std::uint32_t trigger) {
    schema_ = schema;
    trigger_ = trigger;
    binding_.assign(model_.schemas[schema].parameters.size(), none);
  }

  void join_all(std::uint32_t schema) {
    begin_join(schema, 0);
    match_next({});
  }

  /// The shortest list of atoms that holds every match of a pattern.
  [[nodiscard]] std::span<const std::uint32_t> candidates(const Atom& pattern) const {
    std::span<const std::uint32_t> best = by_relation_[pattern.relation];
    for (std::size_t column = 0; column < pattern.terms.size() && best.size() > 1; ++column) {
      const std::uint32_t object = object_of(pattern.terms[column], binding_);
      if (object == none) continue;
      const auto found = by_cell_.find(cell(pattern.relation, column, object));
      if (found == by_cell_.end()) return {};
      if (found->second.size() < best.size()) best = found->second;
    }
    return best;
  }

  void match_next(const Matched& matched) {
    const Rule& rule = rules_[schema_];
    std::uint32_t chosen = none;
    std::span<const std::uint32_t> fewest;
    for (std::uint32_t pattern = 0; pattern < rule.patterns.size(); ++pattern) {
      if (matched[pattern]) continue;
      const auto atoms = candidates(*rule.patterns[pattern]);
      if (!spend(2) || atoms.empty()) return;
      if (chosen != none && atoms.size() >= fewest.size()) continue;
      chosen = pattern;
      fewest = atoms;
      if (atoms.size() == 1) break;
    }
    if (chosen == none) bind_free(0);
    for (const std::uint32_t atom : fewest) {
      if (!spend(1)) return;
      // An earlier pattern that matches the newest atom has already found these bindings.
      if (atom != newest_ || chosen >= trigger_) try_atom(chosen, atom, matched);
    }
  }

  void try_atom(std::uint32_t pattern, std::uint32_t atom, Matched matched) {
    const Rule& rule = rules_[schema_];
    const std::vector<Term>& terms = rule.patterns[pattern]->terms;
    const std::size_t before = trail_.size();
    bool fits = true;
    for (std::size_t column = 0; fits && column < terms.size(); ++column) {
      const std::uint32_t object = (*atoms_[atom])[column + 1];
      const Term term = terms[column];
      if (object_of(term, binding_) == none && rule.extents[term.index]->has[object]) {
        binding_[term.index] = object;
        trail_.push_back(term.index);
      }
      fits = object_of(term, binding_) == object;
    }
    if (fits && equalities_can_hold()) match_next(matched.set(pattern));
    for (; trail_.size() > before; trail_.pop_back()) binding_[trail_.back()] = none;
  }

  bool equalities_can_hold() {
    const auto& equalities = model_.schemas[schema_].precondition.equalities;
    return spend(equalities.size()) &&
           std::ranges::all_of(equalities, [this](const Equality& rule) {
             const std::uint32_t left = object_of(rule.left, binding_);
             const std::uint32_t right = object_of(rule.right, binding_);
             return left == none || right == none || (left == right) == rule.positive;
           });
  }

  /// Tries every object for the parameters that no pattern has bound.
  void bind_free(std::size_t parameter) {
    while (parameter < binding_.size() && binding_[parameter] != none) ++parameter;
    if (!equalities_can_hold()) return;
    if (parameter == binding_.size()) return add_instance();
    for (const std::uint32_t object : rules_[schema_].extents[parameter]->objects) {
      if (!spend(1)) break;
      binding_[parameter] = object;
      bind_free(parameter + 1);
    }
    binding_[parameter] = none;
  }

  void add_instance() {
    for (const Atom* const atom : rules_[schema_].excluded) {
      if (!spend(4) || found_.reached.contains(bound(*atom, binding_))) return;
    }
    const Schema& schema = model_.schemas[schema_];
    std::size_t steps = rules_[schema_].steps_per_instance;
    for (const std::uint32_t object : binding_) steps += model_.objects[object].name.size() / 4;
    if (!spend(steps)) return;
    if (found_.actions.size() == max_ground_actions) {
      return give_up(join("more than ", max_ground_actions, " ground actions"));
    }
    found_.actions.push_back({schema_, static_cast<std::uint32_t>(found_.objects.size())});
    found_.objects.insert(found_.objects.end(), binding_.begin(), binding_.end());
    for (const auto& [atom, positive] : schema.effects) {
      if (positive && knowledge_[atom.relation] == Knowledge::initial) reach(bound(atom, binding_));
    }
  }

  /// False once a limit has been passed.
  bool spend(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > max_grounding_steps && diagnostics_.ok()) {
      give_up(join("more than ", max_grounding_steps, " steps of grounding"));
    }
    return diagnostics_.ok();
  }

  void give_up(const std::string& excess) {
    const Schema& schema = model_.schemas[schema_];
    diagnostics_.error(schema.where, join("action ", quote(schema.name), " leads to ", excess),
                       "use fewer objects or parameters, or narrower types");
  }

  const Model& model_;
  std::span<const Knowledge> knowledge_;
  planner::Lists<std::uint32_t> subtypes_;
  std::map<Types, Extent> extents_;
  std::vector<Rule> rules_;
  std::vector<std::vector<Trigger>> triggers_;
  std::unordered_map<GroundAtom, std::vector<std::uint32_t>> waiting_;

  std::vector<const GroundAtom*> atoms_;
  std::uint32_t newest_ = none;
  std::vector<std::uint64_t> first_columns_;
  std::vector<std::vector<std::uint32_t>> by_relation_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> by_cell_;

  std::uint32_t schema_ = 0;
  std::uint32_t trigger_ = 0;
  std::vector<std::uint32_t> binding_;
  std::vector<std::uint32_t> trail_;

  std::uint64_t steps_ = 0;
  Instances found_;
  Diagnostics diagnostics_;
};

}  // namespace

Result<Instances> find_instances(const Model& model, std::span<const Knowledge> knowledge) {
  return Joiner(model, knowledge).run();
}

}  // namespace wits::pddl
