#include "core/text.hpp"
#include "runtime/compiler.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {

void Compiler::declare_key(const KeyDeclaration& key) {
  KeyInfo info{key.name.text, key.type.value_or(Kind::any), key.scope, {}, key.name.where};
  OwnedValue initial = key.initial ? expressions.constant(*key.initial, info.type) : key.preset;
  if (!key.type && initial.view().is_set()) {
    info.type = initial.view().type();
    // Games work in floats; a key that needs more says `double`.
    if (key.initial && info.type.kind == Kind::float64) info.type.kind = Kind::float32;
  } else if (!key.type && !key.initial) {
    info.type = Kind::none;
  }
  Arena arena;
  const std::optional<Value> converted = convert(initial, info.type, arena);
  if (initial.view().is_set() && !converted) {
    error(info.where, join("the initial value does not fit ", to_string(info.type)));
  }
  info.initial = converted.value_or(Value());
  const bool places =
      info.scope == Scope::published && (info.name == "position" || info.name == "facing");
  if (places) keys.embody(info.where);
  keys.declare(std::move(info));
}

void Compiler::declare_event(const EventDeclaration& event) {
  constexpr std::uint32_t largest_mailbox = 4096;
  const auto& [name, where] = event.name;
  if (event.type.is_collection() || event.type.kind == Kind::any) {
    error(where, join("an event cannot carry ", to_string(event.type)), "send one value at a time");
    return;
  }
  if (event.capacity < 1 || event.capacity > largest_mailbox) {
    error(where, join("a mailbox holds from 1 to ", largest_mailbox, " messages"));
  }
  if (const Mailbox* const known = program.find_mailbox(Symbol(name))) {
    if (known->type != event.type)
      error(where, join("the event ", quote(name), " is declared twice"));
    return;
  }
  program.symbol_names.emplace(Symbol(name).id, name);
  Mailbox mailbox{Symbol(name), event.type, event.capacity};
  mailbox.pending = keys.declare(name + ".pending", Kind::int32, where);
  mailbox.from = keys.declare(name + ".from", Kind::entity, where);
  mailbox.senders = keys.declare(name + "#senders", {Kind::entity, Shape::list}, where, true);
  if (event.type.kind != Kind::none) {
    mailbox.value = keys.declare(name + ".value", event.type, where);
    mailbox.values = keys.declare(name + "#values", {event.type.kind, Shape::list}, where, true);
  }
  if (mailbox.pending != no_key) program.mailboxes.push_back(mailbox);
}

void Compiler::declare() {
  const BrainBuilder& source = *program.source;
  program.loop = source.loop;
  program.tags.emplace_back(source.name);
  for (const std::string& tag : source.tags) {
    if (std::ranges::find(program.tags, Symbol(tag)) == program.tags.end())
      program.tags.emplace_back(tag);
  }
  if (!source.tags.empty()) keys.embody({});
  for (const KeyDeclaration& key : source.keys) declare_key(key);
  for (const EventDeclaration& event : source.events) declare_event(event);
  for (const Node& faculty : source.faculties) {
    if (faculty.kind != nullptr && faculty.kind->declare != nullptr)
      faculty.kind->declare(*this, faculty);
  }
  keys.share_out_bits();
  for (const BehaviorDeclaration& behavior : source.behaviors) {
    if (!behaviors_.emplace(behavior.name.text, &behavior).second) {
      error(behavior.name.where,
            join("the behaviour ", quote(behavior.name.text), " is defined twice"),
            "rename one of them");
    }
  }
}

void Compiler::install_faculties() {
  std::vector<const Node*> waiting;
  for (const Node& faculty : program.source->faculties) {
    if (faculty.kind == nullptr ||
        (faculty.kind->install == nullptr && faculty.kind->declare == nullptr)) {
      error(faculty.where, "this node is no sense, expert or other faculty",
            "add it as a behaviour");
    } else if (faculty.kind->install != nullptr) {
      waiting.push_back(&faculty);
    }
  }
  for (auto first = waiting.begin(); first != waiting.end();) {
    const NodeKind* const kind = (*first)->kind;
    const auto end = std::stable_partition(first, waiting.end(),
                                           [kind](const Node* node) { return node->kind == kind; });
    kind->install(*this, {first, end});
    first = end;
  }
}

const BehaviorDeclaration* Compiler::find_root() {
  const BrainBuilder& source = *program.source;
  if (!source.root.text.empty()) return find_behavior(source.root);
  if (source.behaviors.empty()) return nullptr;
  if (behaviors_.size() == 1) return &source.behaviors.front();
  if (const auto main = behaviors_.find("main"); main != behaviors_.end()) return main->second;
  error(source.behaviors.front().name.where, "it is not clear which behaviour agents run",
        "call one of them 'main', or name it as the root");
  return nullptr;
}

/// Compiles a behaviour that nothing gives arguments to.
Compiled Compiler::compile_alone(const BehaviorDeclaration& behavior, bool check_only) {
  NameScope scope;
  for (const auto& [name, type, fallback] : behavior.parameters) {
    const Expr given = fallback ? expressions.typed(*fallback, type.value_or(Kind::any)) : nullptr;
    if (program.source->implicit_keys) {  // The ports of a root tree are entries.
      const Value initial =
          given != nullptr && given->is_constant ? expressions.factory.value_of(given) : Value();
      names.own_entry(nullptr, name.text, name.where, initial);
    } else if (check_only) {
      // A key stands in, since a user may give one that the behaviour writes.
      const std::uint32_t key = keys.declare(join(behavior.name.text, "#", name.text),
                                             type.value_or(Kind::any), name.where, true);
      scope.bindings[name.text].key = key;
    } else if (given != nullptr) {
      scope.bindings[name.text].expression = given;
    } else {
      error(name.where, join("nothing gives the root its parameter ", quote(name.text)),
            "give it a default");
      scope.bindings[name.text].expression = expressions.factory.invalid();
    }
  }
  return compile_body(behavior, &scope, behavior.name.where);
}

void Compiler::compile_brain() {
  install_faculties();
  if (const BehaviorDeclaration* const root = find_root())
    program.root = top_.append(compile_alone(*root, false));
  const Compiled whole = top_.finish(nullptr);
  program.guard_reads = whole.reads;
  program.state_offset = keys.reserve_state(whole.size, whole.alignment);
  program.anatomy = whole.anatomy;
  keys.finish();
}

void Compiler::check_unused(const Compiler& used) {
  reached_ = used.reached_;
  for (const BehaviorDeclaration& behavior : program.source->behaviors) {
    if (!reached_.contains(&behavior) && !used.overflowed_) compile_alone(behavior, true);
  }
}

std::shared_ptr<const Program> compile_traced_twin(const Program& program) {
  auto twin = std::make_shared<Program>();
  twin->source = program.source;
  twin->identity = &program;
  Compiler compiler(*twin, program.entry_types, true);
  compiler.declare();
  compiler.compile_brain();
  twin->index->finish(*twin);
  return twin;
}

}  // namespace wits::detail
