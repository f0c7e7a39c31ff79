#include "formats/draw/drawing.hpp"

#include <array>

#include "core/text.hpp"
#include "formats/brain/syntax.hpp"

namespace wits::formats {
namespace {

struct Painter {
  std::string_view kind;
  Drawing::Id (*paint)(Drawing&, const Node&);
};

constexpr std::array painters{
    Painter{"states", paint_machine},
    Painter{"consideration", paint_response},
    Painter{"motive", paint_response},
};

constexpr Colors control_colors{"#dbeafe", "#3b6fb6"};
constexpr Colors decorator_colors{"#fef3c7", "#b7862a"};
constexpr Colors action_colors{"#dcfce7", "#3d8f5b"};
constexpr Colors leaf_colors{"#f1f5f9", "#64748b"};
constexpr Colors use_colors{"#ede9fe", "#7c5fc4"};
constexpr Colors faculty_colors{"#ffe4e6", "#be5a6a"};
constexpr Colors used_panel_colors{"#fcfaff", "#c4b5ee"};
constexpr Colors panel_colors{"#fcfcfd", "#cbd5e1"};

bool runs_behavior(const Node& node) {
  return node.kind == &detail::use_kind() || node.kind == &detail::subtree_kind();
}

Colors colors_of(const Node& node) {
  if (runs_behavior(node)) return use_colors;
  if (node.kind == &detail::action_kind()) return action_colors;
  if (!node.target.text.empty()) return faculty_colors;
  if (node.children.empty()) return leaf_colors;
  return node.kind != nullptr && node.kind->max_children == 1 ? decorator_colors : control_colors;
}

std::string title_of(const Node& node) {
  if (node.kind == &detail::action_kind()) return node.target.text;
  return join(node.kind != nullptr ? node.kind->name : "?", node.target.text.empty() ? "" : " ",
              node.target.text);
}

/// Plain text as part of an HTML-like label, wrapped, and cut short if it is very long.
std::string markup(std::string_view text) {
  constexpr std::size_t wrap_after = 32;
  constexpr std::size_t longest = 300;
  std::string safe;
  std::size_t letters = 0;
  std::size_t column = 0;
  for (const char byte : trim(text)) {
    const bool starts_letter = (byte & 0xC0) != 0x80;
    const bool blank = static_cast<unsigned char>(byte) <= ' ';
    if (blank && (safe.ends_with(' ') || column == 0)) continue;
    if (starts_letter && ++letters > longest) return safe + "...";
    if (starts_letter && ++column > (blank ? wrap_after : 2 * wrap_after)) {
      safe += "<br/>";
      column = 0;
      if (blank) continue;
    }
    switch (byte) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case ']': safe += "&#93;"; break;  // It takes `]]` for the end of CDATA.
      case '\\': safe += "\\\\"; break;  // It expands \N and \G even here.
      default: safe += blank ? ' ' : byte;
    }
  }
  return safe.empty() ? " " : safe;
}

/// Graphviz draws no line inside a label, so a plot is a row of thin cells.
std::string bars(std::span<const float> heights, Colors colors) {
  constexpr int tallest = 48;
  std::string cells;
  for (const float height : heights) {
    cells += join(R"(<td fixedsize="true" valign="bottom" width="2" height=")",
                  1 + static_cast<int>(height * (tallest - 1)), "\" bgcolor=\"", colors.line,
                  "\"></td>");
  }
  return join(
      R"(<table border="0" cellspacing="0" cellpadding="0" bgcolor="white" fixedsize="true" )",
      "width=\"", 2 * heights.size(), "\" height=\"", tallest, "\"><tr>", cells, "</tr></table>");
}

}  // namespace

std::string draw_brain(const BrainBuilder& builder) { return Drawing(builder).whole(); }

std::string Drawing::whole() {
  const std::string_view root = !builder_.root.text.empty() ? builder_.root.text
                                : builder_.behaviors.size() == 1
                                    ? builder_.behaviors.front().name.text
                                    : std::string_view("main");
  // Graphviz stacks panels from the bottom up.
  if (!builder_.faculties.empty()) {
    open_panel("senses, motives, experts and action sets", panel_colors);
    for (const Node& faculty : builder_.faculties) node(faculty);
    close_panel();
  }
  for (const bool is_root : {false, true}) {
    for (std::size_t i = builder_.behaviors.size(); i-- > 0;) {
      const BehaviorDeclaration& declared = builder_.behaviors[i];
      if ((declared.name.text == root) == is_root) behavior(declared, is_root);
    }
  }
  return join("digraph brain {\n  graph [rankdir=LR nodesep=0.16 ranksep=0.45 pad=0.2 ",
              "fontname=Helvetica fontsize=18 labelloc=t labeljust=l label=<",
              markup(builder_.name), ">]\n  node [shape=plain fontname=Helvetica fontsize=11]\n",
              "  edge [fontname=Helvetica fontsize=10 color=\"#94a3b8\" fontcolor=\"#334155\" ",
              "arrowhead=none arrowsize=0.7]\n", statements_, "}\n");
}

