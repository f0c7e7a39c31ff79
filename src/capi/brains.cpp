#include "capi/description.hpp"
#include "capi/parts.hpp"
#include "core/text.hpp"
#include "runtime/program.hpp"
#include "wits/rules.hpp"

namespace wits::capi {
namespace {

using detail::Definition;

wits_form form_of(const Definition& action) {
  switch (action.form) {
    case Definition::Form::instruction: return WITS_FORM_INSTRUCTION;
    case Definition::Form::condition: return WITS_FORM_CONDITION;
    case Definition::Form::batched: return WITS_FORM_BATCHED;
    case Definition::Form::function: return WITS_FORM_FUNCTION;
    default: return action.can_run ? WITS_FORM_CALLBACK : WITS_FORM_INSTANT;
  }
}

void list_action(Instance& wits, const Definition& action, bool declared, BrainObject& into) {
  // Reasoners and services are functions with a mark after their names.
  const bool is_function = action.form == Definition::Form::function;
  const std::size_t mark = is_function ? action.name.rfind('#') : std::string::npos;
  const bool is_reasoner = is_function && action.name.ends_with("#reasoner");
  if (mark != std::string::npos && !is_reasoner) return;
  const std::string& name = into.names.emplace_back(action.name.substr(0, mark));
  std::vector<wits_parameter>& parameters = into.parameters.emplace_back();
  for (const Parameter& parameter : action.parameters) {
    parameters.push_back(
        {parameter.name.c_str(), parameter.fallback ? parameter.fallback->c_str() : nullptr,
         to_c(parameter.type), static_cast<std::uint8_t>(parameter.direction), parameter.optional});
  }
  into.actions.push_back({name.c_str(), parameters.data(), parameters.size(), wits.action_id(name),
                          is_reasoner ? wits_form{WITS_FORM_REASONER} : form_of(action),
                          action.min_children, action.max_children,
                          to_c(is_reasoner ? Type() : action.result), declared});
}

void list_parts(Instance& wits, wits_brain handle, std::size_t offered, BrainObject& into) {
  const detail::Program& program = detail::insides(into.brain);
  for (const KeyInfo& key : program.keys) {
    const auto index = static_cast<std::uint32_t>(into.keys.size());
    into.keys.push_back({key.name.c_str(),
                         {handle, index},
                         to_c(key.initial.view()),
                         to_c(key.where),
                         to_c(key.type),
                         static_cast<wits_scope>(key.scope),
                         key.internal});
  }
  for (const Definition& action : detail::insides(program.source->actions).definitions()) {
    list_action(wits, action, action.id >= offered, into);
  }
  for (const EventDeclaration& event : program.source->events) {
    into.events.push_back({event.name.text.c_str(), to_c(event.type), 0, event.capacity});
  }
  for (const NodeInfo& node : program.nodes) {
    into.nodes.push_back(
        {node.kind.c_str(), node.target.c_str(), node.name.c_str(), to_c(node.where), node.parent});
  }
  for (const auto& [symbol, name] : program.symbol_names)
    into.symbols.push_back({symbol, name.c_str()});
}

std::unique_ptr<WatchedFiles> read_files(Instance& wits, const wits_brain_desc& desc,
                                         BrainBuilder& builder, Diagnostics& problems) {
  const std::string path = desc.path;
  auto files = std::make_unique<WatchedFiles>(reader_of(wits, desc.read, desc.user));
  const ReadFile others = files->reader();
  const std::string_view text = view_of(desc.text, "text");
  if (text.size() > max_file_bytes) {
    refuse(WITS_ERROR_OUT_OF_RANGE,
           join("the text is past the limit of ", max_file_bytes >> 20, " MiB"));
  }
  problems = read_brain_file(path, builder, [&](const std::string& asked) {
    return desc.text.data != nullptr && asked == path ? std::string(text) : others(asked);
  });
  return files;
}

wits_brain create_brain(Instance& wits, const wits_brain_desc& desc) {
  BrainBuilder builder;
  if (desc.actions.instance != nullptr)
    builder.actions = wits.get<ActionsObject>(desc.actions).actions;
  const std::size_t offered = detail::insides(builder.actions).definitions().size();
  if (desc.path == nullptr && desc.text.data != nullptr) {
    refuse(WITS_ERROR_NULL, "the brain's text has no path",
           "give it a name whose ending tells the format, such as deer.brain.yaml");
  }
  Diagnostics problems;
  std::unique_ptr<WatchedFiles> files;
  if (desc.path != nullptr) files = read_files(wits, desc, builder, problems);
  const Diagnostics unknown_kinds = describe(desc, builder);
  problems.add(unknown_kinds);
  if (!unknown_kinds.ok()) wits.report(problems);
  const Result<Brain> brain = std::move(builder).build();
  problems.add(brain.diagnostics());
  wits.report(in_reading_order(problems));
  return add_brain(wits, *brain, offered, std::move(files));
}

}  // namespace

wits_brain add_brain(Instance& wits, const Brain& brain, std::size_t offered,
                     std::unique_ptr<WatchedFiles> files) {
  const auto handle = wits.add<wits_brain>(std::make_unique<BrainObject>(brain));
  auto& object = wits.get<BrainObject>(handle);
  object.files = std::move(files);
  list_parts(wits, handle, offered, object);
  return handle;
}

detail::KeyRef FoundKey::ref(Type as) const {
  return detail::insides(owner->brain).key_ref(index, as);
}

wits_error find_key(const Instance& wits, const wits_key& key, FoundKey& found) {
  if (key.brain.instance == nullptr) return WITS_ERROR_UNKNOWN_KEY;
  const BrainObject* const owner = wits.find<BrainObject>(key.brain);
  if (owner == nullptr) return WITS_ERROR_STALE_HANDLE;
  if (key.index >= owner->keys.size()) return WITS_ERROR_UNKNOWN_KEY;
  found = {owner, key.index};
  return WITS_OK;
}

}  // namespace wits::capi

