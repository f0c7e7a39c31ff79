// Traits and motives. Both are ordinary float keys.

#include "utility/motives.hpp"

#include "runtime/engine.hpp"
#include "utility/curves.hpp"
#include "utility/kinds.hpp"
#include "utility/settings.hpp"

namespace wits::utility {

using namespace detail;

namespace {

void declare_float(Compiler& compiler, const Node& node) {
  if (is_declared_twice(compiler, node)) return;
  compiler.keys.declare(node.target.text, Kind::float32, node.where);
}

/// The key of a trait or a motive; `no_key` if declaring it failed.
std::uint32_t float_key(const Program& program, const Node& node) {
  const std::uint32_t key = program.find_key(node.target.text);
  const bool fits = key != no_key && program.slots[key].type == Kind::float32 &&
                    program.slots[key].scope == Scope::agent;
  return fits ? key : no_key;
}

void declare_motive(Compiler& compiler, const Node& node) {
  declare_float(compiler, node);
  const std::uint32_t key = float_key(compiler.program, node);
  if (key != no_key) compiler.program.slots[key].drifts = true;
}

/// Works out the first values that differ by agent.
class FirstValues final : public Pass {
 public:
  void add(Compiler& compiler, const Node& node, const Text& initial) {
    const Expr value = compiler.expressions.number(initial);
    const std::uint32_t key = float_key(compiler.program, node);
    if (key == no_key) return;
    if (value->is_constant) {
      compiler.program.keys[key].initial =
          Value(static_cast<float>(compiler.expressions.factory.value_of(value).number()));
    } else {
      values_.emplace_back(compiler.program.slots[key].offset, value);
    }
  }

  void on_spawn(Worker& worker) const override {
    for (const auto& [offset, value] : values_) {
      store(worker.record + offset, static_cast<float>(value->number(worker)));
    }
  }

 private:
  std::vector<std::pair<std::uint32_t, Expr>> values_;
};

/// Brings each agent's motives up to date four times a second, a few neighbours in each step, and
/// whether or not it sleeps.
class Decay final : public Pass {
 public:
  explicit Decay(Compiler& compiler)
      : updated_(compiler.keys.reserve_as("decayed_at", sizeof(std::int64_t), 4)) {}

  void add(const KeySlot& key, float most, NumberInput rate) { all_.push_back({key, most, rate}); }

  void on_spawn(Worker& worker) const override { store(worker.record + updated_, worker.now); }

  void sense(Worker& worker) const override {
    constexpr std::int64_t turn = 250'000'000 / block_size;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): as the step itself rounds.
    const std::int64_t before = worker.now - static_cast<std::int64_t>(worker.dt * 1e9 + 0.5);
    const std::int64_t end = worker.now / turn;
    const std::int64_t first = std::max(before / turn, end - block_size);
    constexpr std::int64_t ahead = 12;
    for (std::int64_t at = first - ahead; at < end; ++at) {
      if (at + ahead < end) prefetch(*worker.block, (at + ahead) % block_size);
      const auto slot = static_cast<std::uint32_t>(at % block_size);
      if (at >= first && test_bit(worker.block->alive, slot)) update(worker, slot);
    }
  }

 private:
  struct Decaying {
    KeySlot key;
    float most;
    NumberInput rate;
  };

  [[gnu::always_inline]] void prefetch(const Block& block, std::uint32_t slot) const {
    if (slot >= block.capacity || all_.empty()) return;
    const std::byte* const record = block.record(slot);
    for (const std::uint32_t offset :
         {0U, updated_, all_.front().key.offset, all_.back().key.offset})
      __builtin_prefetch(record + offset, 1);
  }

  void update(Worker& worker, std::uint32_t slot) const {
    worker.point_at(slot);
    const auto elapsed = worker.now - load<std::int64_t>(worker.record + updated_);
    store(worker.record + updated_, worker.now);
    std::uint32_t changed = 0;
    for (const auto& [key, most, rate] : all_) {
      const double loss = rate(worker) * (static_cast<double>(elapsed) / 1e9);
      const double kept = std::clamp<double>(load<float>(worker.record + key.offset), 0, most);
      const double left = kept - (std::isnan(loss) ? 0 : loss);
      const float level = left > 0 ? static_cast<float>(std::min<double>(left, most)) : 0;
      if (exchange(worker.record + key.offset, level)) changed |= key.bit;
    }
    if (changed != 0) worker.block->note_change(slot, changed, worker.tick);
  }

