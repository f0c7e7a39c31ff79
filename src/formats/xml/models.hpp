#pragma once

#include <array>
#include <map>

#include "formats/xml/document.hpp"
#include "wits/builder.hpp"

namespace wits::xml {

/// What a `<TreeNodesModel>` says of an action, a condition, a decorator or a control.
struct NodeModel {
  std::uint32_t min_children = 0;
  std::uint32_t max_children = 0;
  std::vector<Parameter> ports;
};

/// What some files say exists, whether or not they define it.
struct Models {
  /// Adds a file's `<TreeNodesModel>`. The first model of an ID is the one that counts.
  void read(Document& document, Diagnostics& problems);

  std::map<std::string, NodeModel, std::less<>> nodes;
  std::map<std::string, std::vector<BehaviorParameter>, std::less<>> subtrees;
};

/// The elements that declare a port, in the order of Direction.
inline constexpr std::array<std::string_view, 3> port_elements{"input_port", "output_port",
                                                               "inout_port"};
/// Wits's type for the name of a C++ type; `any` for one that it does not know.
Type type_from_cpp(std::string_view name);
/// Empty for a type that BehaviorTree.CPP does not have.
std::string type_to_cpp(Type type);

}  // namespace wits::xml
