// Nodes that write, remove and watch entries of the blackboard.

#include "core/text.hpp"
#include "tree/kinds.hpp"
#include "tree/rerun.hpp"
#include "tree/stateless.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// A key that can be unset and counts its writes; `no_key` after an error.
std::uint32_t entry_argument(Compiler& compiler, const Text& text) {
  const std::uint32_t key = compiler.expressions.key(text);
  if (key == no_key) return key;
  const KeySlot& slot = compiler.program.slots[key];
  if (slot.type == Kind::any && slot.scope == Scope::agent) return key;
  compiler.error(text.where, join(quote(text.text), " is no entry"),
                 "declare it in the blackboard with the type any");
  return no_key;
}

/// The count of writes that it last saw lies at `memory` in the record.
struct UpdateWatch {
  UpdateWatch(Compiler& compiler, const Bound& bound) {
    const std::uint32_t key = entry_argument(compiler, bound["entry"]);
    if (key != no_key) entry = compiler.program.slots[key];
    memory = compiler.keys.reserve(sizeof(std::uint32_t), 4);
  }

  /// Whether the entry was written since the last look.
  bool look(Worker& worker) const {
    worker.reads |= entry.reads;
    const bool updated =
        worker.read(entry).is_set() &&
        exchange(worker.record + memory, write_count(worker.record + entry.offset));
    if (updated) worker.mark_impure();
    return updated;
  }

  KeySlot entry;
  std::uint32_t memory = 0;
};

Compiled compile_was_updated(Compiler& compiler, const Bound& bound) {
  const UpdateWatch watch(compiler, bound);
  return make_stateless(compiler, watch.entry.reads,
                        [watch](Worker& worker) { return status_of(watch.look(worker)); });
}

class WhenUpdated final : public Gate {
 public:
  WhenUpdated(Child child, UpdateWatch watch, Status otherwise)
      : Gate(child), watch_(watch), otherwise_(otherwise) {}

  Status tick(Frame& frame, std::byte* state) const override {
    if (child_runs(state) || watch_.look(worker_of(frame))) return tick_child(frame, state);
    return hold(frame, otherwise_, watch_.entry.reads);
  }

 private:
  UpdateWatch watch_;
  Status otherwise_;
};

Compiled compile_when_updated(Compiler& compiler, const Bound& bound) {
  const UpdateWatch watch(compiler, bound);
  return make_gate<WhenUpdated>(compiler, bound, watch.entry.reads, watch,
                                status_argument(compiler, bound["else"]));
}

Compiled compile_assign(Compiler& compiler, const Bound& bound) {
  ExpressionCompiler& expressions = compiler.expressions;
  const std::uint32_t key = expressions.key(bound["key"]);
  const Expr given = expressions.any(bound["value"]);
  if (key == no_key) return {};
  const Expr value = expressions.factory.as_optional(given, compiler.program.slots[key].type);
  return make_stateless(compiler, value->reads, [key, value](Worker& worker) {
    worker.mark_impure();
    const std::uint32_t faults = worker.faults;
    const Value written = value->value(worker);
    return status_of(written.is_set() && worker.faults == faults &&
                     worker.edit(key, {.value = written}, value->spot));
  });
}

Compiled compile_unset(Compiler& compiler, const Bound& bound) {
  const std::uint32_t key = entry_argument(compiler, bound["key"]);
  const std::optional<Syntax> name = compiler.expressions.parse(bound["key"]).syntax;
  if (key == no_key || !name) return {};
  if (compiler.names.is_remapped(name->text)) {
    return make_stateless(compiler, 0, [](Worker&) { return Status::success; });
  }
  return make_stateless(compiler, 0, [key, spot = compiler.spot_of(bound.node)](Worker& worker) {
    worker.mark_impure();
    return status_of(worker.edit(key, {}, spot));
  });
}

