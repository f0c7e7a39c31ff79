#include "runtime/journal.hpp"

namespace wits::detail {
namespace {

/// A lane of one.
Status update_alone(const Definition& action, const Call& call) {
  const std::uint16_t slot = 0;
  Lane::Result result{};
  Lane lane{&slot, 1,      call.frame.index, static_cast<std::byte*>(call.state), call.frame.record,
            0,     &result};
  action.update_lane(lane);
  return static_cast<Status>(result.status);
}

}  // namespace

HostAnswer HostCall::make() const {
  switch (role) {
    case Role::body: return {.status = callback->call_body(call)};
    case Role::update: return {.status = update_alone(definition, call)};
    case Role::prerequisite: return {.readiness = definition.prerequisite(call)};
    case Role::on_end: definition.on_end(call); return {};
    case Role::on_halt: definition.on_halt(call); return {};
    case Role::on_load: definition.on_load(call); return {};
    default: return {.value = definition.function(call)};
  }
}

bool HostCall::is_pure() const {
  const auto is_impure = [](const Operand& operand) { return (operand.reads & impure) != 0; };
  return (definition.form == Definition::Form::condition || definition.pure) &&
         std::ranges::none_of(call.operands, is_impure);
}

Site::Reply Site::call_through_tape(Frame& frame, const Callback* body, bool starting, void* state,
                                    Children* own_children) const {
  Context context(frame, starting);
  Call call{frame, context, operands, state, own_children};
  const auto role = body != nullptr ? HostCall::Role::body : HostCall::Role::update;
  return {frame.tape->answer({*definition, role, call, body}).status, insides(context).alarm};
}

}  // namespace wits::detail
