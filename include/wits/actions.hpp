#pragma once

#include <string>

#include "wits/detail/callbacks.hpp"

namespace wits {

/// Adds to what was just registered in an Actions. Each hook, like the action's own function,
/// takes only what it needs of `Context&`, `State&` and the leading parameters.
template <class State = detail::NoState>
class ActionSetup {  // NOLINTBEGIN(performance-unnecessary-value-param): functions are kept.
 public:
  explicit ActionSetup(detail::Definition& definition) : definition_(definition) {}

  /// What Instruction::action holds for this action.
  [[nodiscard]] std::uint32_t id() const { return definition_.id; }

  /// Names the parameters in order, with defaults: `{"to", {"speed", "1.5"}}`. Types come from
  /// the function, unless it takes Arguments.
  ActionSetup& parameters(std::vector<Parameter> parameters) {
    definition_.name_parameters(std::move(parameters));
    return *this;
  }

  /// Asked before each start; returns a Readiness.
  template <class Function>
  ActionSetup& prerequisite(Function function) {
    definition_.prerequisite = hook<detail::NoState>(function);
    return *this;
  }

  /// Called once when the action finishes by itself; may also take the Status.
  template <class Function>
  ActionSetup& on_end(Function function) {
    definition_.on_end = hook<State>(function);
    return *this;
  }

  /// Called exactly once when the running action is halted, by despawning too.
  template <class Function>
  ActionSetup& on_halt(Function function) {
    definition_.on_halt = hook<State>(function);
    return *this;
  }

  /// Called for each run of the action that a loaded save has brought back, so that the host can
  /// set up its own side again. It may mend the State, for example a handle in it.
  template <class Function>
  ActionSetup& on_load(Function function) {
    definition_.on_load = hook<State>(function);
    return *this;
  }

  /// Raise it when the State changes its meaning. A run that was saved with another version, or
  /// with a State of another size, starts afresh.
  ActionSetup& state_version(std::uint32_t version) {
    definition_.state_version = version;
    return *this;
  }

  /// How many children a node that takes `Children&` accepts. The default is one or more.
  ActionSetup& children(std::uint32_t least, std::uint32_t most) {
    definition_.min_children = least;
    definition_.max_children = most;
    return *this;
  }

  /// Keeps the State from one run to the next, where it would otherwise start afresh.
  ActionSetup& keep_state() {
    definition_.keeps_state = true;
    return *this;
  }

 private:
  template <class HookState, class Function>
  auto hook(Function function) {
    using Asks = detail::Signature<Function, HookState>;
    static_assert(!Asks::template takes<Children>, "a hook cannot take Children");
    definition_.hook_parameters = std::max(definition_.hook_parameters, Asks::parameters().size());
    return [function](detail::Call& call) {
      return std::apply(function, Asks::template arguments<false>(call));
    };
  }

  detail::Definition& definition_;
};

/// What the host offers to brains: actions, conditions, functions and constants, by name.
/// A brain keeps its own copy. Registering a name again replaces it.
///
/// A parameter's C++ type is bool, int, float, double, Vec3, Symbol, Agent, an enum, a string, a
/// `std::span<const T>`, Value, a type with ValueTraits, `std::optional` of these, or a `Key<T>`.
class Actions {
 public:
  /// An action as a callback, called on every tick while it runs unless it sleeps. It returns
  /// Status, bool or nothing. Beside its parameters it may take `Context&`; `State&`, which is
  /// its own for each agent and node; and `Children&`, which makes it a control or a decorator.
  template <class State = detail::NoState, class Function>
  ActionSetup<State> add(std::string name, Function body) {
    using Asks = detail::Signature<Function, State>;
    constexpr bool parent = Asks::template takes<Children>;
    constexpr bool instant = !std::same_as<typename Asks::Return, Status> &&
                             std::same_as<State, detail::NoState> && !parent;
    auto& definition = define<State, Function>(std::move(name), Form::callback);
    definition.can_run = !instant;
    definition.min_children = parent ? 1 : 0;
    definition.max_children = parent ? ~0U : 0;
    if constexpr (instant) {
      definition.make = instant_maker(body);
    } else {
      definition.make =
          detail::callback_maker<detail::LastingCallback<State, Function, true>,
                                 detail::LastingCallback<State, Function, false>>(body);
    }
    return ActionSetup<State>(definition);
  }

