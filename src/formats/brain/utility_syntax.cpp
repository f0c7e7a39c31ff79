// `utility` with its options, and the sections `traits`, `motives`, `influence` and `advertises`.

#include <algorithm>

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"
#include "utility/kinds.hpp"

namespace wits::formats {
namespace {

/// A field such as `range: [0, 100]`, which stands for two arguments.
struct PairField {
  const char* field;
  std::array<const char*, 2> parameters;
};
constexpr std::array pair_fields{PairField{"range", {"from", "to"}},
                                 PairField{"output", {"low", "high"}}};

yaml::Names parameter_names(const detail::NodeKind& kind) {
  yaml::Names names;
  for (const Parameter& parameter : kind.parameters) names.push_back(parameter.name);
  return names;
}

/// Gives `node` those of the map's fields that are among `names`.
void take_arguments(Reader& reader, const yaml::Item& map, const yaml::Names& names, Node& node) {
  for (const auto& [key, value] : map.entries()) {
    if (std::ranges::count(names, key.text) != 0) reader.argument(text_of(key), value, node);
  }
}

void read_curve(Reader& reader, const yaml::Item& item, Node& parent) {
  yaml::Names names;
  for (const detail::NodeKind& kind : utility::curve_kinds()) names.push_back(kind.name);
  if (!item.is_scalar() && item.entries().size() != 1) {
    reader.expected(item, "'curve'", "one of " + yaml::one_of(names), "write, say, {power: 2}");
    return;
  }
  const yaml::Entry curve = item.is_scalar() ? yaml::Entry{item} : item.entries().front();
  const std::optional<std::size_t> kind = reader.choice(curve.key, "the curve", names);
  if (!kind) return;
  Node node{.kind = &utility::curve_kinds()[*kind], .where = curve.key.where};
  if (reader.arguments(curve.value, node)) parent.children.push_back(std::move(node));
}

/// The fields of a consideration or a motive.
void read_response(Reader& reader, const yaml::Item& map, std::string_view what, Node& node) {
  yaml::Names plain = parameter_names(*node.kind);
  for (const auto& [field, parameters] : pair_fields) {
    for (const char* const parameter : parameters) std::erase(plain, parameter);
    const yaml::Item* const pair = map.find(field);
    if (pair != nullptr && pair->items().size() != 2) {
      reader.expected(*pair, quote(field), "a list of two numbers", "write, say, [0, 1]");
    } else if (pair != nullptr) {
      reader.argument({parameters[0], pair->where}, pair->items()[0], node);
      reader.argument({parameters[1], pair->where}, pair->items()[1], node);
    }
  }
  take_arguments(reader, map, plain, node);
  plain.insert(plain.end(), {"range", "curve", "output", "name"});
  reader.fields(map, plain, what);
  if (const yaml::Item* const curve = map.find("curve")) read_curve(reader, *curve, node);
  if (const yaml::Item* const name = map.find("name")) {
    node.name = reader.text(*name, "'name'").value_or(Text()).text;
  }
}

Node read_consideration(Reader& reader, const yaml::Item& item) {
  Node node{.kind = &utility::consideration_kind(), .where = item.where};
  if (item.is_scalar()) {
    reader.argument({"input", item.where}, item, node);
  } else {
    read_response(reader, item, "a consideration", node);
  }
  return node;
}

/// An option is any node, with more fields beside it.
Node read_option(Reader& reader, const yaml::Item& item) {
  Node option{.kind = &utility::option_kind(), .where = item.where};
  yaml::Names own = parameter_names(*option.kind);
  take_arguments(reader, item, own, option);
  if (const yaml::Item* const name = item.find("name")) {
    option.name = reader.text(*name, "'name'").value_or(Text()).text;
  }
  if (const yaml::Item* const considerations = item.find("considerations")) {
    for (const yaml::Item& one : Reader::one_or_many(*considerations)) {
      option.children.push_back(read_consideration(reader, one));
    }
  }
  own.insert(own.end(), {"name", "considerations"});
  yaml::Item body = item;
  for (const std::string_view field : own) {
    if (body.find(field) != nullptr) body = without(body, field);
  }
  option.children.push_back(reader.node(body));
  return option;
}

void read_utility(Reader& reader, const yaml::Item& value, const yaml::Item& map, Node& node) {
  if (value.is_empty() || (value.is_list() && value.items().empty())) {
    reader.expected(value, "'utility'", "a list of options",
                    "write, say, [{use: eat, considerations: [hunger]}]");
  }
  for (const yaml::Item& item : Reader::one_or_many(value)) {
    node.children.push_back(read_option(reader, item));
  }
  take_arguments(reader, map, parameter_names(*node.kind), node);
}

void read_traits(Reader& reader, const yaml::Item& item) {
  for (const auto& [name, value] : reader.entries(item, "'traits'")) {
    Node trait{.kind = &utility::trait_kind(), .target = text_of(name), .where = name.where};
    if (!reader.argument({"initial", name.where}, value, trait)) {
      trait.arguments.push_back({{}, {"0", name.where}});
    }
    reader.builder.add(std::move(trait));
  }
}

void read_motives(Reader& reader, const yaml::Item& item) {
  for (const auto& [name, value] : reader.declarations(item, "'motives'")) {
    Node motive{.kind = &utility::motive_kind(), .target = text_of(name), .where = name.where};
    read_response(reader, value, "the motive " + quote(name.text), motive);
    reader.builder.add(std::move(motive));
  }
}

void read_influence(Reader& reader, const yaml::Item& item) {
  for (const auto& [name, value] : reader.entries(item, "'influence'")) {
    Node map{.kind = &utility::influence_kind(), .target = text_of(name), .where = name.where};
    reader.abandoned |= !reader.arguments(value, map);
    reader.builder.add(std::move(map));
  }
}

void read_advertisement(Reader& reader, const yaml::Item& item) {
  Node node{.kind = &utility::advertises_kind(), .where = item.where};
  yaml::Names names = parameter_names(*node.kind);
  take_arguments(reader, item, names, node);
  names.emplace_back("gains");
  reader.fields(item, names, "'advertises'");
  const yaml::Item* const gains = item.find("gains");
  const yaml::Item none;
  for (const auto& [name, value] : reader.entries(gains != nullptr ? *gains : none, "'gains'")) {
    Node gain{.kind = &utility::gain_kind(), .target = text_of(name), .where = name.where};
    if (reader.argument({"gain", name.where}, value, gain))
      node.children.push_back(std::move(gain));
  }
  reader.builder.add(std::move(node));
}

yaml::Item write_response(Writer& writer, const Node& node) {
  yaml::Fields fields = writer.arguments(node);
  const auto take = [&](std::string_view name) {
    const auto found =
        std::ranges::find_if(fields, [&](const auto& one) { return one.key.text == name; });
    if (found == fields.end()) return yaml::Item();
    yaml::Item value = found->value;
    fields.erase(found);
    return value;
  };
  for (const auto& [field, parameters] : pair_fields) {
    yaml::Item start = take(parameters[0]);
    yaml::Item end = take(parameters[1]);
    if (start.is_empty() && end.is_empty()) continue;
    const bool is_level = node.kind == &utility::motive_kind() && field == pair_fields[0].field;
    const yaml::Item whole = yaml::map_of(fields);
    const yaml::Item most = whole.find("max") != nullptr ? *whole.find("max") : yaml::scalar("100");
    if (start.is_empty()) start = is_level ? most : yaml::scalar("0");
    if (end.is_empty()) end = yaml::scalar(is_level ? "0" : "1");
    yaml::put(fields, field, yaml::list_of({start, end}));
  }
  for (const Node& curve : node.children) {
    yaml::put(fields, "curve",
              yaml::map_of({{yaml::scalar(std::string(curve.kind->name)),
                             yaml::map_of(writer.arguments(curve))}}));
  }
  if (!node.name.empty()) yaml::put(fields, "name", yaml::scalar(node.name));
  return yaml::map_of(std::move(fields));
}

yaml::Item write_option(Writer& writer, const Node& option) {
  if (option.kind != &utility::option_kind() || option.children.empty()) return writer.node(option);
  yaml::Fields fields = writer.arguments(option);
  if (!option.name.empty()) {
    fields.insert(fields.begin(), {yaml::scalar("name"), yaml::scalar(option.name)});
  }
  std::vector<yaml::Item> considerations;
  for (const Node& part : std::span(option.children).first(option.children.size() - 1)) {
    considerations.push_back(write_response(writer, part));
  }
  if (!considerations.empty()) {
    yaml::put(fields, "considerations", yaml::list_of(std::move(considerations)));
  }
  yaml::put(fields, "do", writer.body(option.children.back()));
  return yaml::map_of(std::move(fields));
}

yaml::Fields write_utility(Writer& writer, const Node& node) {
  std::vector<yaml::Item> options;
  options.reserve(node.children.size());
  for (const Node& option : node.children) options.push_back(write_option(writer, option));
  yaml::Fields fields = writer.arguments(node);
  yaml::put(fields, "utility", yaml::list_of(std::move(options)));
  return fields;
}

yaml::Item write_value(Writer& writer, const Node& node) {
  const yaml::Fields arguments = writer.arguments(node);
  return arguments.empty() ? yaml::Item() : arguments.front().value;
}

yaml::Item write_settings(Writer& writer, const Node& node) {
  return yaml::map_of(writer.arguments(node));
}

template <auto kind, auto write_one>
yaml::Item write_faculties(Writer& writer) {
  yaml::Fields fields;
  for (const Node& faculty : writer.builder.faculties) {
    if (faculty.kind == &kind()) yaml::put(fields, faculty.target.text, write_one(writer, faculty));
  }
  return section_of(std::move(fields));
}

yaml::Item write_advertisement(Writer& writer) {
  for (const Node& faculty : writer.builder.faculties) {
    if (faculty.kind != &utility::advertises_kind()) continue;
    yaml::Fields gains;
    for (const Node& gain : faculty.children) {
      yaml::put(gains, gain.target.text, write_value(writer, gain));
    }
    yaml::Fields fields = writer.arguments(faculty);
    fields.insert(fields.begin(), {yaml::scalar("gains"), yaml::map_of(std::move(gains))});
    return yaml::map_of(std::move(fields));
  }
  return {};
}

}  // namespace

void add_utility_syntax(Syntax& syntax) {
  const detail::NodeKind* const kind = &utility::utility_kind();
  syntax.kinds.push_back(kind);
  syntax.specials.push_back({kind, parameter_names(*kind), read_utility, write_utility});
  syntax.sections.insert(
      syntax.sections.end(),
      {{"traits", read_traits, write_faculties<utility::trait_kind, write_value>},
       {"motives", read_motives, write_faculties<utility::motive_kind, write_response>},
       {"influence", read_influence, write_faculties<utility::influence_kind, write_settings>},
       {"advertises", read_advertisement, write_advertisement}});
}

}  // namespace wits::formats
