#include "core/text.hpp"
#include "formats/draw/drawing.hpp"
#include "utility/curves.hpp"

namespace wits::formats {

Drawing::Id paint_response(Drawing& drawing, const Node& node) {
  constexpr Colors response_colors{"#e0f2f1", "#2a8c82"};
  constexpr std::size_t samples = 56;
  std::vector<Row> rows = Drawing::arguments(node);
  if (!node.name.empty()) rows.insert(rows.begin(), {join("\u201C", node.name, "\u201D"), ""});
  for (const Node& curve : node.children) rows.push_back({"curve", Drawing::summary(curve)});
  rows.push_back({.plot = utility::sample_response(node, samples)});
  return drawing.box(join(node.kind->name, " ", node.target.text), rows, response_colors);
}

}  // namespace wits::formats
