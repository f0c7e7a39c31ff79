#pragma once

// Calls a user's function with whatever its signature asks for.

#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "wits/context.hpp"
#include "wits/parameter.hpp"

namespace wits::detail {

struct NoState {};
template <class State>
struct StateWish {};

/// All that a user's function may ask for.
struct Call {
  Frame& frame;
  Context& context;
  std::span<const Operand> operands;
  void* state = nullptr;
  Children* children = nullptr;
  Status status = Status::running;
};

template <class T>
inline constexpr bool is_key = false;
template <class T>
inline constexpr bool is_key<Key<T>> = true;
template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// True for what a brain gives an argument for, as against what the call itself supplies.
template <class T, class State>
inline constexpr bool is_parameter =
    !std::same_as<T, Context> && !std::same_as<T, StateWish<State>> && !std::same_as<T, Children> &&
    !std::same_as<T, Arguments> && !std::same_as<T, Status>;

template <class T>
Parameter parameter_for() {
  if constexpr (is_key<T>) {
    return {"", ValueTraits<typename T::ValueType>::type, std::nullopt, Direction::in_out};
  } else if constexpr (is_optional<T>) {
    return parameter_for<typename T::value_type>().or_none();
  } else {
    return {"", ValueTraits<T>::type};
  }
}

/// With `in_place`, the operand is known to be a constant or a key of exactly type `T`.
template <class T, class State, bool in_place>
inline decltype(auto) supply(Call& call, [[maybe_unused]] std::size_t position) {
  if constexpr (std::same_as<T, Context>) {
    return (call.context);
  } else if constexpr (std::same_as<T, StateWish<State>>) {
    return *static_cast<State*>(call.state);
  } else if constexpr (std::same_as<T, Children>) {
    return *call.children;
  } else if constexpr (std::same_as<T, Arguments>) {
    return Arguments(call.frame, call.operands);
  } else if constexpr (std::same_as<T, Status>) {
    return Status{call.status};
  } else if constexpr (is_key<T>) {
    return T(call.operands[position].key);
  } else if constexpr (is_optional<T>) {
    const Value value = call.operands[position].evaluate(call.frame);
    return value.is_set() ? T(ValueTraits<typename T::value_type>::from(value)) : T();
  } else if constexpr (Plain<T> && in_place) {
    return call.operands[position].template read_in_place<T>(call.frame);
  } else {
    return ValueTraits<T>::from(call.operands[position].evaluate(call.frame));
  }
}

/// What a function's parameter of type `Asked` asks for. A State that is a number is told from an
/// argument of the same type by being a reference that is not const.
template <class Asked, class State>
using Wish = std::conditional_t<std::same_as<Asked, State&> ||
                                    (std::is_class_v<State> &&
                                     std::same_as<std::remove_cvref_t<Asked>, State>),
                                StateWish<State>, std::remove_cvref_t<Asked>>;

template <class State, class Function>
struct SignatureOf;

template <class State, class Returned, class... Asked>
struct SignatureOf<State, std::function<Returned(Asked...)>> {
  using Return = Returned;

  template <class T>
  static constexpr bool takes = (std::same_as<Wish<Asked, State>, T> || ...);

  static std::vector<Parameter> parameters() {
    std::vector<Parameter> found;
    (add_parameter<Wish<Asked, State>>(found), ...);
    return found;
  }

  /// The arguments, as a tuple for std::apply.
  template <bool in_place>
  static auto arguments(Call& call) {
    return supply_each<in_place>(call, std::index_sequence_for<Asked...>());
  }

 private:
  /// For each thing asked for, how many parameters come before it.
  static constexpr auto positions = [] {
    std::array<std::size_t, sizeof...(Asked) + 1> before{
        0, is_parameter<Wish<Asked, State>, State>...};
    for (std::size_t i = 1; i < before.size(); ++i) before[i] += before[i - 1];
    return before;
  }();

  template <bool in_place, std::size_t... at>
  static auto supply_each([[maybe_unused]] Call& call, std::index_sequence<at...> /*all*/) {
    // Braces evaluate from left to right under every compiler, which random draws depend on.
    return std::tuple<decltype(supply<Wish<Asked, State>, State, in_place>(call, 0))...>{
        supply<Wish<Asked, State>, State, in_place>(call, positions[at])...};
  }

  template <class T>
  static void add_parameter(std::vector<Parameter>& found) {
    if constexpr (is_parameter<T, State>) found.push_back(parameter_for<T>());
  }
};

template <class Function, class State = NoState>
using Signature = SignatureOf<State, decltype(std::function{std::declval<Function>()})>;

/// Calls an action's function, reading nothing or `true` as success and `false` as failure.
template <class Function, class Tuple>
inline Status apply_for_status(const Function& function, Tuple& arguments) {
  using Return = decltype(std::apply(function, arguments));
  if constexpr (std::is_void_v<Return>) {
    std::apply(function, arguments);
    return Status::success;
  } else if constexpr (std::same_as<Return, bool>) {
    return std::apply(function, arguments) ? Status::success : Status::failure;
  } else {
    static_assert(std::same_as<Return, Status>, "an action returns Status, bool or nothing");
    return std::apply(function, arguments);
  }
}

}  // namespace wits::detail
