#include "core/text.hpp"
#include "rules/brain/kinds.hpp"
#include "rules/brain/sensor.hpp"

namespace wits::rules {
namespace {

using detail::Bound;
using detail::Compiler;
using detail::Expr;

/// Compiles a sensor or one of its fields. A field starts as a copy of what holds it.
class SensorCompiler {
 public:
  SensorCompiler(Compiler& compiler, std::vector<Sensor>& into) : compiler_(compiler), into_(into) {
    if (compiler.names.scope() != nullptr) scope_ = *compiler.names.scope();
  }

  void compile(const Node& written, const Bound& outer) {
    const Node node = completed(compiler_, written, outer);
    const Compiler::Visit visit(compiler_, node);
    if (!visit.bound) return;
    path_ = path_.into(node.target.text);
    const detail::NameScope* const before = compiler_.names.enter(&scope_);
    compile_body(*visit.bound);
    compiler_.names.enter(before);
  }

 private:
  void compile_body(const Bound& field) {
    const std::size_t outer_loops = made_.loops.size();
    Expr value = nullptr;
    if (const Text* const tag = field.find("of")) {
      if (outer_loops != 0 || tag->text.empty() || tag->text.find(',') != std::string::npos) {
        compiler_.error(tag->where,
                        "'of' takes one tag, and cannot stand within another or a collection");
      }
      made_.about += join("For each ", tag->text, ": ");
      value = open_loop(field, {.tag = Symbol(tag->text)}, Kind::entity);
    }
    if (const Text* const each = field.find("each")) {
      made_.about += join("For each item of ", each->text, ": ");
      value = open_collection(field, expression(*each), true);
    }
    const Text* const given = field.find("value");
    if (given != nullptr) value = expression(*given);
    if (value != nullptr && value->type.is_collection())
      value = open_collection(field, value, field.find("each") == nullptr);
    if (made_.loops.size() > outer_loops) {
      narrow_loop(field);
    } else {
      refuse_any(field, {"where", "as", "keys", "size"},
                 "is for a collection, or a sensor with 'of'");
    }
    if (!field.node.children.empty()) {
      refuse_any(field, {"value", "fact", "range"}, "belongs to one of the 'fields'");
      return compile_fields(field);
    }
    if (value == nullptr) {
      compiler_.error(field.node.where,
                      join("the sensor ", quote(field.node.target.text), " senses nothing"),
                      "give it a 'value' or 'fields'");
    } else if (!value->is_invalid) {
      made_.about += given != nullptr ? given->text : "it";
      for (const auto axis : axes_of(value->type.kind)) add(field, value, axis);
    }
  }

  void compile_fields(const Bound& field) {
    for (const Node& child : field.node.children) {
      if (child.kind == &sensor_kind()) {
        SensorCompiler(*this).compile(child, field);
      } else {
        compiler_.error(child.where, "a sensor's fields are sensors");
      }
    }
  }

  void refuse_any(const Bound& field, std::initializer_list<const char*> names, const char* why) {
    for (const char* const name : names) {
      if (const Text* const given = field.find(name))
        compiler_.error(given->where, join(quote(name), " ", why));
    }
  }

  Expr expression(const Text& text) { return noted(compiler_.expressions.any(text)); }
  Expr noted(Expr made) {
    made_.reads |= made->reads;
    return made;
  }

  /// Gives the expression for the present item, and lets `it` stand for that.
  Expr open_loop(const Bound& field, Loop loop, Kind item) {
    loop.cursor = compiler_.keys.reserve_state(sizeof(std::uint64_t), 4);
    if (loop.items == nullptr) made_.reads |= detail::impure;
    const Expr present = compiler_.expressions.factory.make(
        {item, compiler_.spot_of(field.node), {}, detail::Purity::hosted},
        [cursor = loop.cursor](detail::Worker& worker) {
          return *detail::load<const Value*>(worker.record + cursor);
        });
    const Text* const name = field.find("as");
    scope_.bindings[name != nullptr ? name->text : "it"].expression = present;
    made_.loops.push_back(std::move(loop));
    return present;
  }

  Expr open_collection(const Bound& field, Expr items, bool takes_keys) {
    if (!items->is_invalid && !items->type.is_collection()) {
      compiler_.expressions.factory.error(
          items->spot, "'each' needs a list or a grid, not " + to_string(items->type));
    }
    path_.add_positions(dimensions_of(items->type));
    const Expr keys = takes_keys ? map_keys_of(compiler_, field, items->type) : nullptr;
    return open_loop(field, {.items = items, .keys = keys != nullptr ? noted(keys) : nullptr},
                     items->type.is_collection() ? items->type.kind : Kind::any);
  }

