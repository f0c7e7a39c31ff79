#pragma once

#include <set>

#include "formats/brain/syntax.hpp"
#include "wits/builder.hpp"

namespace wits::formats {

/// Brain YAML that reads back as the same brain, or an error for each part that YAML cannot say.
/// The actions that it uses are declared in it, as far as `builder.actions` knows them.
Result<std::string> write_yaml_brain(const BrainBuilder& builder);

/// What a section or a special node needs to write itself.
class Writer {
 public:
  explicit Writer(const BrainBuilder& described) : builder(described) {}

  yaml::Item node(const Node& node);
  yaml::Item nodes(std::span<const Node> nodes);
  /// The same as `node`, but a plain sequence is a list.
  yaml::Item body(const Node& node);
  /// A node as the fields of a map, to which others can be added.
  yaml::Fields fields(const Node& node);
  /// Arguments by the names of their parameters. Those with no known name come first, keyed by "".
  [[nodiscard]] yaml::Fields arguments(const Node& node) const;

  const BrainBuilder& builder;
  Diagnostics problems;

 private:
  [[nodiscard]] std::span<const Parameter> parameters_of(const Node& node) const;
  std::optional<yaml::Fields> as_modifier(const Node& node);
  yaml::Fields spelt_out(const Node& node);
  yaml::Fields in_short(const Node& node, std::string head, std::uint32_t max_children);

  const Syntax& syntax_ = brain_syntax();
  std::size_t depth_ = 0;
};

/// An empty value, which leaves a section out, if there are no fields.
yaml::Item section_of(yaml::Fields fields);

}  // namespace wits::formats
