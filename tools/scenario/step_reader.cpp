#include <algorithm>

#include "core/text.hpp"
#include "reader.hpp"
#include "scenario.hpp"

namespace wits::scenario {

Step SuiteReader::step(const Item& item) {
  Step made{item.where};
  fields(item,
         {"agent", "spawn", "place", "despawn", "set", "update", "actions", "finish", "send",
          "noise", "run", "expect"},
         "a step");
  const Item absent;
  const auto field = [&](std::string_view name) -> const Item& {
    const Item* const found = item.find(name);
    return found != nullptr ? *found : absent;
  };
  made.spawns = placements(field("spawn"), "spawn");
  made.places = placements(field("place"), "place");
  if (const Item* const who = item.find("agent")) {
    const std::optional<Role> found = role(*who);
    if (!found) return made;
    made.agent = *found;
  }
  const Member& member = suite_.cast[made.agent];
  made.sets = assignments(field("set"), member);
  if (const Item* const update = item.find("update")) made.update = text(*update, "'update'");
  for (const auto& [name, value] : entries(field("actions"), "'actions'")) {
    if (action(name, member) != nullptr) made.scripts[name.text] = script(value, member);
  }
  for (const auto& [name, value] : entries(field("finish"), "'finish'")) {
    const bool fails = choice(value, "the result", {"success", "failure"}) == 1U;
    if (action(name, member) == nullptr) continue;
    made.finishes.emplace_back(Text(name.text, name.where),
                               fails ? Status::failure : Status::success);
  }
  for (const Item& one : one_or_many(field("send"))) {
    if (std::optional<Message> sent = message(one, member))
      made.messages.push_back(std::move(*sent));
  }
  for (const Item& one : one_or_many(field("noise"))) made.noises.push_back(noise(one));
  if (const Item* const expect = item.find("expect")) {
    made.expect = expectations(*expect, member);
    made.ticks = 1;
  }
  made.despawns = placements(field("despawn"), "despawn");
  if (const Item* const length = item.find("run")) made.ticks = ticks(*length, "'run'");
  if (made.ticks == 0 && (!made.expect.never.empty() || made.expect.only)) {
    problems().error(item.where, "'never' and 'only' cannot fail in a step that takes no time",
                     "give it a longer 'run'");
  }
  if (total_ticks_ <= max_ticks && (total_ticks_ += made.ticks) > max_ticks) {
    problems().error(item.where, join("the file's tests pass the limit of ", max_ticks, " ticks"),
                     "run for less time, or lower 'ticks_per_second'");
  }
  return made;
}

/// `wolf`, `[wolf, fox]`, `{wolf: [5, 0, 0]}` or `{wolf: {at: ..., facing: ...}}`.
std::vector<Placement> SuiteReader::placements(const Item& item, std::string_view field) {
  std::vector<yaml::Entry> named(item.entries().begin(), item.entries().end());
  for (const Item& name : item.is_map() ? std::span<const Item>() : one_or_many(item)) {
    if (text(name, "an agent's name")) named.push_back({name, {.where = name.where}});
  }
  std::vector<Placement> all;
  for (const yaml::Entry& entry : named) {
    const auto& [name, value] = entry;
    if (field == "spawn") {
      const auto is_named = [&](const Member& member) { return member.name == entry.key.text; };
      const Role who =
          std::find_if(suite_.cast.begin(), suite_.cast.end(), is_named) - suite_.cast.begin();
      if (who == suite_.cast.size() && !add_member(name.text, {})) continue;
      if (!present_.insert(who).second) {
        problems().error(name.where, quote(name.text) + " is here already", "move it with 'place'");
      }
    }
    const std::optional<Role> who = role(name);
    if (!who) continue;
    if (field == "despawn" && *who != 0) present_.erase(*who);
    Placement placement{.role = *who, .where = name.where};
    if (value.is_map()) {
      fields(value, {"at", "facing"}, "a place");
      if (const Item* const at = required(value, "at", "a place"))
        placement.at = point(*at, "'at'");
      if (const Item* const facing = value.find("facing"))
        placement.facing = point(*facing, "'facing'");
    } else if (!value.is_empty() || field == "place") {
      placement.at = point(value, "a place");
    }
    if (placement.at && !suite_.cast[*who].brain.key<Vec3>("position")) {
      problems().error(name.where, quote(name.text) + " has no position",
                       "give its brain a tag or a sense");
    }
    all.push_back(std::move(placement));
  }
  return all;
}

std::vector<Assignment> SuiteReader::assignments(const Item& item, const Member& member) {
  std::vector<Assignment> all;
  for (const auto& [name, value] : entries(item, "'set'")) {
    const KeyInfo* const info = key(name, member);
    if (info == nullptr) continue;
    if (std::optional<Given> read = given(value, info->type, quote(name.text))) {
      all.push_back({{name.text, name.where}, member.brain.key(name.text), std::move(*read)});
    }
  }
  return all;
}

Script SuiteReader::script(const Item& item, const Member& member) {
  Script all;
  for (const Item& one : one_or_many(item)) all.push_back(outcome(one, member));
  if (all.empty()) all.emplace_back();
  return all;
}

Outcome SuiteReader::outcome(const Item& item, const Member& member) {
  if (!item.is_map()) return {status(item, "an action's result")};
  fields(item, {"result", "after", "set", "parameters"}, "an action's script");
  Outcome made;
  if (const Item* const after = item.find("after"))
    made = {Status::success, ticks(*after, "'after'")};
  if (const Item* const sets = item.find("set")) {
    made.result = Status::success;
    made.sets = assignments(*sets, member);
  }
  if (const Item* const result = item.find("result")) made.result = status(*result, "'result'");
  return made;
}

std::optional<Message> SuiteReader::message(const Item& item, const Member& member) {
  if (item.is_map()) fields(item, {"event", "value", "from"}, "a message");
  const Item* const name = item.is_map() ? required(item, "event", "a message") : &item;
  if (name == nullptr || !text(*name, "the event")) return std::nullopt;
  yaml::Names names;
  for (const EventDeclaration& event : member.description.events) {
    names.push_back(event.name.text);
    if (event.name.text != name->text) continue;
    Message made{{name->text, name->where}, {Value::zero(event.type)}};
    if (const Item* const from = item.find("from")) made.from = role(*from);
    const Item* const value = item.find("value");
    if (value != nullptr && event.type == Type()) {
      problems().error(value->where, join("the event ", quote(name->text), " carries no value"));
    } else if (value != nullptr) {
      made.value = given(*value, event.type, "'value'").value_or(Given());
    }
    return made;
  }
  problems().error(name->where, "the brain has no event " + quote(name->text),
                   did_you_mean(name->text, names));
  return std::nullopt;
}

std::pair<Noise, std::optional<Role>> SuiteReader::noise(const Item& item) {
  Noise made;
  if (!item.is_map()) {
    expected(item, "a noise", "a map", "write {at: [x, z]}");
    return {};
  }
  fields(item, {"at", "loudness", "kind", "from"}, "a noise");
  if (const Item* const at = required(item, "at", "a noise")) made.position = point(*at, "'at'");
  if (const Item* const loudness = item.find("loudness")) {
    made.loudness = static_cast<float>(number(*loudness, "'loudness'").value_or(1));
  }
  if (const Item* const kind = item.find("kind"); kind && text(*kind, "'kind'"))
    made.kind = Symbol(kind->text);
  const Item* const from = item.find("from");
  return {made, from != nullptr ? role(*from) : std::nullopt};
}

Expectations SuiteReader::expectations(const Item& item, const Member& member) {
  if (item.is_empty() || (item.is_map() && item.entries().empty())) {
    problems().error(item.where, "'expect' holds nothing", "check the indentation");
  }
  fields(item,
         {"starts", "runs", "never", "only", "in_order", "halts", "running", "keys", "status",
          "alive", "believes"},
         "'expect'");
  Expectations made{.starts = patterns(item, "starts", member),
                    .runs = patterns(item, "runs", member),
                    .never = patterns(item, "never", member),
                    .halts = patterns(item, "halts", member),
                    .running = patterns(item, "running", member),
                    .in_order = patterns(item, "in_order", member)};
  if (const yaml::Entry* const only = item.entry("only")) {
    made.only = {{patterns(item, "only", member), only->key.where}};
  }
  if (const Item* const keys = item.find("keys")) {
    if (keys->is_empty() || (keys->is_map() && keys->entries().empty())) {
      problems().error(keys->where, "'keys' holds nothing", "check the indentation");
    }
    for (const auto& [name, value] : entries(*keys, "'keys'")) {
      const KeyInfo* const info = key(name, member);
      if (info == nullptr) continue;
      made.keys.push_back(
          {name.text, member.brain.key(name.text), wanted(value, info->type, quote(name.text))});
    }
  }
  if (const Item* const asks = item.find("believes")) {
    if (one_or_many(*asks).empty()) problems().error(asks->where, "'believes' holds nothing");
    for (const Item& one : one_or_many(*asks)) {
      if (const auto ask = text(one, "'believes'")) made.believes.push_back(*ask);
    }
  }
  if (const Item* const root = item.find("status"))
    made.status = {{status(*root, "'status'"), root->where}};
  if (const Item* const alive = item.find("alive")) {
    made.alive = {{boolean(*alive, "'alive'").value_or(true), alive->where}};
  }
  return made;
}

/// `eat`, `{go_to: [1, 0, 2]}`, `{go_to: {speed: 2}}` or `{eat: {}, times: 2}`.
std::vector<Pattern> SuiteReader::patterns(const Item& expect, std::string_view field,
                                           const Member& member) {
  std::vector<Pattern> all;
  const Item* const list = expect.find(field);
  if (list == nullptr) return all;
  if (list->is_empty() || (field != "only" && one_or_many(*list).empty())) {
    problems().error(list->where, quote(field) + " holds nothing", "name an action, or several");
  }
  const bool counts = field == "starts" || field == "halts";
  for (const Item& item : one_or_many(*list)) {
    const Item* const times = counts ? item.find("times") : nullptr;
    if (!item.is_scalar() && item.entries().size() != (times != nullptr ? 2 : 1)) {
      expected(
          item, "each of " + quote(field), "one action",
          "write its name, or {name: {parameter: value}}; 'times' is for 'starts' and 'halts'");
      continue;
    }
    const yaml::Entry head = item.is_scalar()
                                 ? yaml::Entry{item}
                                 : item.entries()[&item.entries()[0].value == times ? 1 : 0];
    const detail::Definition* const found = action(head.key, member);
    if (found == nullptr) continue;
    Pattern pattern{.action = {head.key.text, head.key.where}, .text = quote(head.key.text)};
    pattern_arguments(head.value, found->parameters, pattern);
    if (times != nullptr) pattern.times = integer(*times, "'times'", 0, max_ticks);
    all.push_back(std::move(pattern));
  }
  return all;
}

void SuiteReader::pattern_arguments(const Item& item, std::span<const Parameter> parameters,
                                    Pattern& pattern) {
  if (item.is_empty()) return;
  yaml::Names names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  if (item.is_map()) {
    fields(item, names, "the arguments of " + pattern.text);
  } else if (parameters.empty()) {
    problems().error(item.where, pattern.text + " takes no arguments");
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Item* const value = item.is_map() ? item.find(names[i]) : i == 0 ? &item : nullptr;
    if (value == nullptr) continue;
    Wanted argument = wanted(*value, parameters[i].type, quote(names[i]));
    pattern.text +=
        join(pattern.arguments.empty() ? " with " : " and ", names[i], ": ", argument.text);
    pattern.arguments.emplace_back(i, std::move(argument));
  }
}

}  // namespace wits::scenario