void Drawing::behavior(const BehaviorDeclaration& declared, bool is_root) {
  std::string parameters;
  for (const BehaviorParameter& parameter : declared.parameters) {
    parameters += join(parameters.empty() ? "" : ", ", parameter.name.text);
    if (parameter.fallback) parameters += " = " + parameter.fallback->text;
  }
  open_panel(join(declared.name.text, parameters.empty() ? "" : "(" + parameters + ")",
                  is_root ? " (root)" : ""),
             is_root ? panel_colors : used_panel_colors);
  node(declared.body);
  close_panel();
}

std::vector<Row> Drawing::arguments(const Node& node) {
  std::vector<Row> rows;
  for (const auto& [name, value] : node.arguments) rows.push_back({name.text, value.text});
  return rows;
}

std::string Drawing::summary(const Node& leaf) {
  std::string text = title_of(leaf);
  const char* separator = " ";
  for (const auto& [label, value, branch, plot] : arguments(leaf)) {
    text += join(separator, label, label.empty() ? "" : ": ", value);
    separator = ", ";
  }
  return text;
}

Drawing::Id Drawing::node(const Node& node) {
  for (const Painter& painter : painters) {
    if (node.kind != nullptr && node.kind->name == painter.kind) return painter.paint(*this, node);
  }
  std::vector<Row> rows = arguments(node);
  if (!node.name.empty()) rows.insert(rows.begin(), {join("\u201C", node.name, "\u201D"), ""});
  if (node.children.size() == 1 && branch_to(node.children.front()).text.empty()) {
    Id id = box(title_of(node), rows, colors_of(node));
    edge(id, this->node(node.children.front()));
    return id;
  }
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    rows.push_back(branch_to(node.children[i]));
    if (node.children.size() > 1) rows.back().label = join(i + 1);
  }
  return box(title_of(node), rows, colors_of(node));
}

Row Drawing::branch_to(const Node& child) {
  for (const Modifier& modifier : brain_syntax().modifiers) {
    if (child.kind == modifier.wrapper && child.name.empty() && child.arguments.size() == 1 &&
        child.children.size() == 1) {
      Row row = branch_to(child.children.front());
      row.text = join(modifier.key, " ", child.arguments.front().value.text,
                      row.text.empty() ? "" : ", ", row.text);
      return row;
    }
  }
  return {.branch = &child};
}

Drawing::Id Drawing::box(std::string_view title, std::span<const Row> rows, Colors colors) {
  Id id = join("n", names_++);
  statements_ +=
      join("  ", id, " [label=<<table style=\"rounded\" cellborder=\"0\" cellspacing=\"0\" ",
           "cellpadding=\"3\" bgcolor=\"", colors.fill, "\" color=\"", colors.line,
           "\"><tr><td><b>", markup(title), "</b></td></tr>");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [label, text, branch, plot] = rows[i];
    statements_ += join("<tr><td port=\"r", i, "\" align=\"left\" balign=\"left\">");
    if (!label.empty()) statements_ += join("<font color=\"#5b6778\">", markup(label), " </font>");
    statements_ += (plot.empty() ? markup(text) : bars(plot, colors)) + "</td></tr>";
  }
  statements_ += "</table>>]\n";
  for (std::size_t i = rows.size(); i-- > 0;) {
    if (rows[i].branch != nullptr) edge(join(id, ":r", i, ":e"), node(*rows[i].branch) + ":w");
  }
  return id;
}

void Drawing::edge(const Id& from, const Id& to, std::string_view label, std::string_view style) {
  statements_ += join("  ", from, " -> ", to, " [", style,
                      trim(label).empty() ? "" : join(" label=<", markup(label), ">"), "]\n");
}

void Drawing::open_panel(std::string_view title, Colors colors) {
  statements_ += join("  subgraph cluster", names_++,
                      " {\n  graph [style=\"rounded,filled\" fontsize=13 ", "fillcolor=\"",
                      colors.fill, "\" color=\"", colors.line, "\" label=<", markup(title), ">]\n");
}

void Drawing::close_panel() { statements_ += "  }\n"; }

}  // namespace wits::formats
