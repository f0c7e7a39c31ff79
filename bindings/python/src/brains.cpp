// Loading brains, and the actions in Python that they call.

#include "core/text.hpp"
#include "host.hpp"
#include "runtime/program.hpp"
#include "wits/load.hpp"

namespace wits::python {
namespace {

using detail::Definition;

/// What a callback's Context works through. It is emptied when the callback returns.
struct Caller {
  /// Converting may run Python, so convert first and then ask for this.
  [[nodiscard]] Context& context() const {
    if (live == nullptr)
      fail(PyExc_RuntimeError, "a Context is good only during the call that it was given to");
    return *live;
  }
  [[nodiscard]] Host& host() const { return Host::of(detail::insides(context()).frame); }
  [[nodiscard]] Brain brain() const {
    return Brain(detail::insides(context()).frame.program->identity->shared_from_this());
  }

  Context* live = nullptr;
  std::span<std::byte> state;
};

/// Calls a Python function with the arguments of a node, and hands `take` its result.
struct Callback {
  bool operator()(Context& context, const Arguments& arguments, void* state,
                  const std::function<void(Codec&, py::handle)>& take) const {
    detail::Frame& frame = detail::insides(context).frame;
    const std::uint32_t faults = frame.faults;
    std::vector<Value> values;
    for (std::size_t i = 0; i < arguments.size(); ++i) values.push_back(arguments[i]);
    if (frame.faults != faults) return false;
    Host& host = Host::of(frame);
    const bool returned = host.call_back(number, context.id(), [&](py::handle function) {
      py::list given;
      for (const Value& value : values) given.append(host.codec.to_python(value));
      const py::object caller = py::cast(Caller{&context, {static_cast<std::byte*>(state), size}});
      const auto expire = [](Caller* expiring) { *expiring = {}; };
      const std::unique_ptr<Caller, decltype(expire)> lent(caller.cast<Caller*>());
      take(host.codec, call_python(function, caller, given));
    });
    if (!returned) context.fault(join(quote(name), " raised an exception"));
    return returned;
  }

  [[nodiscard]] Status status(Context& context, const Arguments& arguments, void* state) const {
    Status result = Status::failure;
    (*this)(context, arguments, state,
            [&](Codec&, py::handle given) { result = static_cast<Status>(given.cast<int>()); });
    return result;
  }

