// The leaves that reach other agents.

#include "core/text.hpp"
#include "tree/kinds.hpp"
#include "tree/stateless.hpp"

namespace wits::tree {

using namespace detail;

namespace {

/// Null, after an error, if the brain does not declare the event.
const Mailbox* declared_event(Compiler& compiler, const Text& event) {
  if (const Mailbox* const mailbox = compiler.program.find_mailbox(Symbol(event.text)))
    return mailbox;
  std::vector<std::string_view> candidates;
  for (const EventDeclaration& known : compiler.program.source->events)
    candidates.emplace_back(known.name.text);
  const std::string hint = did_you_mean(event.text, candidates);
  compiler.error(
      event.where, "there is no event " + quote(event.text),
      hint.empty() ? "declare it in the brains that send it, as in those that receive it" : hint);
  return nullptr;
}

void require_body(Compiler& compiler, const Node& node) {
  if (compiler.program.position != no_key) return;
  compiler.error(node.where, "this needs the agent's position, which its brain does not have",
                 "publish the key 'position', or give the brain a sense or a tag");
}

/// Sets who a message is for; gives the expression for the entity or the distance, if there is one.
Expr address(Compiler& compiler, const Bound& bound, Command& message) {
  const Text* const to = bound.find("to");
  const Text* const within = bound.find("within");
  const Text* const group = bound.find("group");
  if (std::ranges::count(std::array{to, within, group}, nullptr) < 2) {
    compiler.error(bound.node.where, "a message takes at most one of 'to', 'within' and 'group'",
                   "send two messages");
  }
  if (to != nullptr) {
    message.verb = Command::Verb::send;
    return compiler.expressions.typed(*to, Kind::entity);
  }
  if (within != nullptr) {
    require_body(compiler, bound.node);
    message.verb = Command::Verb::broadcast_near;
    return compiler.expressions.number(*within);
  }
  if (group == nullptr) return nullptr;
  message.verb = Command::Verb::broadcast_group;
  const Expr membership = compiler.expressions.any(*group);
  message.target = membership->key;
  const bool fits = membership->key != no_key && membership->type == Kind::int32 &&
                    compiler.program.slots[membership->key].scope == Scope::agent;
  if (!fits && !membership->is_invalid) {
    compiler.error(group->where, quote(group->text) + " is no kind of group",
                   "name the agent's int key that says which group it is in");
  }
  return membership;
}

Compiled compile_send(Compiler& compiler, const Bound& bound) {
  const Mailbox* const mailbox = declared_event(compiler, bound["event"]);
  if (mailbox == nullptr) return {};
  const Text* const text = bound.find("value");
  if ((text != nullptr) != (mailbox->values != no_key)) {
    return compiler.error(
        bound.node.where,
        join("the event ", quote(bound["event"].text), " carries ",
             text != nullptr ? "no value" : to_string(mailbox->type)),
        text != nullptr ? "give it a type where it is declared" : "give it a 'value'");
  }
  const Expr value = text == nullptr ? nullptr : compiler.expressions.typed(*text, mailbox->type);
  Command blank{.verb = Command::Verb::broadcast,
                .event = mailbox->event,
                .program = compiler.program.identity,
                .spot = compiler.spot_of(bound.node)};
  const Expr whom = address(compiler, bound, blank);
  return make_stateless(compiler, 0, [=](Worker& worker) {
    worker.mark_impure();
    const std::uint32_t faults = worker.faults;
    Command message = blank;
    const Value audience = whom == nullptr ? Value() : whom->value(worker);
    message.to = audience.entity();
    if (message.verb == Command::Verb::broadcast_group)
      message.instance = static_cast<int>(audience.number());
    if (message.verb == Command::Verb::broadcast_near) {
      message.amount = static_cast<float>(audience.number());
      message.position = worker.world->position(worker.index);
    }
    if (value != nullptr) message.edit.value = value->value(worker);
    const bool gone =
        message.verb == Command::Verb::send && worker.world->block_of(message.to) == nullptr;
    if (worker.faults != faults || gone) return Status::failure;
    worker.issue(message);
    return Status::success;
  });
}

Compiled compile_receive(Compiler& compiler, const Bound& bound) {
  const Mailbox* const declared = declared_event(compiler, bound["event"]);
  if (declared == nullptr) return {};
  const KeySlot pending = compiler.program.slots[declared->pending];
  return make_stateless(compiler, pending.bit, [mailbox = *declared, pending](Worker& worker) {
    const auto& slots = worker.program->slots;
    const std::uint32_t waiting = worker.read(slots[mailbox.senders]).size();
    worker.reads |= waiting == 0 ? pending.bit : impure;
    if (waiting == 0) return Status::failure;
    const auto take_oldest = [&](std::uint32_t queue, std::uint32_t into) {
      worker.edit(into, {.value = worker.read(slots[queue])[0]}, {});
      worker.edit(queue, {.operation = Edit::Operation::remove_at, .index = 0}, {});
    };
    take_oldest(mailbox.senders, mailbox.from);
    if (mailbox.values != no_key) take_oldest(mailbox.values, mailbox.value);
    worker.edit(mailbox.pending, {.value = static_cast<int>(waiting - 1)}, {});
    return Status::success;
  });
}

Compiled compile_noise(Compiler& compiler, const Bound& bound) {
  require_body(compiler, bound.node);
  const Expr loudness = compiler.expressions.number(bound["loudness"]);
  const Expr kind = compiler.expressions.typed(bound["kind"], Kind::symbol);
  return make_stateless(compiler, 0, [=](Worker& worker) {
    worker.mark_impure();
    const std::uint32_t faults = worker.faults;
    const Noise noise{worker.world->position(worker.index),
                      static_cast<float>(loudness->number(worker)), kind->value(worker).symbol(),
                      worker.agent()};
    if (worker.faults == faults) Context(worker).make_noise(noise);
    return status_of(worker.faults == faults);
  });
}

Compiled compile_despawn(Compiler& compiler, const Bound& /*bound*/) {
  return make_stateless(compiler, 0, [](Worker& worker) {
    worker.mark_impure();
    Context(worker).despawn(worker.agent());
    return Status::success;
  });
}

}  // namespace

Kinds social_kinds() {
  static const NodeKind kinds[] = {
      {"send",
       0,
       0,
       {{"event", word_type},
        Parameter("value", Kind::any).or_none(),
        Parameter("to", Kind::entity).or_none(),
        Parameter("within", Kind::float32).or_none(),
        Parameter("group", word_type).or_none()},
       compile_send},
      {"receive", 0, 0, {{"event", word_type}}, compile_receive},
      {"noise",
       0,
       0,
       {{"loudness", Kind::float32, "1"}, {"kind", Kind::symbol, "''"}},
       compile_noise},
      {"despawn", 0, 0, {}, compile_despawn},
  };
  return kinds;
}

}  // namespace wits::tree