  /// The settings of the innermost loop.
  void narrow_loop(const Bound& field) {
    Loop& loop = made_.loops.back();
    if (const Text* const where = field.find("where"))
      loop.where = noted(compiler_.expressions.condition(*where));
    if (loop.items == nullptr) return refuse_any(field, {"keys", "size"}, "is for a collection");
    if (const Text* const size = field.find("size")) read_size(*size, loop);
  }

  void read_size(const Text& text, Loop& loop) {
    const bool is_grid = loop.items->type.shape == Shape::grid;
    const OwnedValue size =
        compiler_.expressions.constant(text, {Kind::int32, is_grid ? Shape::list : Shape::single});
    if (!size.view().is_set()) return;
    for (std::uint32_t i = 0; i < std::max(size.view().size(), 1U); ++i) {
      loop.size.push_back(
          static_cast<std::int32_t>((is_grid ? size.view()[i] : size.view()).number()));
    }
    if (loop.size.size() != dimensions_of(loop.items->type) || std::ranges::min(loop.size) < 1) {
      compiler_.error(text.where,
                      "a size is the most items of a list, or [rows, columns] of a grid");
      loop.size.clear();
    }
    made_.declares_bounds = true;
  }

  void add(const Bound& field, Expr value, std::optional<std::uint32_t> axis) {
    std::optional<FactShape> shape = path_.shape(compiler_, field, axis);
    if (!shape) return;
    Sensor& sensor = into_.emplace_back(made_);
    sensor.name = field.node.target.text;
    sensor.spot = compiler_.spot_of(field.node);
    sensor.shape = std::move(*shape);
    sensor.value = value;
    sensor.axis = axis;
    Kind kind = axis ? Kind::float32 : value->type.kind;
    if (detail::Window::is_asked_for(field)) kind = add_window(field, sensor, kind);
    if (sensor.shape.has_gap(FactShape::value_gap)) sensor.scale = scale_of(compiler_, field, kind);
    sensor.about += join(" (", to_string(Type(kind)),
                         sensor.scale != 0 ? join(", times ", sensor.scale) : "", ")");
    if (kind == Kind::boolean) sensor.range.one_of(2).constant("false").constant("true");
    if (const Text* const range = field.find("range")) read_range(*range, sensor, kind);
  }

  Kind add_window(const Bound& field, Sensor& sensor, Kind item) {
    if (item == Kind::any)
      compiler_.error(field.node.where, "a sampled value needs a type", "declare its key with one");
    const std::string key = join("sensor#", compiler_.node(), "/", sensor.axis.value_or(0));
    sensor.window.emplace(compiler_, field, item, key);
    sensor.kept_facts = compiler_.keys.declare(key, Kind::string, field.node.where, true);
    if (sensor.kept_facts != detail::no_key)
      sensor.reads = compiler_.program.slots[sensor.kept_facts].bit;
    if (const Text* const aggregate = field.find("aggregate"))
      sensor.about += ", aggregated by " + aggregate->text;
    return detail::Window::result_of(field, item);
  }

  void read_range(const Text& text, Sensor& sensor, Kind kind) {
    const bool is_text = kind == Kind::string || kind == Kind::symbol;
    const OwnedValue given =
        compiler_.expressions.constant(text, {is_text ? Kind::symbol : Kind::float64, Shape::list});
    const Value range = given;
    if (!range.is_set()) return;
    sensor.declares_bounds = true;
    sensor.about += ", in " + text.text;
    const double scale = sensor.scale == 0 ? 1 : sensor.scale;
    const auto low = scaled(range[0].number(), scale);
    const auto high = scaled(range[1].number(), scale);
    if (is_text && range.size() != 0) {
      sensor.range.one_of(range.size());
      for (std::uint32_t i = 0; i < range.size(); ++i) {
        sensor.range.string(compiler_.program.symbol_names[range[i].symbol().id]);
      }
    } else if (kind >= Kind::int32 && kind <= Kind::float64 && range.size() == 2 && low && high &&
               *low <= *high) {
      sensor.range.interval(*low, *high);
    } else {
      compiler_.error(text.where,
                      "a range is [least, most] of a number, or the list of a text's values",
                      "scaled, it must fit 32 bits; a bool needs none");
    }
  }

  Compiler& compiler_;
  std::vector<Sensor>& into_;
  detail::NameScope scope_;
  FactPath path_;
  Sensor made_;  ///< What all the fields from here on share.
};

}  // namespace

void compile_sensor(Compiler& compiler, const Node& node, const Bound& brain,
                    std::vector<Sensor>& into) {
  SensorCompiler(compiler, into).compile(node, brain);
}

}  // namespace wits::rules
