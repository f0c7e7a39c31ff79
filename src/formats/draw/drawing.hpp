#pragma once

#include <map>

#include "wits/builder.hpp"

namespace wits::formats {

/// The brain as a Graphviz graph: one panel for each behaviour, read from left to right. The
/// builder need not build.
std::string draw_brain(const BrainBuilder& builder);

/// How a box looks.
struct Colors {
  std::string_view fill;
  std::string_view line;
};

/// One line of a box, under its title.
struct Row {
  std::string label;  ///< Pale, before the text; may be empty.
  std::string text;
};

/// Collects DOT statements. A kind of node is drawn as a box of its arguments, with its children to
/// the right, unless it has a painter in the table in drawing.cpp. All texts are plain: nothing in
/// them is markup.
class Drawing {
 public:
  /// A box's name in the graph.
  using Id = std::string;

  explicit Drawing(const BrainBuilder& builder) : builder_(builder) {}
  std::string whole();

  Id node(const Node& node);
  /// Draws `child` and joins `from` to it. Its guard, rank and weight go on the edge.
  void branch(const Id& from, const Node& child, std::string label = {});
  /// Edges may leave from a row: `id:r0`.
  Id box(std::string_view title, std::span<const Row> rows, Colors colors);
  /// `style` is DOT attributes.
  void edge(const Id& from, const Id& to, std::string_view label, std::string_view style = {});
  void open_panel(std::string_view title, Colors colors);
  void close_panel();

  [[nodiscard]] std::vector<Row> arguments(const Node& node) const;
  /// A node without children, on one line.
  [[nodiscard]] std::string summary(const Node& leaf) const;

 private:
  void behavior(const BehaviorDeclaration& declared, bool is_root);

  const BrainBuilder& builder_;
  std::string statements_;
  std::size_t names_ = 0;
  std::map<std::string_view, Id> tops_;                ///< The first box of each behaviour.
  std::vector<std::pair<Id, std::string_view>> uses_;  ///< Boxes that run a behaviour.
};

Drawing::Id paint_machine(Drawing& drawing, const Node& machine);

}  // namespace wits::formats
