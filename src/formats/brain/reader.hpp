#pragma once

#include <map>

#include "formats/brain/syntax.hpp"
#include "formats/load/reading.hpp"
#include "formats/yaml/checker.hpp"

namespace wits::formats {

void read_yaml_brain(std::string_view bytes, const std::string& path, Reading& reading);

/// Maps one YAML file to a BrainBuilder. It reports what is wrong with the file's shape, and leaves
/// the rest to `build`. A node that it cannot read becomes one that `build` has no quarrel with.
class Reader : public yaml::Checker {
 public:
  explicit Reader(Reading& whole)
      : Checker(whole.problems),
        reading(whole),
        builder(whole.builder),
        first_included(builder.behaviors.size()) {}

  void document(const yaml::Item& root);

  /// A list is a sequence.
  Node node(const yaml::Item& item);
  /// One node for each item of a list, or for a value that is not a list.
  std::vector<Node> nodes(const yaml::Item& item);
  /// Gives `node` a map's fields as named arguments, or another value as its first.
  bool arguments(const yaml::Item& item, Node& node);
  /// An empty `name` is the next parameter in order.
  bool argument(Text name, const yaml::Item& value, Node& node);
  /// The entries of a map, or a list of names as entries without values.
  yaml::Fields declarations(const yaml::Item& item, std::string_view what) const;
  std::optional<Type> type(const yaml::Item& item) const;
  /// Lets nodes name the behaviours that the builder now has.
  void learn_behaviors();

  Reading& reading;
  BrainBuilder& builder;
  std::size_t first_included;  ///< Behaviours before this one were there before the file.
  std::set<std::string, std::less<>> declared_actions;
  /// Set when a part is missing without which the rest would give false alarms.
  bool abandoned = false;

 private:
  /// What a node takes.
  struct Form {
    std::span<const Parameter> parameters;
    std::uint32_t max_children = 0;
    bool open = false;  ///< It takes arguments of any name.
  };

  [[nodiscard]] std::optional<Node> resolve(const yaml::Item& name) const;
  [[nodiscard]] Form form_of(const Node& node) const;
  [[nodiscard]] yaml::Names own_fields(const Node& node) const;
  [[nodiscard]] const yaml::Entry* head_of(const yaml::Item& map) const;
  [[nodiscard]] bool holds_nodes(const yaml::Item& value) const;
  [[nodiscard]] bool holds_arguments(const yaml::Item& value, const yaml::Item& map,
                                     const Form& form) const;
  [[nodiscard]] std::string hint_for_node(std::string_view name) const;

  Node headless(const yaml::Item& map);
  Node headed(const yaml::Entry& head, const yaml::Item& map);
  Node unknown(const yaml::Entry& head, const yaml::Item& map);
  bool value_of(const yaml::Item& value, const yaml::Item& map, Node& node);
  bool fields_of(const yaml::Entry& head, const yaml::Item& map, Node& node);
  void children_of(const yaml::Item& item, Node& node);
  Node modified(Node node, const yaml::Item& map);

  const Syntax& syntax_ = brain_syntax();
  std::map<std::string, std::vector<Parameter>, std::less<>> behaviors_;
};

inline Text text_of(const yaml::Item& scalar) { return {scalar.text, scalar.where}; }
/// A copy of a map without one of its keys.
yaml::Item without(const yaml::Item& map, std::string_view key);
/// Whether `text` is one word of letters, digits and underscores that is not a number.
bool is_word(std::string_view text);
/// "did you mean" over the names of types.
std::string hint_for_type(std::string_view text);

}  // namespace wits::formats