struct Iteration {
  Expr items;
  std::uint32_t
      copy;  ///< The key that holds the list as it was at the start, unless it is constant.
  std::uint32_t into;
  Status if_empty;
  Spot spot;
};

/// After the flag, its state is 1 + how many items it has taken.
class ForEach final : public Gate {
 public:
  ForEach(Child child, const Iteration& iteration) : Gate(child), loop_(iteration) {}

  Status tick(Frame& frame, std::byte* state) const override {
    frame.mark_impure();
    const Status status = child_runs(state) ? turn(frame, state) : advance(worker_of(frame), state);
    if (status != Status::running) halt(frame, state);
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    Gate::halt(frame, state);
    store(state + 1, std::uint32_t{0});
  }

 private:
  Status advance(Worker& worker, std::byte* state) const {
    const auto held = load<std::uint32_t>(state + 1);
    const std::uint32_t faults = worker.faults;
    if (held == 0 && loop_.copy != no_key) {
      worker.edit(loop_.copy, {.value = loop_.items->value(worker)}, loop_.spot);
    }
    const Value items = loop_.copy != no_key ? worker.read(worker.program->slots[loop_.copy])
                                             : loop_.items->value(worker);
    const std::uint32_t taken = held == 0 ? 0 : held - 1;
    const Value item = items[taken];
    if (item.is_set() && loop_.into != no_key) worker.edit(loop_.into, {.value = item}, loop_.spot);
    if (worker.faults != faults) return Status::failure;
    store(state + 1, taken + (item.is_set() ? 2 : 1));
    return item.is_set() ? turn(worker, state) : loop_.if_empty;
  }

  Status turn(Frame& frame, std::byte* state) const {
    const Status status = tick_child(frame, state);
    if (status == Status::failure) return status;
    if (status != Status::running) frame.poll();
    return Status::running;
  }

  Iteration loop_;
};

Expr list_argument(Compiler& compiler, const Bound& bound) {
  ExpressionFactory& factory = compiler.expressions.factory;
  const Expr items = compiler.expressions.any(bound["items"]);
  const Text* const word = bound.find("type");
  if (word == nullptr) {
    if (items->type.is_collection() || items->type == Kind::any) return items;
    return factory.error(items->spot, "expected a list, but this is " + to_string(items->type));
  }
  const std::optional<Type> type = parse_type(join("list<", word->text, ">"));
  if (type) return factory.as_optional(items, *type);
  compiler.error(word->where, quote(word->text) + " is no type of item", "write one such as int");
  return factory.invalid();
}

Compiled compile_for_each(Compiler& compiler, const Bound& bound) {
  const Expr items = list_argument(compiler, bound);
  const Text* const into = bound.find("into");
  const std::string copy = join("for_each#", compiler.program.nodes.size() - 1);
  const Iteration iteration{
      items,
      items->is_constant ? no_key : compiler.keys.declare(copy, Kind::any, bound.node.where, true),
      into != nullptr ? compiler.expressions.key(*into) : no_key,
      status_argument(compiler, bound["if_empty"]), compiler.spot_of(bound.node)};
  return make_gate<ForEach, sizeof(std::uint32_t)>(compiler, bound, items->reads, iteration);
}

}  // namespace

Kinds entry_kinds() {
  static const NodeKind kinds[] = {
      {"assign", 0, 0, {{"key", Kind::any}, {"value", Kind::any}}, compile_assign},
      {"unset", 0, 0, {{"key", Kind::any}}, compile_unset},
      {"was_updated", 0, 0, {{"entry", Kind::any}}, compile_was_updated},
      {"when_updated",
       1,
       1,
       {{"entry", Kind::any}, {"else", word_type, "skipped"}},
       compile_when_updated},
      {"for_each",
       1,
       1,
       {{"items", Kind::any},
        Parameter("into", Kind::any).or_none(),
        {"if_empty", word_type, "success"},
        Parameter("type", word_type).or_none()},
       compile_for_each},
  };
  return kinds;
}

}  // namespace wits::tree
