#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "check.hpp"
#include "command.hpp"
#include "console.hpp"
#include "core/text.hpp"
#include "formats/brain/writer.hpp"
#include "formats/draw/drawing.hpp"
#include "formats/load/reading.hpp"
#include "formats/xml/writer.hpp"
#include "formats/yaml/checker.hpp"
#include "graphviz.hpp"

namespace wits::cli {
namespace {

/// Graphviz's time grows faster than the graph, and nobody could read a larger one.
constexpr std::size_t max_nodes_in_svg = 2000;

std::size_t count_nodes(const Node& node) {
  std::size_t count = 1;
  for (const Node& child : node.children) count += count_nodes(child);
  return count;
}

Result<std::string> as_yaml(const BrainBuilder& brain, const Location& /*out*/) {
  return formats::write_yaml_brain(brain);
}

Result<std::string> as_xml(const BrainBuilder& brain, const Location& /*out*/) {
  return xml::write_xml_brain(brain);
}

Result<std::string> as_dot(const BrainBuilder& brain, const Location& /*out*/) {
  return formats::draw_brain(brain);
}

Result<std::string> as_svg(const BrainBuilder& brain, const Location& out) {
  std::size_t nodes = 0;
  for (const auto& behavior : brain.behaviors) nodes += count_nodes(behavior.body);
  for (const Node& faculty : brain.faculties) nodes += count_nodes(faculty);
  if (nodes <= max_nodes_in_svg) return svg_from_dot(formats::draw_brain(brain), out);
  Diagnostics problems;
  problems.error(
      out,
      join("the brain has ", nodes, " nodes, past the limit of ", max_nodes_in_svg, " for SVG"),
      "write a .dot file instead");
  return problems;
}

struct OutputFormat {
  std::string_view suffix;
  Result<std::string> (*write)(const BrainBuilder& brain, const Location& out);
};

constexpr std::array output_formats{
    OutputFormat{".yaml", as_yaml}, OutputFormat{".yml", as_yaml}, OutputFormat{".xml", as_xml},
    OutputFormat{".dot", as_dot},   OutputFormat{".svg", as_svg},
};

Diagnostics convert_brain(const std::string& in, const std::string& out,
                          const OutputFormat& format) {
  Diagnostics problems;
  const Result<BrainBuilder> offer = offer_unless_xml(in);
  BrainBuilder brain(offer ? offer->actions : Actions());
  const ReadFile read = read_file;
  formats::Reading reading{
      .builder = brain, .read = read, .problems = problems, .assume_actions = true};
  formats::read_brain_file(in, reading);
  if (!problems.ok()) return problems;
  const Result<std::string> text = format.write(brain, in_file(out));
  problems.add(text.diagnostics());
  if (text) problems.add(write_file(out, *text));
  return problems;
}

Exit convert_file(const std::string& in, const std::string& out, bool json) {
  if (std::error_code ignored; std::filesystem::equivalent(in, out, ignored)) {
    return refuse(in_file(out), "this would overwrite the input", "choose another name", json);
  }
  yaml::Names suffixes;
  for (const OutputFormat& format : output_formats) {
    suffixes.push_back(format.suffix);
    if (!has_suffix(out, format.suffix)) continue;
    const Exit exit = conclude(convert_brain(in, out, format), json);
    if (exit == Exit::done && !json) fmt::print("Wrote {}.\n", out);
    return exit;
  }
  return refuse(in_file(out), "Wits does not write this kind of file",
                "its name should end in " + yaml::one_of(suffixes), json);
}

}  // namespace

Command convert_command() {
  const auto files = std::make_shared<std::array<std::string, 2>>();
  return {"convert",
          "Write a brain in another format, or draw it",
          "wits convert examples/deer/deer.brain.yaml deer.svg",
          {{"IN", "", "A brain file", &files->front()},
           {"OUT", "", "The file to write; its ending picks the format", &files->back()}},
          [files](bool json) { return convert_file(files->front(), files->back(), json); }};
}

}  // namespace wits::cli
