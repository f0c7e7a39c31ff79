#include "rules/brain/actuator.hpp"

#include "core/text.hpp"
#include "rules/brain/kinds.hpp"

namespace wits::rules {
namespace {

std::optional<FactShape::Match> match_own(const FactShape& shape, const Spelling& spelling,
                                          asp::Term setting) {
  const std::optional<FactShape::Match> match = shape.match(setting);
  if (!match || (*match)[FactShape::id_gap].empty()) return match;
  const asp::Term id((*match)[FactShape::id_gap]);
  const bool is_own = id.kind() == asp::TermKind::number &&
                      id.number() == spelling.id_of(spelling.worker().agent());
  return is_own ? match : std::nullopt;
}

/// The writes that one answer asks of one actuator.
class Writes {
 public:
  Writes(const Actuator& actuator, const Spelling& spelling)
      : actuator_(actuator),
        spelling_(spelling),
        worker_(spelling.worker()),
        type_(worker_.program->slots[actuator.key].type),
        present_(worker_.scratch.keep(worker_.read(worker_.program->slots[actuator.key]))),
        keys_(actuator.keys != nullptr ? actuator.keys->value(worker_) : Value()),
        items_(worker_.scratch.take<Item>(type_.is_collection() ? present_.size() : 1)) {
    std::ranges::fill(items_, Item());
  }

  /// The first atom for each place counts.
  bool add(const FactShape::Match& match, std::uint32_t axis) {
    const std::optional<std::uint32_t> place = place_of(match);
    if (!place)
      return refuse("has no item at " + to_string(asp::Term(match[0])) +
                    (match[1].empty() ? "" : ", " + to_string(asp::Term(match[1]))));
    Item& item = items_[*place];
    if (std::exchange(item.has_part[axis], true)) return true;
    const asp::Term term(match[FactShape::value_gap]);
    const Kind kind = type_.kind == Kind::vec3 ? Kind::float32 : type_.kind;
    const std::optional<Value> value = spelling_.read(term, kind, actuator_.scale);
    if (!value) return refuse("cannot take the answer: " + mismatch(term, kind));
    if (type_.kind != Kind::vec3) {
      item.value = *value;
      return true;
    }
    Vec3 point = (item.value.is_set() ? item.value : old(*place)).vec3();
    part_of(point, axis) = static_cast<float>(value->number());
    item.value = point;
    return true;
  }

  void commit() const {
    const std::uint32_t columns = present_.columns();
    for (std::uint32_t i = 0; i < items_.size(); ++i) {
      if (!items_[i].value.is_set() || items_[i].value == old(i)) continue;
      detail::Edit edit{.value = items_[i].value};
      if (type_.is_collection()) edit.index = columns == 0 ? i : i / columns;
      if (type_.shape == Shape::grid) edit.column = i % std::max(columns, 1U);
      worker_.mark_impure();
      worker_.edit(actuator_.key, edit, actuator_.spot);
    }
  }

 private:
  struct Item {
    Value value;
    std::array<bool, 3> has_part{};
  };

  [[nodiscard]] Value old(std::uint32_t place) const {
    return type_.is_collection() ? present_[place] : present_;
  }

  [[nodiscard]] std::optional<std::uint32_t> place_of(const FactShape::Match& match) const {
    if (!type_.is_collection()) return 0;
    const auto first = spelling_.read(asp::Term(match[0]),
                                      actuator_.keys != nullptr ? keys_.type().kind : Kind::int32);
    if (!first) return std::nullopt;
    if (actuator_.keys != nullptr) {
      for (std::uint32_t i = 0; i < std::min(keys_.size(), present_.size()); ++i) {
        if (keys_[i] == *first) return i;
      }
      return std::nullopt;
    }
    const auto row = static_cast<std::int64_t>(first->number());
    if (type_.shape == Shape::list)
      return detail::item_position(present_, row, detail::Edit::whole);
    const auto column = spelling_.read(asp::Term(match[1]), Kind::int32);
    if (!column) return std::nullopt;
    return detail::item_position(present_, row, static_cast<std::int64_t>(column->number()));
  }