  std::string name;
  std::uint64_t number = 0;
  std::size_t size = 0;  ///< Of its state.
};

Type type_spelt(py::handle spelling) {
  const std::string_view text = text_view(spelling, "a type");
  const std::optional<Type> type = parse_type(text);
  if (!type) fail(PyExc_TypeError, join(quote(text), " is not a type of Wits"));
  return *type;
}

void make_instant(Definition& definition, const Callback& callback) {
  const auto body = [callback](Context& context, Arguments arguments) {
    return callback.status(context, arguments, nullptr);
  };
  using Behavior = detail::InstantCallback<std::remove_const_t<decltype(body)>, false>;
  definition.make = detail::callback_maker<Behavior, Behavior>(body);
}

void make_lasting(Definition& definition, const Callback& callback, py::handle offer) {
  const auto body = [callback](Context& context, detail::RawState& state, Arguments arguments) {
    return callback.status(context, arguments, &state);
  };
  using Behavior =
      detail::LastingCallback<detail::RawState, std::remove_const_t<decltype(body)>, false>;
  definition.make = detail::callback_maker<Behavior, Behavior>(body);
  definition.can_run = true;
  definition.state_size = static_cast<std::uint32_t>(callback.size);
  const Callback halt{callback.name, offer.attr("halt_number").cast<std::uint64_t>(),
                      callback.size};
  if (halt.number == 0) return;
  definition.on_halt = [halt](detail::Call& call) {
    halt(call.context, Arguments(call.frame, {}), call.state, [](Codec&, py::handle) {});
  };
}

void make_function(Definition& definition, const Callback& callback, py::handle offer) {
  definition.result = type_spelt(offer.attr("result"));
  definition.pure = !offer.attr("takes_context").cast<bool>();
  definition.function = [callback, type = definition.result,
                         what = "the result of " + quote(callback.name)](detail::Call& call) {
    OwnedValue result = Value::zero(type);
    callback(
        call.context, Arguments(call.frame, call.operands), nullptr,
        [&](Codec& codec, py::handle given) { result = codec.from_python(given, type, what); });
    return detail::keep_for_tick(call.frame, result);
  };
}

/// `offer` is a wits._actions.Offer.
void define(Actions& actions, py::handle offer) {
  const auto text = [&](const char* field) { return offer.attr(field).cast<std::string>(); };
  std::vector<Parameter> parameters;
  for (const py::handle given : offer.attr("parameters")) {
    Parameter& parameter = parameters.emplace_back(given.attr("name").cast<std::string>(),
                                                   type_spelt(given.attr("type")));
    parameter.optional = given.attr("optional").cast<bool>();
    if (const py::object fallback = given.attr("default"); !fallback.is_none())
      parameter.fallback = fallback.cast<std::string>();
  }
  const std::string form = text("form");
  const std::string state = text("state");
  const Callback callback{text("name"), offer.attr("number").cast<std::uint64_t>(), state.size()};
  if (form == "instruction") return void(actions.instruction(callback.name, parameters));
  Definition& definition = detail::insides(actions).define(
      callback.name, form == "function"    ? Definition::Form::function
                     : form == "condition" ? Definition::Form::condition
                                           : Definition::Form::callback);
  definition.parameters = std::move(parameters);
  const auto first = std::as_bytes(std::span(state));
  definition.initial_state.assign(first.begin(), first.end());
  if (form == "function") return make_function(definition, callback, offer);
  if (form == "lasting") return make_lasting(definition, callback, offer);
  make_instant(definition, callback);
}

Brain load(const std::string& path, py::handle offers, py::handle constants) {
  Actions actions;
  Codec codec;
  for (const py::handle offer : offers) define(actions, offer);
  for (const py::handle name : constants) {
    const std::string_view text = text_view(name, "a constant's name");
    actions.constant(std::string(text), codec.from_python(constants[name], Kind::any, quote(text)));
  }
  return checked(without_gil([&] { return load_brain(path, std::move(actions)); }));
}

py::dict key_types(const Brain& brain) {
  py::dict types;
  for (const KeyInfo& key : brain.keys()) {
    if (!key.internal) types[python_text(key.name)] = python_text(to_string(key.type));
  }
  return types;
}

py::object caller_get(const Caller& caller, py::handle key) {
  const Brain brain = caller.brain();
  const KeyInfo& info = key_info(brain, text_view(key, "a key"));
  return caller.host().codec.to_python(OwnedValue(caller.context().get(brain.key(info.name))));
}

void caller_set(const Caller& caller, py::handle key, py::handle value) {
  const Brain brain = caller.brain();
  const KeyInfo& info = key_info(brain, text_view(key, "a key"));
  const OwnedValue given = caller.host().codec.from_python(value, info.type, quote(info.name));
  caller.context().set(brain.key(info.name), given.view());
}

/// To all if `to` is None.
void caller_send(const Caller& caller, py::handle to, py::handle event, py::handle value) {
  const std::string_view text = text_view(event, "an event");
  const Symbol name(text);
  const Agent receiver = to.is_none() ? Agent() : agent_from(to);
  Host& host = caller.host();
  const OwnedValue given =
      host.codec.from_python(value, host.agreed_event_type(text), "the value of " + quote(text));
  to.is_none() ? caller.context().broadcast(name, given)
               : caller.context().send(receiver, name, given);
}

void caller_spawn(const Caller& caller, const Brain& brain, py::handle keys) {
  caller.host().know(brain);
  std::deque<OwnedValue> values;
  std::vector<Setting> settings;
  for (const py::handle name : keys) {
    const KeyInfo& info = key_info(brain, text_view(name, "a key"));
    values.push_back(caller.host().codec.from_python(keys[name], info.type, quote(info.name)));
    settings.push_back({brain.key(info.name), values.back()});
  }
  caller.context().spawn(brain, settings);
}

void caller_despawn(const Caller& caller, py::handle agent) {
  const Agent leaving = agent_from(agent);
  caller.context().despawn(leaving);
}

py::tuple caller_facts(const Caller& caller) {
  const Context& context = caller.context();
  return py::make_tuple(handle_of(context.id()), context.starting(), context.tick(), context.time(),
                        context.dt());
}

/// Gives the state's bytes, and replaces them if `next` has as many.
py::bytes caller_state(const Caller& caller, const std::string& next) {
  static_cast<void>(caller.context());
  py::bytes was(reinterpret_cast<const char*>(caller.state.data()), caller.state.size());
  if (next.size() == caller.state.size())
    std::ranges::copy(std::as_bytes(std::span(next)), caller.state.begin());
  return was;
}

}  // namespace

void bind_brains(py::module_& module) {
  bind_class<Brain>(module, "Brain")
      .def(
          "name", +[](const Brain& brain) { return python_text(brain.name()); })
      .def("keys", key_types);
  module.def("load_brain", load);
  module.def(
      "string_literal", +[](const std::string& text) { return string_literal(text); });
  bind_class<Caller>(module, "Caller")
      .def("facts", caller_facts)
      .def("state", caller_state)
      .def("get", caller_get)
      .def("set", caller_set)
      .def("send", caller_send)
      .def("spawn", caller_spawn)
      .def("despawn", caller_despawn)
      .def(
          "random", +[](const Caller& caller) { return caller.context().random(); })
      .def(
          "sleep", +[](const Caller& caller, double length, bool in_ticks) {
            static_cast<void>(in_ticks
                                  ? caller.context().sleep_ticks(static_cast<std::int64_t>(length))
                                  : caller.context().sleep_seconds(length));
          });
}

}  // namespace wits::python
