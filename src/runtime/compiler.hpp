#pragma once

#include <set>

#include "runtime/expression/expression_compiler.hpp"
#include "runtime/node_kind.hpp"
#include "runtime/state_layout.hpp"

namespace wits::detail {

/// How deep nodes may nest, and how many there may be, counting each use of a behaviour afresh.
inline constexpr std::uint32_t max_node_depth = 256;
inline constexpr std::uint32_t max_nodes = 200'000;
/// In a brain's expressions and labels, with each use of a behaviour written out.
inline constexpr std::size_t max_brain_text = std::size_t{16} << 20;

/// A node whose arguments were matched with its parameters.
class Bound {
 public:
  /// Reports unknown, repeated and missing arguments. With `all_optional`, none is missing.
  Bound(const Node& of, std::span<const Parameter> parameters, Diagnostics& diagnostics,
        bool all_optional = false);
  /// For a kind that matches its arguments itself.
  explicit Bound(const Node& of) : node(of) {}

  /// The argument, or its parameter's default; null if there is neither.
  [[nodiscard]] const Text* find(std::string_view parameter) const;
  [[nodiscard]] const Text* at(std::size_t position) const {
    return texts_[position] ? &*texts_[position] : nullptr;
  }
  /// For a parameter that is required or has a default.
  const Text& operator[](std::string_view parameter) const { return *find(parameter); }
  /// Whether every required argument is there.
  [[nodiscard]] bool complete() const { return complete_; }

  const Node& node;

 private:
  std::span<const Parameter> parameters_;
  std::vector<std::optional<Text>> texts_;
  bool complete_ = true;
};

/// Reports an error and gives false if the node has too few or too many children.
bool check_child_count(const Node& node, std::uint32_t least, std::uint32_t most,
                       Diagnostics& diagnostics);

/// Turns a brain's description into a program. Each kind of node has a function that is given this.
class Compiler {
 public:
  /// With `traced`, every node is wrapped in one that records its ticks.
  Compiler(Program& into, const EntryTypes& narrowed, bool traced);

  Compiled compile(const Node& node);
  std::vector<Compiled> compile_children(const Node& node);
  /// For a node that has an error: finds its children's.
  void check_children(const Node& node);

  /// Checks a node and lists it in the program. While this lives, the node is the parent of what is
  /// compiled. `compile` does this itself; a parent does it for a part, such as a state.
  class Visit {
   public:
    Visit(Compiler& compiler, const Node& node);
    Visit(const Visit&) = delete;
    ~Visit();

    /// Empty if the node has an error that keeps it from being compiled.
    std::optional<Bound> bound;
    std::uint32_t id = NodeInfo::no_parent;

   private:
    Compiler& compiler_;
    std::uint32_t outer_;
  };

  /// A behaviour that lives as long as the program.
  template <class T, class... Arguments>
  const T* make(Arguments&&... arguments) {
    static constexpr char identity = 0;
    return static_cast<const T*>(
        keep(std::make_unique<T>(std::forward<Arguments>(arguments)...), &identity));
  }
  /// The same for one that is made already. Behaviours of one class have one `class_identity`.
  const Behavior* keep(std::unique_ptr<Behavior> made, const void* class_identity);

  [[nodiscard]] bool traced() const { return traced_; }
  /// The node being compiled, in Program::nodes.
  [[nodiscard]] std::uint32_t node() const { return parent_; }
  /// Whether the node being compiled is the root, which is ticked whenever its agent is.
  [[nodiscard]] bool at_root() const { return depth_ == 1 && in_use_.size() == 1; }

  /// Adds to what the state of the node being compiled means. An agent carries that state into an
  /// edited brain only if all of this is unchanged.
  void note_meaning(std::uint64_t word);
  /// A place for a node's faults, where it has no expression to point to.
  Spot spot_of(const Node& node) { return {&program.texts.emplace_back("", node.where)}; }
  /// The node will take `size` bytes of Frame::spare while it tries a child.
  void need_spare(std::uint32_t size) {
    program.spare_size += align_up(std::min(size, max_record_bytes), 8);
  }
  /// Adds a behaviour to Program::routines.
  void add_routine(const Compiled& routine) { program.routines.push_back(top_.append(routine)); }
  /// The number by which this brain's behaviours and passes reach the runtime's service `T`.
  template <class T>
  std::uint32_t service() {
    return service_number(service_type<T>);
  }

  /// Reports an error, and gives what stands in for the node.
  Compiled error(const Location& where, std::string message, std::string hint = {});

  // subtrees.cpp
  /// Null, after an error, if there is no such behaviour.
  const BehaviorDeclaration* find_behavior(const Text& name);
  /// Compiles a behaviour's body in its own scope, unless that would make a cycle.
  Compiled compile_body(const BehaviorDeclaration& behavior, const NameScope* scope,
                        const Location& used_at);

  // compile_brain.cpp
  /// Declares the keys, events and faculties.
  void declare();
  /// Compiles the faculties and the root, and completes the program.
  void compile_brain();
  /// Compiles, only to find their errors, the behaviours that `used` did not reach.
  void check_unused(const Compiler& used);
  [[nodiscard]] bool reached_all() const {
    return reached_.size() == program.source->behaviors.size();
  }

  Program& program;
  Diagnostics diagnostics;
  KeyTable keys;
  Names names;
  ExpressionCompiler expressions;

 private:
  /// What is wrong if the brain has grown past a limit; empty otherwise.
  [[nodiscard]] std::string passed_limit() const;
  std::uint32_t service_number(const ServiceType& type);
  void declare_key(const KeyDeclaration& key);
  void declare_event(const EventDeclaration& event);
  void install_faculties();
  const BehaviorDeclaration* find_root();
  Compiled compile_alone(const BehaviorDeclaration& behavior, bool check_only);

  bool traced_;
  std::map<const void*, std::uint32_t> call_sites_;
  std::uint32_t parent_ = NodeInfo::no_parent;
  std::uint32_t depth_ = 0;
  std::size_t label_bytes_ = 0;
  bool overflowed_ = false;
  StateLayout top_;
  std::map<std::string_view, const BehaviorDeclaration*> behaviors_;
  std::vector<const BehaviorDeclaration*> in_use_;
  std::set<const BehaviorDeclaration*> reached_;
};

/// The same program with every node traced. Its agents' records are laid out alike.
std::shared_ptr<const Program> compile_traced_twin(const Program& program);

}  // namespace wits::detail