  [[nodiscard]] bool refuse(const std::string& cause) const {
    worker_.fault(actuator_.spot,
                  join("the key ", quote(worker_.program->keys[actuator_.key].name), " ", cause));
    return false;
  }

  const Actuator& actuator_;
  const Spelling& spelling_;
  detail::Worker& worker_;
  Type type_;
  Value present_;
  Value keys_;
  std::span<Item> items_;
};

void compile_actuated_key(detail::Compiler& compiler, const detail::Bound& field, FactPath path,
                          std::vector<Actuator>& into) {
  Actuator made{path.configuration(),
                {},
                compiler.spot_of(field.node),
                compiler.expressions.key(field["key"])};
  if (made.key == detail::no_key) return;
  const Type type = compiler.program.slots[made.key].type;
  path.add_positions(dimensions_of(type));
  for (const auto axis : axes_of(type.kind)) {
    std::optional<FactShape> shape = path.shape(compiler, field, axis);
    if (!shape) return;
    bool is_whole = shape->has_gap(FactShape::value_gap);
    for (std::uint32_t i = 0; i < path.positions(); ++i) is_whole = is_whole && shape->has_gap(i);
    if (!is_whole)
      compiler.error(field.node.where,
                     "an actuator's fact needs 'Value', and each position of its key");
    made.shapes.push_back(std::move(*shape));
  }
  made.scale = scale_of(compiler, field, type.kind);
  made.keys = map_keys_of(compiler, field, type);
  made.about = join("Writes ", field["key"].text, " (", to_string(type),
                    made.scale != 0 ? join(", times ", made.scale) : "", ")");
  if (const Text* const trigger = field.find("if")) {
    made.trigger = compiler.expressions.condition(*trigger);
    made.about += ", if " + trigger->text;
  }
  compiler.program.slots[made.key].is_read = true;
  made.reads = compiler.program.slots[made.key].reads;
  for (const detail::Expr part : {made.keys, made.trigger})
    made.reads |= part != nullptr ? part->reads : 0;
  into.push_back(std::move(made));
}

}  // namespace

bool Actuator::takes(const Spelling& spelling, asp::Term setting) const {
  return std::ranges::any_of(shapes, [&](const FactShape& shape) {
    return match_own(shape, spelling, setting).has_value();
  });
}

void Actuator::apply(const Spelling& spelling, const asp::Terms& atoms) const {
  std::optional<Writes> writes;
  for (const asp::Term atom : atoms) {
    for (std::uint32_t axis = 0; axis < shapes.size() && atom.is("setOnActuator", 1); ++axis) {
      const auto match = match_own(shapes[axis], spelling, atom.argument(0));
      if (!match) continue;
      if (!writes && trigger != nullptr && !trigger->test(spelling.worker())) return;
      if (!writes) writes.emplace(*this, spelling);
      if (!writes->add(*match, axis)) return;
    }
  }
  if (writes) writes->commit();
}

void compile_actuator(detail::Compiler& compiler, const Node& written, const detail::Bound& outer,
                      std::vector<Actuator>& into, const FactPath& path) {
  const Node node = completed(compiler, written, outer);
  const detail::Compiler::Visit visit(compiler, node);
  if (!visit.bound) return;
  const detail::Bound& field = *visit.bound;
  if ((field.find("key") == nullptr) == node.children.empty()) {
    compiler.error(node.where, join("the actuator ", quote(node.target.text),
                                    " needs either a 'key' or 'fields'"));
  } else if (node.children.empty()) {
    compile_actuated_key(compiler, field, path.into(node.target.text), into);
  }
  for (const Node& child : node.children) {
    if (child.kind == &actuator_kind()) {
      compile_actuator(compiler, child, field, into, path.into(node.target.text));
    } else {
      compiler.error(child.where, "an actuator's fields are actuators");
    }
  }
}

}  // namespace wits::rules
