#include "runtime/expression/functions.hpp"

#include "core/math.hpp"
#include "core/text.hpp"
#include "runtime/expression/collections.hpp"
#include "runtime/expression/operators.hpp"

namespace wits::detail {
namespace {

enum class Gives : std::uint8_t { real, whole, like_arguments, truth, vec3 };

/// A function of numbers. One that takes a Worker first draws random numbers from it.
template <std::size_t count, class Function>
Expr of_numbers(FunctionCall& call, Gives gives, Function function) {
  std::array<NumberInput, count> inputs;
  bool whole = gives == Gives::whole || gives == Gives::like_arguments;
  for (std::size_t i = 0; i != count; ++i) {
    const Expr number = call.arguments[i] = call.factory.as_number(call.arguments[i]);
    inputs[i] = call.factory.input(number);
    if (gives == Gives::like_arguments && number->type.kind > Kind::int32) whole = false;
  }
  using Numbers = const std::array<double, count>&;
  constexpr bool draws = std::is_invocable_v<Function, Worker&, Numbers>;
  Type type = whole ? Kind::int32 : Kind::float64;
  if (gives >= Gives::truth) type = gives == Gives::truth ? Kind::boolean : Kind::vec3;
  return call.factory.make({type, call.spot, call.arguments, draws ? Purity::effect : Purity::pure},
                           [inputs, function](Worker& worker) {
                             std::array<double, count> numbers{};
                             for (std::size_t i = 0; i != count; ++i)
                               numbers[i] = inputs[i](worker);
                             if constexpr (draws) {
                               return function(worker, numbers);
                             } else {
                               return function(numbers);
                             }
                           });
}

template <double (*function)(double), Gives gives = Gives::real>
Expr of_one(FunctionCall& call) {
  return of_numbers<1>(call, gives, [](const auto& x) { return function(x[0]); });
}

template <double (*function)(double, double), Gives gives = Gives::real>
Expr of_two(FunctionCall& call) {
  return of_numbers<2>(call, gives, [](const auto& x) { return function(x[0], x[1]); });
}

/// A function of one or two vectors; with one, the second is zero.
template <auto function>
Expr of_vectors(FunctionCall& call) {
  for (Expr& argument : call.arguments) argument = call.factory.as_type(argument, Kind::vec3);
  const Type type = Value(function(Vec3{}, Vec3{})).type();
  return call.factory.make(
      {type, call.spot, call.arguments}, [of = call.arguments](Worker& worker) {
        const Vec3 first = of[0]->value(worker).vec3();
        return function(first, of.size() == 1 ? Vec3{} : of[1]->value(worker).vec3());
      });
}

double absolute(double x) { return std::abs(x); }
double sign_of(double x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }
double square_root(double x) { return std::sqrt(x); }
double lesser(double a, double b) { return std::min(a, b); }
double greater(double a, double b) { return std::max(a, b); }
Vec3 direction_of(Vec3 v, Vec3 /*unused*/) { return normalize(v); }

Expr call_clamp(FunctionCall& call) {
  return of_numbers<3>(call, Gives::like_arguments,
                       [](const auto& x) { return std::min(std::max(x[0], x[1]), x[2]); });
}

Expr call_lerp(FunctionCall& call) {
  if (call.arguments[0]->type != Kind::vec3) {
    return of_numbers<3>(call, Gives::real,
                         [](const auto& x) { return x[0] + (x[1] - x[0]) * x[2]; });
  }
  const Expr from = call.arguments[0];
  const Expr to = call.factory.as_type(call.arguments[1], Kind::vec3);
  const Expr share = call.factory.as_number(call.arguments[2]);
  return call.factory.make({Kind::vec3, call.spot, {from, to, share}}, [=](Worker& worker) {
    const Vec3 a = from->value(worker).vec3();
    const Vec3 b = to->value(worker).vec3();
    return a + (b - a) * static_cast<float>(share->number(worker));
  });
}

Expr call_vec3(FunctionCall& call) {
  return of_numbers<3>(call, Gives::vec3, [](const auto& x) {
    return Vec3{static_cast<float>(x[0]), static_cast<float>(x[1]), static_cast<float>(x[2])};
  });
}

Expr call_random(FunctionCall& call) {
  if (call.arguments.size() == 1) {
    return call.factory.error(call.spot, "'random' takes no arguments, or two",
                              "write random(0, high)");
  }
  if (call.arguments.empty()) {
    return of_numbers<0>(call, Gives::real,
                         [](Worker& worker, const auto&) { return worker.random(); });
  }
  return of_numbers<2>(call, Gives::real, [](Worker& worker, const auto& x) {
    return x[0] + (x[1] - x[0]) * worker.random();
  });
}

Expr call_random_int(FunctionCall& call) {
  return of_numbers<2>(call, Gives::whole, [](Worker& worker, const auto& x) {
    const double low = math::ceil(std::min(x[0], x[1]));
    const double choices = math::floor(std::max(x[0], x[1])) - low + 1;
    return low + math::floor(choices * static_cast<double>(worker.random_bits() >> 11) * 0x1p-53);
  });
}

Expr call_chance(FunctionCall& call) {
  return of_numbers<1>(call, Gives::truth,
                       [](Worker& worker, const auto& x) { return worker.random() < x[0]; });
}

Expr call_alive(FunctionCall& call) {
  const Expr entity = call.factory.as_type(call.arguments[0], Kind::entity);
  return call.factory.make(
      {Kind::boolean, call.spot, {entity}, Purity::volatile_one}, [entity](Worker& worker) {
        return worker.world->block_of(entity->value(worker).entity()) != nullptr;
      });
}

Expr call_is_set(FunctionCall& call) {
  return call.factory.make(
      {Kind::boolean, call.spot, call.arguments},
      [of = call.arguments[0]](Worker& worker) { return of->value(worker).is_set(); });
}

/// The first argument, if it can be a collection.
Expr collection_of(FunctionCall& call, bool or_string = false) {
  const Expr first = call.arguments[0];
  if (first->type.is_collection() || first->type == Kind::any ||
      (or_string && first->type == Kind::string)) {
    return first;
  }
  return call.factory.error(first->spot,
                            "expected a list or a grid, but this is " + to_string(first->type));
}

std::uint32_t count_of(const Value& value) {
  return value.type() == Kind::string ? static_cast<std::uint32_t>(value.text().size())
                                      : value.size();
}

template <auto measure, bool of_grid = false>
Expr call_measure(FunctionCall& call) {
  const Expr given = call.arguments[0];
  if (of_grid && given->type != Kind::any && given->type.shape != Shape::grid) {
    return call.factory.error(given->spot, "expected a grid, but this is " + to_string(given->type),
                              "count(...) gives the length of a list");
  }
  const Expr of = call.factory.as_set(collection_of(call, true));
  return call.factory.make({Kind::int32, call.spot, {of}}, [of](Worker& worker) {
    return std::invoke(measure, of->value(worker));
  });
}

/// The second argument, as an item of the first.
Expr item_argument(FunctionCall& call) {
  const Kind kind = call.arguments[0]->type.kind;
  return call.factory.as_type(call.factory.as_set(call.arguments[1]),
                              kind == Kind::none ? Kind::any : kind);
}

Expr call_contains(FunctionCall& call) {
  const Expr all = call.factory.as_set(collection_of(call));
  const Expr item = all->is_invalid ? all : item_argument(call);
  return call.factory.make({Kind::boolean, call.spot, {all, item}}, [all, item](Worker& worker) {
    const Value wanted = item->value(worker);
    const Value items = all->value(worker);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i] == wanted) return true;
    }
    return false;
  });
}

