#pragma once

#include "formats/yaml/checker.hpp"
#include "wits/value.hpp"

namespace wits::formats {

/// The expression for a constant. No key can stand in one, so unlike an argument it may write a
/// text as YAML does: bare if `type` is a kind of text, and in YAML's quotes if the type is open.
std::optional<Text> read_constant(const yaml::Checker& check, const yaml::Item& item,
                                  std::optional<Type> type, std::string_view what);
/// What `read_constant` turns back into `expression`, or into one of the same value.
yaml::Item write_constant(const std::string& expression, std::optional<Type> type);
/// The expression for a value. A symbol has none, since its text is lost, and nor has an entity.
std::optional<std::string> literal_for(const Value& value);

}  // namespace wits::formats