  std::uint32_t updated_;
  std::vector<Decaying> all_;
};

Motive lower_motive(Compiler& compiler, Formula& formula, const Bound& bound, std::uint32_t key) {
  Lowering lowering(compiler, formula);
  Motive motive{bound.node.target.text, compiler.program.slots[key],
                static_cast<float>(constant_of(compiler, bound, "max", 1e-9, 1e9))};
  const Term level = lowering.own(key);
  const Term most = formula.constant(motive.most);
  const Term zero = formula.constant(0);
  const Term weight = formula.clamp(lowering.number(bound["weight"]), 0, 1e30F);
  const Term urgency = Response(lowering, bound, {most, zero}).apply(level, weight, 0);
  motive.urgency = formula.make(Op::max, {zero, urgency});
  motive.need = formula.make(Op::subtract, {most, level});
  motive.need = formula.make(Op::min, {formula.make(Op::max, {zero, motive.need}), most});
  motive.reads = lowering.reads;
  if (lowering.has_effects) {
    compiler.error(bound.node.where, "a motive's urgency cannot assign or draw",
                   "keep the value in a trait");
  }
  return motive;
}

void install_traits(Compiler& compiler, std::span<const Node* const> nodes) {
  auto first_values = std::make_unique<FirstValues>();
  for (const Node* node : nodes) {
    const Compiler::Visit visit(compiler, *node);
    if (visit.bound) first_values->add(compiler, *node, (*visit.bound)["initial"]);
  }
  compiler.program.passes.push_back(std::move(first_values));
}

void install_motives(Compiler& compiler, std::span<const Node* const> nodes) {
  auto first_values = std::make_unique<FirstValues>();
  auto decay = std::make_unique<Decay>(compiler);
  Formula checked;
  for (const Node* node : nodes) {
    const Compiler::Visit visit(compiler, *node);
    const std::uint32_t key = float_key(compiler.program, *node);
    if (!visit.bound || key == no_key) continue;
    const Bound& bound = *visit.bound;
    const Motive motive = lower_motive(compiler, checked, bound, key);
    first_values->add(compiler, *node, bound[bound.find("initial") != nullptr ? "initial" : "max"]);
    const Expr rate = compiler.expressions.number(bound["decay"]);
    if (rate->has_effects) {
      compiler.error(bound["decay"].where, "a motive's decay cannot assign or draw",
                     "keep the value in a trait");
    }
    decay->add(motive.key, motive.most, compiler.expressions.factory.input(rate));
  }
  compiler.program.passes.push_back(std::move(first_values));
  compiler.program.passes.push_back(std::move(decay));
}

}  // namespace

std::vector<Motive> lower_motives(Compiler& compiler, Formula& formula) {
  std::vector<Motive> motives;
  const NameScope* const outer = compiler.names.enter(nullptr);
  const std::size_t listed = compiler.program.nodes.size();
  for (const Node& node : compiler.program.source->faculties) {
    const std::uint32_t key =
        node.kind == &motive_kind() ? float_key(compiler.program, node) : no_key;
    if (key == no_key) continue;
    const Bound bound(node, node.kind->parameters, compiler.diagnostics);
    motives.push_back(lower_motive(compiler, formula, bound, key));
  }
  compiler.program.nodes.resize(listed);  // Their curves were listed when they were installed.
  compiler.names.enter(outer);
  return motives;
}

const NodeKind& trait_kind() {
  static const NodeKind kind{.name = "trait",
                             .parameters = {{"initial", Kind::float32}},
                             .declare = declare_float,
                             .install = install_traits};
  return kind;
}

const NodeKind& motive_kind() {
  static const NodeKind kind{.name = "motive",
                             .max_children = 1,
                             .parameters = {{"decay", Kind::float32, "0"},
                                            maybe("initial"),
                                            {"max", Kind::float32, "100"},
                                            {"weight", Kind::float32, "1"},
                                            maybe("from"),
                                            maybe("to"),
                                            maybe("low"),
                                            maybe("high")},
                             .declare = declare_motive,
                             .install = install_motives};
  return kind;
}

}  // namespace wits::utility
