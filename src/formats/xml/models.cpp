#include "formats/xml/models.hpp"

#include <algorithm>

#include "core/packing.hpp"
#include "core/text.hpp"
#include "formats/xml/vocabulary.hpp"

namespace wits::xml {
namespace {

using CppType = std::pair<std::string_view, Kind>;

/// The first name of a kind is the one that is written. Wider integers fit a double.
constexpr std::array cpp_types{
    CppType{"bool", Kind::boolean},    CppType{"int", Kind::int32},
    CppType{"float", Kind::float32},   CppType{"double", Kind::float64},
    CppType{"string", Kind::string},   CppType{"short", Kind::int32},
    CppType{"int8", Kind::int32},      CppType{"uint8", Kind::int32},
    CppType{"int16", Kind::int32},     CppType{"uint16", Kind::int32},
    CppType{"int32", Kind::int32},     CppType{"unsigned short", Kind::int32},
    CppType{"uint32", Kind::float64},  CppType{"unsigned int", Kind::float64},
    CppType{"int64", Kind::float64},   CppType{"uint64", Kind::float64},
    CppType{"long", Kind::float64},    CppType{"unsigned long", Kind::float64},
    CppType{"unsigned", Kind::float64}};

std::optional<Direction> direction_of(std::string_view element) {
  if (element == "bidirectional_port") return Direction::in_out;  // Nav2's spelling.
  const auto* const found = std::ranges::find(port_elements, element);
  if (found == port_elements.end()) return std::nullopt;
  return static_cast<Direction>(found - port_elements.begin());
}

/// Models are documentation, and often give a default in prose; only one that fits is kept.
std::optional<std::string> default_of(const Parameter& port, std::string_view text) {
  Arena arena;
  const bool fits = key_in(text, port.name) || (port.direction == Direction::in && !text.empty() &&
                                                convert_leniently(text, port.type, arena));
  return fits ? std::optional(read_port(Spelling::value, text, port.name)) : std::nullopt;
}

/// Calls `take(name, direction, element)` for each port of a model.
template <class Take>
void each_port(Document& document, pugi::xml_node model, Diagnostics& problems, Take take) {
  for (const pugi::xml_node port : model.children()) {
    const std::optional<Direction> direction = direction_of(port.name());
    const auto name = direction ? document.required(port, "name", problems) : std::nullopt;
    if (name) take(*name, *direction, port);
  }
}

NodeModel read_node_model(Document& document, pugi::xml_node element, Diagnostics& problems) {
  const std::string_view category = element.name();
  NodeModel model;
  if (category == "Decorator") model = {1, 1};
  if (category == "Control") model = {1, detail::many_children};
  each_port(document, element, problems, [&](const Text& name, Direction way, pugi::xml_node port) {
    Parameter parameter(name.text, type_from_cpp(port.attribute("type").value()), {}, way);
    parameter.fallback = default_of(parameter, port.attribute("default").value());
    model.ports.push_back(std::move(parameter).or_none());
  });
  return model;
}

std::vector<BehaviorParameter> read_subtree_model(Document& document, pugi::xml_node element,
                                                  Diagnostics& problems) {
  std::vector<BehaviorParameter> ports;
  each_port(document, element, problems, [&](const Text& name, Direction, pugi::xml_node port) {
    ports.push_back({name});
    if (const pugi::xml_attribute given = port.attribute("default"); *given.value() != '\0') {
      ports.back().fallback.emplace(read_entry(given.value(), name.text),
                                    document.value(given).where);
    }
  });
  return ports;
}

}  // namespace

Type type_from_cpp(std::string_view name) {
  name = trim(name);
  if (name.starts_with("std::")) name.remove_prefix(5);
  if (constexpr std::string_view list = "vector<"; name.starts_with(list)) {
    name.remove_prefix(list.size());
    const std::string_view item = name.substr(0, name.find_first_of(",<>"));
    const Kind kind = type_from_cpp(item).kind;
    return kind == Kind::any ? kind : Type(kind, Shape::list);
  }
  if (name.ends_with("_t")) name.remove_suffix(2);
  const auto* const found = std::ranges::find(cpp_types, name, &CppType::first);
  return found != cpp_types.end() ? found->second : Kind::any;
}

std::string type_to_cpp(Type type) {
  const Kind kind = type.kind == Kind::symbol ? Kind::string : type.kind;
  const auto* const found = std::ranges::find(cpp_types, kind, &CppType::second);
  if (found == cpp_types.end() || type.shape == Shape::grid) return {};
  const std::string item = join(kind == Kind::string ? "std::" : "", found->first);
  return type.is_collection() ? join("std::vector<", item, ">") : item;
}

void Models::read(Document& document, Diagnostics& problems) {
  for (const pugi::xml_node section : document.root().children("TreeNodesModel")) {
    for (const pugi::xml_node model : section.children()) {
      if (model.type() != pugi::node_element) continue;
      const std::optional<Text> id = document.required(model, "ID", problems);
      if (id && std::string_view(model.name()).starts_with("SubTree")) {
        subtrees.emplace(id->text, read_subtree_model(document, model, problems));
      } else if (id) {
        nodes.emplace(id->text, read_node_model(document, model, problems));
      }
    }
  }
}

}  // namespace wits::xml
