#pragma once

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
  const Node* branch = nullptr;  ///< Drawn to the right, and joined to this row.
  std::vector<float> plot;       ///< Heights from 0 to 1, drawn in place of the text.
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
  Id box(std::string_view title, std::span<const Row> rows, Colors colors);
  /// `style` is DOT attributes.
  void edge(const Id& from, const Id& to, std::string_view label = {}, std::string_view style = {});
  void open_panel(std::string_view title, Colors colors);
  void close_panel();

  static std::vector<Row> arguments(const Node& node);
  /// The row that leads to `child`, with its guard, rank and weight as text.
  static Row branch_to(const Node& child);
  /// A node without children, on one line.
  static std::string summary(const Node& leaf);

 private:
  void behavior(const BehaviorDeclaration& declared, bool is_root);

  const BrainBuilder& builder_;
  std::string statements_;
  std::size_t names_ = 0;
};

Drawing::Id paint_machine(Drawing& drawing, const Node& machine);
/// A consideration or a motive, with its curve.
Drawing::Id paint_response(Drawing& drawing, const Node& node);

}  // namespace wits::formats
