#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "formats/brain/syntax.hpp"
#include "support/documents.hpp"

namespace wits::formats {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* schema_path = WITS_SOURCE_DIR "/schemas/brain.schema.json";

Json checked_in_schema() { return Json::parse(*read_file(schema_path)); }
Json reference(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }

std::string signature_of(const detail::NodeKind& kind) {
  std::string parameters;
  for (const Parameter& parameter : kind.parameters) {
    parameters += join(parameters.empty() ? "" : ", ", parameter.name,
                       parameter.fallback   ? " = " + *parameter.fallback
                       : parameter.optional ? "?"
                                            : "");
  }
  return join(kind.name, "(", parameters, ")",
              kind.max_children == 0   ? ""
              : kind.max_children == 1 ? " with a child"
                                       : " with children");
}

Json value_schema(const detail::NodeKind& kind) {
  if (names_target(&kind))
    return {{"description", "The name of what it runs."}, {"type", "string"}};
  Json forms = Json::array();
  if (kind.max_children > 0) forms.push_back(reference("node"));
  if (!kind.parameters.empty()) forms.push_back(reference("expression"));
  Json named = {{"type", {"object", "null"}}, {"additionalProperties", kind.open_arguments}};
  for (const Parameter& parameter : kind.parameters)
    named["properties"][parameter.name] = reference("expression");
  forms.push_back(std::move(named));
  return {{"description", signature_of(kind)}, {"anyOf", std::move(forms)}};
}

Json kinds_schema(const std::vector<const detail::NodeKind*>& kinds) {
  Json schema = {{"properties", Json::object()}};
  for (const detail::NodeKind* kind : kinds) {
    if (brain_syntax().special(kind) != nullptr) continue;
    schema["properties"][std::string(kind->name)] = value_schema(*kind);
  }
  return schema;
}

TEST(BrainSchema, ListsTheKindsOfThisBuild) {
  Json current = checked_in_schema();
  current["definitions"]["builtin"] = kinds_schema(brain_syntax().kinds);
  Json& sense = current["definitions"]["sense"] = kinds_schema(brain_syntax().senses);
  sense["additionalProperties"] = false;
  if (std::getenv("WITS_UPDATE_SCHEMA") != nullptr)
    std::ofstream(schema_path) << current.dump(2) << '\n';
  EXPECT_TRUE(current == checked_in_schema()) << "run this test with WITS_UPDATE_SCHEMA=1";
}

TEST(BrainSchema, HasEverySectionModifierAndSpecialNode) {
  const Json schema = checked_in_schema();
  const Syntax& syntax = brain_syntax();
  EXPECT_EQ(schema["properties"].size(), syntax.sections.size() + 1);
  for (const Section& section : syntax.sections) {
    EXPECT_TRUE(schema["properties"].contains(section.key)) << section.key;
  }
  const Json& node = schema["definitions"]["node"]["properties"];
  for (const Modifier& modifier : syntax.modifiers)
    EXPECT_TRUE(node.contains(modifier.key)) << modifier.key;
  for (const SpecialNode& special : syntax.specials) {
    EXPECT_TRUE(node.contains(special.kind->name)) << special.kind->name;
  }
}

}  // namespace
}  // namespace wits::formats
