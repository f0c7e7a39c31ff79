#include "casting.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formats/load/reading.hpp"

namespace wits::scenario {
namespace {

BrainBuilder describe(const Casting& casting, Actions actions, const ReadFile& read,
                      Diagnostics& problems) {
  BrainBuilder builder(std::move(actions));
  for (const Text& file : casting.files) {
    for (Diagnostic problem : read_brain(file.text, builder, read)) {
      if (problem.where.line == 0) {
        problem.message = join(problem.where.file_name(), ": ", problem.message);
        problem.where = file.where;
      }
      problems.add(std::move(problem));
    }
  }
  return builder;
}

/// Adds the nodes that any of the files' XML models describe.
void add_modelled(const Casting& casting, const ReadFile& read, Actions& actions) {
  BrainBuilder unused;
  Diagnostics ignored;
  formats::Reading reading{
      .builder = unused, .read = read, .problems = ignored, .modelled = &actions};
  for (const Text& file : casting.files) formats::read_brain_file(file.text, reading);
}

void hand_over(const std::string& name, std::vector<Parameter> parameters, Actions& actions,
               Suite& suite) {
  using Run = Performer::Run;
  const auto tick = [&suite, name](Context& agent, Run& run, Arguments arguments) {
    return suite.performer->tick(name, agent, run, arguments);
  };
  actions.add<Run>(name, tick).parameters(std::move(parameters)).on_halt([&suite](Run& run) {
    suite.performer->halt(run);
  });
}

/// Adds the names of the arguments that the action is given anywhere under `node`.
void note_arguments(const Node& node, std::string_view action, std::vector<std::string>& names) {
  for (const Node& child : node.children) note_arguments(child, action, names);
  if (node.target.text != action) return;
  for (const Argument& argument : node.arguments) {
    const std::string& name = argument.name.text;
    if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end()) {
      names.push_back(name);
    }
  }
  while (names.size() < node.arguments.size())
    names.insert(names.begin(), join("value", names.size() + 1));
}

std::vector<Parameter> parameters_in_use(const BrainBuilder& brain, std::string_view action,
                                         std::vector<std::string> names) {
  if (names.empty()) {
    for (const auto& behavior : brain.behaviors) note_arguments(behavior.body, action, names);
    for (const Node& faculty : brain.faculties) note_arguments(faculty, action, names);
  }
  std::vector<Parameter> parameters;
  parameters.reserve(names.size());
  for (const std::string& name : names) parameters.push_back(Parameter(name, Kind::any).or_none());
  return parameters;
}

/// The host's actions count first, then the brain's declarations, then the scenario's bare names.
/// Two trial readings find those declarations, and how the brain calls the bare names.
Actions scripted_actions(const Casting& casting, const Offer& offer, Actions hosts, Suite& suite,
                         const ReadFile& read) {
  Diagnostics ignored;
  Actions actions = describe(casting, std::move(hosts), read, ignored).actions;
  add_modelled(casting, read, actions);
  Actions with_names = actions;
  for (const auto& [name, parameters] : offer.named) {
    if (!detail::insides(actions).find(name))
      with_names.instruction(name, parameters_in_use(BrainBuilder(), name, parameters));
  }
  const BrainBuilder trial = describe(casting, std::move(with_names), read, ignored);
  for (const auto& action : detail::insides(trial.actions).definitions()) {
    if (!is_scripted(action)) continue;
    const auto named = offer.named.find(action.name);
    const bool known =
        detail::insides(actions).find(action.name) != nullptr || named == offer.named.end();
    hand_over(action.name,
              known ? action.parameters : parameters_in_use(trial, action.name, named->second),
              actions, suite);
  }
  return actions;
}

}  // namespace

bool is_scripted(const detail::Definition& action) {
  return action.form != detail::Definition::Form::function && action.max_children == 0;
}

void borrow_keys_and_tags(const BrainBuilder& host, BrainBuilder& builder) {
  for (const KeyDeclaration& key : host.keys) {
    std::erase_if(builder.keys,
                  [&](const KeyDeclaration& mine) { return mine.name.text == key.name.text; });
    builder.keys.push_back(key);
  }
  builder.tags.insert(builder.tags.end(), host.tags.begin(), host.tags.end());
}

std::optional<Member> cast_member(const Casting& casting, const Offer& offer, Suite& suite,
                                  const ReadFile& read, Diagnostics& problems) {
  const Result<BrainBuilder> host = offer.host && !casting.files.empty()
                                        ? offer.host(casting.files.front().text)
                                        : BrainBuilder();
  Diagnostics own = host.diagnostics();
  if (!host) {
    problems.add(own);
    return std::nullopt;
  }
  BrainBuilder builder =
      describe(casting, scripted_actions(casting, offer, host->actions, suite, read), read, own);
  borrow_keys_and_tags(*host, builder);
  if (casting.root) builder.root = *casting.root;
  builder.tags.insert(builder.tags.end(), casting.tags.begin(), casting.tags.end());
  if (casting.files.empty()) builder.embodied().name = casting.name;
  const Result<Brain> brain = builder.build();
  own.add(brain.diagnostics());
  problems.add(own);
  if (!brain || !own.ok()) return std::nullopt;
  return Member{casting.name, *brain, std::move(builder)};
}

}  // namespace wits::scenario
