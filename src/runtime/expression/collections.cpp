#include "runtime/expression/collections.hpp"

#include "core/text.hpp"
#include "runtime/expression/operators.hpp"

namespace wits::detail {
namespace {

/// The kind that holds all of these; `none` if they have nothing in common.
Kind common_kind(Kind a, Kind b) {
  if (a == b || a == Kind::none) return b;
  if (Type(a).is_number() && Type(b).is_number()) return std::max(a, b);
  const bool names = std::minmax(a, b) == std::minmax(Kind::symbol, Kind::string);
  return names ? Kind::symbol : Kind::none;
}

Expr make_grid(ExpressionFactory& factory, const std::vector<Expr>& rows, Kind kind, Spot spot) {
  const Type type(kind, Shape::grid);
  return factory.make({type, spot, rows}, [=](Worker& worker) {
    const std::span<Value> lists = worker.scratch.take<Value>(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      lists[i] = worker.scratch.keep(rows[i]->value(worker));
      if (lists[i].size() != lists[0].size()) {
        return faulted(worker, rows[i]->spot, "the rows of a grid must have one length", type);
      }
    }
    const std::uint32_t columns = lists[0].size();
    const std::span<Value> items = worker.scratch.take<Value>(rows.size() * columns);
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = lists[i / columns][i % columns];
    const std::optional<Value> list = pack_list(kind, items, worker.scratch);
    return list ? list->as_grid(columns) : faulted(worker, spot, "this grid is too large", type);
  });
}

std::int64_t index_of(Expr index, Worker& worker) {
  return index == nullptr ? Edit::whole : static_cast<std::int64_t>(index->number(worker));
}

/// A whole number key or a float key of the agent's own is changed in place.
template <class Stored>
Expr make_number_edit(ExpressionFactory& factory, const Target& target, Expr value, Spot spot) {
  const KeySlot slot = factory.program.slots[target.whole->key];
  return factory.make({slot.type, spot, {value}, Purity::effect}, [slot, value](Worker& worker) {
    const std::uint32_t faults = worker.faults;
    const double number = value->number(worker);
    auto stored = static_cast<Stored>(number);
    if constexpr (std::floating_point<Stored>) {
      if (std::isnan(number)) stored = std::numeric_limits<Stored>::quiet_NaN();
    }
    if (worker.faults == faults && exchange(worker.record + slot.offset, stored)) {
      worker.note_write(slot.bit);
    }
    return static_cast<double>(stored);
  });
}

/// Null if the edit is of no kind that can be made in place.
Expr edit_in_place(ExpressionFactory& factory, Edit::Operation operation, const Target& target,
                   Expr value, Spot spot) {
  using Operation = Edit::Operation;
  const KeySlot& slot = factory.program.slots[target.whole->key];
  if (slot.scope != Scope::agent || !slot.type.is_number() || operation > Operation::divide) {
    return nullptr;
  }
  if (operation >= Operation::add) {
    const auto position = static_cast<int>(operation) - static_cast<int>(Operation::add);
    value = make_binary(factory, std::string_view("+-*/").substr(position, 1), target.whole, value,
                        spot);
  }
  if (slot.type == Kind::int32) {
    return make_number_edit<int>(factory, target, factory.as_type(value, Kind::int32), spot);
  }
  value = factory.as_number(value);
  if (slot.type == Kind::boolean) return make_number_edit<bool>(factory, target, value, spot);
  return slot.type == Kind::float32 ? make_number_edit<float>(factory, target, value, spot)
                                    : make_number_edit<double>(factory, target, value, spot);
}

}  // namespace

Expr make_list(ExpressionFactory& factory, const std::vector<Expr>& items, Spot spot) {
  if (items.empty()) return factory.constant(Value::zero({Kind::none, Shape::list}), spot);
  Kind kind = Kind::none;
  for (const Expr item : items) {
    if (item->is_invalid) return item;
    kind = common_kind(kind, item->type == Kind::any ? Kind::float64 : item->type.kind);
    if (kind == Kind::none || item->type.shape != items[0]->type.shape ||
        item->type.shape == Shape::grid) {
      return factory.error(item->spot,
                           join("a list cannot hold this ", to_string(item->type), " here"),
                           "give all its items one type");
    }
  }
  if (items[0]->type.is_collection()) return make_grid(factory, items, kind, spot);
  const Type type(kind, Shape::list);
  return factory.make({type, spot, items}, [=](Worker& worker) {
    const std::span<Value> values = worker.scratch.take<Value>(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
      values[i] = worker.scratch.keep(items[i]->value(worker));
    const std::optional<Value> list = pack_list(kind, values, worker.scratch);
    return list ? *list
                : faulted(worker, spot, "these items do not make a " + to_string(type), type);
  });
}

std::optional<Type> item_type(ExpressionFactory& factory, Expr whole, bool has_column, Spot spot) {
  const Type type = whole->type;
  if (type == Kind::any) return type;
  if (type == Kind::vec3 && !has_column) return Kind::float32;
  if (type.is_collection() && has_column == (type.shape == Shape::grid)) return type.kind;
  factory.error(spot, join(to_string(type), " cannot be indexed like this"),
                type.shape == Shape::grid
                    ? "write grid[row, column]; a key that holds points needs the type list<vec3>"
                    : "write list[index] or grid[row, column]");
  return std::nullopt;
}

Expr make_item(ExpressionFactory& factory, Expr collection, Expr index, Expr column, Spot spot) {
  const std::optional<Type> type = item_type(factory, collection, column != nullptr, spot);
  if (!type) return factory.invalid();
  std::vector<Expr> operands = {collection, index};
  if (column != nullptr) operands.push_back(column);
  return factory.make({*type, spot, operands}, [=](Worker& worker) -> Value {
    // The indices come first, since working them out may change the collection.
    const std::int64_t row = index_of(index, worker);
    const std::int64_t across = index_of(column, worker);
    const Value whole = collection->value(worker);
    if (whole.type() == Kind::vec3 && row >= 0 && row < 3) {
      return row == 0 ? whole.vec3().x : row == 1 ? whole.vec3().y : whole.vec3().z;
    }
    if (const auto position = item_position(whole, row, across)) return whole[*position];
    return faulted(worker, spot,
                   join("there is no item ", row, column == nullptr ? "" : join(", ", across),
                        " in this ", to_string(whole.type()), " of ", whole.size()),
                   *type);
  });
}

Expr make_edit(ExpressionFactory& factory, Edit::Operation operation, const Target& target,
               Expr value, Spot spot) {
  if (target.whole->is_invalid) return target.whole;
  if (const Expr direct = edit_in_place(factory, operation, target, value, spot)) return direct;
  std::vector<Expr> operands;
  for (const Expr operand : {value, target.index, target.column}) {
    if (operand != nullptr) operands.push_back(operand);
  }
  const std::uint32_t key = target.whole->key;
  const bool reads_back =
      factory.program.slots[key].scope == Scope::agent && target.index == nullptr;
  const Type type = reads_back         ? target.whole->type
                    : value != nullptr ? value->type
                                       : Kind::boolean;
  return factory.make({type, spot, operands, Purity::effect}, [=](Worker& worker) {
    const std::uint32_t faults = worker.faults;
    Edit edit{operation, {}, index_of(target.index, worker), index_of(target.column, worker)};
    edit.value = value == nullptr ? Value(true) : value->value(worker);
    if (operation > Edit::Operation::replace || !reads_back)
      edit.value = worker.scratch.keep(edit.value);
    if (worker.faults == faults) worker.edit(key, edit, spot);
    return reads_back ? target.whole->value(worker) : edit.value;
  });
}

}  // namespace wits::detail
