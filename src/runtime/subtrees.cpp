#include "core/text.hpp"
#include "runtime/compiler.hpp"

namespace wits::detail {
namespace {

Compiled compile_use(Compiler& compiler, const Bound& open) {
  const BehaviorDeclaration* const behavior = compiler.find_behavior(open.node.target);
  if (behavior == nullptr) return {};
  std::vector<Parameter> parameters;
  for (const BehaviorParameter& declared : behavior->parameters) {
    parameters.emplace_back(declared.name.text, Kind::any).optional = declared.fallback.has_value();
  }
  const Bound bound(open.node, parameters, compiler.diagnostics);

  ExpressionCompiler& expressions = compiler.expressions;
  NameScope scope;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const BehaviorParameter& declared = behavior->parameters[i];
    const Text* text = bound.at(i);
    // A default is written beside the behaviour, so it does not see the user's parameters.
    const NameScope* const caller =
        compiler.names.enter(text != nullptr ? compiler.names.scope() : nullptr);
    if (text == nullptr && declared.fallback) text = &*declared.fallback;
    scope.bindings[declared.name.text].expression =
        text == nullptr ? expressions.factory.invalid()
                        : expressions.typed(*text, declared.type.value_or(Kind::any));
    compiler.names.enter(caller);
  }
  return compiler.compile_body(*behavior, &scope, open.node.where);
}

/// Links an entry of `scope` to the caller's key, or gives it a first value.
void bind_entry(Compiler& compiler, NameScope& scope, const Argument& argument) {
  ExpressionCompiler& expressions = compiler.expressions;
  const auto [text, syntax] = expressions.parse(argument.value);
  if (!syntax) return;
  std::uint32_t key = no_key;
  const bool is_constant =
      insides(compiler.program.source->actions).constants().contains(syntax->text);
  if (syntax->form == Syntax::Form::name && !is_constant)
    key = compiler.names.resolve(syntax->text, text->where);
  if (key == no_key) {
    const Expr value = expressions.compile(text, *syntax);
    key = value->key;
    if (key == no_key && !value->is_constant && !value->is_invalid) {
      compiler.error(text->where, "a subtree's entry takes a key or a constant",
                     "work the value out in a key first");
    }
    if (key == no_key) {
      key = compiler.names.own_entry(
          &scope, argument.name.text, argument.name.where,
          expressions.factory.value_of(value->is_constant ? value : expressions.factory.invalid()));
    }
  }
  scope.bindings[argument.name.text].key = key;
}

Compiled compile_subtree(Compiler& compiler, const Bound& open) {
  const Node& node = open.node;
  const BehaviorDeclaration* const behavior = compiler.find_behavior(node.target);
  if (behavior == nullptr) return {};
  NameScope scope{.caller = compiler.names.scope(),
                  .isolated = true,
                  .prefix = join(node.target.text, "#", compiler.program.nodes.size() - 1, "/")};
  for (const Argument& argument : node.arguments) {
    if (argument.name.text == "_autoremap") {
      scope.autoremap =
          compiler.expressions.constant(argument.value, Kind::boolean).view().number() != 0;
    } else {
      bind_entry(compiler, scope, argument);
    }
  }
  for (const BehaviorParameter& declared : behavior->parameters) {
    if (declared.fallback && !scope.autoremap && !scope.bindings.contains(declared.name.text)) {
      bind_entry(compiler, scope, {declared.name, *declared.fallback});
    }
  }
  return compiler.compile_body(*behavior, &scope, node.where);
}

}  // namespace

const NodeKind& use_kind() {
  static const NodeKind kind{"use", 0, 0, {}, compile_use, true};
  return kind;
}

const NodeKind& subtree_kind() {
  static const NodeKind kind{"subtree", 0, 0, {}, compile_subtree, true};
  return kind;
}

const BehaviorDeclaration* Compiler::find_behavior(const Text& name) {
  if (const auto found = behaviors_.find(name.text); found != behaviors_.end())
    return found->second;
  std::vector<std::string_view> candidates;
  if (!diagnostics.full()) {
    for (const auto& [known, behavior] : behaviors_) candidates.push_back(known);
  }
  const std::string hint = did_you_mean(name.text, candidates);
  error(name.where, "there is no behaviour " + quote(name.text),
        hint.empty() ? "define it, or include the file that does" : hint);
  return nullptr;
}

Compiled Compiler::compile_body(const BehaviorDeclaration& behavior, const NameScope* scope,
                                const Location& used_at) {
  if (auto first = std::ranges::find(in_use_, &behavior); first != in_use_.end()) {
    std::string cycle;
    for (; first != in_use_.end(); ++first) cycle += (*first)->name.text + " -> ";
    return error(used_at, join("behaviours use each other in a cycle: ", cycle, behavior.name.text),
                 "to do something again, use 'repeat' or a state machine");
  }
  reached_.insert(&behavior);
  in_use_.push_back(&behavior);
  const NameScope* const outer = names.enter(scope);
  const Compiled body = compile(behavior.body);
  names.enter(outer);
  in_use_.pop_back();
  return body;
}

}  // namespace wits::detail