template <Edit::Operation operation>
Expr call_edit(FunctionCall& call) {
  using Operation = Edit::Operation;
  Target target{collection_of(call, operation == Operation::clear)};
  if (target.whole->is_invalid) return target.whole;
  if (target.whole->key == no_key) {
    return call.factory.error(target.whole->spot, "this function changes a key, which this is not");
  }
  const bool grid = target.whole->type.shape == Shape::grid;
  if (operation != Operation::clear && target.whole->type != Kind::any &&
      grid != (call.arguments.size() == 3)) {
    return call.factory.error(call.spot,
                              "this call does not fit a " + to_string(target.whole->type),
                              "a grid takes only clear(grid) and resize(grid, rows, columns)");
  }
  Expr item = nullptr;
  if (operation == Operation::push || operation == Operation::remove) {
    item = item_argument(call);
  } else if (operation != Operation::clear) {
    target.index = call.factory.as_type(call.arguments[1], Kind::int32);
    if (call.arguments.size() == 3)
      target.column = call.factory.as_type(call.arguments[2], Kind::int32);
  }
  return make_edit(call.factory, operation, target, item, call.spot);
}

constexpr auto builtin_table = std::to_array<Builtin>({
    {"abs", 1, 1, of_one<absolute, Gives::like_arguments>},
    {"sign", 1, 1, of_one<sign_of, Gives::whole>},
    {"floor", 1, 1, of_one<math::floor, Gives::whole>},
    {"ceil", 1, 1, of_one<math::ceil, Gives::whole>},
    {"round", 1, 1, of_one<math::round, Gives::whole>},
    {"sqrt", 1, 1, of_one<square_root>},
    {"exp", 1, 1, of_one<math::exp>},
    {"log", 1, 1, of_one<math::log>},
    {"sin", 1, 1, of_one<math::sin>},
    {"cos", 1, 1, of_one<math::cos>},
    {"min", 2, 2, of_two<lesser, Gives::like_arguments>},
    {"max", 2, 2, of_two<greater, Gives::like_arguments>},
    {"pow", 2, 2, of_two<math::pow>},
    {"clamp", 3, 3, call_clamp},
    {"lerp", 3, 3, call_lerp},
    {"vec3", 3, 3, call_vec3},
    {"length", 1, 1, of_vectors<distance>},
    {"normalize", 1, 1, of_vectors<direction_of>},
    {"distance", 2, 2, of_vectors<distance>},
    {"dot", 2, 2, of_vectors<dot>},
    {"random", 0, 2, call_random},
    {"random_int", 2, 2, call_random_int},
    {"chance", 1, 1, call_chance},
    {"alive", 1, 1, call_alive},
    {"is_set", 1, 1, call_is_set},
    {"count", 1, 1, call_measure<count_of>},
    {"rows", 1, 1, call_measure<&Value::rows, true>},
    {"columns", 1, 1, call_measure<&Value::columns, true>},
    {"contains", 2, 2, call_contains},
    {"push", 2, 2, call_edit<Edit::Operation::push>},
    {"remove", 2, 2, call_edit<Edit::Operation::remove>},
    {"remove_at", 2, 2, call_edit<Edit::Operation::remove_at>},
    {"clear", 1, 1, call_edit<Edit::Operation::clear>},
    {"resize", 2, 3, call_edit<Edit::Operation::resize>},
});

}  // namespace

std::span<const Builtin> builtins() { return builtin_table; }

}  // namespace wits::detail
