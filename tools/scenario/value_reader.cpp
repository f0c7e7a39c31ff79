#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "formats/brain/constants.hpp"
#include "formats/brain/reader.hpp"
#include "reader.hpp"
#include "scenario.hpp"

namespace wits::scenario {
namespace {

/// The value of a constant expression, as the initial value of a key in a brain of nothing else.
std::optional<OwnedValue> evaluate(const Text& expression, Type type, Diagnostics& problems) {
  BrainBuilder builder;
  builder.keys.push_back({{"value", expression.where},
                          Scope::agent,
                          type == Kind::any ? std::nullopt : std::optional(type),
                          expression});
  const Result<Brain> brain = builder.build();
  problems.add(brain.diagnostics());
  if (!brain) return std::nullopt;
  const auto keys = brain->keys();
  return std::find_if(keys.begin(), keys.end(),
                      [](const KeyInfo& key) { return key.name == "value"; })
      ->initial;
}

std::string as_written(const yaml::Item& item) {
  if (!item.is_list()) return item.text;
  std::string text;
  for (const yaml::Item& inner : item.items())
    text += (text.empty() ? "" : ", ") + as_written(inner);
  return "[" + text + "]";
}

}  // namespace

std::optional<Role> SuiteReader::role(const Item& name) {
  yaml::Names names;
  for (const Role one : present_) {
    if (suite_.cast[one].name == name.text) return one;
    names.push_back(suite_.cast[one].name);
  }
  const std::string hint = did_you_mean(name.text, names);
  problems().error(name.where, join("no agent ", quote(name.text), " is here at this step"),
                   hint.empty() ? "bring it in with 'spawn'" : hint);
  return std::nullopt;
}

const KeyInfo* SuiteReader::key(const Item& name, const Member& member) {
  yaml::Names names;
  for (const KeyInfo& info : member.brain.keys()) {
    if (info.internal) continue;
    if (info.name == name.text) return &info;
    names.push_back(info.name);
  }
  problems().error(name.where, "the brain has no key " + quote(name.text),
                   yaml::hint_for_key(name.text, names));
  return nullptr;
}

const detail::Definition* SuiteReader::action(const Item& name, const Member& member) {
  yaml::Names names;
  for (const auto& offered : detail::insides(member.description.actions).definitions()) {
    if (!is_scripted(offered)) continue;
    if (offered.name == name.text) return &offered;
    names.push_back(offered.name);
  }
  problems().error(name.where, "the brain has no action " + quote(name.text),
                   yaml::hint_for_key(name.text, names));
  return nullptr;
}

std::optional<Given> SuiteReader::given(const Item& item, Type type, std::string_view what) {
  const bool word = !item.quoted && formats::is_word(item.text) && item.text != "none";
  const auto is_named = [&](const Member& member) { return member.name == item.text; };
  const bool names_agent = word && std::any_of(suite_.cast.begin(), suite_.cast.end(), is_named);
  if ((type == Kind::entity && word) || (type == Kind::any && names_agent)) {
    const std::optional<Role> who = role(item);
    return who ? std::optional(Given{{}, who}) : std::nullopt;
  }
  const yaml::Names truths{"true", "True", "TRUE", "false", "False", "FALSE"};
  if (type == Kind::any && word &&
      std::find(truths.begin(), truths.end(), item.text) == truths.end()) {
    type = Kind::string;
  }
  const std::optional<Text> expression = formats::read_constant(*this, item, type, what);
  const std::optional<OwnedValue> value =
      expression ? evaluate(*expression, type, problems()) : std::nullopt;
  return value ? std::optional(Given{*value}) : std::nullopt;
}

Vec3 SuiteReader::point(const Item& item, std::string_view what) {
  return given(item, Kind::vec3, what).value_or(Given()).value.view().vec3();
}

Wanted SuiteReader::wanted(const Item& item, Type type, std::string_view what) {
  if (!item.is_map())
    return {.near = given(item, type, what), .text = as_written(item), .where = item.where};
  fields(item, {"min", "max", "near", "within"}, what);
  Wanted range{.where = item.where};
  for (const auto& [name, value] : item.entries()) {
    if (name.text == "near")
      range.near = given(value, type == Kind::int32 ? Kind::float64 : type, "'near'");
    if (name.text == "within") range.within = number(value, "'within'");
    if (name.text == "min") range.min = number(value, "'min'");
    if (name.text == "max") range.max = number(value, "'max'");
    const std::string words = name.text == "min"   ? "at least"
                              : name.text == "max" ? "at most"
                                                   : name.text;
    range.text += join(range.text.empty() ? "" : ", ", words, " ", as_written(value));
  }
  if (range.within || item.entries().empty()) required(item, "near", what);
  return range;
}

Status SuiteReader::status(const Item& item, std::string_view what) {
  return static_cast<Status>(
      choice(item, what, {"running", "success", "failure", "skipped"}).value_or(1));
}

std::uint64_t SuiteReader::ticks(const Item& item, std::string_view what) {
  const std::size_t unit_at = item.text.find_last_of("0123456789") + 1;
  const std::optional<double> amount = parse_number(std::string_view(item.text).substr(0, unit_at));
  const std::map<std::string_view, double> seconds{
      {"", 1}, {"s", 1}, {"ms", 1e-3}, {"min", 60}, {"tick", suite_.dt}, {"ticks", suite_.dt}};
  const auto unit = seconds.find(trim(std::string_view(item.text).substr(unit_at)));
  if (!amount || *amount < 0 || unit == seconds.end()) {
    expected(item, what, "a length of time", "write, say, 2s, 250ms, 1min or 3 ticks");
    return 0;
  }
  // A time that ends inside a tick takes the whole tick.
  const double count = std::ceil(*amount * unit->second / suite_.dt - 1e-6);
  return static_cast<std::uint64_t>(std::clamp(count, 0.0, double{max_ticks + 1}));
}

}  // namespace wits::scenario
