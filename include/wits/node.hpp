#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wits/diagnostics.hpp"

namespace wits {

namespace detail {

struct NodeKind;

/// The caller's place in a C++ file, as a default argument.
struct Here {
  explicit Here(const char* in = __builtin_FILE(), unsigned at = __builtin_LINE())
      : file(in), line(at) {}
  const char* file;
  unsigned line;
};

}  // namespace detail

/// An expression or a name as its author wrote it, and where it begins. Text written in C++
/// remembers its line, so diagnostics point there.
struct Text {
  Text() = default;
  Text(std::string written, Location at) : text(std::move(written)), where(std::move(at)) {}
  Text(std::string written, detail::Here here = detail::Here());
  Text(const char* written, detail::Here here = detail::Here())
      : Text(std::string(written), here) {}
  Text(bool value, detail::Here here = detail::Here()) : Text(value ? "true" : "false", here) {}
  Text(int value, detail::Here here = detail::Here()) : Text(std::to_string(value), here) {}
  Text(double value, detail::Here here = detail::Here());

  std::string text;
  Location where;
};

/// The expression for exactly this text, whatever it contains.
std::string string_literal(std::string_view text);
/// The expression for the key of this name: the name itself, in backticks if it needs them.
std::string key_reference(std::string_view name);

struct Argument {
  Text name;  ///< Empty for the next parameter in order.
  Text value;
};

/// The description of a behaviour, before it is compiled. Every technique has functions that make
/// its nodes: see tree.hpp and states.hpp.
struct Node {
  const detail::NodeKind* kind = nullptr;  ///< Set by the function that makes the node.
  Text target;       ///< The action or the behaviour that it runs, or what it declares.
  std::string name;  ///< A label for people.
  std::vector<Argument> arguments;
  std::vector<Node> children;
  Location where;

  [[nodiscard]] Node with(Text parameter, Text value) &&;
  [[nodiscard]] Node named(std::string label) &&;
};

/// Runs what the host registered under `name`, with arguments in the order of its parameters.
Node action(Text name, std::vector<Text> arguments = {}, std::vector<Node> children = {});

/// Runs another behaviour of the brain. Give its parameters through Node::with.
Node use(Text behavior);

}  // namespace wits
