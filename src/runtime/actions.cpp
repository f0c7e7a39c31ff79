#include "wits/actions.hpp"

#include "core/text.hpp"
#include "runtime/journal.hpp"

namespace wits {
namespace detail {

void Definition::name_parameters(std::vector<Parameter> named) {
  if (!typed) {
    parameters = std::move(named);
  } else if (named.size() != parameters.size()) {
    mistake = join("its function takes ", parameters.size(), " parameters, but ", named.size(),
                   " were named");
  } else {
    for (std::size_t i = 0; i < named.size(); ++i) {
      parameters[i].name = std::move(named[i].name);
      parameters[i].fallback = std::move(named[i].fallback);
      parameters[i].optional = parameters[i].optional || named[i].optional;
      const bool takes_key = parameters[i].direction != Direction::in;
      if (takes_key && named[i].direction == Direction::out)
        parameters[i].direction = Direction::out;
    }
  }
}

std::optional<Status> Site::refusal(Frame& frame) const {
  if (!definition->prerequisite) return std::nullopt;
  frame.mark_impure();
  Context context(frame, true);
  Call call{frame, context, operands};
  switch (call_host({*definition, HostCall::Role::prerequisite, call}).readiness) {
    case Readiness::ready: return std::nullopt;
    case Readiness::skip: return Status::skipped;
    case Readiness::wait: frame.poll(); return Status::running;
    default: return Status::failure;
  }
}

void Site::notify_end(Frame& frame, void* state, Status status) const {
  if (!definition->on_end) return;
  Context context(frame);
  Call call{frame, context, operands, state, nullptr, status};
  call_host({*definition, HostCall::Role::on_end, call});
}

void Site::notify_halt(Frame& frame, void* state) const {
  if (!definition->on_halt) return;
  Context context(frame);
  Call call{frame, context, operands, state};
  call_host({*definition, HostCall::Role::on_halt, call});
}

void Site::notify_load(Frame& frame, void* state) const {
  if (!definition->on_load) return;
  Context context(frame);
  Call call{frame, context, operands, state};
  call_host({*definition, HostCall::Role::on_load, call});
}

bool Site::list_running_children(const std::byte* state, std::vector<std::uint32_t>& parts) const {
  for (std::uint32_t child = 0; child < children.size(); ++child) {
    if (child_is_running(state + children_offset, child)) parts.push_back(child);
  }
  return true;
}

Definition& ActionTable::define(std::string name, Definition::Form form) {
  const auto [entry, is_new] = ids_.emplace(name, static_cast<std::uint32_t>(definitions_.size()));
  if (is_new) definitions_.emplace_back();
  return definitions_[entry->second] = {.name = std::move(name), .id = entry->second, .form = form};
}

const Definition* ActionTable::find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? nullptr : &definitions_[found->second];
}

}  // namespace detail

ActionSetup<> Actions::instruction(std::string name, std::vector<Parameter> parameters) {
  detail::Definition& definition = table_.define(std::move(name), Form::instruction);
  definition.parameters = std::move(parameters);
  definition.can_run = true;
  return ActionSetup<>(definition);
}

void Actions::constant(std::string name, const Value& value) {
  table_.constants()[std::move(name)] = value;
}

}  // namespace wits