using namespace wits::capi;

wits_error wits_default_brain_desc(wits_brain_desc* desc, size_t size) {
  return give_defaults(desc, size, {});
}

wits_error wits_create_brain(wits_instance* instance, const wits_brain_desc* desc,
                             wits_brain* brain) {
  clear(brain);
  return run(instance, [&](Instance& wits) {
    needed(brain, "brain");
    *brain = create_brain(wits, read_desc(needed(desc, "desc"), wits_default_brain_desc));
  });
}

wits_error wits_load_brain(wits_instance* instance, const char* path, wits_actions actions,
                           wits_brain* brain) {
  clear(brain);
  return run(instance, [&](Instance& wits) {
    needed(brain, "brain");
    *brain = create_brain(wits, {.actions = actions, .path = needed(path, "path")});
  });
}

wits_error wits_destroy_brain(wits_brain brain) { return destroy<BrainObject>(brain); }

wits_error wits_brain_changed(wits_brain brain, bool* changed) {
  clear(changed);
  return run(brain.instance, [&](Instance& wits) {
    const auto& files = wits.get<BrainObject>(brain).files;
    needed(changed, "changed");
    *changed = files && files->changed();
  });
}

wits_error wits_find_key(wits_brain brain, const char* name, wits_key* key) {
  clear(key);
  return run_reading(brain.instance, [&](Instance& wits) {
    const wits::Brain& owner = wits.get<BrainObject>(brain).brain;
    const std::uint32_t index = wits::detail::insides(owner).find_key(needed(name, "name"));
    if (index == wits::detail::no_key) {
      std::vector<std::string_view> names;
      for (const wits::KeyInfo& info : owner.keys()) {
        if (!info.internal) names.emplace_back(info.name);
      }
      refuse(WITS_ERROR_UNKNOWN_KEY, "the brain has no key " + wits::quote(name),
             wits::did_you_mean(name, names));
    }
    *needed(key, "key") = {brain, index};
  });
}

wits_error wits_describe_brain(wits_brain brain, wits_brain_info* info, size_t size) {
  fill(info, size);
  return run_reading(brain.instance, [&](Instance& wits) {
    const auto& of = wits.get<BrainObject>(brain);
    give(info, size,
         {of.brain.name().c_str(), of.keys.data(), of.keys.size(), of.actions.data(),
          of.actions.size(), of.events.data(), of.events.size(), of.nodes.data(), of.nodes.size(),
          of.symbols.data(), of.symbols.size()});
  });
}

wits_error wits_fact_template(wits_brain brain, wits_text* text) {
  clear(text);
  return run(brain.instance, [&](Instance& wits) {
    const wits::Brain& of = wits.get<BrainObject>(brain).brain;
    *needed(text, "text") = wits.answer_text(wits::rules::fact_template(of));
  });
}

wits_error wits_check_rules(wits_brain brain) {
  return run(brain.instance, [&](Instance& wits) {
    wits.report(wits::rules::check(wits.get<BrainObject>(brain).brain));
  });
}
