#include "capi/calls.hpp"
#include "core/text.hpp"

namespace wits::capi {

/// As a function's one parameter: all that a C callback may ask for, which only it knows.
template <bool has_children>
struct WholeCall {
  detail::Call& call;
};

}  // namespace wits::capi

template <class State, bool has_children>
struct wits::detail::SignatureOf<State,
                                 std::function<wits::Status(wits::capi::WholeCall<has_children>)>> {
  template <class T>
  static constexpr bool takes = has_children&& std::same_as<T, Children>;

  template <bool in_place>
  static auto arguments(Call& call) {
    return std::tuple(capi::WholeCall<has_children>{call});
  }
};

namespace wits::capi {
namespace {

using detail::Call;
using detail::Definition;
using detail::RawState;
using SharedAction = std::shared_ptr<const HostAction>;

constexpr std::uint32_t max_state_bytes = 32'768;

/// A callback as the runtime's own behaviours call it.
template <bool has_children>
struct Caller {
  Status operator()(WholeCall<has_children> whole) const { return call_body(*action, whole.call); }

  SharedAction action;
};
using Starter = Caller<false>;
using Control = Caller<true>;

template <class Behavior, class... Functions>
auto maker_of(const Functions&... functions) {
  return detail::callback_maker<Behavior, Behavior>(functions...);
}

void make_batched(const SharedAction& action, Definition& definition) {
  // There is no agent's frame in a lane to report a fault through.
  const auto update = [wits = action->wits, function = action->desc.update,
                       user = action->desc.user,
                       has_state = action->desc.state_size != 0](Agent agent, RawState& state) {
    wits_status given = WITS_FAILURE;
    wits->shielded([&] { given = function(user, to_c(agent), has_state ? &state : nullptr); });
    return status_from_c(given).value_or(Status::failure);
  };
  using Batched = detail::BatchedCallback<RawState, Starter, decltype(update), false>;
  definition.make = maker_of<Batched>(Starter{action}, update);
  definition.state_size = std::max(definition.state_size, 1U);
  definition.update_lane = [update, size = definition.state_size](detail::Lane& lane) {
    const auto at_slot = [&](Agent agent, RawState&) {
      std::byte* const state = lane.states + std::size_t{agent.index - lane.first_index} * size;
      return update(agent, *reinterpret_cast<RawState*>(state));
    };
    detail::update_lane<RawState>(at_slot, lane);
  };
}

void check_desc(const wits_action_desc& desc) {
  const auto forbid = [&desc](bool wrong, std::string_view why,
                              wits_error code = WITS_ERROR_INVALID) {
    if (wrong) refuse(code, join(quote(desc.name), " ", why));
  };
  const wits_form form = desc.form;
  const bool has_hooks = desc.prerequisite || desc.on_end || desc.on_halt || desc.on_load;
  forbid(form > WITS_FORM_REASONER, "has no known form");
  forbid(form == WITS_FORM_INSTRUCTION && desc.run, "has a `run`, but its form is an instruction");
  forbid(form != WITS_FORM_INSTRUCTION && !desc.run, "has no `run`", WITS_ERROR_NULL);
  forbid(form == WITS_FORM_BATCHED && !desc.update, "has no `update`", WITS_ERROR_NULL);
  forbid(form != WITS_FORM_BATCHED && desc.update, "has an `update`, but is not batched");
  forbid(has_hooks && (form == WITS_FORM_CONDITION || form >= WITS_FORM_FUNCTION),
         "cannot have hooks in its form");
  forbid(desc.state_size != 0 && form != WITS_FORM_CALLBACK && form != WITS_FORM_BATCHED,
         "cannot have a state in its form");
  forbid(desc.state_size > max_state_bytes,
         join("has a state past the limit of ", max_state_bytes, " bytes"),
         WITS_ERROR_OUT_OF_RANGE);
  forbid((desc.max_children != 0 || desc.keep_state) && form != WITS_FORM_CALLBACK,
         "can have children or keep its state only as a callback");
  forbid(desc.min_children > desc.max_children, "needs more children than it takes");
  forbid(desc.pure && form != WITS_FORM_FUNCTION, "is pure, but no function");
  forbid(desc.parameter_count != 0 && form == WITS_FORM_REASONER,
         "cannot have parameters as a reasoner");
}

void set_state(const wits_action_desc& desc, Definition& definition) {
  definition.state_version = desc.state_version;
  definition.keeps_state = desc.keep_state;
  definition.state_size = desc.state_size;
  if (desc.state_size == 0) return;
  // A struct's size is a multiple of its alignment.
  definition.state_alignment = std::min(8U, 1U << std::countr_zero(desc.state_size));
  definition.initial_state.resize(desc.state_size);
  if (desc.initial_state != nullptr) {
    std::memcpy(definition.initial_state.data(), desc.initial_state, desc.state_size);
  }
}

void set_hooks(const SharedAction& action, Definition& definition) {
  const auto hook = [&action](wits_hook_fn function) -> std::function<void(Call&)> {
    if (function == nullptr) return nullptr;
    return [action, function](Call& call) { call_hook(*action, function, call); };
  };
  definition.on_end = hook(action->desc.on_end);
  definition.on_halt = hook(action->desc.on_halt);
  definition.on_load = hook(action->desc.on_load);
  if (action->desc.prerequisite != nullptr) {
    definition.prerequisite = [action](Call& call) { return call_prerequisite(*action, call); };
  }
}

void define(const SharedAction& action, Actions& actions) {
  using Form = Definition::Form;
  constexpr std::array forms{Form::instruction, Form::callback, Form::callback,
                             Form::condition,   Form::batched,  Form::function};
  const wits_action_desc& desc = action->desc;
  Definition& definition = detail::insides(actions).define(action->name, forms[desc.form]);
  definition.parameters = action->parameters;
  definition.can_run = desc.form <= WITS_FORM_CALLBACK || desc.form == WITS_FORM_BATCHED;
  definition.min_children = desc.min_children;
  definition.max_children = desc.max_children;
  set_state(desc, definition);
  set_hooks(action, definition);
  switch (desc.form) {
    case WITS_FORM_INSTRUCTION: break;
    case WITS_FORM_BATCHED: make_batched(action, definition); break;
    case WITS_FORM_CALLBACK:
      definition.make =
          maker_of<detail::LastingCallback<RawState, Control, false>>(Control{action});
      break;
    case WITS_FORM_FUNCTION:
      definition.result = *from_c(desc.result);
      definition.pure = desc.pure;
      definition.function = [action](Call& call) { return call_function(*action, call); };
      break;
    default: definition.make = maker_of<detail::InstantCallback<Starter, false>>(Starter{action});
  }
}

}  // namespace

Type checked(wits_type type, Type otherwise) {
  const std::optional<Type> converted = from_c(type);
  if (!converted || (converted->kind == Kind::none && converted->is_collection())) {
    refuse(WITS_ERROR_INVALID,
           join("there is no type of kind ", int{type.kind}, " and shape ", int{type.shape}));
  }
  return converted->kind == Kind::none ? otherwise : *converted;
}

std::vector<Parameter> parameters_from_c(const wits_parameter* parameters, std::size_t count) {
  std::vector<Parameter> converted;
  for (const wits_parameter& given : array_of(parameters, count, "parameters")) {
    Parameter& parameter = converted.emplace_back(needed(given.name, "a parameter's name"),
                                                  checked(given.type, Kind::any));
    if (given.direction > WITS_DIRECTION_IN_OUT) {
      refuse(WITS_ERROR_INVALID, quote(given.name) + " has no known direction");
    }
    if (given.fallback != nullptr) parameter.fallback = given.fallback;
    parameter.direction = static_cast<Direction>(given.direction);
    parameter.optional = given.optional;
  }
  return converted;
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_create_actions(wits_instance* instance, wits_actions* actions) {
  clear(actions);
  return run(instance, [&](Instance& wits) {
    needed(actions, "actions");
    *actions = wits.add<wits_actions>(std::make_unique<ActionsObject>());
  });
}

wits_error wits_destroy_actions(wits_actions actions) { return destroy<ActionsObject>(actions); }

wits_error wits_action_id(wits_instance* instance, const char* name, uint32_t* id) {
  clear(id);
  return run(instance,
             [&](Instance& wits) { *needed(id, "id") = wits.action_id(needed(name, "name")); });
}

wits_error wits_action_name(wits_instance* instance, uint32_t id, const char** name) {
  clear(name);
  return run_reading(instance, [&](Instance& wits) {
    if (id >= wits.action_names().size()) refuse(WITS_ERROR_OUT_OF_RANGE, "no action has that id");
    *needed(name, "name") = wits.action_names()[id].c_str();
  });
}

wits_error wits_default_action_desc(wits_action_desc* desc, size_t size) {
  return give_defaults(desc, size, {});
}

wits_error wits_add_action(wits_actions actions, const wits_action_desc* desc, uint32_t* id) {
  clear(id);
  return run(actions.instance, [&](Instance& wits) {
    wits::Actions& offered = wits.get<ActionsObject>(actions).actions;
    wits_action_desc known = read_desc(needed(desc, "desc"), wits_default_action_desc);
    needed(known.name, "the action's name");
    check_desc(known);
    known.result = to_c(checked(known.result, wits::Kind::any));
    const auto action = std::make_shared<const HostAction>(HostAction{
        &wits, known.name, parameters_from_c(known.parameters, known.parameter_count), known});
    if (known.form == WITS_FORM_REASONER) {
      add_reasoner(offered, action->name, [action](wits::Context& agent, wits::Plan& plan) {
        return call_reasoner(*action, agent, plan);
      });
    } else {
      define(action, offered);
    }
    const std::uint32_t number = wits.action_id(action->name);
    if (id != nullptr) *id = number;
  });
}

wits_error wits_add_constant(wits_actions actions, const char* name, const wits_value* value) {
  return run(actions.instance, [&](Instance& wits) {
    wits::Actions& offered = wits.get<ActionsObject>(actions).actions;
    const wits::Value constant = checked(value, "the value");
    if (!constant.is_set()) refuse(WITS_ERROR_WRONG_TYPE, "a constant needs a value");
    offered.constant(needed(name, "name"), constant);
  });
}