  /// A test whose answer depends on its arguments alone. That declares its inputs: an agent that
  /// it guards sleeps until one of them changes.
  template <class Function>
  ActionSetup<> condition(std::string name, Function body) {
    using Asks = detail::Signature<Function>;
    static_assert(std::same_as<typename Asks::Return, bool> && !Asks::template takes<Context> &&
                      !Asks::template takes<Children>,
                  "a condition takes only its arguments and returns bool; use add() otherwise");
    auto& definition = define<detail::NoState, Function>(std::move(name), Form::condition);
    definition.make = instant_maker(body);
    return ActionSetup<>(definition);
  }

  /// An action with work to do on every tick. `start` is called like any callback, on the first
  /// tick; `Status update(Agent, State&)` on each later one. Agents sleep meanwhile, and their
  /// updates run together in one loop.
  template <class State, class Start, class Update>
  ActionSetup<State> batched(std::string name, Start start, Update update) {
    static_assert(!detail::Signature<Start, State>::template takes<Children>);
    auto& definition = define<State, Start>(std::move(name), Form::batched);
    definition.can_run = true;
    definition.state_size = sizeof(State);
    definition.make =
        detail::callback_maker<detail::BatchedCallback<State, Start, Update, true>,
                               detail::BatchedCallback<State, Start, Update, false>>(start, update);
    definition.update_lane = [update](detail::Lane& lane) {
      detail::update_lane<State>(update, lane);
    };
    return ActionSetup<State>(definition);
  }

  /// An action that the host carries out between steps: see Runtime::instructions.
  ActionSetup<> instruction(std::string name, std::vector<Parameter> parameters = {});

  /// A function for expressions. One that takes `Context&` may depend on anything, so guards that
  /// call it are polled; any other must depend on its arguments alone.
  template <class Function>
  ActionSetup<> function(std::string name, Function body) {
    using Asks = detail::Signature<Function>;
    using Traits = ValueTraits<std::remove_cvref_t<typename Asks::Return>>;
    static_assert(!Asks::template takes<Children>);
    auto& definition = define<detail::NoState, Function>(std::move(name), Form::function);
    definition.result = Traits::type;
    definition.pure = !Asks::template takes<Context>;
    definition.function = [body](detail::Call& call) {
      const auto result = std::apply(body, Asks::template arguments<false>(call));
      return detail::keep_for_tick(call.frame, Traits::to(result));
    };
    return ActionSetup<>(definition);
  }

  /// A named constant for expressions, such as a value of one of the host's enums.
  void constant(std::string name, const Value& value);

 private:
  friend struct detail::Access;
  [[nodiscard]] detail::ActionTable& insides() { return table_; }
  [[nodiscard]] const detail::ActionTable& insides() const { return table_; }

  using Form = detail::Definition::Form;

  template <class Function>
  static auto instant_maker(const Function& function) {
    return detail::callback_maker<detail::InstantCallback<Function, true>,
                                  detail::InstantCallback<Function, false>>(function);
  }

  template <class State, class Function>
  detail::Definition& define(std::string name, Form form) {
    static_assert(std::is_trivially_copyable_v<State> && alignof(State) <= 8,
                  "a State is plain data, so that it can be hashed, saved and rolled back");
    using Asks = detail::Signature<Function, State>;
    detail::Definition& definition = table_.define(std::move(name), form);
    definition.parameters = Asks::parameters();
    definition.typed = !Asks::template takes<Arguments>;
    if constexpr (!std::is_empty_v<State>) {
      definition.state_size = sizeof(State);
      definition.state_alignment = alignof(State);
      definition.initial_state.resize(sizeof(State));
      new (definition.initial_state.data()) State{};
    }
    return definition;
  }

  detail::ActionTable table_;
};  // NOLINTEND(performance-unnecessary-value-param)

}  // namespace wits
