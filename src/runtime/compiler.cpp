#include "runtime/compiler.hpp"

#include "core/text.hpp"
#include "runtime/dispatch.hpp"
#include "runtime/why/observer.hpp"
#include "runtime/why/twin.hpp"

namespace wits::detail {
namespace {

class Traced final : public Behavior {
 public:
  Traced(const Behavior* inner, std::uint32_t node) : inner_(inner), node_(node) {}

  Status tick(Frame& frame, std::byte* state) const override {
    note_event(frame, node_, TraceEvent::What::entered);
    const Status status = inner_->tick(frame, state);
    note_event(frame, node_, TraceEvent::What::returned, status);
    return status;
  }

  void halt(Frame& frame, std::byte* state) const override {
    inner_->halt(frame, state);
    note_event(frame, node_, TraceEvent::What::halted);
  }

 private:
  const Behavior* inner_;
  std::uint32_t node_;
};

std::uint64_t hash_of_arguments(const Node& node) {
  Hasher hasher;
  for (const auto& [name, value] : node.arguments) {
    hasher.add(Symbol(name.text).id);
    hasher.add(Symbol(value.text).id);
  }
  return hasher.value();
}

/// Gives what was compiled for a node an anatomy that names it.
void label_anatomy(Compiled& compiled, std::uint32_t node) {
  compiled.anatomy = compiled.dissect();
  if (compiled.anatomy->node != no_node) {
    compiled.anatomy =
        std::make_shared<Anatomy>(Anatomy{.size = compiled.size, .parts = {{compiled.anatomy}}});
  }
  compiled.anatomy->node = node;
}

std::string_view title_of(const Node& node) {
  const bool named = node.kind == &action_kind() || node.kind == &use_kind();
  return named ? node.target.text : node.kind->name;
}

std::string parameters_hint(const std::string& given, std::span<const Parameter> parameters) {
  std::vector<std::string_view> names;
  std::string listed;
  for (const Parameter& parameter : parameters) {
    names.emplace_back(parameter.name);
    listed +=
        join(listed.empty() ? "" : ", ", parameter.name.empty() ? "(unnamed)" : parameter.name);
  }
  const std::string hint = did_you_mean(given, names);
  return !hint.empty() ? hint : listed.empty() ? "it takes none" : "it takes " + listed;
}

}  // namespace

bool check_child_count(const Node& node, std::uint32_t least, std::uint32_t most,
                       Diagnostics& diagnostics) {
  most = std::min(most, many_children);
  const std::size_t count = node.children.size();
  if (count >= least && count <= most) return true;
  const std::uint32_t wanted = count < least ? least : most;
  const char* const bound = least == most ? "" : count < least ? "at least " : "at most ";
  diagnostics.error(node.where,
                    join(quote(title_of(node)), " takes ", bound, wanted,
                         wanted == 1 ? " child" : " children", ", but has ", count),
                    count > most && most != 0 ? "group them in a sequence" : "");
  return false;
}

Bound::Bound(const Node& of, std::span<const Parameter> parameters, Diagnostics& diagnostics,
             bool all_optional)
    : node(of), parameters_(parameters), texts_(parameters.size()) {
  std::size_t next = 0;
  bool misspelt = false;
  for (const auto& [name, value] : node.arguments) {
    const auto is_named = [&name = name](const Parameter& parameter) {
      return parameter.name == name.text;
    };
    const std::size_t position =
        name.text.empty() ? next++
                          : std::ranges::find_if(parameters, is_named) - parameters.begin();
    if (position >= parameters.size()) {
      misspelt = true;
      const bool named = !name.text.empty();
      diagnostics.error(named ? name.where : value.where,
                        join(quote(title_of(node)), named ? " has no parameter " + quote(name.text)
                                                          : " is given too many arguments"),
                        parameters_hint(name.text, parameters));
    } else if (texts_[position]) {
      diagnostics.error(value.where,
                        join("the argument ", quote(parameters[position].name), " is given twice"),
                        "remove one of them");
    } else {
      texts_[position] = value;
    }
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (!texts_[i] && parameter.fallback) texts_[i].emplace(*parameter.fallback, node.where);
    if (texts_[i] || parameter.optional || all_optional) continue;
    complete_ = false;
    if (misspelt) continue;  // That is most likely this one.
    diagnostics.error(node.where,
                      join(quote(title_of(node)), " needs the argument ",
                           parameter.name.empty() ? join("number ", i + 1) : quote(parameter.name)),
                      parameters_hint({}, parameters));
  }
}

const Text* Bound::find(std::string_view parameter) const {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    if (parameters_[i].name == parameter) return at(i);
  }
  return nullptr;
}

