// The section `action_sets`, and the nodes `plan` and `reason`.

#include "core/text.hpp"
#include "formats/brain/reader.hpp"
#include "formats/brain/writer.hpp"
#include "planner/behavior/kinds.hpp"
#include "runtime/plans/plan_node.hpp"
#include "wits/pddl.hpp"

namespace wits::formats {
namespace {

struct PartGroup {
  std::string_view key;
  const detail::NodeKind& (*kind)();
};

constexpr std::array part_groups{PartGroup{"select", planner::select_kind},
                                 PartGroup{"facts", planner::fact_kind},
                                 PartGroup{"actions", planner::step_kind}};

Node read_set_part(Reader& reader, const detail::NodeKind& kind, const yaml::Item& name,
                   const yaml::Item& value) {
  Node part{.kind = &kind, .target = text_of(name), .where = name.where};
  if (kind.max_children == 0) {
    reader.abandoned |= !reader.arguments(value, part);
    return part;
  }
  yaml::Names known{"do"};
  for (const Parameter& parameter : kind.parameters) known.emplace_back(parameter.name);
  if (!reader.fields(value, known, quote(name.text))) return part;
  for (const auto& [key, given] : value.entries()) {
    if (key.text == "do") {
      part.children.push_back(reader.node(given));
    } else if (std::ranges::count(known, key.text) != 0) {
      reader.argument(text_of(key), given, part);
    }
  }
  return part;
}

void read_pddl_set(Reader& reader, const yaml::Item& files, Node& set) {
  const auto path_of = [&](const char* key) -> std::optional<std::string> {
    const yaml::Item* const item = reader.required(files, key, "'pddl'");
    const std::optional<Text> path =
        item != nullptr ? reader.text(*item, quote(key)) : std::nullopt;
    return path ? std::optional(path_beside(path->where.file_name(), path->text)) : std::nullopt;
  };
  const bool is_map = reader.fields(files, {"domain", "problem"}, "'pddl'");
  const auto domain = is_map ? path_of("domain") : std::nullopt;
  const auto problem = is_map ? path_of("problem") : std::nullopt;
  reader.abandoned |= !domain || !problem;
  if (!domain || !problem) return;
  Result<Node> read =
      pddl::action_set(set.target, *domain, *problem, reader.builder, reader.reading.read);
  reader.problems().add(read.diagnostics());
  reader.abandoned |= !read;
  if (read) set = *std::move(read);
}

void read_action_sets(Reader& reader, const yaml::Item& item) {
  reader.learn_behaviors();
  for (const auto& [name, value] : reader.entries(item, "'action_sets'")) {
    Node set{.kind = &planner::action_set_kind(), .target = text_of(name), .where = name.where};
    reader.fields(value, {"if", "goal", "pddl", "select", "facts", "move", "actions"},
                  "the action set " + quote(name.text));
    if (const yaml::Item* const files = value.find("pddl")) read_pddl_set(reader, *files, set);
    for (const auto& [key, given] : value.entries()) {
      if (key.text == "if" || key.text == "goal") {
        std::erase_if(set.arguments, [&key = key](const Argument& earlier) {
          return earlier.name.text == key.text;
        });
        reader.argument(text_of(key), given, set);
      } else if (key.text == "move") {
        set.children.push_back(read_set_part(reader, planner::move_kind(), key, given));
        set.children.back().target = {};
      }
      const auto* const group = std::ranges::find(part_groups, key.text, &PartGroup::key);
      if (group == part_groups.end()) continue;
      for (const auto& [part, settings] : reader.entries(given, quote(key.text))) {
        set.children.push_back(read_set_part(reader, group->kind(), part, settings));
      }
    }
    reader.builder.add(std::move(set));
  }
}

yaml::Item write_set_part(Writer& writer, const Node& part) {
  yaml::Fields fields = writer.arguments(part);
  if (!part.children.empty()) yaml::put(fields, "do", writer.body(part.children.front()));
  return yaml::map_of(std::move(fields));
}

yaml::Item write_action_set(Writer& writer, const Node& set) {
  yaml::Fields fields = writer.arguments(set);
  std::size_t written = 0;
  const auto move = std::ranges::find(set.children, &planner::move_kind(), &Node::kind);
  if (move != set.children.end()) {
    yaml::put(fields, "move", write_set_part(writer, *move));
    ++written;
  }
  for (const auto& [key, kind] : part_groups) {
    yaml::Fields parts;
    for (const Node& part : set.children) {
      if (part.kind == &kind()) yaml::put(parts, part.target.text, write_set_part(writer, part));
    }
    written += parts.size();
    if (!parts.empty()) yaml::put(fields, std::string(key), yaml::map_of(std::move(parts)));
  }
  if (written != set.children.size()) {
    writer.problems.error(
        set.where, join("the action set ", quote(set.target.text), " has no equivalent in YAML"),
        "give it at most one move, and parts with different names");
  }
  return yaml::map_of(std::move(fields));
}

yaml::Item write_action_sets(Writer& writer) {
  yaml::Fields sets;
  for (const Node& faculty : writer.builder.faculties) {
    if (faculty.kind != &planner::action_set_kind()) continue;
    yaml::put(sets, faculty.target.text, write_action_set(writer, faculty));
  }
  return section_of(std::move(sets));
}

}  // namespace

void add_plan_syntax(Syntax& syntax) {
  syntax.kinds.push_back(&planner::plan_kind());
  syntax.kinds.push_back(&detail::reason_kind());
  syntax.sections.push_back({"action_sets", read_action_sets, write_action_sets});
}

}  // namespace wits::formats
