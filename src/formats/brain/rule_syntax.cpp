// The node `rules`.

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"
#include "rules/brain/kinds.hpp"
#include "wits/rules.hpp"

namespace wits::formats {
namespace {

/// Sensors or actuators: a map by name, or a list in which a key stands for itself.
bool read_mappings(Reader& reader, const yaml::Item& item, const detail::NodeKind& kind,
                   Node& parent) {
  bool whole = true;
  for (const auto& [name, value] : reader.declarations(item, join("the ", kind.name, "s"))) {
    Node part{.kind = &kind, .target = text_of(name), .where = name.where};
    if (value.is_empty()) {
      part.arguments.push_back({{}, text_of(name)});
    } else {
      whole &= reader.arguments(value.is_map() ? without(value, "fields") : value, part);
    }
    if (const yaml::Item* const fields = value.find("fields"))
      whole &= read_mappings(reader, *fields, kind, part);
    parent.children.push_back(std::move(part));
  }
  return whole;
}

/// Files that several patterns match are read once.
bool read_rule_files(Reader& reader, const yaml::Item& item, Node& node) {
  bool whole = true;
  Node all{.kind = &rules::program_kind(), .where = item.where};
  std::set<std::string, std::less<>> seen;
  for (const yaml::Item& one : Reader::one_or_many(item)) {
    const std::optional<Text> pattern = reader.text(one, "a pattern in 'files'");
    whole &= pattern.has_value();
    if (!pattern) continue;
    Result<Node> found = rules::files(
        {path_beside(one.where.file_name(), pattern->text), one.where}, reader.reading.read);
    reader.problems().add(found.diagnostics());
    whole &= static_cast<bool>(found);
    for (Argument& file : found ? std::span(found->arguments) : std::span<Argument>()) {
      if (seen.emplace(file.value.where.file_name()).second)
        all.arguments.push_back(std::move(file));
    }
  }
  node.children.push_back(std::move(all));
  return whole;
}

void read_rules(Reader& reader, const yaml::Item& value, const yaml::Item& /*map*/, Node& node) {
  yaml::Names known{"files", "program", "sensors", "actuators"};
  for (const Parameter& parameter : node.kind->parameters) known.emplace_back(parameter.name);
  bool whole = reader.fields(value, known, "'rules'");
  for (const auto& [key, given] : value.entries()) {
    if (key.text == "files") {
      whole &= read_rule_files(reader, given, node);
    } else if (key.text == "program") {
      for (const yaml::Item& one : Reader::one_or_many(given)) {
        node.children.push_back(rules::program(reader.text(one, "'program'").value_or(Text())));
      }
    } else if (key.text == "sensors" || key.text == "actuators") {
      whole &= read_mappings(reader, given,
                             key.text == "sensors" ? rules::sensor_kind() : rules::actuator_kind(),
                             node);
    } else {
      whole &=
          std::ranges::count(known, key.text) != 0 && reader.argument(text_of(key), given, node);
    }
  }
  if (whole && node.children.empty()) {
    reader.problems().error(node.where, "this rule brain has no program",
                            "give it 'files' or 'program'");
  }
  // Without children it is left out, and raises no false alarms about what is missing.
  if (!whole) node.children.clear();
}

void write_mappings(Writer& writer, const Node& parent, const detail::NodeKind& kind,
                    std::string key, yaml::Fields& into) {
  std::vector<yaml::Item> all;
  for (const Node& part : parent.children) {
    if (part.kind != &kind) continue;
    yaml::Fields fields = writer.arguments(part);
    write_mappings(writer, part, kind, "fields", fields);
    all.push_back(
        yaml::map_of({{yaml::scalar(part.target.text), yaml::map_of(std::move(fields))}}));
  }
  if (!all.empty()) yaml::put(into, std::move(key), yaml::list_of(std::move(all)));
}

/// Programs are written in full, so that the file stands alone.
yaml::Fields write_rules(Writer& writer, const Node& node) {
  yaml::Fields fields = writer.arguments(node);
  write_mappings(writer, node, rules::sensor_kind(), "sensors", fields);
  write_mappings(writer, node, rules::actuator_kind(), "actuators", fields);
  std::vector<yaml::Item> texts;
  for (const Node& part : node.children) {
    if (part.kind != &rules::program_kind()) continue;
    for (const Argument& file : part.arguments) texts.push_back(yaml::scalar(file.value.text));
  }
  yaml::put(fields, "program", yaml::list_of(std::move(texts)));
  return {{yaml::scalar("rules"), yaml::map_of(std::move(fields))}};
}

}  // namespace

void add_rule_syntax(Syntax& syntax) {
  syntax.kinds.push_back(&rules::rules_kind());
  syntax.specials.push_back({&rules::rules_kind(), {}, read_rules, write_rules});
}

}  // namespace wits::formats
