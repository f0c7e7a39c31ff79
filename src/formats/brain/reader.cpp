#include "formats/brain/reader.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "core/paths.hpp"
#include "core/text.hpp"

namespace wits::formats {
namespace {

/// A section under its own key, or under a misspelling of it: to pass over a `blackbord` would make
/// every one of its keys a second problem.
const yaml::Item* find_section(const yaml::Item& root, std::string_view key,
                               const yaml::Names& known) {
  if (const yaml::Item* const exact = root.find(key)) return exact;
  for (const auto& [name, value] : root.entries()) {
    const std::string hint = did_you_mean(name.text, {key});
    if (!hint.empty() && std::find(known.begin(), known.end(), name.text) == known.end() &&
        hint == did_you_mean(name.text, known)) {
      return &value;
    }
  }
  return nullptr;
}

}  // namespace

void read_yaml_brain(std::string_view bytes, const std::string& path, Reading& reading) {
  const std::optional<yaml::Item> root = yaml::parse(bytes, path, reading.problems);
  Reader reader(reading);
  if (!root || !reader.version(*root)) return;
  if (reading.builder.name.empty()) {
    const std::string file = name_of_path(path_of(path).filename());
    reading.builder.name = file.substr(0, file.find('.'));
  }
  reader.document(*root);
}

void Reader::document(const yaml::Item& root) {
  yaml::Names known{"wits"};
  for (const Section& section : syntax_.sections) known.push_back(section.key);
  fields(root, known, "a brain");
  for (const Section& section : syntax_.sections) {
    if (abandoned || (problems().full() && !problems().ok())) {
      builder.behaviors.clear();
      builder.faculties.clear();
      builder.root = {};
      return;
    }
    if (const yaml::Item* const value = find_section(root, section.key, known)) {
      section.read(*this, *value);
    }
  }
}

void Reader::learn_behaviors() {
  for (const BehaviorDeclaration& behavior : builder.behaviors) {
    std::vector<Parameter>& parameters = behaviors_[behavior.name.text];
    parameters.clear();
    for (const auto& parameter : behavior.parameters)
      parameters.emplace_back(parameter.name.text.c_str());
  }
}

yaml::Fields Reader::declarations(const yaml::Item& item, std::string_view what) const {
  if (item.is_map()) return {item.entries().begin(), item.entries().end()};
  yaml::Fields all;
  for (const yaml::Item& one : one_or_many(item)) {
    all.insert(all.end(), one.entries().begin(), one.entries().end());
    if (!one.is_map() && text(one, join("a name in ", what))) {
      all.push_back({one, {.where = one.where}});
    }
  }
  return all;
}

std::optional<Type> Reader::type(const yaml::Item& item) const {
  const std::optional<Type> named = parse_type(item.text);
  if (!named) {
    const std::string hint = hint_for_type(item.text);
    expected(item, "the type", "the name of one",
             !hint.empty() ? hint
                           : "use bool, int, float, double, vec3, symbol, string, entity, any, "
                             "list<...> or grid<...>");
  }
  return named;
}

yaml::Item without(const yaml::Item& map, std::string_view key) {
  yaml::Fields rest;
  for (const yaml::Entry& entry : map.entries()) {
    if (entry.key.text != key) rest.push_back(entry);
  }
  yaml::Item smaller = yaml::map_of(std::move(rest));
  smaller.where = map.where;
  return smaller;
}

bool is_word(std::string_view text) {
  const auto letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c > 127; };
  return !text.empty() && (text.front() < '0' || text.front() > '9') &&
         std::all_of(text.begin(), text.end(), letter);
}

std::string hint_for_type(std::string_view text) {
  std::vector<std::string> names;
  for (const Kind kind : {Kind::boolean, Kind::int32, Kind::float32, Kind::float64, Kind::vec3,
                          Kind::symbol, Kind::entity, Kind::string}) {
    for (const Shape shape : {Shape::single, Shape::list, Shape::grid}) {
      names.push_back(to_string(Type(kind, shape)));
    }
  }
  return text == "boolean"   ? "did you mean 'bool'?"
         : text == "integer" ? "did you mean 'int'?"
                             : did_you_mean(text, {names.begin(), names.end()});
}

}  // namespace wits::formats