Compiler::Compiler(Program& into, const EntryTypes& narrowed, bool traced)
    : program(into),
      keys(into, diagnostics),
      names(into, keys, narrowed),
      expressions(into, names, diagnostics),
      traced_(traced) {
  if (traced) into.index = std::make_shared<TwinIndex>();
}

std::string Compiler::passed_limit() const {
  constexpr const char* too_large =
      "with its subtrees put in, the brain has more than the limit of ";
  if (program.nodes.size() >= max_nodes) return join(too_large, max_nodes, " nodes");
  if (label_bytes_ + expressions.parsed_bytes > max_brain_text)
    return join(too_large, max_brain_text >> 20, " MiB of text");
  if (depth_ > max_node_depth)
    return join("nodes are nested deeper than the limit of ", max_node_depth);
  return {};
}

Compiler::Visit::Visit(Compiler& compiler, const Node& node)
    : compiler_(compiler), outer_(compiler.parent_) {
  std::vector<NodeInfo>& nodes = compiler.program.nodes;
  ++compiler.depth_;
  compiler.label_bytes_ += node.name.size() + node.target.text.size();
  if (std::string limit = compiler.passed_limit(); !limit.empty()) {
    if (!std::exchange(compiler.overflowed_, true))
      compiler.error(node.where, std::move(limit), "make the tree smaller or flatter");
    return;
  }
  if (node.kind == nullptr) {
    compiler.error(node.where, "this node is empty",
                   "make nodes with functions such as tree::sequence");
    return;
  }
  id = compiler.parent_ = compiler.keys.owner = static_cast<std::uint32_t>(nodes.size());
  nodes.push_back({std::string(node.kind->name), node.target.text, node.name, node.where, outer_});
  compiler.program.marks.resize(id);  // A kind may have taken nodes off the list again.
  compiler.program.marks.push_back({hash_of_arguments(node)});
  if (compiler.traced_) compiler.program.index->begin(compiler.program, node);
  const NodeKind& kind = *node.kind;
  if (kind.open_arguments) {
    bound.emplace(node);
  } else {
    bound.emplace(node, kind.parameters, compiler.diagnostics);
  }
  if (!check_child_count(node, kind.min_children, kind.max_children, compiler.diagnostics) ||
      !bound->complete()) {
    bound.reset();
  }
}

Compiler::Visit::~Visit() {
  --compiler_.depth_;
  if (compiler_.traced_) compiler_.program.index->end(compiler_.program, id);
  compiler_.parent_ = compiler_.keys.owner = outer_;
}

Compiled Compiler::compile(const Node& node) {
  if (overflowed_) return {};
  const Visit visit(*this, node);
  if (visit.id == NodeInfo::no_parent) return {};
  if (node.kind->compile == nullptr) {
    if (const bool weighs = node.kind->name == "weighted"; weighs || node.kind->name == "ranked") {
      return error(
          node.where, join(weighs ? "'weight'" : "'rank'", " cannot stand here"),
          join("it belongs on a branch directly under ", weighs ? "'random'" : "'priority'"));
    }
    return error(node.where,
                 join(quote(node.kind->name), " is no behaviour, and cannot stand here"),
                 "put it directly inside the node that it is a part of");
  }
  if (!visit.bound) {
    check_children(node);
    return {};
  }
  Compiled compiled = node.kind->compile(*this, *visit.bound);
  label_anatomy(compiled, visit.id);
  if (!traced_) return compiled;
  program.index->nodes[visit.id].behavior = compiled.behavior;
  compiled.behavior = make<Traced>(compiled.behavior, visit.id);
  return compiled;
}

void Compiler::note_meaning(std::uint64_t word) {
  std::uint64_t& meaning = program.marks[parent_].meaning;
  meaning = random_bits(meaning, word);
}

void Compiler::check_children(const Node& node) {
  for (const Node& child : node.children) {
    if (child.kind == nullptr || child.kind->compile != nullptr) compile(child);
  }
}

std::vector<Compiled> Compiler::compile_children(const Node& node) {
  std::vector<Compiled> children;
  children.reserve(node.children.size());
  for (const Node& child : node.children) children.push_back(compile(child));
  return children;
}

const Behavior* Compiler::keep(std::unique_ptr<Behavior> made, const void* class_identity) {
  made->call_site =
      call_sites_.emplace(class_identity, call_sites_.size() % call_sites).first->second;
  return program.behaviors.emplace_back(std::move(made)).get();
}

Compiled Compiler::error(const Location& where, std::string message, std::string hint) {
  diagnostics.error(where, std::move(message), std::move(hint));
  return {};
}

std::uint32_t Compiler::service_number(const ServiceType& type) {
  std::vector<const ServiceType*>& services = program.services;
  const auto number =
      static_cast<std::size_t>(std::ranges::find(services, &type) - services.begin());
  if (number == services.size()) services.push_back(&type);
  return static_cast<std::uint32_t>(number);
}

}  // namespace wits::detail
