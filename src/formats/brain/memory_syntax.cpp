// The sections that declare keys and events.

#include <algorithm>

#include "core/text.hpp"
#include "formats/brain/constants.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"

namespace wits::formats {
namespace {

constexpr std::string_view global_prefix = "global.";

/// A bare word is more likely a misspelt type, or a text without its quotes, than an expression.
bool is_stray_word(const Reader& reader, const yaml::Item& item) {
  const bool typelike = item.text.starts_with("list<") || item.text.starts_with("grid<");
  if (item.quoted || (!is_word(item.text) && !typelike)) return false;
  const yaml::Names values{"true", "True", "TRUE", "false", "False", "FALSE", "none"};
  if (std::find(values.begin(), values.end(), item.text) != values.end() ||
      detail::insides(reader.builder.actions).constants().contains(item.text)) {
    return false;
  }
  std::string hint = hint_for_type(item.text);
  if (hint.empty()) hint = did_you_mean(item.text, values);
  reader.problems().error(
      item.where, join(quote(item.text), " is neither a type nor a value"),
      hint.empty() ? "put a text in quotes, and write a truth value as true or false" : hint);
  return true;
}

void read_key(Reader& reader, const yaml::Item& item, KeyDeclaration& key) {
  const std::string what = "the key " + quote(key.name.text);
  const yaml::Item* value = &item;
  if (item.is_map()) {
    reader.fields(item, {"type", "value"}, what);
    if (const yaml::Item* const type = item.find("type")) {
      key.type = reader.type(*type);
      if (!key.type) return;
    }
    value = item.find("value");
    if (item.entries().empty()) reader.required(item, "type", what);
  } else if (item.is_empty()) {
    reader.expected(item, what, "a value or a type", "write, say, 0.0 or vec3");
    return;
  } else if (const std::optional<Type> type = parse_type(item.text)) {
    key.type = type;
    return;
  }
  if (value == nullptr || (!key.type && is_stray_word(reader, *value))) return;
  key.initial = read_constant(reader, *value, key.type, what);
}

void read_keys(Reader& reader, const yaml::Item& item, Scope scope, std::string_view prefix,
               std::string_view what) {
  for (const auto& [name, value] : reader.entries(item, what)) {
    KeyDeclaration key{{join(prefix, name.text), name.where}, scope};
    read_key(reader, value, key);
    if (!key.type && !key.initial) key.type = Kind::any;  // So that its uses raise no alarm.
    reader.builder.keys.push_back(std::move(key));
  }
}

void read_groups(Reader& reader, const yaml::Item& item) {
  for (const auto& [kind, keys] : reader.entries(item, "'groups'")) {
    read_keys(reader, keys, Scope::group, kind.text + ".", "the group " + quote(kind.text));
  }
}

yaml::Item write_key(Writer& writer, const KeyDeclaration& key) {
  yaml::Item type = yaml::scalar(to_string(key.type.value_or(Kind::any)));
  if (!key.initial && !key.preset.view().is_set()) return type;
  const std::optional<std::string> initial =
      key.initial ? key.initial->text : literal_for(key.preset);
  if (!initial) {
    writer.problems.error(key.name.where,
                          join("the value of ", quote(key.name.text), " has no equivalent in YAML"),
                          "give it as an expression");
    return type;
  }
  yaml::Item value = write_constant(*initial, key.type);
  if (!key.type) return value;
  return yaml::map_of({{yaml::scalar("type"), type}, {yaml::scalar("value"), std::move(value)}});
}

/// The keys of a scope whose names begin with `prefix`, without it. The last declaration counts.
yaml::Item write_keys(Writer& writer, Scope scope, std::string_view prefix = {}) {
  std::map<std::string_view, std::size_t> positions;
  yaml::Fields fields;
  for (const KeyDeclaration& key : writer.builder.keys) {
    if (key.scope != scope || !key.name.text.starts_with(prefix)) continue;
    const auto [position, fresh] = positions.emplace(key.name.text, fields.size());
    if (fresh) fields.push_back({yaml::scalar(key.name.text.substr(prefix.size()))});
    if (fresh || key.initial || key.preset.view().is_set())
      fields[position->second].value = write_key(writer, key);
  }
  return section_of(std::move(fields));
}

yaml::Item write_groups(Writer& writer) {
  std::set<std::string> kinds;
  yaml::Fields fields;
  for (const KeyDeclaration& key : writer.builder.keys) {
    if (key.scope != Scope::group) continue;
    const std::string kind = key.name.text.substr(0, key.name.text.find('.'));
    if (kind == key.name.text) {
      writer.problems.error(key.name.where, join("the group key ", quote(kind), " names no group"));
    } else if (kinds.insert(kind).second) {
      yaml::put(fields, kind, write_keys(writer, Scope::group, kind + "."));
    }
  }
  return section_of(std::move(fields));
}

yaml::Item write_globals(Writer& writer) {
  for (const KeyDeclaration& key : writer.builder.keys) {
    if (key.scope != Scope::global || key.name.text.starts_with(global_prefix)) continue;
    writer.problems.error(
        key.name.where, join("the global key ", quote(key.name.text), " has no equivalent in YAML"),
        join("call it ", global_prefix, key.name.text));
  }
  return write_keys(writer, Scope::global, global_prefix);
}

void read_events(Reader& reader, const yaml::Item& item) {
  for (const auto& [name, value] : reader.declarations(item, "'events'")) {
    EventDeclaration event{text_of(name)};
    const yaml::Item* type = value.is_empty() ? nullptr : &value;
    if (value.is_map()) {
      reader.fields(value, {"type", "capacity"}, "the event " + quote(name.text));
      type = value.find("type");
    }
    if (type != nullptr) event.type = reader.type(*type).value_or(Kind::float64);
    if (const yaml::Item* const capacity = value.find("capacity")) {
      event.capacity = reader.integer(*capacity, "'capacity'", 1, 4096).value_or(event.capacity);
    }
    reader.builder.events.push_back(std::move(event));
  }
}

yaml::Item write_events(Writer& writer) {
  yaml::Fields events;
  for (const EventDeclaration& event : writer.builder.events) {
    yaml::Fields fields;
    if (event.type != Type()) yaml::put(fields, "type", yaml::scalar(to_string(event.type)));
    if (event.capacity != EventDeclaration().capacity) {
      yaml::put(fields, "capacity", yaml::scalar(join(event.capacity)));
    }
    yaml::put(events, event.name.text, yaml::map_of(std::move(fields)));
  }
  return section_of(std::move(events));
}

}  // namespace

void add_memory_syntax(Syntax& syntax) {
  using yaml::Item;
  syntax.sections.insert(syntax.sections.end(),
                         {
                             {"blackboard",
                              [](Reader& r, const Item& item) {
                                read_keys(r, item, Scope::agent, "", "'blackboard'");
                              },
                              [](Writer& w) { return write_keys(w, Scope::agent); }},
                             {"published",
                              [](Reader& r, const Item& item) {
                                read_keys(r, item, Scope::published, "", "'published'");
                              },
                              [](Writer& w) { return write_keys(w, Scope::published); }},
                             {"groups", read_groups, write_groups},
                             {"global",
                              [](Reader& r, const Item& item) {
                                read_keys(r, item, Scope::global, global_prefix, "'global'");
                              },
                              write_globals},
                             {"events", read_events, write_events},
                         });
}

}  // namespace wits::formats
