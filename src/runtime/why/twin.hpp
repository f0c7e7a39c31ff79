#pragma once

#include "runtime/program.hpp"

namespace wits::detail {

/// What a traced twin knows of a node beyond its NodeInfo.
struct TwinNode {
  const Behavior* behavior = nullptr;  ///< Without its wrapper; null for a part or within a chart.
  bool is_part = false;                ///< Such as a state or an option, which is never ticked.
  std::vector<std::pair<std::string, std::string>> arguments;
  std::vector<const Expression*> probes;  ///< Those that may be evaluated at any time.
  std::string step;                       ///< The action of a plan that it is the body of.
  std::vector<std::string> steps;         ///< For a plan node, the names of its actions.
  std::vector<std::uint32_t> children;

  /// Empty if it was not given.
  [[nodiscard]] std::string_view argument(std::string_view name) const;
};

struct TwinIndex {
  /// The compiler begins the node that it listed last.
  void begin(const Program& twin, const Node& node);
  void end(const Program& twin, std::uint32_t node);
  /// Once all is compiled.
  void finish(const Program& twin);

  std::vector<TwinNode> nodes;
  std::vector<std::uint32_t> pass_nodes;  ///< For each of Program::passes, whose it is.
  std::uint32_t root = NodeInfo::no_parent;
  std::string root_name;
};

/// A text on one line, shortened to about `most` bytes.
std::string one_line(std::string_view text, std::size_t most = 160);
/// What a designer calls a node of any program: `flee`, `state 'sit'`, `sequence`.
std::string name_of(const Program& program, std::uint32_t node);
/// The same for a twin's, with what tells it from its like: `if alarmed`, `wait 2s`.
std::string title_of(const Program& twin, std::uint32_t node);
/// The behaviour, expert or sense that a node stands in.
std::string home_of(const Program& program, std::uint32_t node);

}  // namespace wits::detail
