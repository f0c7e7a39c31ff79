#include "stage/scene/fields.hpp"

#include <fmt/core.h>

namespace wits::stage {
namespace {

using yaml::Item;

constexpr Fields::Range any_length{0.05, max_map_side};

/// The most entries of each section. Every brain sees every name, so cost grows with their square.
constexpr std::size_t most_entries = 256;

bool is_letter(char sign) {
  return (sign >= 'a' && sign <= 'z') || (sign >= 'A' && sign <= 'Z') || sign == '_' ||
         static_cast<unsigned char>(sign) >= 0x80;
}

bool is_word(std::string_view text) {
  const auto fits = [](char sign) { return is_letter(sign) || (sign >= '0' && sign <= '9'); };
  return !text.empty() && is_letter(text[0]) && std::all_of(text.begin(), text.end(), fits);
}

bool is_color(std::string_view text) {
  return (text.size() == 4 || text.size() == 7) && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

}  // namespace

std::string in_quotes(std::string_view word) {
  const std::string_view line = word.substr(0, word.find('\n'));
  return fmt::format("'{:.60}{}'", line,
                     line.size() < word.size() || line.size() > 60 ? "..." : "");
}

std::string hint_among(std::string_view word, const yaml::Names& choices) {
  constexpr std::size_t most_listed = 20;
  const std::string nearest = did_you_mean(word, choices);
  const bool list = nearest.empty() && !choices.empty() && choices.size() <= most_listed;
  return list ? "expected " + yaml::one_of(choices) : nearest;
}

std::optional<double> Fields::value_of(const Item& item, std::string_view what, Range range) const {
  const auto setting = numbers.find(item.text);
  if (setting == numbers.end() && is_word(item.text)) {
    yaml::Names names;
    for (const auto& [name, value] : numbers) names.emplace_back(name);
    expected(item, what, "a number or a setting that is one", did_you_mean(item.text, names));
    return std::nullopt;
  }
  const std::optional<double> value =
      setting == numbers.end() ? number(item, what) : setting->second;
  if (!value || (*value >= range.least && *value <= range.most)) return value;
  problems().error(item.where, fmt::format("{} must be from {} to {}, not {}", what, range.least,
                                           range.most, *value));
  return std::nullopt;
}

double Fields::amount(const Item& map, std::string_view key, Range range, double fallback) const {
  const Item* const item = map.find(key);
  return item == nullptr ? fallback : value_of(*item, in_quotes(key), range).value_or(fallback);
}

std::uint32_t Fields::whole(const Item& map, std::string_view key, std::uint32_t fallback) const {
  const double value = amount(map, key, {0, max_things}, fallback);
  if (value != std::trunc(value)) expected(*map.find(key), in_quotes(key), "a whole number");
  return static_cast<std::uint32_t>(value);
}

bool Fields::flag(const Item& map, std::string_view key, bool fallback) const {
  const Item* const item = map.find(key);
  if (item == nullptr) return fallback;
  if (const auto setting = numbers.find(item->text); setting != numbers.end()) {
    return setting->second != 0;
  }
  return boolean(*item, in_quotes(key)).value_or(fallback);
}

std::optional<Text> Fields::word(const Item& map, std::string_view key) const {
  const Item* const item = map.find(key);
  return item == nullptr ? std::nullopt : text(*item, in_quotes(key));
}

std::string Fields::color(const Item& map, std::string_view fallback) const {
  const Item* const item = map.find("color");
  if (item != nullptr && is_color(item->text)) return item->text;
  if (item != nullptr) {
    expected(*item, "'color'", "like \"#3a7d44\"", "put it in quotes, as # starts a comment");
  }
  return std::string(fallback);
}

std::optional<Vec3> Fields::pair(const Item& item, std::string_view what, Range range) const {
  if (item.items().size() != 2) {
    problems().error(item.where, fmt::format("{} must be two numbers", what), "write [x, z]");
    return std::nullopt;
  }
  const std::optional<double> x = value_of(item.items()[0], what, range);
  const std::optional<double> z = value_of(item.items()[1], what, range);
  if (!x || !z) return std::nullopt;
  return Vec3{static_cast<float>(*x), 0, static_cast<float>(*z)};
}

std::optional<Vec3> Fields::spot(const Item& item, std::string_view what, Vec3 size) const {
  const std::optional<Vec3> point = pair(item, what, {-max_map_side, max_map_side});
  if (!point || Area{{}, size}.contains(*point)) return point;
  problems().error(item.where, fmt::format("[{}, {}] is not on the map", point->x, point->z),
                   fmt::format("the map runs from [0, 0] to [{}, {}]", size.x, size.z));
  return std::nullopt;
}

Footprint Fields::shape(const Item& map, float fallback_radius) const {
  const Item* const size = map.find("size");
  if (size == nullptr) {
    return {.radius = static_cast<float>(amount(map, "radius", any_length, fallback_radius))};
  }
  if (const Item* const radius = map.find("radius")) {
    problems().error(radius->where, "there is both a 'radius' and a 'size'",
                     "keep 'radius' for a disc, or 'size' for a box");
  }
  return {.half = pair(*size, "'size'", any_length).value_or(Vec3{1, 0, 1}) / 2};
}

Layout Fields::layout(const Item& map, Vec3 size) const {
  Layout layout{.count = whole(map, "count", 0), .area = {{}, size}};
  if (const Item* const at = map.find("at")) {
    const bool several = !at->items().empty() && at->items()[0].is_list();
    for (const Item& item : several ? at->items() : std::span(at, 1)) {
      if (const auto point = spot(item, "'at'", size)) layout.spots.push_back(*point);
    }
  }
  const Item* const area = map.find("area");
  if (area != nullptr && (area->items().size() != 2 || !area->items()[0].is_list())) {
    problems().error(area->where, "'area' must be two corners", "write [[x, z], [x, z]]");
  } else if (area != nullptr) {
    layout.area = Area::between(spot(area->items()[0], "a corner", size).value_or(Vec3{}),
                                spot(area->items()[1], "a corner", size).value_or(size));
  }
  return layout;
}

std::span<const yaml::Entry> Fields::section(const Item& map, std::string_view key) const {
  const Item* const item = map.find(key);
  if (item == nullptr) return {};
  if (item->entries().size() <= most_entries) return entries(*item, in_quotes(key));
  problems().error(item->where, fmt::format("{} has more than the limit of {} entries",
                                            in_quotes(key), most_entries));
  return {};
}

std::vector<std::uint32_t> Fields::kinds(const Item* names, const Scene& scene) const {
  const std::span<const Item> wanted =
      names == nullptr ? std::span<const Item>() : one_or_many(*names);
  std::vector<std::uint32_t> found;
  yaml::Names known;
  for (std::uint32_t i = 0; i < scene.archetypes.size(); ++i) {
    const Archetype& archetype = scene.archetypes[i];
    if (archetype.part == Archetype::Part::offstage) continue;
    yaml::Names own(archetype.tags.begin(), archetype.tags.end());
    own.emplace_back(archetype.name.text);
    const auto is_own = [&](const Item& name) { return std::ranges::count(own, name.text) > 0; };
    if (wanted.empty() || std::ranges::any_of(wanted, is_own)) found.push_back(i);
    known.insert(known.end(), own.begin(), own.end());
  }
  for (const Item& name : wanted) {
    if (std::ranges::count(known, name.text) > 0) continue;
    problems().error(name.where, "there is no population, object or tag " + in_quotes(name.text),
                     did_you_mean(name.text, known));
  }
  return found;
}

std::optional<Draw> Fields::draw(const yaml::Entry& entry) const {
  constexpr Range any_number{-1e9, 1e9};
  const Item& item = entry.value;
  Draw drawn{{entry.key.text, entry.key.where}, item.find("chance") != nullptr};
  const Item* const between = item.find("between");
  const bool paired = between != nullptr && between->items().size() == 2;
  if (item.entries().size() != 1 || (!drawn.is_chance && !paired)) {
    expected(item, in_quotes(entry.key.text), "a value or a way to draw one",
             "write {between: [LOW, HIGH]} or {chance: PROBABILITY}");
    return std::nullopt;
  }
  drawn.low = amount(item, "chance", {0, 1}, 0);
  if (between == nullptr) return drawn;
  drawn.low = value_of(between->items()[0], "the low end", any_number).value_or(any_number.least);
  drawn.high = value_of(between->items()[1], "the high end", {drawn.low, any_number.most})
                   .value_or(drawn.low);
  return drawn;
}

bool Fields::is_name(const Item& key, std::string_view what) const {
  if (is_word(key.text)) return true;
  expected(key, fmt::format("the name of {}", what), "a word", "use letters, digits and _");
  return false;
}

std::optional<KeyDeclaration> Fields::declaration(const yaml::Entry& entry, Scope scope) const {
  std::optional<Text> initial = expression(entry.value, in_quotes(entry.key.text));
  if (!initial) return std::nullopt;
  KeyDeclaration key{.name = {entry.key.text, entry.key.where}, .scope = scope};
  if (entry.value.quoted ||
      (is_word(initial->text) && initial->text != "true" && initial->text != "false")) {
    initial->text = string_literal(initial->text);
  }
  key.initial = std::move(initial);
  return key;
}

}  // namespace wits::stage
