#include <fmt/core.h>

#include "stage/scene/reader.hpp"

namespace wits::stage {
namespace {

void read_order(const yaml::Item& item, const SceneCommand& command, const Fields& fields,
                const Scene& scene, Order& order) {
  const yaml::Item* const written = item.find("with");
  const yaml::Item with = written != nullptr ? *written : yaml::Item{.where = item.where};
  yaml::Names known;
  for (const CommandParameter& parameter : command.parameters) {
    const std::string& name = parameter.name.text;
    known.emplace_back(name);
    if (with.find(name) != nullptr) {
      order.arguments.emplace_back(name, read_argument(with, name, parameter, fields, scene));
    } else if (!parameter.optional && !parameter.fallback.view().is_set()) {
      fields.problems().error(with.where,
                              fmt::format("{} needs {}", in_quotes(order.command), in_quotes(name)),
                              "give it under 'with'");
    }
  }
  fields.fields(with, known, in_quotes(order.command));
}

void read_cue(const yaml::Item& item, const Fields& fields, Scene& scene) {
  constexpr std::string_view what = "an entry of the timeline";
  if (!fields.fields(item, {"time", "do", "with", "wait"}, what)) return;
  const std::uint32_t previous = scene.timeline.empty() ? 0 : scene.timeline.back().tick;
  const double seconds =
      fields.amount(item, "time", {0, max_seconds}, 1.0 * previous / ticks_a_second);
  Cue cue{.tick = static_cast<std::uint32_t>(std::round(seconds * ticks_a_second)),
          .waits = fields.flag(item, "wait", false)};
  if (cue.tick < previous) {
    fields.problems().error(item.find("time")->where, "this is earlier than the entry before it",
                            "list the timeline in order");
  }
  const yaml::Item* const name = fields.required(item, "do", what);
  if (name == nullptr) return;
  const SceneCommand* const command = scene.find_command(name->text);
  if (command == nullptr) {
    return fields.problems().error(name->where, "there is no command " + in_quotes(name->text),
                                   hint_among(name->text, scene.command_names()));
  }
  cue.order.command = name->text;
  read_order(item, *command, fields, scene, cue.order);
  scene.timeline.push_back(std::move(cue));
}

}  // namespace

OwnedValue read_argument(const yaml::Item& map, std::string_view key,
                         const CommandParameter& parameter, const Fields& fields,
                         const Scene& scene) {
  const yaml::Item& item = *map.find(key);
  if (parameter.form == CommandParameter::Form::boolean) return Value(fields.flag(map, key, false));
  if (parameter.form == CommandParameter::Form::whole ||
      parameter.form == CommandParameter::Form::number) {
    const double value = fields.amount(map, key, {parameter.least, parameter.most}, 0);
    if (parameter.form == CommandParameter::Form::whole && value != std::trunc(value)) {
      fields.expected(item, in_quotes(key), "a whole number");
    }
    return Value(value);
  }
  if (parameter.form == CommandParameter::Form::point ||
      (parameter.form == CommandParameter::Form::agent && item.is_list())) {
    return Value(fields.pair(item, in_quotes(key), {0, max_map_side}).value_or(Vec3{}));
  }
  fields.choice(item, in_quotes(key), scene.kind_names(parameter.kinds));
  return Value(item.text);
}

void read_timeline(const yaml::Item& document, const Fields& fields, Scene& scene) {
  if (const yaml::Item* const timeline = document.find("timeline")) {
    for (const yaml::Item& item : fields.items(*timeline, "'timeline'")) {
      read_cue(item, fields, scene);
    }
  }
  for (const yaml::Entry& entry : fields.section(document, "endings")) {
    if (const auto condition = fields.expression(entry.value, "an ending")) {
      scene.endings.push_back({entry.key.text, *condition});
    }
  }
}

}  // namespace wits::stage
