#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "stage/scene/reader.hpp"
#include "wits/utility.hpp"

namespace wits::stage {
namespace {

using yaml::Entry;
using yaml::Item;
using Part = Archetype::Part;

/// Told apart with any common kind of colour blindness.
constexpr std::array<std::string_view, 8> default_colors{
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a51a3", "#555555"};

class ContentsReader {
 public:
  ContentsReader(const Fields& fields, Scene& scene) : fields_(fields), scene_(scene) {}

  void read(const Item& document) {
    if (const auto name = fields_.word(document, "name")) scene_.name = name->text;
    const double seconds = fields_.amount(document, "seconds", {0, max_seconds}, 60);
    scene_.ticks = static_cast<std::uint32_t>(std::round(seconds * ticks_a_second));
    scene_.size = {max_map_side, 0, max_map_side};
    if (const Item* const map = fields_.required(document, "map", "a scene")) read_map(*map);
    for (const Entry& entry : fields_.section(document, "populations")) read_population(entry);
    for (const Entry& entry : fields_.section(document, "objects")) read_object(entry);
    for (const auto& [number, names] : sources_) {
      scene_.archetypes[number].sources = fields_.kinds(names, scene_);
    }
    if (const auto director = brain_file(document, "director")) {
      scene_.archetypes.push_back({.name = {"director", director->where}, .brain_file = director});
    }
    for (const std::string_view verb : std::span(verb_names()).first(verbs_of_every_scene)) {
      scene_.actions.push_back({std::string(verb), static_cast<Verb>(scene_.actions.size())});
    }
    for (const Entry& entry : fields_.section(document, "actions")) read_action(entry);
    for (SceneAction& action : scene_.actions) {
      if (action.color.empty()) action.color = next_color();
    }
    for (const Entry& entry : fields_.section(document, "metrics")) read_metric(entry);
  }

 private:
  std::string_view next_color() { return default_colors[colors_used_++ % default_colors.size()]; }

  /// Paths are relative to the scene, and may be written with Windows's separators.
  [[nodiscard]] std::optional<Text> brain_file(const Item& map, std::string_view key) const {
    std::optional<Text> file = fields_.word(map, key);
    if (!file) return file;
    std::replace(file->text.begin(), file->text.end(), '\\', '/');
    file->text = std::filesystem::path(scene_.where.file_name()).parent_path() / file->text;
    return file;
  }

  void read_map(const Item& map) {
    if (!fields_.fields(map, {"size", "color", "scaling", "obstacles"}, "the map")) return;
    if (const Item* const size = fields_.required(map, "size", "the map")) {
      scene_.size = fields_.pair(*size, "'size'", {1, max_map_side}).value_or(scene_.size);
    }
    scene_.color = fields_.color(map, "#f1efe8");
    if (const Item* const scaling = map.find("scaling")) {
      scene_.repeats = fields_.choice(*scaling, "'scaling'", {"stretch", "repeat"}) == 1U;
    }
    if (const Item* const obstacles = map.find("obstacles")) {
      for (const Item& obstacle : fields_.items(*obstacles, "'obstacles'")) read_scenery(obstacle);
    }
  }

  void read_scenery(const Item& item) {
    const yaml::Names known{"name", "at",   "count", "area",        "radius",
                            "size", "vary", "color", "blocks_sight"};
    if (!fields_.fields(item, known, "an obstacle")) return;
    if (item.find("at") == nullptr && item.find("count") == nullptr) {
      fields_.problems().error(item.where, "the obstacle has no place",
                               "give it 'at: [x, z]', or a 'count' to scatter");
    }
    scene_.scenery.push_back({fields_.word(item, "name").value_or(Text()).text,
                              fields_.color(item, "#9a9a94"), item.where, fields_.shape(item, 1),
                              static_cast<float>(fields_.amount(item, "vary", {0, 0.9}, 0)),
                              fields_.flag(item, "blocks_sight", true),
                              fields_.layout(item, scene_.size)});
  }

  /// Reads what populations and objects share; null if the entry is of no use.
  Archetype* read_archetype(const Entry& entry, Part part, yaml::Names known) {
    const std::string_view what = part == Part::walker ? "a population" : "an object";
    const Item& item = entry.value;
    known.insert(known.end(), {"brain", "at", "count", "area", "rate", "limit", "radius", "color",
                               "tags", "keys", "capacity", "present"});
    if (!fields_.is_name(entry.key, what) || !fields_.fields(item, known, what)) return nullptr;
    if (scene_.find_archetype(Symbol(entry.key.text)) != none) {
      fields_.problems().error(entry.key.where,
                               in_quotes(entry.key.text) + " is the name of a population already");
      return nullptr;
    }
    Archetype& made = scene_.archetypes.emplace_back();
    made.name = {entry.key.text, entry.key.where};
    made.part = part;
    made.color = fields_.color(item, next_color());
    made.shape = fields_.shape(item, 0.5F);
    made.capacity = fields_.whole(item, "capacity", none);
    made.layout = fields_.layout(item, scene_.size);
    made.brain_file = brain_file(item, "brain");
    read_spawning(item, made);
    if (!fields_.flag(item, "present", true)) made.layout = {.area = made.layout.area};
    if (const Item* const tags = item.find("tags")) {
      for (const Item& tag : Fields::one_or_many(*tags)) {
        if (fields_.is_name(tag, "a tag")) made.tags.push_back(tag.text);
      }
    }
    for (const Entry& key : fields_.section(item, "keys")) read_key(key, made);
    return &made;
  }

  /// The value of the setting that a bare word names, if that is a number or a truth.
  [[nodiscard]] std::optional<Text> setting_named(const Item& item) const {
    if (item.quoted || !fields_.numbers.contains(item.text)) return std::nullopt;
    for (const KeyDeclaration& setting : scene_.settings) {
      if (setting.name.text == "global." + item.text) return setting.initial;
    }
    return std::nullopt;
  }

  void read_key(const Entry& key, Archetype& archetype) const {
    if (key.value.is_map()) {
      if (auto draw = fields_.draw(key)) archetype.draws.push_back(*draw);
    } else if (auto declared = fields_.declaration(key, Scope::published)) {
      if (auto number = setting_named(key.value)) declared->initial = std::move(number);
      archetype.keys.push_back(*declared);
    }
  }

  void read_spawning(const Item& item, Archetype& archetype) const {
    const Item* const rate = item.find("rate");
    if (rate != nullptr) archetype.rate = fields_.expression(*rate, "'rate'");
    archetype.limit = fields_.whole(item, "limit", rate != nullptr ? archetype.planned() : none);
    if (rate != nullptr && item.find("limit") == nullptr && item.find("count") == nullptr) {
      fields_.problems().error(rate->where, "'rate' has no number to spawn up to",
                               "add a 'limit' or a 'count'");
    }
  }

  void read_population(const Entry& entry) {
    Archetype* const population = read_archetype(entry, Part::walker, {"main", "speed", "from"});
    if (population == nullptr) return;
    fields_.required(entry.value, "brain", "a population");
    population->speed = static_cast<float>(fields_.amount(entry.value, "speed", {0, 1000}, 1.4));
    if (const Item* const from = entry.value.find("from")) {
      sources_.emplace_back(scene_.archetypes.size() - 1, from);
    }
    const bool main = fields_.flag(entry.value, "main", false);
    if (main && main_chosen_) {
      fields_.problems().error(entry.value.find("main")->where, "there is a second main population",
                               "keep 'main' on one");
    }
    if (main || scene_.main == none) {
      scene_.main = static_cast<std::uint32_t>(scene_.archetypes.size() - 1);
    }
    main_chosen_ = main_chosen_ || main;
  }

  [[nodiscard]] Node advertisement(const Item& item) const {
    const auto arguments = [&](std::span<const Entry> entries) {
      std::vector<Argument> read;
      for (const auto& [key, value] : entries) {
        if (key.text == "gains") continue;
        if (const auto text = fields_.expression(value, in_quotes(key.text))) {
          read.push_back({{key.text, key.where}, setting_named(value).value_or(*text)});
        }
      }
      return read;
    };
    Node node = utility::advertises(arguments(fields_.section(item, "gains")));
    if (fields_.fields(item, {"gains", "price", "duration", "capacity"}, "'advertises'")) {
      node.arguments = arguments(item.entries());
    }
    node.where = item.where;
    return node;
  }

  void read_object(const Entry& entry) {
    Archetype* const object =
        read_archetype(entry, Part::object, {"size", "solid", "blocks_sight", "advertises"});
    if (object == nullptr) return;
    if (const Item* const offer = entry.value.find("advertises")) {
      object->advertisement = advertisement(*offer);
    }
    object->solid = fields_.flag(entry.value, "solid", false);
    object->blocks_sight = fields_.flag(entry.value, "blocks_sight", object->solid);
    if (object->blocks_sight && !object->solid) {
      fields_.problems().error(entry.key.where, "an object that blocks sight must be solid",
                               "add 'solid: true'");
    }
  }

  /// An action that has the name of one of the stage's is that one, unless it says otherwise.
  [[nodiscard]] std::optional<std::size_t> verb_of(const Entry& entry) const {
    const yaml::Names& verbs = verb_names();
    const Item* const written = entry.value.find("do");
    if (written != nullptr) return fields_.choice(*written, "'do'", verbs);
    const auto same = std::find(verbs.begin(), verbs.end(), entry.key.text);
    if (same != verbs.end()) return same - verbs.begin();
    fields_.problems().error(entry.key.where,
                             fmt::format("the action {} needs 'do'", in_quotes(entry.key.text)),
                             "it may do " + yaml::one_of(verbs));
    return std::nullopt;
  }

  void read_action(const Entry& entry) {
    if (!fields_.is_name(entry.key, "an action")) return;
    const std::optional<std::size_t> verb = verb_of(entry);
    SceneAction action{.name = entry.key.text,
                       .verb = verb ? static_cast<Verb>(*verb) : Verb::play,
                       .color = fields_.color(entry.value, next_color()),
                       .named = true};
    yaml::Names known{"do", "color"};
    for (const Parameter& parameter : parameters_of(action.verb)) {
      known.emplace_back(parameter.name);
      const Item* const given = entry.value.find(parameter.name);
      if (given == nullptr) continue;
      if (const auto value = fields_.expression(*given, in_quotes(parameter.name))) {
        action.defaults.push_back({{parameter.name, given->where}, *value});
      }
    }
    if (verb)
      fields_.fields(entry.value, known, "an action that does " + in_quotes(verb_names()[*verb]));
    std::erase_if(scene_.actions, [&](const SceneAction& old) { return old.name == action.name; });
    scene_.actions.push_back(std::move(action));
  }

  void read_metric(const Entry& entry) {
    const Item& item = entry.value;
    Metric metric{.name = entry.key.text};
    std::optional<Text> source;
    if (!item.is_map()) {
      source = fields_.expression(item, "a metric");
    } else {
      const yaml::Names known{"of", "sum", "mean", "min", "max"};
      fields_.fields(item, known, "a metric");
      for (std::size_t form = 1; form < known.size() && !source; ++form) {
        source = fields_.word(item, known[form]);
        metric.form = static_cast<Metric::Form>(form);
      }
      const std::optional<Text> of = fields_.word(item, "of");
      if (!source || !of || item.entries().size() != 2) {
        return fields_.problems().error(item.where,
                                        "the metric needs 'of' and one of sum, mean, min or max",
                                        "write {mean: KEY, of: POPULATION}");
      }
      metric.of = *of;
    }
    if (!source) return;
    metric.source = *source;
    scene_.metrics.push_back(std::move(metric));
  }

  const Fields& fields_;
  Scene& scene_;
  /// Each `from`, which may name an object that is read later.
  std::vector<std::pair<std::size_t, const Item*>> sources_;
  std::size_t colors_used_ = 0;
  bool main_chosen_ = false;
};

}  // namespace

void read_contents(const yaml::Item& document, const Fields& fields, Scene& scene) {
  ContentsReader(fields, scene).read(document);
}

}  // namespace wits::stage
